import { ComponentType } from 'discord.js';
import { expect, test } from 'vitest';
import { choiceParts } from '../../commands/study/views.ts';
import { putEntry } from '../../src/dictionary/entries.ts';
import { indexed } from '../../src/dictionary/rules.ts';
import { loadDictionaries, saveEntries } from '../../src/dictionary/store.ts';
import { acceptedAnswers, drawChoices, judgeInList } from '../../src/study/questions.ts';
import { openServices } from '../support/services.ts';

/** The first pair is the one that is asked. `gap` leaves free slots between the entries. */
async function listOf(pairs: string[][], side: 'key' | 'value' = 'key', gap = 1) {
  const { store, db, at } = await openServices();
  await putEntry(at(1), { ownerId: 'ana' }, { key: 'x', value: 'x' });
  const [dictionary] = await loadDictionaries(db, 'ana');
  const entries = pairs.map(([key, value], index) => ({
    ...indexed({ key: key!, value: value! }),
    id: `e${index}`,
    slot: index * gap,
    revision: 1,
  }));
  await store.write([], async (tx) => {
    await tx.deleteFrom('entries').execute();
    await saveEntries(tx, dictionary, entries);
  });
  const asked = { dictionaryId: dictionary.id, side, entry: entries[0]! };
  let seed = 1;
  const draw = () => drawChoices(db, asked, () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647);
  return { db, asked, draw, offered: async () => (await draw()).answers.toSorted() };
}

const pairsIn = (text: string) => text.split('|').map((pair) => pair.split('='));
const numbered = (count: number, pairOf: (index: number) => string[]) =>
  Array.from({ length: count }, (_, index) => pairOf(index));

test('the right answer takes every place, among three that look like it', async () => {
  const nouns = pairsIn('dog=le chien|cat=le chat|sea=la mer|apple=la pomme|door=la porte');
  const others = pairsIn('eat=manger|why=Pourquoi pas ?|year=1789|proverb=qui vole un œuf vole un bœuf, dit-on');
  const { draw } = await listOf([...nouns, ...others]);
  const places = new Set();
  for (let round = 0; round < 30; round++) {
    const { answers, right } = await draw();
    expect([new Set(answers).size, answers[right]]).toEqual([4, 'le chien']);
    expect(answers.filter((answer) => !/^l[ea] /.test(answer))).toEqual([]);
    places.add(right);
  }
  expect(places.size).toBe(4);
});

test('two keys with one value are both right, and neither is a wrong choice', async () => {
  const list = await listOf(
    pairsIn('bike=vélo|bicycle=Vélo|cycle=vélo ; cycle|to bike=pédaler|typo=velo|car=auto'),
    'value',
  );
  expect(await acceptedAnswers(list.db, list.asked)).toEqual(['bike', 'bicycle']);
  expect(await list.offered()).toEqual(['bike', 'car', 'typo']);
});

test('an answer that shares a meaning is no wrong choice, but a prompt that differs in parentheses gives one', async () => {
  const { offered } = await listOf(pairsIn('grand (taille)=tall ; big|gros=big ; fat|haut=Tall|grand (homme)=great'));
  expect(await offered()).toEqual(['great', 'tall ; big']);
});

test('long answers are cut, and still differ', async () => {
  const { offered } = await listOf(
    numbered(4, (index) => [`k${index}`, `${index < 3 ? 'a' : 'b'}${'x'.repeat(400)}${index}`]),
  );
  expect(await offered()).toEqual([`a${'x'.repeat(298)}…`, `b${'x'.repeat(298)}…`]);
});

test('a lone entry has its own answer only', async () => {
  expect(await (await listOf([['a', 'b']])).draw()).toEqual({ answers: ['b'], right: 0 });
});

test('rare answers are found among many equal ones, and among free slots', async () => {
  const genders = await listOf(numbered(600, (index) => [`k${index}`, { 400: 'die', 599: 'das' }[index] ?? 'der']));
  expect(await genders.offered()).toEqual(['das', 'der', 'die']);
  const sparse = await listOf(pairsIn('a=un|b=deux|c=trois|d=quatre'), 'key', 1000);
  expect(await sparse.offered()).toEqual(['deux', 'quatre', 'trois', 'un']);
});

test.each(['key', 'value'] as const)('a slip that spells another answer is wrong, with the %s shown', async (side) => {
  const pairs = pairsIn('fish=le poisson|venom=le venin ; le Poison (m.)|sin=péché|peach=pêche');
  const { db, asked } = await listOf(side === 'key' ? pairs : pairs.map((pair) => pair.toReversed()), side);
  const judged = async (answer: string, typed: string, list = asked) =>
    (await judgeInList(db, list, [answer], typed)).differences;
  expect(await judged('le poisson', 'le poison')).toEqual(['otherEntry']);
  expect(await judged('péché', 'pêche')).toEqual(['otherEntry']);
  expect(await judged('péché', 'peche')).toEqual(['accents']);
  expect(await judged('le poisson', 'le poison', { ...asked, dictionaryId: 'gone' })).toEqual(['letter']);
});

test('choices are two to a row, lettered if one is long', () => {
  const drawn = (answers: string[]) =>
    choiceParts(answers, String).flatMap((part): unknown[] => {
      if (!part) return [];
      if (part.type !== ComponentType.ActionRow) return ['content' in part && part.content];
      return [part.components.map((each) => 'label' in each && each.label)];
    });
  expect(drawn(['un', 'deux', 'trois'])).toEqual([['un', 'deux'], ['trois']]);
  expect(drawn(['*un*', 'une réponse\nbien plus longue'])).toEqual([
    '**A.** \\*un\\*\n**B.** une réponse bien plus longue',
    ['A', 'B'],
  ]);
});

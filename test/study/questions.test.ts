// The notation of answers as members meet it, and where wrong choices come from.

import { expect, test } from 'vitest';
import { drawChoices } from '../../src/study/questions.ts';
import { entriesOf, loadDictionaries } from '../../src/dictionary/store.ts';
import { importEntries } from '../../src/dictionary/import.ts';
import { indexEntry, type Entry } from '../../src/dictionary/rules.ts';
import { buttons } from '../support/member.ts';
import { fill, openLobby, resultsOf, write } from '../support/quiz.ts';
import { STEP_MS } from '../support/scenes.ts';
import { type } from '../support/steps.ts';
import { openServices, startWorld } from '../support/world.ts';

test('an ending alone is no answer, and the word without it is', async () => {
  const { alice, bob } = (await startWorld()).trio;
  for (const [member, typed, verdict] of [
    [alice, 'n', 'Faux'],
    [bob, 'die Lampe', 'Juste'],
  ] as const) {
    await fill(member, { 'la lampe': 'die Lampe, -n' });
    const { message } = await member.run('dico reviser', { mode: 'ecrit' });
    expect((await type(member, message, typed)).text).toContain(verdict);
  }
});

test('five nouns with the same ending make a quiz', async () => {
  const { alice } = (await startWorld()).trio;
  const nouns = { chien: 'Hund', table: 'Tisch', jour: 'Tag', chemin: 'Weg', poisson: 'Fisch' };
  await fill(alice, Object.fromEntries(Object.entries(nouns).map(([key, noun]) => [key, `der ${noun}, -e`])));
  const quiz = await openLobby(alice);
  expect((await alice.press(quiz, 'Lancer')).text).toContain('Question 1 sur 5');
  expect(buttons(quiz).filter(({ label }) => label?.endsWith(', -e'))).toHaveLength(4);
});

test.each([
  ['chat', 'Juste'],
  ['neko', 'Faux'],
])('romaji for a word shown as %s is %s, in a session and in a quiz', async (prompt, verdict) => {
  const world = await startWorld();
  const { alice } = world.trio;
  await fill(alice, { [prompt]: 'ねこ' });
  const { message } = await alice.run('dico reviser', { mode: 'ecrit' });
  expect((await type(alice, message, 'neko')).text).toContain(verdict);
  const quiz = await openLobby(alice, { mode: 'ecrit' });
  await alice.press(quiz, 'Lancer');
  await write(alice, quiz, 'neko');
  for (const ms of [20_000, STEP_MS, STEP_MS]) await world.pass(ms);
  expect((await resultsOf(alice, quiz))[1]!.at(-1)).toBe(verdict);
});

/** Gives a function that draws the wrong choices of the entry in a slot. */
async function listOf(entries: Entry[]) {
  const { db, at } = await openServices();
  await importEntries(at(1), { ownerId: 'ana' }, entries.map(indexEntry), false);
  const [{ id }] = await loadDictionaries(db, 'ana');
  return async (slot: number, seed = 1) => {
    const entry = await entriesOf(db, { id }).where('slot', '=', slot).executeTakeFirstOrThrow();
    const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
    const { answers, right } = await drawChoices(
      db,
      { dictionary: { id }, chapterId: entry.chapterId, side: 'key', entry },
      random,
    );
    return answers.toSpliced(right, 1);
  };
}

const numbered = (chapterOf: (index: number) => string) =>
  Array.from({ length: 200 }, (_, index) => ({
    key: `k${index}`,
    value: `${1000 + index}`,
    chapter: chapterOf(index),
  }));
const slotsOf = (answers: string[]) => answers.map((answer) => Number(answer) - 1000).toSorted((a, b) => a - b);

test('wrong choices come from nearby slots, vary with the seed, and are the same for one seed', async () => {
  const draw = await listOf(numbered(() => ''));
  const offered = new Set<number>();
  for (let seed = 1; seed <= 20; seed++) for (const slot of slotsOf(await draw(120, seed))) offered.add(slot);
  expect([...offered].filter((slot) => Math.abs(slot - 120) > 8)).toEqual([]);
  expect(offered.size).toBeGreaterThan(5);
  expect(await draw(120, 7)).toEqual(await draw(120, 7));
});

test('wrong choices come from the chapter however far its words are, then from nearby slots', async () => {
  const draw = await listOf(numbered((index) => (index % 50 === 0 ? 'Four' : index % 100 === 25 ? 'Two' : 'Rest')));
  expect(slotsOf(await draw(100))).toEqual([0, 50, 150]);
  const [first, second, third] = slotsOf(await draw(25));
  expect([Math.abs(first! - 25) <= 8, Math.abs(second! - 25) <= 8, third]).toEqual([true, true, 125]);
});

test('no wrong choice shares an accepted form with the right one', async () => {
  const values = ['heureux, -euse', 'heureuse', 'gai/heureux', 'peureux, -euse', 'triste'];
  const draw = await listOf(values.map((value, index) => ({ key: `k${index}`, value })));
  expect((await draw(0)).toSorted()).toEqual(['peureux, -euse', 'triste']);
});

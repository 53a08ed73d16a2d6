// A study session: which cards come, how each kind of answer is graded, and how questions are drawn.

import { ComponentType } from 'discord.js';
import { expect, test } from 'vitest';
import { choiceParts } from '../../commands/study/views.ts';
import { flatten, type Message } from '../../playground/discord/index.ts';
import { DAY_MS } from '../../src/core/time.ts';
import { putEntry } from '../../src/dictionary/entries.ts';
import { indexEntry } from '../../src/dictionary/rules.ts';
import { loadDictionaries, saveEntries } from '../../src/dictionary/store.ts';
import { acceptedAnswers, drawChoices, judgeInList } from '../../src/study/questions.ts';
import { buttons, idOf, offers, read, type Member } from '../support/member.ts';
import { askedIn, choose, entriesOf, publish, put, putWords, type } from '../support/steps.ts';
import { openServices, startWorld } from '../support/world.ts';

async function withWords(count: number) {
  const world = await startWorld();
  const { alice } = world.trio;
  const lignes = Array.from({ length: count }, (_, index) => `mot${index}\tsens${index}`).join('\n');
  await alice.submit(await alice.run('dico importer'), { lignes });
  return { world, alice };
}

/** Grades cards until the summary, and gives the keys in the order asked. */
async function gradeAll(member: Member, message: Message, grade = (_key: string, _asked: string[]) => 'Bien') {
  const asked: string[] = [];
  while (offers(message, 'Voir la réponse')) {
    const key = /mot\d+/.exec(read(message))![0];
    await member.press(message, 'Voir la réponse');
    await member.press(message, grade(key, asked));
    asked.push(key);
  }
  return asked;
}

test.each([
  ['cle', 'mot0', 'sens0'],
  ['valeur', 'sens0', 'mot0'],
])('sens:%s hides the other side until it is revealed, then offers four intervals', async (sens, front, back) => {
  const { alice } = await withWords(1);
  const { message, text, private: isPrivate } = await alice.run('dico reviser', { sens });
  expect([isPrivate, text.includes(front), text.includes(back)]).toEqual([true, true, false]);
  expect((await alice.press(message, 'Voir la réponse')).text).toContain(back);
  expect(buttons(message).map(({ label }) => label)).toEqual([
    'À revoir · 1 min',
    expect.stringMatching(/^Difficile · \d+ min$/),
    expect.stringMatching(/^Bien · \d+ j$/),
    expect.stringMatching(/^Facile · \d+ j$/),
    'Mettre de côté',
    'Modifier',
    'Terminer',
  ]);
});

test('a missed card returns in the same session, and the summary names it', async () => {
  const { alice } = await withWords(6);
  const { message } = await alice.run('dico reviser');
  const asked = await gradeAll(alice, message, (key, before) =>
    key === 'mot0' && before.length === 0 ? 'À revoir' : 'Bien',
  );
  expect(asked).toEqual(['mot0', 'mot1', 'mot2', 'mot3', 'mot0', 'mot4', 'mot5']);
  expect(read(message)).toMatch(/6 cartes vues, 5 sues[^]*mot0 : sens0[^]*Prochaine révision/);
});

test('twenty new cards a day, due cards first, and everything before an exam', async () => {
  const { world, alice } = await withWords(23);
  expect((await alice.run('dico etat')).text).toContain('0 carte à revoir, 20 nouvelles');
  const grade = (key: string) => (key === 'mot7' ? 'Bien' : 'Facile');
  expect(await gradeAll(alice, (await alice.run('dico reviser')).message, grade)).toHaveLength(20);
  expect((await alice.run('dico reviser')).text).toContain('Rien à réviser');

  await world.pass(3 * DAY_MS);
  expect((await alice.run('dico etat')).text).toContain('1 carte à revoir, 3 nouvelles');
  expect(await gradeAll(alice, (await alice.run('dico reviser')).message)).toEqual(['mot7', 'mot20', 'mot21', 'mot22']);
  expect(await gradeAll(alice, (await alice.run('dico reviser', { tout: true })).message)).toHaveLength(23);
  expect(world.discord.pings).toEqual([]);
});

test('a session survives a restart, a double click and a deleted word', async () => {
  const { world, alice } = await withWords(3);
  const { message } = await alice.run('dico reviser');
  await alice.press(message, 'Voir la réponse');
  const good = idOf(message, 'Bien');
  await world.restart();
  await alice.click(message, good);
  expect((await alice.click(message, good)).text).toContain('mot1');
  await alice.run('dico supprimer', { cle: 'mot1' });
  expect((await alice.press(message, 'Voir la réponse')).text).toContain('mot2');
  expect((await alice.press(message, 'Terminer')).text).toContain('1 carte vue');
});

// Answering

async function startSession(count: number, mode: string) {
  const world = await startWorld();
  const { alice } = world.trio;
  await putWords(alice, count);
  const { message } = await alice.run('dico reviser', { mode });
  const cards = () => world.store.db.selectFrom('flashcards').selectAll().orderBy('entry_id').execute();
  const log = async () =>
    (await world.store.db.selectFrom('reviews').selectAll().orderBy('id').execute()).map(
      ({ mode: how, grade, undone, overruled }) =>
        `${how} ${grade}${undone ? ' undone' : ''}${overruled ? ' overruled' : ''}`,
    );
  return { world, alice, message, cards, log };
}

test('a choice shows its verdict above the next question, once however often it is pressed', async () => {
  const { world, alice, message, log } = await startSession(5, 'choix');
  const answers = () => buttons(message).flatMap(({ label }) => (label.startsWith('sens') ? label : []));
  expect([new Set(answers()).size, read(message)]).toEqual([4, expect.stringContaining('Carte 1 / 5')]);
  const right = idOf(message, 'sens0');
  await alice.click(message, right);
  const next = answers();
  await world.restart();
  expect((await alice.click(message, right)).text).toMatch(/Juste.*sens0[^]*Carte 2 \/ 5[^]*mot1$/);
  expect(answers()).toEqual(next);
  const wrong = next.find((answer) => answer !== 'sens1')!;
  expect((await alice.press(message, wrong)).text).toMatch(/Faux.*sens1[^]*mot2$/);
  expect((await alice.press(message, 'Je ne sais pas')).text).toMatch(/sens2[^]*mot3$/);
  expect(await log()).toEqual(['choice good', 'choice again', 'choice again']);
  expect(offers((await alice.run('dico reviser')).message, 'Je ne sais pas')).toBe(true);
});

test('a lone entry, and an answer too long to type, are shown as cards', async () => {
  const { alice, message } = await startSession(1, 'choix');
  expect(offers(message, 'Voir la réponse')).toBe(true);
  await put(alice, 'long', 'a'.repeat(101));
  const typed = (await alice.run('dico reviser', { mode: 'ecrit' })).message;
  await type(alice, typed, 'non');
  expect([offers(typed, 'Voir la réponse'), offers(typed, "J'avais raison")]).toEqual([true, true]);
});

test('a typed answer is graded by its verdict, which the member can overrule', async () => {
  const { alice, message, log } = await startSession(3, 'ecrit');
  expect(JSON.stringify((await alice.press(message, 'Répondre')).modal)).toContain('mot0');
  expect((await type(alice, message, ' SENS0 !')).text).toMatch(/Juste[^]*mot1$/);
  expect(offers(message, "J'avais raison")).toBe(false);
  expect((await type(alice, message, 'sèns1')).text).toMatch(/Presque.*sens1[^]*sèns1[^]*accents/);
  expect((await type(alice, message, '@everyone')).text).toMatch(/Faux.*sens2/);
  expect((await alice.press(message, "J'avais raison")).text).toMatch(/Juste[^]*mot1$/);
  expect((await type(alice, message)).text).toMatch(/Juste[^]*3 cartes vues, 3 sues/);
  expect(await log()).toEqual(['typed good', 'typed hard', 'typed good overruled', 'typed good']);
});

test('an answer to a word that was corrected meanwhile is not graded', async () => {
  const { alice, message, log } = await startSession(4, 'choix');
  await put(alice, 'mot0', 'autre');
  await choose(alice, message);
  expect([askedIn(message), offers(message, 'autre'), await log()]).toEqual([0, true, []]);
});

test('« Revenir » takes back exactly the last grade, of a new card or a known one, even from the summary', async () => {
  const { world, alice, message, cards, log } = await startSession(2, 'ecrit');
  const [start, back] = [read(message), () => alice.press(message, 'Revenir')];
  expect(offers(message, 'Revenir')).toBe(false);
  await type(alice, message, 'non');
  await back();
  expect([read(message), await cards(), offers(message, 'Revenir')]).toEqual([start, [], false]);
  expect((await alice.run('dico etat')).text).toContain('0 carte à revoir, 2 nouvelles');
  await type(alice, message);
  await type(alice, message);
  await back();
  expect([askedIn(message), (await cards()).length]).toEqual([1, 1]);

  await world.pass(5 * DAY_MS);
  const [before, later] = [await cards(), (await alice.run('dico reviser')).message];
  await alice.press(later, 'Je ne sais pas');
  await alice.press(later, 'Revenir');
  expect(await cards()).toEqual(before);
  expect(await log()).toEqual(['typed again undone', 'typed good', 'typed good undone', 'typed again undone']);
});

test('a card is corrected or set aside without leaving the session', async () => {
  const { alice, message, cards } = await startSession(3, 'ecrit');
  await alice.submit(await alice.press(message, 'Modifier'), { cle: 'mot7', valeur: 'sens7' });
  expect([askedIn(message), await entriesOf(alice)]).toEqual([7, { mot7: 'sens7', mot1: 'sens1', mot2: 'sens2' }]);
  expect((await alice.press(message, 'Mettre de côté')).text).toMatch(/mise de côté[^]*Carte 1 \/ 2[^]*mot1$/);
  await alice.press(message, 'Revenir');
  expect([askedIn(message), await cards()]).toEqual([7, []]);
  await alice.press(message, 'Mettre de côté');
  expect((await alice.run('dico reviser', { tout: true })).text).toMatch(/Carte 1 \/ 2[^]*mot1$/);
});

test("once the day's new cards are used up, « Encore 10 » gives ten more", async () => {
  const { alice, message } = await startSession(32, 'choix');
  const run = async () => {
    while (offers(message, 'Terminer')) await choose(alice, message);
    return read(message);
  };
  expect(await run()).toContain('20 cartes vues');
  await alice.press(message, 'Encore 10');
  expect(await run()).toContain('10 cartes vues');
  await alice.press(message, 'Encore 10');
  expect([await run(), offers(message, 'Encore 10')]).toEqual([expect.stringContaining('2 cartes vues'), false]);
});

test("`dico` picks one of the member's lists without opening it, and nobody else's", async () => {
  const { world, alice } = await startSession(1, 'cartes');
  await alice.run('dico ouvrir', { nom: 'Latin' });
  await put(alice, 'rosa', 'rose');
  expect((await alice.run('dico reviser', { dico: 'mon dico' })).text).toContain('mot0');
  expect(await entriesOf(alice)).toEqual({ rosa: 'rose' });
  const [{ value }] = (await alice.complete('dico reviser', 'dico', 'lat')).choices;
  expect((await world.trio.bob.run('dico reviser', { dico: value })).text).toContain('Je ne trouve pas');
});

test('a flashcard has only the buttons that apply', async () => {
  const { alice, message } = await startSession(3, 'cartes');
  const labels = () =>
    flatten(message.components).flatMap((part) => (part.type === 2 ? part.label!.split(' · ')[0] : []));
  expect(labels()).toEqual(['Voir la réponse', 'Mettre de côté', 'Modifier', 'Terminer']);
  await alice.press(message, 'Voir la réponse');
  expect(labels()).toEqual(['À revoir', 'Difficile', 'Bien', 'Facile', 'Mettre de côté', 'Modifier', 'Terminer']);
  await alice.press(message, 'Bien');
  expect(labels()).toEqual(['Voir la réponse', 'Mettre de côté', 'Modifier', 'Revenir', 'Terminer']);
});

test('a member with nothing left in one direction is told of the cards due in the other', async () => {
  const { world, alice } = await startSession(1, 'ecrit');
  await type(alice, (await alice.run('dico reviser', { sens: 'valeur' })).message, 'non');
  const forward = (await alice.run('dico reviser')).message;
  expect((await type(alice, forward)).text).toContain("Dans l'autre sens : 1 carte à revoir");
  await world.pass(DAY_MS);
  expect((await alice.run('dico reviser')).text).toMatch(/Rien à réviser dans ce sens[^]*1 carte à revoir[^]*sens/);
});

test('a correction that changes nothing leaves the verdict, and the way to overrule it', async () => {
  const { alice, message } = await startSession(2, 'ecrit');
  await type(alice, message, 'non');
  expect((await alice.submit(await alice.press(message, 'Modifier'))).text).toMatch(/Faux[^]*mot1$/);
  expect(offers(message, "J'avais raison")).toBe(true);
});

test('an answer given after « Revenir » counts for no coin, even on a card that was only set aside', async () => {
  const { world, alice } = await startSession(3, 'cartes');
  const { bob } = world.trio;
  await bob.press(await publish(alice), 'Suivre');
  const { message } = await bob.run('dico reviser', { mode: 'choix' });
  for (const label of ['Mettre de côté', 'Revenir', 'sens0', 'sens1']) await bob.press(message, label);
  expect(await world.store.db.selectFrom('study_tallies').select('answers').execute()).toEqual([{ answers: 1 }]);
});

// Drawing questions and their wrong choices

/** The first pair is the one that is asked. `gap` leaves free slots between the entries. */
async function listOf(pairs: string[][], side: 'key' | 'value' = 'key', gap = 1) {
  const { store, db, at } = await openServices();
  await putEntry(at(1), { ownerId: 'ana' }, { key: 'x', value: 'x' });
  const [dictionary] = await loadDictionaries(db, 'ana');
  const entries = pairs.map(([key, value], index) => ({
    ...indexEntry({ key: key!, value: value! }),
    note: '',
    chapter: '',
    chapterId: '',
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

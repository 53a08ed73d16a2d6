// A study session: which cards come, how each kind of answer is graded, and how questions are drawn.

import { ComponentType } from 'discord.js';
import { expect, test } from 'vitest';
import { choiceParts } from '../../commands/study/views.ts';
import type { Message } from '../../playground/discord/index.ts';
import { DAY_MS } from '../../src/core/time.ts';
import { putEntry } from '../../src/dictionary/entries.ts';
import { indexEntry } from '../../src/dictionary/rules.ts';
import { loadDictionaries, saveEntries } from '../../src/dictionary/store.ts';
import { acceptedAnswers, drawChoices, judgeInList } from '../../src/study/questions.ts';
import { buttons, idOf, menuOf, offers, read, type Answer, type Member } from '../support/member.ts';
import { askedIn, choose, entriesOf, gradeAll, publish, put, putWords, type } from '../support/steps.ts';
import { openServices, startWorld } from '../support/world.ts';

async function withWords(count: number) {
  const world = await startWorld();
  const { alice } = world.trio;
  const lignes = Array.from({ length: count }, (_, index) => `mot${index}\tsens${index}`).join('\n');
  await alice.submit(await alice.run('dico importer'), { lignes });
  return { world, alice };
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
  ]);
});

test('a missed card returns in the same session, and the summary names it', async () => {
  const { alice } = await withWords(6);
  const { message } = await alice.run('dico reviser');
  const asked = await gradeAll(alice, message, (key, before) =>
    key === 'mot0' && before.length === 0 ? 'À revoir' : 'Bien',
  );
  expect(asked).toEqual(['mot0', 'mot1', 'mot2', 'mot3', 'mot0', 'mot4', 'mot5']);
  expect(read(message)).toMatch(/6 cartes vues, 5 justes[^]*mot0 : sens0[^]*Prochaine révision/);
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
  expect((await alice.press(message, 'Voir la réponse')).text).toMatch(/retiré entre-temps[^]*mot2$/);
  expect((await alice.select(message, 'Terminer')).text).toContain('1 carte vue');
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
  expect((await alice.press(message, wrong)).text).toMatch(/Faux · mot1\nsens1[^]*mot2$/);
  expect((await alice.select(message, 'Je ne sais pas')).text).toMatch(/sens2[^]*mot3$/);
  expect(await log()).toEqual(['choice good', 'choice again', 'choice again']);
  expect(menuOf((await alice.run('dico reviser')).message)).toContain('Je ne sais pas');
});

test('a lone entry, and an answer too long to type, are shown as cards', async () => {
  const { alice, message } = await startSession(1, 'choix');
  expect(offers(message, 'Voir la réponse')).toBe(true);
  await put(alice, 'long', 'a'.repeat(101));
  const typed = (await alice.run('dico reviser', { mode: 'ecrit' })).message;
  await type(alice, typed, 'non');
  expect([offers(typed, 'Voir la réponse'), menuOf(typed)[0]]).toEqual([true, "J'avais raison"]);
});

test('a typed answer is graded by its verdict, which the member can overrule', async () => {
  const { alice, message, log } = await startSession(3, 'ecrit');
  expect(JSON.stringify((await alice.press(message, 'Répondre')).modal)).toContain('mot0');
  expect((await type(alice, message, ' SENS0 !')).text).toMatch(/Juste[^]*mot1$/);
  expect(menuOf(message)).not.toContain("J'avais raison");
  expect((await type(alice, message, 'sèns1')).text).toMatch(/Presque · mot1\nsens1[^]*sèns1[^]*accents/);
  expect((await type(alice, message, '@everyone')).text).toMatch(/Faux · mot2\nsens2/);
  expect((await alice.select(message, "J'avais raison")).text).toMatch(/Juste[^]*mot1$/);
  expect((await type(alice, message)).text).toMatch(/Juste[^]*3 cartes vues, 3 justes/);
  expect(await log()).toEqual(['typed good', 'typed hard', 'typed good overruled', 'typed good']);
});

test.each([
  ['choix', (member: Member, message: Message) => choose(member, message)],
  ['ecrit', (member: Member, message: Message) => type(member, message)],
  ['cartes', (member: Member, message: Message) => member.press(message, 'Bien')],
])('in mode %s, an answer to a word that was corrected meanwhile is told so, and not graded', async (mode, answer) => {
  const { alice, message, log } = await startSession(4, mode);
  if (mode === 'cartes') await alice.press(message, 'Voir la réponse');
  await put(alice, 'mot0', 'autre');
  expect((await answer(alice, message)).text).toMatch(/corrigé entre-temps[^]*mot0$/);
  expect([offers(message, 'autre'), await log()]).toEqual([mode === 'choix', []]);
});

test('a grade that was refused for a correction does not count when its button is pressed again', async () => {
  const { alice, message, log } = await startSession(2, 'cartes');
  await alice.press(message, 'Voir la réponse');
  const good = idOf(message, 'Bien');
  await put(alice, 'mot0', 'autre');
  await alice.click(message, good);
  await alice.click(message, good);
  expect(await log()).toEqual([]);
});

test('a card that is corrected before it is turned is graded as it then shows', async () => {
  const { alice, message, log } = await startSession(2, 'cartes');
  await put(alice, 'mot0', 'autre');
  expect((await alice.press(message, 'Voir la réponse')).text).toContain('autre');
  await alice.press(message, 'Bien');
  expect(await log()).toEqual(['cards good']);
});

test('« Revenir » takes back exactly the last grade, of a new card or a known one, even from the summary', async () => {
  const { world, alice, message, cards, log } = await startSession(2, 'ecrit');
  const [start, back] = [read(message), () => alice.select(message, 'Revenir')];
  expect(menuOf(message)).not.toContain('Revenir');
  await type(alice, message, 'non');
  await back();
  expect([read(message), await cards(), menuOf(message).includes('Revenir')]).toEqual([start, [], false]);
  expect((await alice.run('dico etat')).text).toContain('0 carte à revoir, 2 nouvelles');
  await type(alice, message);
  await type(alice, message);
  await alice.press(message, 'Revenir');
  expect([askedIn(message), (await cards()).length]).toEqual([1, 1]);

  await world.pass(5 * DAY_MS);
  const [before, later] = [await cards(), (await alice.run('dico reviser')).message];
  await alice.press(later, 'Je ne sais pas');
  await alice.select(later, 'Revenir');
  expect(await cards()).toEqual(before);
  expect(await log()).toEqual(['typed again undone', 'typed good', 'typed good undone', 'typed again undone']);
});

test('a card is corrected or set aside without leaving the session', async () => {
  const { alice, message, cards } = await startSession(3, 'ecrit');
  await alice.submit(await alice.select(message, 'Modifier'), { cle: 'mot7', valeur: 'sens7' });
  expect([askedIn(message), await entriesOf(alice)]).toEqual([7, { mot7: 'sens7', mot1: 'sens1', mot2: 'sens2' }]);
  expect((await alice.select(message, 'Mettre de côté')).text).toMatch(/mis de côté : mot7[^]*Carte 1 \/ 2[^]*mot1$/);
  await alice.select(message, 'Revenir');
  expect([askedIn(message), await cards()]).toEqual([7, []]);
  await alice.select(message, 'Mettre de côté');
  expect((await alice.run('dico reviser', { tout: true })).text).toMatch(/Carte 1 \/ 2[^]*mot[12]$/);
});

test("once the day's new cards are used up, « Encore 10 » gives ten more", async () => {
  const { alice, message } = await startSession(32, 'choix');
  const run = async () => {
    while (menuOf(message).includes('Terminer')) await choose(alice, message);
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

test('a card has only the buttons that answer it, and one menu of what else applies', async () => {
  const { alice, message } = await startSession(3, 'cartes');
  const controls = (shown = message) => [buttons(shown).map(({ label }) => label.split(' · ')[0]), menuOf(shown)];
  const always = ['Mettre de côté', 'Modifier', 'Terminer'];
  expect(controls()).toEqual([['Voir la réponse'], always]);
  await alice.press(message, 'Voir la réponse');
  expect(controls()).toEqual([['À revoir', 'Difficile', 'Bien', 'Facile'], always]);
  await alice.press(message, 'Bien');
  expect(controls()).toEqual([['Voir la réponse'], ['Revenir', ...always]]);
  const typed = (await alice.run('dico reviser', { mode: 'ecrit' })).message;
  await type(alice, typed, 'non');
  expect(controls(typed)).toEqual([
    ['Répondre', 'Je ne sais pas'],
    ["J'avais raison", 'Revenir', ...always],
  ]);
});

test('the prompt is the largest heading, except after a miss, when the right answer is', async () => {
  const { alice, message } = await startSession(4, 'ecrit');
  const headings = ({ raw }: Answer) => raw.match(/^#+ .*/gm);
  expect(headings(await type(alice, message))).toEqual(['## mot1']);
  const missed = await type(alice, message, '_sens1_ # x');
  expect([headings(missed), missed.raw]).toEqual([
    ['## sens1', '### mot2'],
    expect.stringContaining('\\_sens1\\_ # x'),
  ]);
  expect(headings(await alice.press(message, 'Je ne sais pas'))).toEqual(['## sens2', '### mot3']);
});

test('a heading keeps its last #, and a text of several lines is none', async () => {
  const { alice } = await withWords(1);
  await alice.run('dico ouvrir', { nom: 'Code' });
  await put(alice, 'C#', '# un\nlangage');
  const { message, raw } = await alice.run('dico reviser', { dico: 'Code' });
  expect(raw).toMatch(/^## C#\u200b$/m);
  expect((await alice.press(message, 'Voir la réponse')).raw).toMatch(/^\\# un\nlangage$/m);
});

test('a word is set aside in both directions, and « Revenir » brings back both', async () => {
  const { alice, message } = await startSession(2, 'cartes');
  await alice.select(message, 'Mettre de côté');
  await alice.select(message, 'Revenir');
  expect((await alice.run('dico voir', { cle: 'mot0' })).text).not.toContain('de côté');
  await alice.select(message, 'Mettre de côté');
  for (const options of [{}, { tout: true }])
    expect(await gradeAll(alice, (await alice.run('dico reviser', { sens: 'valeur', ...options })).message)).toEqual([
      'sens1',
    ]);
});

test('a correction that changes nothing leaves the verdict, and the way to overrule it', async () => {
  const { alice, message } = await startSession(2, 'ecrit');
  await type(alice, message, 'non');
  expect((await alice.submit(await alice.select(message, 'Modifier'))).text).toMatch(/Faux[^]*mot1$/);
  expect(menuOf(message)).toContain("J'avais raison");
});

test.each([
  ['valeur', 'mot', 1],
  ['cle', 'sens', 2],
])(
  'after « Mettre de côté » and « Revenir » with sens:%s, an answer counts unless it was shown',
  async (sens, side, answers) => {
    const { world, alice } = await startSession(3, 'cartes');
    const { bob } = world.trio;
    await bob.press(await publish(alice), 'Suivre');
    const { message } = await bob.run('dico reviser', { mode: 'choix', sens });
    for (const label of ['Mettre de côté', 'Revenir']) await bob.select(message, label);
    for (const word of [0, 1]) await bob.press(message, side + word);
    expect(await world.store.db.selectFrom('study_tallies').select('answers').execute()).toEqual([{ answers }]);
    expect((await alice.run('dico suivi')).text).toContain(`2 vus, ${answers} réussi`);
  },
);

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
  const asked = { dictionary, chapterId: '', side, entry: entries[0]! };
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
  expect(await judged('le poisson', 'le poison', { ...asked, dictionary: { id: 'gone' } })).toEqual(['letter']);
});

test('choices are two to a row, and lettered only if one cannot fit its button', () => {
  const drawn = (answers: string[]) =>
    choiceParts(answers, String).flatMap((part): unknown[] => {
      if (!part) return [];
      if (part.type !== ComponentType.ActionRow) return ['content' in part && part.content];
      return [part.components.map((each) => 'label' in each && each.label)];
    });
  expect(drawn(['un', 'deux', 'trois'])).toEqual([['un', 'deux'], ['trois']]);
  expect(drawn(['la pomme de terre', 'le chemin de fer'])).toEqual([['la pomme de terre', 'le chemin de fer']]);
  expect(drawn(['*un*', 'une réponse\nbien plus longue'])).toEqual([
    '**A.** \\*un\\*\n**B.** une réponse / bien plus longue',
    ['A', 'B'],
  ]);
});

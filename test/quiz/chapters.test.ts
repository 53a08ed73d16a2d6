// Notes and chapters in a quiz.

import { expect, test } from 'vitest';
import { chaptersSuggested, save, withCourse, wordsIn } from '../lists/seed.ts';
import { offers, read } from '../support/member.ts';
import { promptIn, write } from '../support/quiz.ts';
import { STEP_MS } from '../support/scenes.ts';
import { dataOf, erase, publish } from '../support/steps.ts';

const WORDS = wordsIn(['Ville', 'École', 'Ville', 'École', '', 'Mer']);
const WARNING = 'Tout le salon verra la note';

test.each([
  ['choix', 'cle'],
  ['ecrit', 'valeur'],
])('a quiz in mode %s, sens %s, asks one chapter and reveals each note', async (mode, sens) => {
  const { world, alice } = await withCourse(WORDS);
  const { message, text } = await alice.run('quiz', { dico: 'Cours', chapitre: 'école', mode, sens });
  expect(text).toMatch(new RegExp(`Cours\n📑 École\n2 questions[^]*${WARNING}`));
  await world.restart();
  await alice.press(message, 'Lancer');
  const asked: string[] = [];
  while (offers(message, 'Passer')) {
    asked.push(promptIn(message).slice(-1));
    expect(read(message)).not.toContain('exemple');
    await world.pass(STEP_MS);
    expect(read(message)).toMatch(new RegExp(`✅ \\w+\n(?:> )?exemple${asked.at(-1)}\n`));
    await world.pass(STEP_MS);
  }
  expect(asked.toSorted()).toEqual(['1', '3']);
  expect(read(message)).toMatch(/📑 École\n🏁/);
});

test('a note that the lobby did not warn of is not shown', async () => {
  const { world, alice } = await withCourse(WORDS.with(5, { ...WORDS[5]!, note: '' }));
  const { message, text } = await alice.run('quiz', { dico: 'Cours', chapitre: 'Mer' });
  expect(text).not.toContain(WARNING);
  await save(world, alice, WORDS);
  await alice.press(message, 'Lancer');
  await world.pass(STEP_MS);
  expect([read(message).includes('✅ sens5'), read(message).includes('exemple')]).toEqual([true, false]);
});

test('missed words keep their note, and the author exports and erases it with the chapter', async () => {
  const { world, alice, bob } = await withCourse(WORDS);
  const { message } = await alice.run('quiz', { dico: 'Cours', chapitre: 'Mer', mode: 'ecrit' });
  await alice.press(message, 'Lancer');
  await write(bob, message, 'exemple5');
  await alice.press(message, 'Arrêter');
  expect(JSON.stringify(await dataOf(bob))).not.toMatch(/exemple5|"Mer"/);
  await bob.press((await bob.press(message, 'Mes erreurs')).message, 'Ajouter à mon dico');
  expect((await bob.press((await bob.run('dico reviser')).message, 'Voir la réponse')).text).toContain('exemple5');

  const words = [{ key: 'mot5', value: 'sens5', note: 'exemple5' }];
  expect((await dataOf(alice)).quizzes[0].asAuthor).toEqual({ list: 'Cours', chapter: 'Mer', words });
  await erase(alice);
  await world.pass(STEP_MS);
  const rows = (['quizzes', 'quiz_questions'] as const).map((table) =>
    world.store.db.selectFrom(table).selectAll().execute(),
  );
  expect(JSON.stringify([await Promise.all(rows), read(message)])).not.toMatch(/exemple5|\bMer\b/);
});

test('« Rejouer » finds the chapter of a list imported again, and one that has gone is refused', async () => {
  const { world, alice } = await withCourse(WORDS);
  const { message } = await alice.run('quiz', { dico: 'Cours', chapitre: 'Mer' });
  await alice.press(message, 'Lancer');
  await alice.press(message, 'Arrêter');
  const removeChapter = () => save(world, alice, [{ ...WORDS[5]!, chapter: '' }]);
  await removeChapter();
  expect((await alice.press(message, 'Rejouer')).text).toContain("Ce chapitre n'est pas disponible");
  await save(world, alice, WORDS);
  const lobby = await alice.press(message, 'Rejouer');
  expect(lobby.text).toContain('📑 Mer\n1 question');
  await removeChapter();
  const refused = await alice.press(lobby.message, 'Lancer');
  expect([refused.private, refused.text]).toEqual([true, expect.stringContaining("Ce chapitre n'est pas disponible")]);
});

test('a chapter that cannot be played is refused in private, with the cause', async () => {
  const { alice } = await withCourse([WORDS[0]!, { key: 'long', value: 'a'.repeat(101), chapter: 'Mer' }]);
  for (const [options, cause] of [
    [{ chapitre: 'Ville' }, '4 réponses différentes dans la liste'],
    [{ chapitre: 'Mer', mode: 'ecrit' }, 'réponses de ce chapitre dépassent 100 caractères'],
    [{ chapitre: 'Lune' }, 'pas de chapitre Lune'],
  ] as const) {
    const refused = await alice.run('quiz', { dico: 'Cours', ...options });
    expect([refused.private, refused.text]).toEqual([true, expect.stringContaining(cause)]);
  }
});

test('chapters are suggested only for a list that the member may play here', async () => {
  const { world, alice, bob } = await withCourse(WORDS);
  const dico = (await alice.complete('quiz', 'dico', 'Cours')).choices[0]!.value;
  const all = ['Ville', 'École', 'Mer'];
  expect(await chaptersSuggested(alice, 'quiz', { dico })).toEqual(all);
  for (const named of [dico, 'Cours']) expect(await chaptersSuggested(bob, 'quiz', { dico: named })).toEqual([]);
  const card = await publish(alice);
  expect([await chaptersSuggested(bob, 'quiz', { dico }), await chaptersSuggested(bob, 'quiz')]).toEqual([all, []]);
  const question = await alice.press((await alice.press(card, 'Parcourir')).message, 'Retirer du serveur');
  await alice.press(question.message, 'Confirmer');
  expect(await chaptersSuggested(world.member('Zoé'), 'quiz', { dico })).toEqual([]);
});

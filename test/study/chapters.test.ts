// Notes and chapters in a study session.

import { expect, test } from 'vitest';
import type { Message } from '../../playground/discord/index.ts';
import { DAY_MS } from '../../src/core/time.ts';
import { chaptersSuggested, save, withCourse, wordsIn } from '../lists/seed.ts';
import { offers, read, type Member } from '../support/member.ts';
import { choose, gradeAll, publish, put, type } from '../support/steps.ts';

const MIXED = wordsIn(['Ville', 'École', 'Ville', 'École', '', 'École']);

/** Grades every card good, and gives their numbers. */
async function numbersAsked(member: Member, message: Message) {
  return (await gradeAll(member, message)).map((prompt) => Number(/\d+/.exec(prompt)![0]));
}

test.each([
  ['cle', '### sens0'],
  ['valeur', '### mot0'],
])('sens:%s shows the note only under the turned card', async (sens, back) => {
  const { alice } = await withCourse(MIXED);
  const { message, text } = await alice.run('dico reviser', { sens });
  expect(text).not.toContain('exemple');
  expect((await alice.press(message, 'Voir la réponse')).raw).toContain(`${back}\n> exemple0`);
  expect((await alice.press(message, 'Bien')).text).not.toContain('exemple');
  for (const label of ['Revenir', 'Mettre de côté'])
    expect((await alice.select(message, label)).text).not.toContain('exemple');
});

test('a verdict has the note of the word just answered, which is never a right answer', async () => {
  const { alice } = await withCourse(MIXED);
  const notes = (message: Message) => read(message).match(/exemple\d/g);
  const typed = (await alice.run('dico reviser', { mode: 'ecrit' })).message;
  expect(notes(typed)).toBeNull();
  expect((await type(alice, typed)).raw).toMatch(/Juste.*sens0\n> exemple0/);
  expect((await type(alice, typed, 'exemple1')).raw).toMatch(/Faux.*\n## sens1\n> exemple1/);
  await alice.select(typed, "J'avais raison");
  expect(notes(typed)).toEqual(['exemple1']);
  await alice.press(typed, 'Je ne sais pas');
  expect(notes(typed)).toEqual(['exemple2']);
  await alice.select(typed, 'Revenir');
  expect(notes(typed)).toBeNull();

  const chosen = (await alice.run('dico reviser', { mode: 'choix', chapitre: 'Ville' })).message;
  expect(notes(chosen)).toBeNull();
  expect((await choose(alice, chosen)).raw).toMatch(/Juste.*sens2\n> exemple2\n[^]*Séance terminée/);
});

test('new cards, due cards, counts and « tout » keep to the chapter, through a restart', async () => {
  const { world, alice } = await withCourse(MIXED);
  const { message, text } = await alice.run('dico reviser', { chapitre: 'école' });
  expect(text).toMatch(/Cours · 📑 École · Carte 1 \/ 3/);
  await world.restart();
  expect(await numbersAsked(alice, message)).toEqual([1, 3, 5]);
  expect(read(message)).toMatch(/📑 École\n.*3 cartes vues/);
  expect(offers(message, 'Encore')).toBe(false);
  expect((await alice.run('dico reviser', { chapitre: 'École' })).text).toMatch(
    /à jour dans ce chapitre.\nIl te reste ailleurs 3 nouvelles cartes/,
  );
  expect(await numbersAsked(alice, (await alice.run('dico reviser')).message)).toEqual([0, 2, 4]);

  const all = await alice.run('dico reviser', { chapitre: 'Ville', tout: true });
  expect([
    all.text.includes('Carte 1 / 2'),
    (await numbersAsked(alice, all.message)).toSorted((a, b) => a - b),
  ]).toEqual([true, [0, 2]]);
  await world.pass(60 * DAY_MS);
  const due = await alice.run('dico reviser', { chapitre: 'École' });
  expect([
    due.text.includes('Carte 1 / 3'),
    (await numbersAsked(alice, due.message)).toSorted((a, b) => a - b),
  ]).toEqual([true, [1, 3, 5]]);
  const reverse = (await alice.run('dico reviser', { chapitre: 'Ville', sens: 'valeur' })).message;
  expect(await gradeAll(alice, reverse)).toEqual(['sens0', 'sens2']);
  expect(read(reverse)).toContain('Il te reste ailleurs 3 cartes à revoir');
});

test('« Continuer » and « Encore 10 » stay in the chapter, under the daily limit of the whole list', async () => {
  const { alice } = await withCourse(MIXED);
  await alice.run('dico reglages', { nouvelles: 1 });
  const { message } = await alice.run('dico reviser', { chapitre: 'École' });
  await alice.select(message, 'Terminer');
  await alice.press(message, 'Continuer');
  expect(await numbersAsked(alice, message)).toEqual([1]);
  await alice.press(message, 'Encore 10');
  expect(await numbersAsked(alice, message)).toEqual([3, 5]);
  expect(offers((await alice.run('dico reviser', { chapitre: 'Ville' })).message, 'Encore 10')).toBe(true);
});

test('a word that leaves the chapter is not asked again, and a chapter that goes ends the session', async () => {
  const { world, alice } = await withCourse(MIXED);
  const moveOut = (...indexes: number[]) =>
    save(
      world,
      alice,
      indexes.map((at) => ({ ...MIXED[at]!, chapter: 'Ville' })),
    );
  const { message } = await alice.run('dico reviser', { chapitre: 'École', mode: 'ecrit' });
  await alice.press(message, 'Je ne sais pas');
  await moveOut(1);
  await type(alice, message);
  expect((await type(alice, message)).text).toContain('Séance terminée');

  const again = (await alice.run('dico reviser', { chapitre: 'École', tout: true })).message;
  await moveOut(3, 5);
  expect((await alice.press(again, 'Je ne sais pas')).text).toMatch(/Ce chapitre n'existe plus/);
  expect(offers(again, /Encore|Je ne sais pas/)).toBe(false);
});

test('suggestions follow `dico` or the default list, and an unknown chapter is refused', async () => {
  const { alice, bob, eve } = await withCourse(MIXED);
  const suggested = (member: Member, others = {}, typed = '') =>
    chaptersSuggested(member, 'dico reviser', others, typed);
  await bob.press(await publish(alice), 'Suivre');
  expect([await suggested(alice), await suggested(bob, {}, 'eco')]).toEqual([['Ville', 'École'], ['École']]);
  await put(bob, 'a', 'b');
  const dico = (await bob.complete('dico reviser', 'dico', 'Cours')).choices[0]!.value;
  expect([await suggested(bob), await suggested(bob, { dico }), await suggested(eve, { dico })]).toEqual([
    [],
    ['Ville', 'École'],
    [],
  ]);
  expect((await bob.run('dico reviser', { dico, chapitre: 'Ville' })).text).toContain('📑 Ville');
  expect((await bob.run('dico reviser', { dico, chapitre: 'Mer' })).text).toContain('pas de chapitre Mer');
  expect((await bob.run('dico reviser', { chapitre: 'Ville' })).text).toContain('aucun chapitre');
});

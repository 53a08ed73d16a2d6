// One session over all of a member's lists: which cards it serves, in what order, and what it says when none is left.

import { expect, test } from 'vitest';
import { DAY_MS, HOUR_MS } from '../../src/core/time.ts';
import { save } from '../lists/seed.ts';
import { offers, read, type Member } from '../support/member.ts';
import { gradeAll, publish, put } from '../support/steps.ts';
import { startWorld, type World } from '../support/world.ts';

const wordsOf = (name: string, count: number) =>
  Array.from({ length: count }, (_, index) => ({ key: `${name}${index}`, value: `sens-${name}${index}` }));

async function fill(world: World, member: Member, name: string, count: number) {
  await member.run('dico ouvrir', { nom: name });
  await save(world, member, wordsOf(name, count));
}

const revise = async (member: Member, options = {}) =>
  gradeAll(member, (await member.run('dico reviser', options)).message);

/** Alice has a closed dictionary, an open one, and follows Eve's list. */
async function withThreeLists(count = 3) {
  const world = await startWorld();
  const { alice, eve } = world.trio;
  await fill(world, eve, 'suivi', count);
  const card = await publish(eve);
  await alice.run('dico reviser', { mode: 'cartes' });
  await alice.press(card, 'Suivre');
  for (const name of ['clos', 'ouvert']) await fill(world, alice, name, count);
  return { world, alice, eve, card };
}

test('what is due in every list and direction comes first, each card under the name of its list', async () => {
  const { world, alice } = await withThreeLists(1);
  await revise(alice, { dico: 'clos', sens: 'valeur' });
  await revise(alice, { dico: 'suivi' });
  await world.pass(30 * DAY_MS);
  expect(await revise(alice, { sens: 'cle', dico: 'clos' })).toEqual(['clos0']);
  const { message } = await alice.run('dico reviser');
  await world.restart();
  const cards: string[] = [];
  await gradeAll(alice, message, (prompt) => {
    cards.push(`${/📖 (\w+)/.exec(read(message))![1]} ${prompt}`);
    return 'Bien';
  });
  expect([cards.slice(0, 2).toSorted(), cards.slice(2)]).toEqual([
    ['clos sens-clos0', 'suivi suivi0'],
    ['ouvert ouvert0'],
  ]);
});

test('`sens` keeps every list to that direction', async () => {
  const { world, alice } = await withThreeLists(1);
  for (const sens of ['cle', 'valeur']) await revise(alice, { dico: 'clos', sens });
  await world.pass(30 * DAY_MS);
  const { message } = await alice.run('dico reviser', { sens: 'valeur' });
  expect(await gradeAll(alice, message)).toEqual(['sens-clos0', 'sens-ouvert0', 'sens-suivi0']);
  expect(read(message)).toContain('Il te reste ailleurs 1 carte à revoir et 2 nouvelles cartes');
});

test('new cards come from the open dictionary and the followed lists in turn, up to the limit in all', async () => {
  const { alice } = await withThreeLists(40);
  await alice.run('dico reglages', { nouvelles: 5 });
  const { message, text } = await alice.run('dico reviser');
  expect(text).toContain('Carte 1 / 5');
  expect(await gradeAll(alice, message)).toEqual(['ouvert0', 'suivi0', 'ouvert1', 'suivi1', 'ouvert2']);
  await alice.press(message, 'Encore 10');
  expect((await gradeAll(alice, message)).join(' ')).toMatch(/^(?:suivi\d ouvert\d ?){5}$/);
  await alice.run('dico reglages', { nouvelles: 75 });
  expect(new Set(await revise(alice)).size).toBe(60);
});

test('with one new card a day, no list is starved', async () => {
  const { world, alice } = await withThreeLists();
  await alice.run('dico reglages', { nouvelles: 1 });
  const days: string[] = [];
  for (let day = 0; day < 3; day++) {
    days.push((await revise(alice)).at(-1)!);
    await world.pass(DAY_MS);
  }
  expect(days).toEqual(['ouvert0', 'suivi0', 'ouvert1']);
});

test('more due cards than a session plans at once are each asked once, the most overdue first', async () => {
  const { world, alice } = await withThreeLists(30);
  await alice.run('dico reglages', { nouvelles: 30 });
  await revise(alice, { dico: 'suivi' });
  await world.pass(10 * DAY_MS);
  await revise(alice, { dico: 'clos' });
  await alice.run('dico reglages', { nouvelles: 0 });
  await world.pass(10 * DAY_MS);
  const { message, text } = await alice.run('dico reviser');
  const asked = await gradeAll(alice, message);
  expect([text.includes('Carte 1 / 60'), asked.length, new Set(asked).size]).toEqual([true, 60, 60]);
  expect(asked.join('')).toMatch(/^(?:suivi\d+){30}(?:clos\d+){30}$/);
});

test('« Rien à réviser » is said only of everything, and with the time of the next card', async () => {
  const { world, alice } = await withThreeLists(1);
  await revise(alice, { dico: 'ouvert' });
  const { message, text } = await alice.run('dico reviser', { dico: 'ouvert' });
  expect(text).toMatch(/^.*\nTu es à jour dans cette liste.\nIl te reste ailleurs 1 nouvelle carte/);
  await alice.press(message, 'Continuer');
  expect(await gradeAll(alice, message)).toEqual(['suivi0']);
  expect((await alice.run('dico reviser')).text).toBe(
    "Tu es à jour dans tes révisions.\nDes mots nouveaux t'attendent dans clos.",
  );
  await alice.press(message, 'Continuer');
  expect(await gradeAll(alice, message)).toEqual(['clos0']);

  const done = await alice.run('dico reviser');
  expect([done.text.startsWith('Rien à réviser'), offers(done.message, /./)]).toEqual([true, false]);
  await world.pass(1000 * Number(/<t:(\d+):R>/.exec(done.raw)![1]) - world.now - 1);
  expect(await revise(alice)).toEqual([]);
  await world.pass(1);
  expect(await revise(alice)).toHaveLength(3);
});

test('a list that is withdrawn during the session is said to be gone, and the others go on', async () => {
  const { world, alice } = await withThreeLists();
  const { message } = await alice.run('dico reviser');
  for (const label of ['Voir', 'Bien', 'Voir']) await alice.press(message, label);
  await world.store.db.updateTable('publications').set({ ended_at: world.now }).execute();
  expect((await alice.press(message, 'Bien')).text).toContain("n'est plus disponible");
  expect(await gradeAll(alice, message)).toEqual(['ouvert1', 'ouvert2']);
});

test('the total no longer counts a long list that was withdrawn', async () => {
  const { world, alice } = await withThreeLists(30);
  await alice.run('dico reglages', { nouvelles: 30 });
  await revise(alice, { dico: 'suivi' });
  await world.pass(30 * DAY_MS);
  await alice.run('dico reglages', { nouvelles: 2 });
  const { message, text } = await alice.run('dico reviser');
  expect(text).toContain('Carte 1 / 32');
  await world.store.db.updateTable('publications').set({ ended_at: world.now }).execute();
  expect((await alice.press(message, 'Voir')).text).toContain('Carte 1 / 2\n');
});

test('once the new cards of the day are done in one list, the session and /dico etat both say so of another', async () => {
  const { alice } = await withThreeLists();
  await alice.run('dico reglages', { nouvelles: 3 });
  await revise(alice, { dico: 'suivi' });
  const { message, text } = await alice.run('dico reviser');
  expect([text.includes('toutes tes nouvelles cartes du jour'), offers(message, 'Encore 10')]).toEqual([true, true]);
  expect((await alice.run('dico etat')).text).toContain('0 nouvelle');
});

test('the words started today count once towards the limit, even if their list is copied', async () => {
  const { alice, card } = await withThreeLists();
  await revise(alice, { dico: 'suivi' });
  await alice.press((await alice.press(card, 'Parcourir')).message, 'En faire ma copie');
  await alice.run('dico ouvrir', { nom: 'ouvert' });
  await alice.run('dico reglages', { nouvelles: 5 });
  expect(await revise(alice)).toEqual(['ouvert0', 'ouvert1']);
});

test('a session ends those that could ask the same cards, and no other', async () => {
  const { alice } = await withThreeLists();
  const start = async (dico?: string) => (await alice.run('dico reviser', { dico })).message;
  const works = async (message: Awaited<ReturnType<typeof start>>) =>
    (await alice.press(message, 'Voir')).text.includes('sens-');
  const [all, closed, open] = [await start(), await start('clos'), await start('ouvert')];
  expect([await works(all), await works(closed)]).toEqual([false, true]);
  await start();
  expect(await works(open)).toBe(false);
});

test('the word being asked is corrected in its own list, whichever is open', async () => {
  const { world, alice } = await withThreeLists(1);
  await revise(alice, { dico: 'clos' });
  await world.pass(30 * DAY_MS);
  const { message } = await alice.run('dico reviser');
  await alice.submit(await alice.select(message, 'Modifier'), { valeur: 'corrigé' });
  expect((await alice.press(message, 'Voir la réponse')).text).toMatch(/📖 clos[^]*corrigé$/);
});

// Order

test('`tout` asks each card once, in a new order each time', async () => {
  const world = await startWorld();
  const { alice } = world.trio;
  await fill(world, alice, 'mot', 30);
  const keys = wordsOf('mot', 30).map(({ key }) => key);
  const [first, second] = [await revise(alice, { tout: true }), await revise(alice, { tout: true })];
  expect([first.toSorted(), second.toSorted()]).toEqual([keys.toSorted(), keys.toSorted()]);
  expect(new Set([first, second, keys].map(String)).size).toBe(3);
});

test.each([{}, { tout: true }])('the two cards of a word never follow each other, with %j', async (options) => {
  const world = await startWorld();
  const { alice } = world.trio;
  await fill(world, alice, 'mot', 3);
  for (const sens of ['cle', 'valeur']) await revise(alice, { sens });
  await world.pass(30 * DAY_MS);
  const asked = (await revise(alice, options)).map((prompt) => prompt.at(-1)).join('');
  expect([asked.length, /(.)\1/.test(asked)]).toEqual([6, false]);
});

test('two gaps of one sentence wait for another card, even when one is missed, and are asked if none is left', async () => {
  const { alice } = (await startWorld()).trio;
  await put(alice, '[…] est en France', 'Paris');
  await put(alice, 'Paris est en [un pays]', 'France');
  await put(alice, 'Paris […] en France', 'est');
  for (const word of ['un', 'deux']) await put(alice, word, 'x');
  const { message } = await alice.run('dico reviser');
  const asked = await gradeAll(alice, message, (_prompt, before) => (before.length === 0 ? 'À revoir' : 'Bien'));
  expect(asked.map((prompt) => (prompt.includes('[') ? 'gap' : prompt)).join(' ')).toBe('gap un gap deux gap gap');
});

// The day of study

test("the day turns at 4 in the morning, in the member's zone", async () => {
  const world = await startWorld();
  const { alice } = world.trio;
  await fill(world, alice, 'mot', 5);
  await alice.run('dico reglages', { nouvelles: 1, fuseau: 'Montréal' });
  expect(await revise(alice)).toEqual(['mot0']);
  // The world starts on 2 March, when Montréal is five hours behind UTC.
  await world.pass(Date.parse('2026-03-03') + 9 * HOUR_MS - world.now - 1);
  expect(await revise(alice)).toEqual([]);
  await world.pass(1);
  expect(await revise(alice)).toEqual(['mot1']);
});

test('a grade gives the interval that its button showed', async () => {
  const world = await startWorld();
  const { alice } = world.trio;
  await fill(world, alice, 'mot', 12);
  const { message } = await alice.run('dico reviser');
  const shown: number[] = [];
  await gradeAll(alice, message, () => {
    shown.push(Number(/Facile · (\d+)/.exec(JSON.stringify(message.components))![1]));
    return 'Facile';
  });
  const cards = await world.store.db.selectFrom('flashcards').select('memory').orderBy('entry_id').execute();
  expect(cards.map(({ memory }) => JSON.parse(memory).scheduled_days)).toEqual(shown);
});

import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { fold, unaccented } from '../../src/core/text.ts';
import { DAY_MS } from '../../src/core/time.ts';
import { buttons, read } from '../support/member.ts';
import { entriesOf, playToTheEnd, purseOf, pursesOf } from '../support/steps.ts';
import { openRelease } from './open.ts';

const upgraded = (damage?: string, options?: { faulty?: boolean }) => openRelease('0.1.0', damage, options);

test('dictionaries open whole, with their undo, shared entry and sitting', async () => {
  const { world, alice, eve, shown } = await upgraded();
  const reader = world.member('Alice', { id: alice.id });
  expect((await alice.run('dico etat')).text).toMatch(/Anglais[^]*2 \/ 8[^]*0 carte à revoir, 1 nouvelle/);
  expect((await alice.press(shown('sitting'), 'Voir la réponse')).text).toContain('wolf');
  await alice.press(shown('deletion'), 'Annuler');
  expect(Object.entries(await entriesOf(reader))).toEqual([
    ['chat', 'cat'],
    ['chien', 'dog'],
    ['loup', 'wolf'],
  ]);
  await eve.press(shown('shared'), 'Copier');
  expect(await entriesOf(eve)).toEqual({ loup: 'wolf' });
  await alice.run('dico ouvrir', { nom: 'Mon dico' });
  expect(await entriesOf(reader)).toEqual({ Cœur: 'organe\ncreux' });
});

test('barred letters are folded in what it stored', async () => {
  const latin = Array.from({ length: 0x250 }, (_, index) => String.fromCodePoint(0xc0 + index)).join('');
  const stored = `key = 'łza', folded_key = 'łza', folded_value = '${unaccented(latin).replaceAll("'", "''")}'`;
  const { world, alice } = await upgraded(`update entries set ${stored} where key = 'loup'`);
  const { rows } = await sql`select folded_key, folded_value from entries where key = 'łza'`.execute(world.store.db);
  expect(rows).toEqual([{ folded_key: 'lza', folded_value: fold(latin) }]);
  expect((await alice.complete('dico voir', 'cle', 'lz')).choices).toMatchObject([{ value: 'łza' }]);
});

test("characters, the server's catalogue and settings, and an erasure open whole", async () => {
  const { world, alice, bob, eve, shown } = await upgraded();
  await alice.run('quotidien');
  expect((await bob.run('classement', { par: 'or' })).text).toContain('Ton rang : 2 sur 2, avec 17 po');
  expect(await pursesOf(alice, bob, eve)).toEqual([19, 17, 0]);
  expect((await alice.run('sac')).text).toMatch(
    /0 victoire · 1 défaite[^]*1 · 🎺 Trompette\n0,3 kg · Attaque \+1[^]*2 · 🧪 Potion de vie/,
  );
  await alice.press(shown('bag'), 'Vendre', 'Potion');
  expect((await alice.press(shown('shop'), 'Acheter', 'Torche')).text).toContain('Relance la commande');
  await alice.press((await alice.run('shop')).message, 'Acheter', 'Torche');
  expect((await alice.run('shop', { objet: '13' })).text).toContain('Bourse : 19 po');
  world.now += DAY_MS;
  await eve.run('quotidien');
  expect(await purseOf(eve)).toBe(7);
});

test('« Abandonner » of that release asks first where there is a stake', async () => {
  // This Discord never issued the table's token, so it refuses it, and the edit goes through the channel.
  const { bob, shown } = await upgraded(undefined, { faulty: true });
  const table = shown('classic');
  const question = await bob.press(table, 'Abandonner');
  expect([question.private, read(table).includes('abandonne')]).toEqual([true, false]);
  await bob.press(question.message, 'Confirmer');
  expect(read(table)).toMatch(/Bob abandonne[^]*Alice empoche les mises/);
});

test('games in progress go on from their old buttons, to the end that they would have had', async () => {
  const { alice, bob, shown } = await upgraded();
  await alice.press(shown('challenge'), 'Refuser');
  expect(read(await playToTheEnd(shown('classic'), alice, bob))).toContain('Bob gagne en 692 plis');
  expect((await bob.click(shown('duel'), buttons(shown('duel'))[0]!.custom_id!)).text).toContain(
    '3♦ contre 6♠. Bob inflige 12 dégâts',
  );
  expect((await bob.press(shown('finished'), 'Voir la donne')).text).toContain('10♥ 4♠ 7♥ 5♦ D♣');
  expect(await pursesOf(alice, bob)).toEqual([20, 30]);
});

test.for(["'{'", 'substr(state, 1, 200)'])('the stakes of games whose state had become %s come back', async (state) => {
  const sound = await upgraded();
  const [alice, bob] = await pursesOf(sound.alice, sound.bob);
  const spoilt = await upgraded(`update game_tables set state = ${state} where deadline is not null`);
  await spoilt.world.pass(1000);
  expect(await pursesOf(spoilt.alice, spoilt.bob)).toEqual([alice! + 4, bob! + 4 + 2]);
});

test('its entries and its undo history are counted for the budgets', async () => {
  const { db } = (await upgraded()).world.store;
  const sizes = await db.selectFrom('dictionaries').select('characters').orderBy('characters').execute();
  expect(sizes.map(({ characters }) => characters)).toEqual(['chatcatloupwolf'.length, 'Cœurorgane\ncreux'.length]);
  expect(await db.selectFrom('undo_changes').selectAll().execute()).toMatchObject([
    { characters: 'chiendog'.length, restores: 1, removes: 0, sample: 'chien' },
  ]);
});

test('a capacity counts as set unless it is the default', async () => {
  const { world } = await upgraded();
  const rows = await world.store.db.selectFrom('dictionaries').select(['power', 'power_chosen']).distinct().execute();
  expect(rows.toSorted((a, b) => a.power - b.power)).toEqual([
    { power: 3, power_chosen: 1 },
    { power: 12, power_chosen: 0 },
  ]);
});

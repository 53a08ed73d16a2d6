// What 0.1.0 stored opens whole, whether it comes straight from that release or by way of 0.2.0.

import { sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { foldAccents, foldForSearch } from '../../src/core/text.ts';
import { Calendar, DAY_MS, HOUR_MS } from '../../src/core/time.ts';
import { undoChange } from '../../src/dictionary/undo.ts';
import { tableStateSchema } from '../../src/war/table.ts';
import { firstCard, read } from '../support/member.ts';
import { entriesOf, playToTheEnd, purseOf, pursesOf } from '../support/steps.ts';
import { openRelease } from './open.ts';

const upgraded = (damage?: string, options?: { faulty?: boolean }) => openRelease('0.1.0', damage, options);

test('dictionaries open whole, with their undo, shared entry and session', async () => {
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
  const stored = `key = 'łza', folded_key = 'łza', folded_value = '${foldAccents(latin).replaceAll("'", "''")}'`;
  const { world, alice } = await upgraded(`update entries set ${stored} where key = 'loup'`);
  const { rows } = await sql`select folded_key, folded_value from entries where key = 'łza'`.execute(world.store.db);
  expect(rows).toEqual([{ folded_key: 'lza', folded_value: foldForSearch(latin) }]);
  expect((await alice.complete('dico voir', 'cle', 'lz')).choices).toMatchObject([{ value: 'łza' }]);
});

test("characters, the server's catalogue and settings, and an erasure open whole", async () => {
  const { world, alice, bob, eve, shown } = await upgraded();
  await alice.run('quotidien');
  expect((await bob.run('classement', { par: 'or' })).text).toContain("Ton rang : 2 sur 2, avec 17 pièces d'or");
  expect(await pursesOf(alice, bob, eve)).toEqual([19, 17, 0]);
  expect((await alice.run('sac')).text).toMatch(
    /0 victoire · 1 défaite[^]*1 · 🎺 Trompette\n0,3 kg · Attaque \+1[^]*2 · 🧪 Potion de vie/,
  );
  await alice.press(shown('bag'), 'Vendre', 'Potion');
  expect((await alice.press(shown('shop'), 'Acheter', 'Torche')).text).toContain('Relance la commande');
  await alice.select((await alice.run('shop')).message, 'Torche');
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

test('games in progress go on, to the end that they would have had', async () => {
  const { alice, bob, shown } = await upgraded();
  await alice.press(shown('challenge'), 'Refuser');
  expect(read(await playToTheEnd(shown('classic'), alice, bob))).toContain('Bob gagne en 692 plis');
  expect((await bob.click(shown('duel'), firstCard(shown('duel')))).text).toContain(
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

// Sessions, duels and streaks in the formats of 0.1.0

/** When the releases were recorded: noon in Paris, on 2 March. */
const NOON = Date.parse('2026-03-02T11:00:00Z');

describe('a session', () => {
  test.each([
    ['of what is due', undefined],
    ['of the whole list', `update sittings set state = replace(state, '"everything":false', '"everything":true')`],
  ])('%s goes on to its end, and knows its length', async (_, change) => {
    const { alice, shown } = await openRelease('0.1.0', change);
    expect((await alice.press(shown('sitting'), 'Voir la réponse')).text).toMatch(/Carte 2 \/ 2[^]*wolf/);
    expect((await alice.press(shown('sitting'), 'Bien')).text).toContain('2 cartes');
  });

  test('that 0.2.0 took further can still go back', async () => {
    const asLeft = `replace(replace(state, '"format":2', '"format":1'), ',"total":2', '')`;
    const { alice, shown } = await openRelease('0.2.0', `update sittings set state = ${asLeft}`);
    expect((await alice.press(shown('sitting'), 'Revenir')).text).toContain('Carte 1 / 2');
  });
});

describe('a duel', () => {
  async function duelsOf(version: string, change?: string) {
    const { world } = await openRelease(version, change);
    const tables = await world.store.db.selectFrom('game_tables').select('state').orderBy('id').execute();
    const stages = tables.map(({ state }) => tableStateSchema.parse(JSON.parse(state)).stage);
    return stages.flatMap((stage) => (stage.kind === 'duel' ? [stage.game] : []));
  }

  test('keeps its 40 points of health, and counts its gear up to the strongest built-in item', async () => {
    const duels = await duelsOf(
      '0.1.0',
      `update game_tables set state = replace(state, '"amount":1}', '"amount":12}')`,
    );
    expect(duels).toMatchObject([
      { fighters: [{ maxHealth: 40, powers: { attack: 9, healing: 5 } }, { maxHealth: 40 }] },
    ]);
    expect(duels[0]!.fighters[0].gear[0]!.effect).toEqual({ kind: 'attack', amount: 12 });
  });

  test('keeps its healings, and their order if 0.2.0 added the second', async () => {
    const healed = (more = '') =>
      `"healed":{"item":{"id":"potion","name":"Potion","price":4,"grams":500,"caption":"","effect":{"kind":"healing","amount":5}},"points":5,"round":1${more}}`;
    const second = `replace(state, '"played":true,', '"played":true,${healed(',"isSecond":true')},')`;
    const both = `replace(${second}, '"played":false}', '"played":false,${healed()}}')`;
    const [duel] = await duelsOf('0.1.0', `update game_tables set state = ${both}`);
    expect(duel!.fighters).toMatchObject([{ healed: { isSecond: true } }, { healed: { points: 5, isSecond: false } }]);
  });
});

describe('the streak', () => {
  async function upgraded(version: string, changes: string[], settings = {}) {
    const { world, alice } = await openRelease(version, changes, { faulty: false, settings });
    const progress = async () => (await alice.run('dico progres')).text;
    return { world, progress };
  }

  const answered = (firstDay: string, lastAt: number) =>
    `update flashcards set first_day = '${firstDay}', memory = replace(memory, '${NOON}', '${lastAt}')`;

  test("counts a card's first and last answers, which enter no other figure", async () => {
    const { progress } = await upgraded('0.1.0', [answered('2026-03-01', NOON)]);
    expect(await progress()).toMatch(/1 acquis/);
    expect(await progress()).toContain('2 jours de suite');
    expect(await progress()).not.toContain('%');
  });

  test.each([
    ['Europe/Paris', '2 jours de suite'],
    ['America/Toronto', '1 jour'],
  ])("follows the host's days in %s", async (TIME_ZONE, streak) => {
    const { progress } = await upgraded('0.1.0', [answered('2026-03-01', NOON - 8 * HOUR_MS)], { TIME_ZONE });
    expect(await progress()).toContain(streak);
  });

  test('joins the days that 0.2.0 logged', async () => {
    const { progress } = await upgraded('0.2.0', [answered('2026-02-28', NOON - DAY_MS)]);
    expect(await progress()).toContain('3 jours de suite');
  });

  test('adds nothing to a log that is whole', async () => {
    const { world } = await upgraded('0.2.0', []);
    expect(await world.store.db.selectFrom('reviews').selectAll().where('entry_id', '=', '').execute()).toEqual([]);
  });

  test.each([
    ['memory', `update flashcards set memory = '{'`],
    ['first day', `update flashcards set first_day = '2026-99'`],
    ['sitting', 'update sittings set state = substr(state, 1, 40)'],
  ])('is kept in spite of a damaged %s', async (_, damage) => {
    const { world } = await upgraded('0.1.0', [damage]);
    expect(await world.store.db.selectFrom('reviews').select('day').execute()).toEqual([{ day: '2026-03-02' }]);
  });
});

// Deleted dictionaries

const ALICE = '800000000000000001';
const DELETED_AT = 1772449200000;

/** An empty dictionary that was deleted, as release 0.1.0 left it: with no undo step. */
const DELETED_EMPTY = `insert into dictionaries (id, owner_id, name, power, size, first_free, revision, opened, deleted_at)
  values ('vide', '${ALICE}', 'Vide', 12, 0, 0, ${DELETED_AT}, 0, ${DELETED_AT})`;

test.each(['0.1.0', '0.2.0'])('an empty dictionary deleted under 0.1.0 comes back from %s', async (version) => {
  const { world, alice } = await openRelease(version, DELETED_EMPTY, { faulty: false });
  const { reader: db, write } = world.store;
  const undoAt = (now: number) =>
    undoChange({ db, write, now, calendar: new Calendar('UTC') }, ALICE, 'vide', DELETED_AT);
  expect(await undoAt(DELETED_AT + DAY_MS)).toEqual({ kind: 'noDictionary' });
  expect(await undoAt(DELETED_AT + DAY_MS - 1)).toMatchObject({ kind: 'revived', restored: 0 });
  expect((await alice.run('dico etat')).text).toContain('📖 Vide');
});

test('a deletion that has its change keeps it as it was', async () => {
  const deleted = `update dictionaries set deleted_at = ${DELETED_AT} where name = 'Anglais'`;
  const { world } = await openRelease('0.1.0', deleted, { faulty: false });
  expect(await world.store.db.selectFrom('undo_changes').selectAll().execute()).toMatchObject([{ restores: 1 }]);
});

test("0.2.0's record of recent imports is dropped", async () => {
  const upload = `insert into uploads values ('recent', '${ALICE}', ${DELETED_AT}, null, null)`;
  const { world } = await openRelease('0.2.0', upload, { faulty: false });
  expect((await world.store.db.introspection.getTables()).map(({ name }) => name)).not.toContain('uploads');
});

import { describe, expect, test } from 'vitest';
import { DAY_MS, HOUR_MS } from '../../src/core/time.ts';
import { tableStateSchema } from '../../src/war/table.ts';
import { query } from '../operations/support.ts';
import { startWorld } from '../support/world.ts';
import { castOf, GUILD } from './cast.ts';
import { releasedDatabase } from './database.ts';
import { openRelease } from './open.ts';

// What release 0.1.0 stored in a shape of its own, in its database or still in one of 0.2.0.

/** When the releases were recorded: noon in Paris, on 2 March. */
const NOON = Date.parse('2026-03-02T11:00:00Z');

describe('a sitting', () => {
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

  test('keeps the usual scale whatever the gear', async () => {
    const duels = await duelsOf(
      '0.1.0',
      `update game_tables set state = replace(state, '"amount":1}', '"amount":12}')`,
    );
    expect(duels).toMatchObject([{ scale: { maxHealth: 40, heaviestBlow: 14 } }]);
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

  test('of 0.2.0 keeps its own scale', async () => {
    const change = `update game_tables set state = replace(state, '"heaviestBlow":', '"heaviestBlow":10')`;
    const blows = (await duelsOf('0.2.0', change)).map(({ scale }) => scale.heaviestBlow);
    expect(blows.length).toBeGreaterThan(0);
    expect(blows.filter((blow) => blow < 1000)).toEqual([]);
  });
});

describe('the streak', () => {
  async function upgraded(version: string, changes: string[], settings = {}) {
    const databaseUrl = await releasedDatabase(version);
    for (const change of changes) await query(databaseUrl, change);
    const world = await startWorld({ guilds: [GUILD], databaseUrl, settings, faulty: true });
    const progress = async () => (await castOf(world).alice.run('dico progres')).text;
    return { world, progress };
  }

  const answered = (firstDay: string, lastAt: number) =>
    `update flashcards set first_day = '${firstDay}', memory = replace(memory, '${NOON}', '${lastAt}')`;

  test("counts a card's first and last answers, which enter no other figure", async () => {
    const { progress } = await upgraded('0.1.0', [answered('2026-03-01', NOON)]);
    expect(await progress()).toMatch(/1 su/);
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

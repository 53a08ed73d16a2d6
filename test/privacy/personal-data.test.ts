// /donnees exports and erases all that is stored about a member, and old data expires.

import { sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { DAY_MS, HOUR_MS } from '../../src/core/time.ts';
import { read } from '../support/member.ts';
import { buy, dataOf, entriesOf, erase, playToTheEnd, purseOf, put, startGame } from '../support/steps.ts';
import { startWorld, type World } from '../support/world.ts';

const GUILDS = ['700000000000000001', '700000000000000002'];

async function dump({ store }: World) {
  const tables: Record<string, unknown[]> = {};
  for (const { name } of await store.db.introspection.getTables()) {
    tables[name] = (await sql`select * from ${sql.table(name)}`.execute(store.db)).rows;
  }
  return tables;
}

/** Zoé has left a trace in every table. */
async function withBusyMember() {
  const world = await startWorld({ guilds: GUILDS });
  const { bob } = world.trio;
  const zoe = world.member('Zoé', { manager: true });
  await put(zoe, 'intime', 'ancien secret');
  await put(zoe, 'intime', 'nouveau secret');
  await zoe.run('dico voir', { cle: 'intime', public: true });
  const session = (await zoe.run('dico reviser')).message;
  for (const label of ['Voir la réponse', 'Bien']) await zoe.press(session, label);
  for (const guild of [GUILDS[1], null]) await buy(world.member('Zoé', { id: zoe.id, guild }), 'Torche');
  await zoe.run('donner', { membre: bob, or: 1 });
  await zoe.run('gestion or', { membre: bob, montant: 1 });
  await playToTheEnd(await startGame(zoe, bob), zoe, bob);
  const game = await startGame(bob, zoe, { mise: 5 });
  const challenge = (await bob.run('bataille', { adversaire: zoe, mise: 2 })).message;
  return { world, zoe, bob, game, challenge };
}

describe('/donnees', () => {
  test('exporter attaches everything, but not the cards to come', async () => {
    const { zoe } = await withBusyMember();
    const { files, private: isPrivate } = await zoe.run('donnees exporter');
    const data = JSON.parse(files[0]!.bytes.toString());
    expect(isPrivate).toBe(true);
    expect(data.dictionaries).toMatchObject([
      {
        entries: [{ value: 'nouveau secret' }],
        undoHistory: [{ before: { value: 'ancien secret' } }],
        flashcards: [{}],
      },
    ]);
    expect(data.sittings).toMatchObject([{ state: { seen: 1 } }]);
    expect([data.characters.length, data.games.length, data.sharedEntriesAndSearches.length]).toEqual([3, 3, 1]);
    expect(data.ledger.map(({ reason }: { reason: string }) => reason)).toEqual(
      expect.arrayContaining(['gift', 'manager', 'stake']),
    );
    expect(data.games.map(({ stage }: { stage: object }) => stage)).toContainEqual({ kind: 'classic' });
  });

  test('an export too large for one file comes in whole JSON parts', async () => {
    const world = await startWorld();
    const alice = world.member('Alice', { attachmentSizeLimit: 10_000 });
    for (let index = 0; index < 30; index++) await put(alice, index, 'é'.repeat(1000));
    const { files } = await alice.run('donnees exporter');
    const keys = files.flatMap(({ bytes }) =>
      JSON.parse(bytes.toString()).dictionaries[0].entries.map(({ key }: { key: string }) => key),
    );
    expect(files.length).toBeGreaterThan(5);
    expect(keys).toEqual(Array.from({ length: 30 }, (_, index) => String(index)));
  });

  test('supprimer leaves no id, name or word in any table, and gives up their games', async () => {
    const { world, zoe, bob, game, challenge } = await withBusyMember();
    const traces = new RegExp(`${zoe.id}|Zoé|intime|secret"`);
    const before = await purseOf(bob);
    await zoe.run('donnees supprimer');
    expect(JSON.stringify(await dump(world))).toMatch(traces);

    await erase(zoe);
    await world.pass(1000);
    const tables = await dump(world);
    expect(JSON.stringify(tables)).not.toMatch(traces);
    expect([tables.erasures?.length, tables.flashcards, tables.sittings]).toEqual([1, [], []]);
    expect(read(game)).toContain('Bob gagne : Ancien membre abandonne');
    expect(read(challenge)).toContain('rendue');
    expect(await purseOf(bob)).toBe(before + 12);
    expect((await bob.run('classement')).text).toContain('sur 1');
    expect((await bob.press(game, 'Revanche')).text).toContain('a effacé ses données');
  });

  test('damaged rows stop neither the export nor the erasure', async () => {
    const { world, zoe } = await withBusyMember();
    const { db } = world.store;
    await db.updateTable('sittings').set({ state: '{' }).execute();
    await db.updateTable('characters').set({ bag: '{' }).where('realm_id', '=', GUILDS[1]!).execute();
    expect((await dataOf(zoe)).characters).toHaveLength(3);
    await erase(zoe);
    expect(JSON.stringify(await dump(world))).not.toContain(zoe.id);
  });

  test("erasing does not start a pair's wins of the day again", async () => {
    const { alice, bob } = (await startWorld()).trio;
    await erase(bob);
    await playToTheEnd(await startGame(alice, bob), alice, bob);
    expect((await alice.run('sac')).text).toContain('0 victoire · 0 défaite');
  });

  test('starting again mints no gold', async () => {
    const world = await startWorld({ guilds: GUILDS });
    const { alice } = world.trio;
    const inGuild = (guild: string | null) => world.member('Alice', { id: alice.id, guild });
    await erase(alice);
    await alice.run('quotidien');
    await playToTheEnd((await alice.run('bataille', { adversaire: world.discord.bot })).message, alice);
    expect(await purseOf(alice)).toBe(0);

    await world.pass(29 * DAY_MS);
    await alice.run('quotidien');
    expect([await purseOf(alice), await purseOf(inGuild(null))]).toEqual([5, 0]);
    await world.pass(DAY_MS);
    await world.housekeep();
    expect([await purseOf(inGuild(GUILDS[1]!)), (await dump(world)).erasures]).toEqual([20, []]);
  });
});

describe('retention', () => {
  async function withTwoServers() {
    const world = await startWorld({ guilds: GUILDS });
    for (const guild of GUILDS) await buy(world.member('Alice', { guild }), 'Torche');
    async function serversAfter(days: number) {
      world.now += days * DAY_MS;
      await world.housekeep();
      const rows = await world.store.db.selectFrom('characters').select('realm_id').orderBy('realm_id').execute();
      return rows.map(({ realm_id }) => realm_id);
    }
    const leftAt = async () =>
      (await world.store.db.selectFrom('realms').select('left_at').where('id', '=', GUILDS[1]!).execute())[0]?.left_at;
    return { world, serversAfter, leftAt };
  }

  test("a server's data goes 30 days after the bot is removed, never on an outage", async () => {
    const { world, serversAfter, leftAt } = await withTwoServers();
    world.discord.guildOutage(GUILDS[0]!);
    world.discord.removeGuild(GUILDS[1]!);
    await expect.poll(leftAt).toBe(world.now);
    expect(await serversAfter(29)).toEqual(GUILDS);
    expect(await serversAfter(1)).toEqual([GUILDS[0]]);
    expect(JSON.stringify(await dump(world))).not.toContain(GUILDS[1]);
    expect(await serversAfter(60)).toEqual([GUILDS[0]]);
  });

  test('a removal while the bot was down is noticed, and a new invitation stops the countdown', async () => {
    const { world, serversAfter, leftAt } = await withTwoServers();
    await world.stop();
    world.discord.removeGuild(GUILDS[1]!);
    await world.start();
    await expect.poll(leftAt).toBe(world.now);
    world.discord.addGuild(GUILDS[1]!);
    await expect.poll(leftAt).toBeNull();
    expect(await serversAfter(60)).toEqual(GUILDS);
  });

  test.for(['dico etat', 'sac', 'aide'])(
    'a server that has the commands without the bot is kept by any use: /%s',
    async (name) => {
      const { world, serversAfter, leftAt } = await withTwoServers();
      world.discord.removeGuild(GUILDS[1]!);
      await expect.poll(leftAt).toBe(world.now);
      expect(await serversAfter(29)).toEqual(GUILDS);
      await world.member('Bob', { guild: GUILDS[1] }).run(name);
      expect(new Set(await serversAfter(29))).toEqual(new Set(GUILDS));
      await world.member('Bob', { guild: GUILDS[1], userInstallOnly: true }).run('dico etat');
      expect(await serversAfter(1)).toEqual([GUILDS[0]]);
    },
  );

  test('interaction ids, undo history and finished games are pruned, and words are not', async () => {
    const world = await startWorld();
    const { alice } = world.trio;
    for (const value of ['un', 'deux']) await put(alice, 'mot', value);
    await alice.run('bataille', { mode: 'simulation' });
    async function heldAfter(milliseconds: number) {
      await world.pass(milliseconds);
      await world.housekeep();
      const tables = await dump(world);
      return ['handled_interactions', 'undo_steps', 'game_tables'].map((name) => tables[name]!.length);
    }
    expect(await heldAfter(0)).toEqual([3, 1, 1]);
    expect(await heldAfter(2 * HOUR_MS)).toEqual([0, 1, 1]);
    expect(await heldAfter(DAY_MS)).toEqual([0, 0, 1]);
    expect(await heldAfter(30 * DAY_MS)).toEqual([0, 0, 0]);
    expect(await entriesOf(alice)).toEqual({ mot: 'deux' });
  });
});

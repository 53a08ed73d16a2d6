// Two bot processes share one PostgreSQL database, while one of them or the server is restarted.

import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import type { LoopbackDiscord, Message } from '../../playground/discord/index.ts';
import { withStore } from '../../src/core/db/open.ts';
import { openAsIs, unbalancedPurses } from '../../src/operations/inspection.ts';
import { Crowd } from '../faults/crashes.ts';
import { move, PATIENTLY, seatedAt } from '../support/faults.ts';
import { emptyDatabase, query, startDiscord } from '../support/host.ts';
import { Member, offers, read } from '../support/member.ts';
import { postgresIsInstalled, startPostgres } from '../support/postgres.ts';
import { startBotProcess, type BesaceProcess, type Settings } from '../support/process.ts';
import { buy, entriesOf, purseOf, pursesOf, put } from '../support/steps.ts';

const LONG = { timeout: 180_000 };
const DEADLOCK = '"40P01"';

/** Two processes on one database. The first server is on the first one's shard, and the second on the other's. */
async function startPair(url: string, settings: Settings = {}) {
  const discord = await startDiscord();
  const startShard = (id: number) =>
    startBotProcess(discord, url, { env: { SHARD_COUNT: '2', SHARD_IDS: String(id), ...settings } });
  return { discord, startShard, bots: await Promise.all([startShard(0), startShard(1)]) };
}

function onBothShards(discord: LoopbackDiscord, name: string) {
  const here = new Member(discord, name);
  return [here, new Member(discord, name, { id: here.id, guild: discord.guilds[1] })] as const;
}

async function expectSound(url: string, bots: BesaceProcess[]) {
  expect(await withStore(openAsIs(url), ({ db }) => unbalancedPurses(db))).toEqual([]);
  expect(bots.flatMap(({ logs }) => logs).filter(({ level }) => level === 'error' || level === 'fatal')).toEqual([]);
}

test('one member writing to their dictionary from both at once gets each slot once', async () => {
  const url = await emptyDatabase();
  const { discord, bots } = await startPair(url);
  const alices = onBothShards(discord, 'Alice');
  const fromBoth = (count: number, key: (shard: number, index: number) => string) =>
    Promise.all(
      Array.from({ length: count }, (_, index) =>
        alices.map((alice, shard) => put(alice, key(shard, index), shard)),
      ).flat(),
    );

  // The dictionary does not exist yet, so both also try to create it.
  await fromBoth(10, (_shard, index) => `commun ${index}`);
  expect(Object.keys(await entriesOf(alices[0]))).toHaveLength(10);

  await alices[1].run('dico capacite', { puissance: 5 });
  const answers = await fromBoth(15, (shard, index) => `propre ${shard} ${index}`);
  const refused = answers.filter(({ text }) => text.includes('Le tableau associatif est complet'));
  expect(refused).toHaveLength(10 + 30 - 32);

  const entries = await entriesOf(alices[1]);
  const confirmed = answers
    .filter((answer) => !refused.includes(answer))
    .map(({ text }) => /propre \d \d+/.exec(text)?.[0]);
  expect(new Set(Object.keys(entries).filter((key) => key.startsWith('propre')))).toEqual(new Set(confirmed));
  expect(await query(url, 'select slot from entries order by slot')).toEqual(
    Array.from({ length: 32 }, (_, slot) => ({ slot })),
  );
  expect(await query(url, 'select size from dictionaries')).toEqual([{ size: 32 }]);
  await expectSound(url, bots);
});

test('a process killed in mid-game is replaced, while the other goes on', LONG, async () => {
  const url = await emptyDatabase();
  const { discord, bots, startShard } = await startPair(url);
  const [[aliceHere, alice], [, bob]] = [onBothShards(discord, 'Alice'), onBothShards(discord, 'Bob')];
  const table = await seatedAt(alice, bob, { mise: 5 });
  await move(alice, table, 'Jouer', /On attend Bob/);
  const crowd = new Crowd(discord, discord.guilds, url);
  await expect.poll(() => crowd.confirmed, PATIENTLY).toBeGreaterThan(30);
  void crowd.stop();
  await bots[1].stop('SIGKILL');

  expect((await buy(aliceHere, 'épée')).text).toContain('Item ajouté au sac');
  const replacement = await startShard(1);
  expect(await move(bob, table, 'Jouer', /Pli 1/)).toContain('On attend Alice et Bob');
  await move(bob, table, 'Abandonner', /Alice empoche les mises/);
  expect(await pursesOf(alice, bob)).toEqual([25, 15]);
  await withStore(openAsIs(url), ({ db }) => crowd.audit(db));
  await expectSound(url, [...bots, replacement]);
});

// It restarts a server of its own, never the one that TEST_DATABASE_URL names.
test.runIf(postgresIsInstalled).for(['fast', 'immediate'] as const)(
  'the database restarted under load (%s) loses nothing confirmed, and both processes go on',
  LONG,
  async (mode) => {
    const server = await startPostgres();
    onTestFinished(() => server.remove());
    const { discord, bots } = await startPair(server.url);
    const alices = onBothShards(discord, 'Alice');
    const crowd = new Crowd(discord, discord.guilds, server.url);
    onTestFinished(() => void crowd.stop());
    await expect.poll(() => crowd.confirmed, PATIENTLY).toBeGreaterThan(30);

    await server.stop(mode);
    for (const alice of alices) expect((await buy(alice, 'épée')).text).toContain('Ma base de données ne répond pas');
    await server.start();
    const before = crowd.confirmed;
    await expect.poll(() => crowd.confirmed, PATIENTLY).toBeGreaterThan(before + 30);
    await crowd.stop();

    // A write may also run out of time while the server recovers. A deadlock reads the same, and the logs tell it apart.
    const excused = /Ma base de données (ne répond pas|tarde|est occupée)/;
    expect(crowd.setbacks.filter((text) => !excused.test(text))).toEqual([]);
    await withStore(openAsIs(server.url), ({ db }) => crowd.audit(db));
    for (const alice of alices) expect((await buy(alice, 'épée')).text).toContain('Bourse : 15 po');
    const errors = bots.flatMap(({ logs }) => logs).filter(({ level }) => level === 'error');
    expect(errors.filter(({ fault }) => fault !== 'unreachable' && fault !== 'locked')).toEqual([]);
    expect(JSON.stringify(bots.flatMap(({ logs }) => logs))).not.toContain(DEADLOCK);
    expect(await Promise.all(bots.map((bot) => bot.stop()))).toEqual([0, 0]);
  },
);

test('each deadline fires once, even while an old process overlaps with its replacement', LONG, async () => {
  const url = await emptyDatabase();
  const { discord, bots, startShard } = await startPair(url);
  const overlapping = await startShard(1);
  const pairs = [...discord.guilds, ...discord.guilds, ...discord.guilds].map((guild) => ({
    host: new Member(discord, 'Host', { guild }),
    guest: new Member(discord, 'Guest', { guild }),
  }));
  const tables: Message[] = [];
  for (const { host, guest } of pairs) {
    tables.push((await host.run('bataille', { mise: 3 })).message, await seatedAt(host, guest, { mise: 5 }));
  }

  await expect
    .poll(() => query(url, 'select kind from live_messages where redraw_at is not null'), PATIENTLY)
    .toEqual([]);

  // The two rivals sleep through the deadlines, so that on waking they go for the same tables at the same instant.
  await query(url, `update game_tables set deadline = ${Date.now() + 1000}`);
  for (const { child } of [bots[1], overlapping]) child.kill('SIGSTOP');
  await sleep(1100);
  for (const { child } of [bots[1], overlapping]) child.kill('SIGCONT');
  for (const table of tables) {
    await expect
      .poll(() => offers(table, 'Revanche') || read(table).includes('resté sans réponse'), PATIENTLY)
      .toBe(true);
  }
  for (const { host, guest } of pairs) expect((await purseOf(host)) + (await purseOf(guest))).toBe(40);
  await Promise.all([...bots, overlapping].map((bot) => bot.stop()));
  expect(await query(url, 'select version, count(*) from live_messages group by version order by version')).toEqual([
    { version: 2, count: pairs.length },
    { version: 3, count: pairs.length },
  ]);
  expect(await query(url, `select count(*) from ledger where reason = 'refund' and amount = 3`)).toEqual([
    { count: pairs.length },
  ]);
  await expectSound(url, [...bots, overlapping]);
});

import { expect, test } from 'vitest';
import { withStore } from '../../src/core/db/open.ts';
import { schemaStateOf } from '../../src/migrations/index.ts';
import {
  emptyDatabase,
  newerDatabase,
  olderDatabase,
  query,
  recordedLog,
  rudePort,
  start,
  startDiscord,
} from '../operations/support.ts';
import { startBotProcess } from '../support/process.ts';

test('two shards that start together on an empty database both come up', async () => {
  const [url, discord] = [await emptyDatabase(), await startDiscord()];
  await Promise.all(
    ['0', '1'].map((id) => startBotProcess(discord, url, { env: { SHARD_COUNT: '2', SHARD_IDS: id } })),
  );
  expect(discord.readyShards).toBe(2);
  expect(await query(url, 'select name from secrets')).toHaveLength(1);
});

test.for([
  ['an empty', async (url: string) => url, 0],
  ['an older', olderDatabase, 1],
] as const)('eight simultaneous starts on %s database migrate it once', async ([, prepare, upgrades]) => {
  const url = await prepare(await emptyDatabase());
  const { lines, log } = recordedLog();
  const starts = Array.from({ length: 8 }, () => withStore(start(url, {}, log), schemaStateOf));
  expect(new Set(await Promise.all(starts))).toEqual(new Set(['current']));
  expect(await query(url, 'select name from secrets')).toHaveLength(1);
  expect(lines.filter(({ msg }) => msg === 'database upgraded')).toHaveLength(upgrades);
});

test('a database from a newer release is refused', async () => {
  await expect(start(await newerDatabase(await emptyDatabase()))).rejects.toThrow(/newer release/);
});

test("tables that are not Besace's do not stand in its way", async () => {
  const url = await emptyDatabase();
  await query(url, 'create table from_an_extension (id integer)');
  expect(await withStore(start(url), schemaStateOf)).toBe('current');
});

test('a missing database and a server that hangs up are explained without the password', async () => {
  const missing = Object.assign(new URL(await emptyDatabase()), { pathname: 'besace_absent' });
  await expect(start(missing.href)).rejects.toThrow(/^The PostgreSQL database cannot be used \(.*besace_absent/);

  const rude = start(`postgres://besace:hunter2@127.0.0.1:${await rudePort()}/besace`);
  await expect(rude).rejects.toThrow(/Check that its server is running/);
  await expect(rude).rejects.not.toThrow('hunter2');
});

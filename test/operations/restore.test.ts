import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { withStore } from '../../src/core/db/open.ts';
import { schemaStateOf } from '../../src/migrations/index.ts';
import { restore } from '../../src/operations/backups.ts';
import { runBesace } from '../support/process.ts';
import {
  addCharacter,
  damage,
  databaseWith,
  namesIn,
  newerDatabase,
  olderDatabase,
  scratchFile,
  start,
} from './support.ts';

test('restores a backup, and keeps both it and the database that it replaces', async () => {
  const [path, backup] = [await databaseWith(['Alice', 'Bruno']), await databaseWith(['Alice'])];
  const { code, stdout } = await runBesace({ args: ['restore', backup], env: { DATABASE_URL: path } });
  const kept = /kept as (\S+)\. /.exec(stdout)![1]!;

  expect(code).toBe(0);
  expect(await Promise.all([path, backup, kept].map(namesIn))).toEqual([['Alice'], ['Alice'], ['Alice', 'Bruno']]);
});

test('a restore can be undone at once by another', async () => {
  const path = await databaseWith(['Bruno']);
  const first = await restore(await databaseWith(['Alice']), path);
  const second = await restore(first!, path);
  expect(await Promise.all([path, first!, second!].map(namesIn))).toEqual([['Bruno'], ['Bruno'], ['Alice']]);
});

/** The files as a kill -9 leaves them: Bruno is in the write-ahead log alone. */
async function crashedDatabase() {
  const [live, path] = [await databaseWith(['Alice']), scratchFile()];
  await withStore(start(live), async (store) => {
    await addCharacter(store, 'Bruno');
    for (const suffix of ['', '-wal']) copyFileSync(live + suffix, path + suffix);
  });
  return path;
}

test("a crashed database's last writes stay with it, and do not leak into the restored one", async () => {
  const path = await crashedDatabase();
  const kept = await restore(await databaseWith(['Chloé']), path);
  expect([await namesIn(path), await namesIn(kept!)]).toEqual([['Chloé'], ['Alice', 'Bruno']]);
});

test('nor does a log that outlived its database', async () => {
  const path = await crashedDatabase();
  rmSync(path);
  expect(await restore(await databaseWith(['Chloé']), path)).toBeUndefined();
  expect(await namesIn(path)).toEqual(['Chloé']);
});

test('replaces a file that is no longer a database, and keeps its bytes', async () => {
  const path = scratchFile();
  writeFileSync(path, 'noise'.repeat(999));
  const kept = await restore(await databaseWith(['Alice']), path);
  expect([await namesIn(path), readFileSync(kept!, 'utf8')]).toEqual([['Alice'], 'noise'.repeat(999)]);
});

test('restores a backup from an older release onto a new machine', async () => {
  const path = scratchFile('data/besace.db');
  await restore(await olderDatabase(), path);
  expect(await withStore(start(path), schemaStateOf)).toBe('current');
});

test('refuses while the bot has the database open, even idle', async () => {
  const [path, backup] = [await databaseWith(['Bruno']), await databaseWith(['Alice'])];
  const { code, output } = await withStore(start(path), () =>
    runBesace({ args: ['restore', backup], env: { DATABASE_URL: path } }),
  );
  expect([code, output]).toEqual([1, `besace: The database ${path} is in use. Stop the bot first.\n`]);
  expect([await namesIn(path), readdirSync(dirname(path))]).toEqual([['Bruno'], ['besace.db']]);
});

test.for([
  ['missing', async () => {}, /no database at/],
  ['a folder', async (file: string) => mkdirSync(file), /is a folder/],
  ['empty', async (file: string) => writeFileSync(file, ''), /is empty/],
  ['a text', async (file: string) => writeFileSync(file, 'text'.repeat(999)), /not a database/],
  ['damaged', (file: string) => databaseWith(['Alice'], file).then(damage), /is damaged/],
  ['newer', newerDatabase, /newer release/],
  ['foreign', async (file: string) => new Database(file).exec('create table t (c)').close(), /another program/],
] as const)('a backup that is %s changes nothing', async ([, make, complaint]) => {
  const [path, backup] = [await databaseWith(['Bruno']), scratchFile()];
  await make(backup);
  await expect(restore(backup, path)).rejects.toThrow(complaint);
  expect([await namesIn(path), readdirSync(dirname(path))]).toEqual([['Bruno'], ['besace.db']]);
});

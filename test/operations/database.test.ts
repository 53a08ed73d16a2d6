import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Database from 'better-sqlite3';
import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { withStore } from '../../src/core/db/open.ts';
import { schemaStateOf } from '../../src/migrations/index.ts';
import { openAsIs } from '../../src/operations/inspection.ts';
import { databaseWith, newerDatabase, olderDatabase, query, scratchFile, start } from './support.ts';

const stateOf = (path: string) => withStore(openAsIs(path), schemaStateOf);
const backupsOf = (path: string) => join(dirname(path), 'backups');

test('a first start makes the folder and the database, and no start backs up without a migration', async () => {
  const path = scratchFile('new/folder/besace.db');
  expect(await withStore(start(path), schemaStateOf)).toBe('current');
  const { rows } = await withStore(start(path), ({ db }) =>
    sql`select * from pragma_journal_mode, pragma_synchronous`.execute(db),
  );
  expect(rows).toEqual([{ journal_mode: 'wal', synchronous: 2 }]);
  expect(readdirSync(dirname(path))).toEqual(['besace.db']);
});

test('an older database is backed up as it was, even with daily backups off, then migrated', async () => {
  const path = await olderDatabase();
  expect(await withStore(start(path, { BACKUPS_KEPT: '0' }), schemaStateOf)).toBe('current');

  const names = readdirSync(backupsOf(path));
  expect(names).toEqual([expect.stringMatching(/^besace\.[\d-]+T\d{6}\.before-upgrade\.db$/)]);
  const backup = join(backupsOf(path), names[0]!);
  expect(await stateOf(backup)).toBe('older');
  for (const file of [path, backup]) {
    expect(await query(file, 'select id from handled_interactions')).toEqual([{ id: 'earlier' }]);
  }
  expect(statSync(backup).mode & 0o077).toBe(0);
});

test('without its backup, a migration does not happen', async () => {
  const path = await olderDatabase();
  writeFileSync(backupsOf(path), 'a file where the folder should be');
  await expect(start(path)).rejects.toThrow(/could not be copied to .*backups/);
  expect(await stateOf(path)).toBe('older');
});

test('a migration that fails halfway leaves nothing of itself', async () => {
  const path = await olderDatabase();
  await query(path, 'create table game_tables (id text)');
  await expect(start(path)).rejects.toThrow(/could not be migrated \(.*already exists\)/);
  expect(await query(path, "select name from sqlite_master where name = 'characters'")).toEqual([]);
});

test.for(['wal', 'delete'])('a database from a newer release is refused byte for byte (%s)', async (journal) => {
  const path = await newerDatabase();
  await query(path, `pragma journal_mode = ${journal}`);
  const bytes = readFileSync(path);
  await expect(start(path)).rejects.toThrow(/comes from a newer release/);
  expect(readFileSync(path).equals(bytes)).toBe(true);
  expect(readdirSync(dirname(path))).toEqual(['besace.db']);
});

test("another program's database, and a file that is none, are refused untouched", async () => {
  const [foreign, text] = [scratchFile(), scratchFile()];
  new Database(foreign).exec('create table recipes (name text)').close();
  writeFileSync(text, 'My shopping list, which is longer than the header of a database.\n'.repeat(9));
  const before = [readFileSync(foreign), readFileSync(text)];

  await expect(start(foreign)).rejects.toThrow(/belongs to another program/);
  await expect(start(text)).rejects.toThrow(/is damaged, or is not a database.*besace restore/);
  expect([readFileSync(foreign), readFileSync(text)]).toEqual(before);
});

test('a folder, and a database that another program has locked, are named as such', async () => {
  const folder = scratchFile();
  mkdirSync(folder);
  await expect(start(folder)).rejects.toThrow(/cannot be opened.*names a file/);

  const path = await databaseWith([]);
  const holder = new Database(path).exec('begin immediate');
  onTestFinished(() => void holder.close());
  await expect(start(path)).rejects.toThrow(/is locked.*Close the program/);
});

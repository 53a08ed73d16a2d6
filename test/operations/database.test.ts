// The SQLite file in a host's hands: its first start and migrations, backups, and restoring one.

import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { setImmediate as letOthersRun } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { sql } from 'kysely';
import { describe, expect, onTestFinished, test } from 'vitest';
import { readConfig } from '../../src/core/config.ts';
import { withStore } from '../../src/core/db/open.ts';
import { newId } from '../../src/core/db/queries.ts';
import { schemaStateOf } from '../../src/migrations/index.ts';
import { backUp, backUpToday, hasDailyBackups } from '../../src/operations/backups.ts';
import { openAlone, openAsIs, unbalancedPurses } from '../../src/operations/inspection.ts';
import { replaceDatabase } from '../../src/operations/restore.ts';
import {
  addCharacter,
  damage,
  databaseWith,
  namesIn,
  newerDatabase,
  olderDatabase,
  query,
  recordedLog,
  scratchFile,
  scratchFolder,
  start,
} from '../support/host.ts';
import { BesaceProcess, runBesace } from '../support/process.ts';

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

// Backups

describe('besace backup', () => {
  test('copies one consistent state of a database that is being written to', async () => {
    const [path, copy] = [await databaseWith(['Alice']), scratchFile('far/copy.db')];
    const { code, output } = await withStore(start(path), async (store) => {
      await addCharacter(store, 'Bruno');
      const backup = runBesace({ args: ['backup', copy], env: { DATABASE_URL: path } });
      const ended = backup.then(() => true);
      for (let n = 0; !(await Promise.race([ended, letOthersRun(false)])); n++) await addCharacter(store, `M${n}`);
      return backup;
    });

    expect([code, output]).toEqual([0, `Copied ${path} to ${copy}, and verified the copy.\n`]);
    expect(readdirSync(dirname(copy))).toEqual(['copy.db']);
    expect(await namesIn(copy)).toEqual(expect.arrayContaining(['Alice', 'Bruno', 'M0']));
    expect(await withStore(openAsIs(copy), ({ db }) => unbalancedPurses(db))).toEqual([]);
  });

  test('overwrites nothing, and invents no database', async () => {
    const [path, copy, missing] = [await databaseWith(['Alice']), scratchFile(), scratchFile()];
    writeFileSync(copy, 'precious');
    await expect(backUp(path, copy)).rejects.toThrow(/already exists/);
    await expect(backUp(path, path)).rejects.toThrow(/already exists/);
    await expect(backUp(missing, scratchFile())).rejects.toThrow(/no database at/);
    expect([readFileSync(copy, 'utf8'), existsSync(missing)]).toEqual(['precious', false]);
  });

  test.for([
    ['a table', (path: string) => damage(path)],
    ['an index', (path: string) => damage(path, 'characters_by_purse')],
    ['its end', async (path: string) => truncateSync(path, 20_000)],
  ] as const)('leaves no copy of a database that lost %s', async ([, spoil]) => {
    const [path, copy] = [await databaseWith(['Alice']), scratchFile()];
    await spoil(path);
    await expect(backUp(path, copy)).rejects.toThrow(/is damaged/);
    expect(readdirSync(dirname(copy))).toEqual([]);
  });

  test("removes what killed backups left in its folder, and none of the host's files", async () => {
    const [path, copy] = [await databaseWith(['Alice']), scratchFile('copy.db')];
    const left = ['', '-wal', '-shm', '-journal', '-lock'].map((suffix) => `monday.db.${newId()}.partial${suffix}`);
    const own = ['copy.db.partial', 'film.mkv.partial', 'notes.averylongwordtoo.partial', `${left[0]}.kept`];
    for (const name of [...left, ...own]) writeFileSync(join(dirname(copy), name), '');
    await backUp(path, copy);
    expect(readdirSync(dirname(copy))).toEqual(['copy.db', ...own].toSorted());
  });

  test('spares the draft of a backup that is running, and removes it once that one is killed', async () => {
    const [path, other, folder] = [await databaseWith(['Alice']), await databaseWith(['Bruno']), scratchFolder()];
    const drafts = () => readdirSync(folder).filter((name) => name.endsWith('.partial'));
    // While its database is locked, the first backup can go no further than its draft.
    const holder = await openAlone(path);
    onTestFinished(() => holder.close());
    const running = new BesaceProcess({ args: ['backup', join(folder, 'first.db')], env: { DATABASE_URL: path } });
    await expect.poll(drafts).toHaveLength(1);
    running.child.kill('SIGSTOP');
    await backUp(other, join(folder, 'second.db'));
    expect(drafts()).toHaveLength(1);

    await running.stop('SIGKILL');
    await backUp(other, join(folder, 'third.db'));
    expect(readdirSync(folder)).toEqual(['second.db', 'third.db']);
  });

  test('sends PostgreSQL to pg_dump', async () => {
    await expect(backUp('postgres://', scratchFile())).rejects.toThrow(/pg_dump/);
  });
});

describe('the daily backup', () => {
  async function host(BACKUPS_KEPT: string) {
    const path = await databaseWith(['Alice']);
    const folder = join(dirname(path), 'backups');
    const { lines, log } = recordedLog();
    const config = readConfig({ DATABASE_URL: path, BACKUPS_KEPT });
    const on = (day: string) => backUpToday(config, (file) => backUp(path, file), log, Date.parse(day));
    return { path, folder, lines, on };
  }

  test('is made once a day, and only the latest are kept', async () => {
    const { folder, lines, on } = await host('2');
    for (const day of ['2030-01-30', '2030-01-31', '2030-01-31T23:00Z', '2030-02-01']) await on(day);
    expect(readdirSync(folder)).toEqual(['besace.2030-01-31.daily.db', 'besace.2030-02-01.daily.db']);
    expect(lines.map(({ msg }) => msg)).toEqual(['backup made', 'backup made', 'backup made']);
  });

  test("takes older automatic copies away with it, and never the host's own files", async () => {
    const { folder, on } = await host('1');
    const expired = ['besace.2030-01-01T080000.before-upgrade.db'];
    const kept = ['besace.2020-01-01.db', 'besace.2030-01-02T000000.before-upgrade.db', 'other.2020-01-01.daily.db'];
    mkdirSync(folder);
    for (const name of [...expired, ...kept]) writeFileSync(join(folder, name), '');
    await on('2030-01-02');
    expect(readdirSync(folder)).toEqual([...kept, 'besace.2030-01-02.daily.db'].toSorted());
  });

  test('that was killed leaves nothing once the next one is made', async () => {
    const { folder, on } = await host('7');
    mkdirSync(folder);
    writeFileSync(join(folder, `besace.2030-01-02.daily.db.${newId()}.partial`), 'half a database');
    await on('2030-01-02');
    expect(readdirSync(folder)).toEqual(['besace.2030-01-02.daily.db']);
  });

  test('of a damaged database is reported, and pushes no good one out', async () => {
    const { path, folder, lines, on } = await host('1');
    await on('2030-01-01');
    await damage(path);
    await on('2030-01-02');
    expect(readdirSync(folder)).toEqual(['besace.2030-01-01.daily.db']);
    expect(lines.at(-1)).toMatchObject({ msg: 'backup failed', cause: expect.stringContaining('damaged') });
  });

  test('is on by default, for SQLite alone', () => {
    const settings = [{}, { BACKUPS_KEPT: '0' }, { DATABASE_URL: 'postgres://' }];
    expect(settings.map((each) => hasDailyBackups(readConfig(each)))).toEqual([true, false, false]);
  });
});

// Restoring. restore.test.ts has the members who erased their data since the backup.

const restore = async (backup: string, path: string) => (await replaceDatabase(backup, path, async () => {})).kept;

test('restores a backup, and keeps both it and the database that it replaces', async () => {
  const [path, backup] = [await databaseWith(['Alice', 'Bruno']), await databaseWith(['Alice'])];
  const { code, stdout } = await runBesace({ args: ['restore', backup], env: { DATABASE_URL: path } });
  const kept = /kept as (\S+)\. /.exec(stdout)![1]!;

  expect(code).toBe(0);
  expect(await Promise.all([path, backup, kept].map(namesIn))).toEqual([['Alice'], ['Alice'], ['Alice', 'Bruno']]);
});

test('a restore first frees the room that a killed one took', async () => {
  const path = await databaseWith(['Bruno']);
  const left = `${path}.${newId()}.restoring`;
  writeFileSync(left, 'a whole database');
  const { result } = await replaceDatabase(await databaseWith(['Alice']), path, async () => existsSync(left));
  expect(result).toBe(false);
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

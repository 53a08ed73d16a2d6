import { existsSync, mkdirSync, readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setImmediate as letOthersRun } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { readConfig } from '../../src/core/config.ts';
import { withStore } from '../../src/core/db/open.ts';
import { backUp, backUpToday, hasDailyBackups } from '../../src/operations/backups.ts';
import { openAsIs, unbalancedPurses } from '../../src/operations/inspection.ts';
import { runBesace } from '../support/process.ts';
import { addCharacter, damage, databaseWith, namesIn, recordedLog, scratchFile, start } from './support.ts';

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
    const expired = ['besace.2030-01-01T080000.before-upgrade.db', 'besace.2030-01-01.daily.db.0abc.partial'];
    const kept = ['besace.2020-01-01.db', 'besace.2030-01-02T000000.before-upgrade.db', 'other.2020-01-01.daily.db'];
    mkdirSync(folder);
    for (const name of [...expired, ...kept]) writeFileSync(join(folder, name), '');
    await on('2030-01-02');
    expect(readdirSync(folder)).toEqual([...kept, 'besace.2030-01-02.daily.db'].toSorted());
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

import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openStore, withStore } from '../../src/core/db/open.ts';
import { copyDatabase } from '../../src/operations/copy.ts';
import {
  damage,
  databaseWith,
  emptyDatabase,
  namesIn,
  newerDatabase,
  olderDatabase,
  query,
  scratchFile,
  start,
  startDiscord,
} from '../operations/support.ts';
import { Member } from '../support/member.ts';
import { runBesace, settingsFor, startBotProcess } from '../support/process.ts';

const quietly = () => {};

function contentsOf(url: string) {
  return withStore(openStore(url), async ({ db }) => {
    const tables = (await db.introspection.getTables()).map(async ({ name }) => {
      const rows = await db.withTables<Record<string, object>>().selectFrom(name).selectAll().execute();
      return [name, rows.map((row) => JSON.stringify(row)).toSorted()];
    });
    return Object.fromEntries(await Promise.all(tables));
  });
}

test('members find their words, their gold and their open table on PostgreSQL', async () => {
  const [path, url, discord] = [scratchFile(), await emptyDatabase(), await startDiscord()];
  const [alice, bruno] = [new Member(discord, 'Alice'), new Member(discord, 'Bruno')];
  const onSqlite = await startBotProcess(discord, path);
  await alice.run('dico ajouter', { cle: 'cœur', valeur: "l'été 🌞" });
  await alice.run('shop', { objet: 'épée' });
  const table = await alice.run('bataille', { adversaire: bruno });
  await onSqlite.stop();
  const bytes = readFileSync(path);

  const { code, output } = await runBesace({ args: ['copy', path, url] });
  expect(output).toMatch(/^entries: 1 \/ 1$[^]*The counts match, and so do the ledgers/m);
  expect(code).toBe(0);
  expect(readFileSync(path).equals(bytes)).toBe(true);
  expect(await contentsOf(url)).toEqual(await contentsOf(path));

  await startBotProcess(discord, url);
  expect((await alice.run('dico voir', { cle: 'cœur' })).text).toContain("l'été 🌞");
  expect((await alice.run('sac')).text).toContain('Bourse : 15 po');
  expect((await bruno.press(table.message, 'Accepter')).private).toBe(false);
  expect(await runBesace({ args: ['doctor'], env: settingsFor(discord, url) })).toMatchObject({ code: 0 });
});

test('a long table is copied in steps, into a database that the bot has only migrated', async () => {
  const [path, url] = [await databaseWith(['Alice', 'Bruno']), await databaseWith([], await emptyDatabase())];
  await query(
    path,
    `with recursive n (i) as (select 1 union all select i + 1 from n where i < 2500)
     insert into handled_interactions select i, 1900000000000 + i from n`,
  );
  const steps: number[] = [];
  const { gold } = await copyDatabase(
    path,
    url,
    (table, copied) => table === 'handled_interactions' && steps.push(copied),
  );
  expect([gold, steps]).toEqual([40, [0, 1000, 2000, 2500]]);
  expect(await contentsOf(url)).toEqual(await contentsOf(path));
});

test('a target that holds anything is left as it is', async () => {
  const url = await databaseWith(['Bruno'], await emptyDatabase());
  const before = await contentsOf(url);
  await expect(copyDatabase(await databaseWith(['Alice']), url, quietly)).rejects.toThrow(/not empty/);
  expect(await contentsOf(url)).toEqual(before);
});

test.for([
  ['loses rows', 'return null', /ledger has 0 rows instead of 1/],
  ['changes amounts', 'new.amount := 1; return new', /sums of gold differ/],
  ['mixes members up', "new.member_id := 'Bruno'; return new", /a purse differs/],
] as const)('a copy that %s is not kept, and can be run again', async ([, fault, complaint]) => {
  const [path, url] = [await databaseWith(['Alice']), await databaseWith([], await emptyDatabase())];
  await query(url, `create function spoil() returns trigger language plpgsql as $$ begin ${fault}; end $$`);
  await query(url, 'create trigger spoil before insert on ledger for each row execute function spoil()');
  await expect(copyDatabase(path, url, quietly)).rejects.toThrow(complaint);
  expect(await namesIn(url)).toEqual([]);

  await query(url, 'drop trigger spoil on ledger');
  await copyDatabase(path, url, quietly);
  expect(await namesIn(url)).toEqual(['Alice']);
});

const unbalanced = (path: string) => databaseWith(['Alice'], path).then(() => query(path, 'delete from ledger'));

test.for([
  ['missing', async () => {}, /no database at/],
  ['older', olderDatabase, /Start the bot on it once/],
  ['newer', newerDatabase, /newer release/],
  ['damaged', (path: string) => databaseWith(['Alice'], path).then(damage), /is damaged/],
  ['unbalanced', unbalanced, /besace doctor/],
] as const)('a source that is %s is refused before the target is touched', async ([, make, complaint]) => {
  const [path, url] = [scratchFile(), await emptyDatabase()];
  await make(path);
  await expect(copyDatabase(path, url, quietly)).rejects.toThrow(complaint);
  expect(await contentsOf(url)).toEqual({});
});

test('a source that the bot is using, and arguments in the wrong order, are refused', async () => {
  const [path, url] = [await databaseWith(['Alice']), await emptyDatabase()];
  await expect(withStore(start(path), () => copyDatabase(path, url, quietly))).rejects.toThrow(/Stop the bot first/);
  await expect(copyDatabase(url, path, quietly)).rejects.toThrow(/source must be a SQLite file/);
});

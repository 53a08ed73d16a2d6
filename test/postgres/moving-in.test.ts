// Starting on PostgreSQL: migrating a database there, and `besace copy` from SQLite.

import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openStore, withStore } from '../../src/core/db/open.ts';
import { schemaStateOf } from '../../src/migrations/index.ts';
import { copyDatabase } from '../../src/operations/copy.ts';
import { checkDatabase } from '../../src/operations/doctor.ts';
import {
  damage,
  databaseWith,
  emptyDatabase,
  namesIn,
  newerDatabase,
  olderDatabase,
  query,
  recordedLog,
  rudePort,
  scratchFile,
  start,
  startDiscord,
} from '../support/host.ts';
import { Member } from '../support/member.ts';
import { runBesace, settingsFor, startBotProcess } from '../support/process.ts';
import { beat, meet, withBracket } from '../support/scenes.ts';
import { giveUp, playRound, pursesOf } from '../support/steps.ts';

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

// Copying from SQLite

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

test('a tournament that holds fees is sound to the doctor, and pays them after a copy to PostgreSQL', async () => {
  const [path, url] = [scratchFile(), await emptyDatabase()];
  const { world, alice, bob, chloe, bracket } = await withBracket(3, { entree: 10 }, { databaseUrl: path });
  const table = await meet(bracket, bob, chloe);
  await playRound(table, bob, chloe);
  await giveUp(bob, table);
  await world.stop();

  expect((await copyDatabase(path, url, () => {})).gold).toBe(30);
  expect(await checkDatabase(url)).toMatchObject([{ sound: true }, { sound: true }]);
  world.settings.DATABASE_URL = url;
  await world.start();
  await beat(bracket, chloe, alice);
  expect(await pursesOf(alice, bob, chloe)).toEqual([19, 10, 31]);
  expect((await chloe.run('sac')).text).toContain('Cote : 1662');
});

// The database is locked, read-only, full or corrupt: members are told, and nothing is half done.

import { execFileSync } from 'node:child_process';
import { copyFileSync, statSync } from 'node:fs';
import Database from 'better-sqlite3';
import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { withStore } from '../../src/core/db/open.ts';
import { MINUTE_MS } from '../../src/core/time.ts';
import { damageIn, openAsIs, unbalancedPurses } from '../../src/operations/inspection.ts';
import { eventually, PATIENTLY } from '../support/faults.ts';
import { damage, scratchFile, startDiscord } from '../support/host.ts';
import { accentOf, Member, offers, read, type Answer } from '../support/member.ts';
import { startBotProcess } from '../support/process.ts';
import { askToResign, buy, entriesOf, purseOf, pursesOf, put, RED, startGame } from '../support/steps.ts';
import { startWorld, type World } from '../support/world.ts';

const LARGE_FILE = Array.from({ length: 500 }, (_, index) => `mot ${index};${'sens '.repeat(100)}`).join('\n');

function expectApology(answer: Answer, cause: string) {
  expect(answer.text).toContain(cause);
  expect([answer.private, accentOf(answer.message)]).toEqual([true, RED]);
}

/** Holds the write lock as another program would, until the function that it gives is called. */
async function lock({ settings }: World) {
  const other = new Database(settings.DATABASE_URL, { timeout: 0 });
  onTestFinished(() => void other.close());
  await eventually(() => other.exec('begin immediate'));
  return () => void other.close();
}

/** Stands for a file that cannot be written: permissions stop neither root nor a file already open. */
async function forbidWrites({ store }: World) {
  await sql`pragma query_only = on`.execute(store.db);
  return () => sql`pragma query_only = off`.execute(store.db);
}

test.for([
  ['locked', lock, "occupée : rien n'a été enregistré"],
  ['read-only', forbidWrites, "lecture seule : rien n'a été enregistré"],
] as const)('a %s database refuses each write clearly, serves reads, and costs no game', async ([, spoil, cause]) => {
  const world = await startWorld({ faulty: true });
  const { alice, bob } = world.trio;
  await put(alice, 'chat', 'cat');
  const table = await startGame(alice, bob, { mise: 5 });
  const question = await askToResign(bob, table);
  const erasure = (await alice.run('donnees supprimer')).message;
  const mend = await spoil(world);

  // A miss saves its word for « Ajouter », and does without that button if it cannot.
  const missed = alice.run('dico voir', { cle: 'chta' });
  const attempts = await Promise.all([
    buy(alice, 'épée'),
    put(alice, 'mer', 'sea'),
    alice.run('quotidien'),
    alice.run('donner', { membre: bob, or: 1 }),
    alice.run('bataille', { mise: 1 }),
    bob.run('dico importer', { fichier: world.discord.upload('a.csv', 'un;one') }),
    alice.press(erasure, 'Confirmer'),
    bob.press(question, 'Confirmer'),
  ]);
  for (const attempt of attempts) expectApology(attempt, cause);
  expect((await alice.run('dico voir', { cle: 'chat' })).text).toContain('cat');
  expect((await missed).text).toContain('proches : chat');
  await world.pass(10 * MINUTE_MS);

  await mend();
  await world.pass(1000);
  expect([await pursesOf(alice, bob), await entriesOf(alice)]).toEqual([[15, 15], { chat: 'cat' }]);
  expect(offers(table, 'Jouer')).toBe(true);
  await bob.press(question, 'Confirmer');
  expect(read(table)).toContain('Alice empoche les mises');
});

test('a write waits for a lock that is soon freed', async () => {
  const world = await startWorld();
  const { alice } = world.trio;
  const unlock = await lock(world);
  const purchase = buy(alice, 'épée');
  // Events come in order, so once this one is answered the purchase is waiting.
  await new Member(world.discord, 'Bob').run('aide');
  unlock();
  expect((await purchase).text).toContain('Item ajouté au sac');
});

test('an import that runs out of room half-way leaves nothing', async () => {
  const world = await startWorld({ faulty: true });
  const { alice } = world.trio;
  await put(alice, 'chat', 'cat');
  const fichier = world.discord.upload('a.csv', LARGE_FILE);
  await sql`pragma max_page_count = 100`.execute(world.store.db);
  expectApology(await alice.run('dico importer', { fichier }), "disque est plein : rien n'a été enregistré");
  expect(await entriesOf(alice)).toEqual({ chat: 'cat' });

  await sql`pragma max_page_count = 100000`.execute(world.store.db);
  expect((await alice.run('dico importer', { fichier })).text).toContain('500 mots ajoutés');
});

// prlimit, which changes the limit of a running process, exists on Linux alone.
test.runIf(process.platform === 'linux')('a process whose files cannot grow says so, then recovers', async () => {
  const [discord, path] = [await startDiscord(), scratchFile()];
  const bot = await startBotProcess(discord, path);
  const limitFiles = (bytes: number | string) =>
    execFileSync('prlimit', [`--pid=${bot.child.pid}`, `--fsize=${bytes}:`]);
  const alice = new Member(discord, 'Alice');
  await buy(alice, 'torche');
  limitFiles(statSync(`${path}-wal`).size + 100_000);

  const full = "disque est plein : rien n'a été enregistré";
  expectApology(await alice.run('dico importer', { fichier: discord.upload('a.csv', LARGE_FILE) }), full);
  const confirmed: Record<string, string> = {};
  for (let key = 0; !(await put(alice, key, 'valeur')).text.includes(full); key++) confirmed[key] = 'valeur';
  limitFiles(statSync(`${path}-wal`).size - 100_000);
  expectApology(await buy(alice, 'épée'), full);
  expect([await purseOf(alice), await entriesOf(alice)]).toEqual([19, confirmed]);
  await expect
    .poll(() => bot.logs, PATIENTLY)
    .toContainEqual(expect.objectContaining({ level: 'error', fault: 'full' }));

  limitFiles('unlimited');
  expect((await buy(alice, 'épée')).text).toContain('Bourse : 14 po');
  await bot.stop('SIGKILL');
  await withStore(openAsIs(path), async ({ db }) => {
    expect([await damageIn(db), await unbalancedPurses(db)]).toEqual([undefined, []]);
    const entries = await db.selectFrom('entries').select(['key', 'value']).execute();
    expect(Object.fromEntries(entries.map(({ key, value }) => [key, value]))).toEqual(confirmed);
  });
});

test('a corrupt database is named as such, charges nothing, and serves what is intact', async () => {
  const world = await startWorld({ faulty: true });
  const { alice, bob } = world.trio;
  const [path, backup] = [world.settings.DATABASE_URL!, scratchFile()];
  await put(alice, 'chat', 'cat');
  const table = await startGame(alice, bob, { mise: 5 });
  const question = await askToResign(bob, table);
  await world.stop();
  copyFileSync(path, backup);
  await damage(path, 'ledger');
  await world.start();

  expectApology(await buy(alice, 'épée'), 'abîmée');
  expectApology(await bob.press(question, 'Confirmer'), 'abîmée');
  expect(read(table)).not.toContain('abandonne');
  expect([await pursesOf(alice, bob), await entriesOf(alice)]).toEqual([[15, 15], { chat: 'cat' }]);
  expect(world.logs).toContainEqual(expect.objectContaining({ level: 'error', fault: 'damaged' }));

  await world.stop();
  copyFileSync(backup, path);
  await world.start();
  await bob.press(question, 'Confirmer');
  expect(read(table)).toContain('Alice empoche les mises');
});

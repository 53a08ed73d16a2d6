// `besace restore` does not bring back the members who erased their data since the backup.

import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { withStore } from '../../src/core/db/open.ts';
import { DAY_MS, isoDate } from '../../src/core/time.ts';
import { schemaStateOf } from '../../src/migrations/index.ts';
import { backUp } from '../../src/operations/backups.ts';
import { openAsIs } from '../../src/operations/inspection.ts';
import { castOf, GUILD, releasedDatabase } from '../releases/open.ts';
import { damage, databaseWith, query, scratchFile } from '../support/host.ts';
import { read } from '../support/member.ts';
import { FROM_SOURCE, runBesace, settingsFor } from '../support/process.ts';
import { answer, fill, openLobby } from '../support/quiz.ts';
import { withRoles } from '../support/scenes.ts';
import { dataOf, entriesOf, erase, publish, purseOf, put, startGame } from '../support/steps.ts';
import type { WorldOptions } from '../support/world.ts';

const holds = (file: string, text: string) => readFileSync(file).includes(text);
const restoreAs = (DATABASE_URL: string, backup: string, command = FROM_SOURCE) =>
  runBesace({ args: ['restore', backup], env: { DATABASE_URL }, command });

/** A bot whose clock starts some days ago, since the command reads the real one. */
async function hosted(daysAgo = 10, options?: WorldOptions) {
  const scene = await withRoles(options);
  const { world } = scene;
  const path = world.settings.DATABASE_URL!;
  world.now = Date.now() - daysAgo * DAY_MS;

  /** Makes a backup, and moves on to the next day. */
  async function backup() {
    const file = scratchFile();
    await backUp(path, file);
    world.now += DAY_MS;
    return file;
  }

  async function stopped<Result>(work: () => Promise<Result>) {
    await world.stop();
    return work().finally(() => world.start());
  }

  const restore = (file: string) => stopped(async () => (await restoreAs(path, file)).output);
  return { ...scene, path, backup, stopped, restore };
}

/** Bob has erased his data since the backup. */
async function withErasure(daysAgo?: number) {
  const scene = await hosted(daysAgo);
  await put(scene.bob, 'mot', 'confidence');
  const file = await scene.backup();
  await erase(scene.bob);
  return { ...scene, file };
}

test('whoever erased since is erased again at that date, whatever little they had, and no byte names them', async () => {
  const { world, path, alice, bob, backup, stopped } = await hosted();
  const [writer, follower, sleeper, player, buyer] = ['Wanda', 'Fanny', 'Sacha', 'Paolo', 'Basile'].map((name) =>
    world.member(name, name === 'Basile' ? { guild: null } : {}),
  );
  await put(writer, 'mot', 'confidence');
  await fill(alice);
  await follower.press(await publish(alice), 'Suivre en privé');
  await sleeper.run('dico reglages', { rappel: 18 });
  const quiz = await openLobby(alice);
  await alice.press(quiz, 'Lancer');
  await answer(player, quiz);
  await buyer.run('shop', { objet: 'Torche' });
  await put(bob, 'chat', 'cat');
  const file = await backup();
  const members = [writer, follower, sleeper, player, buyer];
  const secrets = [...members.map(({ id }) => id), 'confidence', 'Paolo', 'Basile'];
  expect(secrets.filter((secret) => !holds(file, secret))).toEqual([]);

  const dates: string[] = [];
  for (const member of members) {
    dates.push(isoDate((world.now += 1000)));
    await erase(member);
  }
  await stopped(async () => {
    const { code, output } = await restoreAs(path, file);
    expect([code, output]).toEqual([0, expect.stringMatching(/\nErased again 5 members who .* the backup\.\n$/)]);
    expect(secrets.filter((secret) => holds(path, secret))).toEqual([]);
    expect(readdirSync(dirname(path))).toEqual(['besace.db', expect.stringMatching(/\.replaced-[\dT-]+$/)]);
  });
  expect(await Promise.all(members.map(async (member) => (await dataOf(member)).erasedAt))).toEqual(dates);
  expect([await entriesOf(bob), await purseOf(buyer), holds(file, 'confidence')]).toEqual([{ chat: 'cat' }, 0, true]);
});

test('it sends nothing: the next start takes the role back and ends the game', async () => {
  const { world, path, bob, eve, roles, champion, sell, buy, pass, isChampion, backup, stopped } = await hosted();
  await sell({ jours: 30 });
  await sell({ nom: 'Joker', prix: 1, stock: 1, role: undefined });
  for (const name of ['Titre', 'Joker']) await buy(bob, name);
  const game = await startGame(bob, eve, { mise: 5 });
  const file = await backup();
  await erase(bob);

  await stopped(async () => {
    const requests: string[] = [];
    world.discord.sabotage = (method, route) => void requests.push(`${method} ${route}`);
    roles.heldBy(bob.id).add(champion.id);
    const { code } = await runBesace({ args: ['restore', file], env: settingsFor(world.discord, path) });
    expect([code, requests]).toEqual([0, []]);
  });
  await pass();
  expect([isChampion(bob), await purseOf(eve)]).toEqual([false, 25]);
  expect(read(game)).toContain('Ancien membre abandonne');
  expect((await eve.run('shop', { objet: 'Joker' })).text).toContain('Bon acheté');
});

test('a member who erased before the backup and came back stays, unless they erased again', async () => {
  const { bob, eve, backup, restore } = await hosted();
  for (const member of [bob, eve]) await erase(member).then(() => put(member, 'mot', 'revenu'));
  const file = await backup();
  await erase(eve);
  const { erasedAt } = await dataOf(eve);
  expect(await restore(file)).toContain('again 1 member ');
  expect([await entriesOf(bob), await dataOf(eve)]).toMatchObject([{ mot: 'revenu' }, { dictionaries: [], erasedAt }]);
});

test('an older database in place does not erase a member who came back, though their trace has expired', async () => {
  const { world, path, bob, backup, stopped } = await hosted(50);
  await erase(bob);
  const older = await backup();
  await put(bob, 'mot', 'revenu');
  world.now += 40 * DAY_MS;
  await world.housekeep();
  const file = await backup();
  expect(await query(file, 'select * from erasures')).toEqual([]);
  await stopped(async () => {
    copyFileSync(older, path);
    expect((await restoreAs(path, file)).output).toContain('again 0 members');
  });
  expect(await entriesOf(bob)).toEqual({ mot: 'revenu' });
});

test('restores in a row keep every erasure, and restoring the replaced file undoes them all', async () => {
  const { bob, eve, backup, restore } = await hosted();
  await put(bob, 'mot', 'confidence');
  const first = await backup();
  await put(eve, 'mot', 'confidence');
  const second = await backup();
  for (const member of [bob, eve]) await erase(member);
  await put(bob, 'mot', 'revenu');

  const output = await restore(first);
  expect(output).toContain('again 1 member ');
  expect(await restore(second)).toContain('again 2 members');
  for (const member of [bob, eve]) expect((await dataOf(member)).dictionaries).toEqual([]);
  expect(await restore(/kept as (\S+)\. /.exec(output)![1]!)).toContain('again 0 members');
  expect(await entriesOf(bob)).toEqual({ mot: 'revenu' });
});

test.for(['0.1.0', '0.2.0'])('a backup of %s is migrated only if there is an erasure to repeat', async (version) => {
  const [databaseUrl, file] = [await releasedDatabase(version), await releasedDatabase(version)];
  const { world, path, stopped, restore } = await hosted(1, { databaseUrl, guilds: [GUILD], faulty: true });
  await stopped(async () => {
    expect((await restoreAs(path, file)).output).toContain('again 0 members');
    expect(await withStore(openAsIs(path), schemaStateOf)).toBe('older');
    // Otherwise the next start's backup, made in the same second, would have the same name.
    rmSync(join(dirname(path), 'backups'), { recursive: true });
  });
  const { alice, bob } = castOf(world);
  await erase(alice);
  expect(await restore(file)).toContain('again 1 member ');
  expect(await dataOf(alice)).toMatchObject({ characters: [], dictionaries: [], games: [] });
  expect((await dataOf(bob)).characters).toHaveLength(1);
});

// What is left of the former database

test.for([
  ['has the erasure in its write-ahead log alone', async () => {}],
  ['is damaged elsewhere', (path: string) => damage(path, 'entries')],
  ['comes from a newer release', (path: string) => query(path, "insert into kysely_migration values ('999-z', '')")],
] as const)('the traces are read from a database that %s', async ([, spoil]) => {
  const { world, path, bob, backup } = await hosted();
  await put(bob, 'mot', 'confidence');
  const file = await backup();
  // An open read keeps the erasure from emptying the log.
  const crashed = scratchFile();
  await withStore(openAsIs(path), async ({ db }) => {
    const reading = db.selectFrom('entries').selectAll().stream();
    await reading.next();
    await erase(bob);
    await reading.return?.();
  });
  copyFileSync(path, crashed);
  const [{ member_hash }] = await world.store.db.selectFrom('erasures').selectAll().execute();
  expect(holds(crashed, member_hash)).toBe(false);
  copyFileSync(`${path}-wal`, `${crashed}-wal`);
  await spoil(crashed);

  expect((await restoreAs(crashed, file)).output).toMatch(/again 1 member .*\n$/);
  expect(holds(crashed, 'confidence')).toBe(false);
});

test.for([
  ['missing', async (path: string) => rmSync(path), /There is no former database/],
  ['empty', async (path: string) => writeFileSync(path, ''), /cannot be read/],
  ['noise', async (path: string) => writeFileSync(path, 'noise'.repeat(999)), /cannot be read/],
  ['damaged in its traces', (path: string) => damage(path, 'erasures'), /cannot be read/],
  ['a new one', async (path: string) => databaseWith([], (rmSync(path), path)), /made from another database/],
] as const)('it restores, and says that members are back, if the former database is %s', async ([, spoil, cause]) => {
  const { path, bob, file, stopped } = await withErasure();
  const { code, stdout } = await stopped(() => spoil(path).then(() => restoreAs(path, file)));
  expect([code, stdout]).toEqual([0, expect.stringMatching(/\nWarning: .* are back\.\n$/)]);
  expect(stdout).toMatch(cause);
  expect(await entriesOf(bob)).toEqual({ mot: 'confidence' });
});

test('an erasure in a database that was started afresh counts too', async () => {
  const { path, bob, eve, backup, stopped, restore } = await hosted();
  for (const member of [bob, eve]) await put(member, 'mot', 'confidence');
  const file = await backup();
  await stopped(async () => rmSync(path));
  await erase(bob);
  const { erasedAt } = await dataOf(bob);
  expect(await restore(file)).toContain('again 1 member ');
  expect([await dataOf(bob), await entriesOf(eve)]).toMatchObject([
    { dictionaries: [], erasedAt },
    { mot: 'confidence' },
  ]);
});

test('it says when the backup is older than traces last, and still uses those that are left', async () => {
  const { bob, file, restore } = await withErasure(40);
  expect(await restore(file)).toMatch(/again 1 member .*\nWarning: .* last 30 days.* \d{4}-\d\d-\d\d may be back\.\n$/);
  expect((await dataOf(bob)).dictionaries).toEqual([]);
});

// Failing midway

/** The command, which kills itself just before it would call this function of node:fs on a path that matches. */
function killedAt(call: string, pattern: RegExp) {
  const hook = `import fs from 'node:fs/promises'; import { syncBuiltinESMExports } from 'node:module';
    const real = fs.${call};
    fs.${call} = (from, to) => (${pattern}.test(from) && process.kill(process.pid, 'SIGKILL'), real(from, to));
    syncBuiltinESMExports();`;
  return [process.execPath, '--import', `data:text/javascript,${encodeURIComponent(hook)}`, ...FROM_SOURCE.slice(1)];
}

test.for([
  ['while it copies', 'rename', /partial$/],
  ['before it sets the database aside', 'link', /db$/],
  ['just before the swap', 'rename', /restoring$/],
] as const)('a kill %s leaves the database in place, and the next restore cleans up', async ([, call, pattern]) => {
  const { path, file, stopped } = await withErasure();
  await stopped(async () => {
    const bytes = readFileSync(path);
    expect((await restoreAs(path, file, killedAt(call, pattern))).code).toBeNull();
    expect(readFileSync(path).equals(bytes)).toBe(true);

    expect((await restoreAs(path, file)).output).toContain('again 1 member ');
    expect(readdirSync(dirname(path)).filter((name) => name.includes('restoring'))).toEqual([]);
    expect(holds(path, 'confidence')).toBe(false);
  });
});

test('if a member cannot be erased again, nothing is restored', async () => {
  const { path, file, stopped } = await withErasure();
  await query(file, "create trigger fault before insert on erasures begin select raise(abort, 'disk fault'); end");
  await stopped(async () => {
    const bytes = readFileSync(path);
    const { code, output } = await restoreAs(path, file);
    expect([code, output]).toEqual([1, expect.stringMatching(/^besace: .*not be restored \(disk fault\).*\n$/)]);
    expect([readFileSync(path).equals(bytes), readdirSync(dirname(path))]).toEqual([true, ['besace.db']]);
  });
});

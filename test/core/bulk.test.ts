// Long work, such as imports and erasures, takes turns, shows its progress and survives a stop or a crash.

import { readFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test, vi } from 'vitest';
import { storedData } from '../../commands/privacy/index.ts';
import { Exchange, findRunnable, LoopbackDiscord, runCommand } from '../../playground/discord/index.ts';
import { LONGEST_DEADLINE_MS } from '../../src/core/db/store.ts';
import { slash, type SlashCommand } from '../../src/core/discord/command.ts';
import { Calendar, MINUTE_MS } from '../../src/core/time.ts';
import { SHORT_TEXT_BYTES } from '../../src/dictionary/limits.ts';
import { eraseMember } from '../../src/privacy/service.ts';
import { rows, workbook } from '../files/support.ts';
import { ANY_EDIT, BLOCKED, hold, PATIENTLY, sabotage, SERVER_ERROR } from '../support/faults.ts';
import { emptyDatabase, query, startDiscord } from '../support/host.ts';
import { isStatus, Member, read } from '../support/member.ts';
import { startBotProcess } from '../support/process.ts';
import { entriesOf, erase, put } from '../support/steps.ts';
import { allFeatures, startWorld, World } from '../support/world.ts';

vi.mock('../../src/core/discord/request.ts', async (original) => ({
  ...(await original<object>()),
  BULK_QUEUE_LIMIT: 3,
}));

const DOWNLOAD = /attachments/;

/** Sends a command without waiting for its answer. */
function send(discord: LoopbackDiscord, { actor }: Member, name: string, values = {}) {
  return discord.send(runCommand(actor, findRunnable(discord.commands, actor, name)!, values));
}

/** Its blank lines make it too long to skip the queue. */
const LONG_FILE = 'mer;sea'.padEnd(SHORT_TEXT_BYTES + 1, '\n');

const startImport = (discord: LoopbackDiscord, member: Member) =>
  send(discord, member, 'dico importer', { fichier: discord.upload('a.csv', LONG_FILE) });

const textOf = ({ message }: Exchange) => (message ? read(message) : '');

test('work that starts at once and is quick sends only its result', async () => {
  const world = await startWorld();
  const { alice } = world.trio;
  await put(alice, 'chat', 'cat');
  const edits = sabotage(world.discord, ANY_EDIT, {});
  expect([(await alice.run('dico exporter')).files.length, edits.length]).toEqual([1, 1]);
  expect(await world.store.db.selectFrom('outbox').selectAll().execute()).toEqual([]);
});

test('members take turns: one each, told when they wait, shown progress, and refused when the queue is full', async () => {
  const world = await startWorld();
  const { discord } = world;
  const [alice, bob, eve, zoe] = ['Alice', 'Bob', 'Eve', 'Zoé'].map((name) => new Member(discord, name));
  await put(bob!, 'chat', 'cat');
  const question = (await bob!.run('dico vider')).message;
  const download = hold(discord, DOWNLOAD);
  const importing = startImport(discord, alice!);
  await download.reached();
  const emptying = bob!.press(question, 'Confirmer');
  await expect.poll(() => read(question), PATIENTLY).toContain('1 demande avant la tienne');
  const exporting = send(discord, eve!, 'donnees exporter');
  await expect.poll(() => textOf(exporting), PATIENTLY).toContain('2 demandes avant la tienne');

  expect((await alice!.run('donnees exporter')).text).toContain('déjà en cours');
  expect((await zoe!.run('donnees exporter')).text).toMatch(/Reviens <t:\d+:R>/);
  expect((await put(zoe!, 'petit', 'small')).text).toContain('small');
  await expect.poll(() => textOf(importing), PATIENTLY).toMatch(/En cours depuis \d+ s : je télécharge/);

  // All three end after the ten seconds that a small write gets.
  await expect.poll(() => exporting.age, PATIENTLY).toBeGreaterThan(LONGEST_DEADLINE_MS);
  download.release();
  await emptying;
  await world.bot.idle();
  expect(read(question)).toContain('1 mot');
  expect([textOf(importing), exporting.message?.attachments.length]).toEqual([
    expect.stringContaining('Import terminé'),
    1,
  ]);
  expect([await entriesOf(alice!), await entriesOf(bob!)]).toEqual([{ mer: 'sea' }, {}]);
});

test('a confirmation that waited its turn stands for what it showed, not for what is there by then', async () => {
  const world = await startWorld();
  const { discord } = world;
  const bob = new Member(discord, 'Bob');
  await put(bob, 'chat', 'cat');
  const question = (await bob.run('dico vider')).message;
  const download = hold(discord, DOWNLOAD);
  startImport(discord, world.trio.alice);
  await download.reached();
  const emptying = bob.press(question, 'Confirmer');
  await expect.poll(() => read(question), PATIENTLY).toContain('avant la tienne');
  await put(bob, 'chien', 'dog');
  download.release();
  await emptying;
  await world.bot.idle();
  expect(read(question)).toMatch(/retirer 2 mots[^]*ont changé/);
  expect(await entriesOf(bob)).toEqual({ chat: 'cat', chien: 'dog' });
});

test('a stop finishes the work under way, and tells those who wait that nothing was done', async () => {
  const world = await startWorld();
  const { discord } = world;
  const download = hold(discord, DOWNLOAD);
  const first = startImport(discord, world.trio.alice);
  await download.reached();
  const second = startImport(discord, world.trio.bob);
  await expect.poll(() => isStatus(second.message), PATIENTLY).toBe(true);
  const restarting = world.restart();
  download.release();
  await restarting;
  expect([textOf(first), textOf(second)]).toEqual([
    expect.stringContaining('Import terminé'),
    expect.stringContaining("je n'ai rien fait"),
  ]);
});

test('after a crash, nobody is left thinking or waiting, and each is told whether it was done', async () => {
  const [discord, url] = [await startDiscord(), await emptyDatabase()];
  const bot = await startBotProcess(discord, url);
  const members = ['Alice', 'Bob', 'Eve'].map((name) => new Member(discord, name));
  // Alice's import commits and its answer hangs, Bob's hangs in its download, and Eve waits behind him.
  const answer = hold(discord, ANY_EDIT);
  const exchanges = [startImport(discord, members[0]!)];
  await answer.reached();
  await expect.poll(() => query(url, 'select key from entries'), PATIENTLY).toHaveLength(1);
  const download = hold(discord, DOWNLOAD);
  exchanges.push(startImport(discord, members[1]!));
  await download.reached();
  exchanges.push(startImport(discord, members[2]!));
  await expect.poll(() => isStatus(exchanges[2]!.message), PATIENTLY).toBe(true);
  await bot.stop('SIGKILL');
  discord.sabotage = undefined;

  await startBotProcess(discord, url);
  await expect
    .poll(() => exchanges.map(textOf), PATIENTLY)
    .toEqual(
      [/a bien été traitée/, /rien n'a changé/, /rien n'a changé/].map((pattern) => expect.stringMatching(pattern)),
    );
  for (const [index, member] of members.entries())
    expect(await entriesOf(member)).toEqual(index === 0 ? { mer: 'sea' } : {});
});

test('an erasure cut short has taken effect, leaves room for a new start, and ends at the next start', async () => {
  const world = await startWorld();
  const { alice } = world.trio;
  for (const value of ['secret', 'plus secret']) await put(alice, 'intime', value);
  const domains = storedData(allFeatures());
  const { reader: db, write } = world.store;
  await eraseMember({ db, write, now: world.now, calendar: new Calendar('UTC') }, domains, alice.id);

  await put(alice, 'neuf', 'new');
  expect(await entriesOf(alice)).toEqual({ neuf: 'new' });
  expect(String((await alice.run('donnees exporter')).files[0]!.bytes)).not.toContain('secret');
  await world.restart();
  const left = async () =>
    JSON.stringify(
      await Promise.all(
        (['entries', 'undo_steps'] as const).map((table) => world.store.db.selectFrom(table).selectAll().execute()),
      ),
    );
  await expect.poll(left, PATIENTLY).not.toContain('secret');
  expect(await entriesOf(alice)).toEqual({ neuf: 'new' });
});

test.skipIf(process.env.BESACE_TEST_POSTGRES)(
  "erased text is in none of SQLite's files, while the bot runs",
  async () => {
    const world = await startWorld();
    const { alice } = world.trio;
    const onDisk = () =>
      ['', '-wal'].some((suffix) => readFileSync(world.settings.DATABASE_URL + suffix).includes('confidence'));
    for (const value of ['une confidence', 'une autre confidence']) await put(alice, 'confidence', value);
    await alice.run('dico voir', { cle: 'confidence', public: true });
    expect(onDisk()).toBe(true);
    await erase(alice);
    expect(onDisk()).toBe(false);
  },
);

test("where only a member's install reaches, an export too long for Discord says that files are missing", async () => {
  const world = await startWorld();
  const alice = world.member('Alice', { userInstallOnly: true, attachmentSizeLimit: 3000 });
  for (let index = 0; index < 30; index++) await put(alice, index, 'a'.repeat(2000));
  const { files, followUps } = await alice.run('dico exporter');
  expect([files.length, read(followUps.at(-1)!)]).toEqual([24, expect.stringContaining('Il manque des fichiers')]);
});

test('a report that meets a short block is sent whole once it ends', async () => {
  const world = await startWorld();
  const blocked = sabotage(world.discord, ANY_EDIT, BLOCKED, 2);
  const importing = startImport(world.discord, world.trio.alice);
  await expect.poll(() => textOf(importing), PATIENTLY).toContain('1 mot ajouté');
  expect(blocked).toHaveLength(2);
});

test('a result that Discord was away for is told once it is back', async () => {
  const world = await startWorld({ faulty: true });
  const lost = sabotage(world.discord, ANY_EDIT, SERVER_ERROR);
  const importing = startImport(world.discord, world.trio.alice);
  await expect.poll(() => lost.length, PATIENTLY).toBeGreaterThan(0);
  await world.bot.idle();
  world.discord.sabotage = undefined;
  await world.pass(MINUTE_MS);
  expect(textOf(importing)).toContain('a bien été traitée');
});

test('work that an overlapping run has called off is not done', async () => {
  const world = await startWorld({ faulty: true });
  const { discord } = world;
  const { alice } = world.trio;
  const download = hold(discord, DOWNLOAD);
  const importing = startImport(discord, alice);
  await download.reached();
  const next = new World(discord, world.settings);
  await next.start();
  await expect.poll(() => textOf(importing), PATIENTLY).toContain("rien n'a changé");
  await next.stop();
  download.release();
  await world.bot.idle();
  expect([textOf(importing), await entriesOf(alice)]).toEqual([expect.stringContaining("rien n'a changé"), {}]);
});

test('a result is let go once it is reported, even while others still wait', async () => {
  const results: WeakRef<object>[] = [];
  const releases: (() => void)[] = [];
  const slow: SlashCommand = {
    definition: slash('anywhere', ['lent', 'Attend'], ['slow', 'Waits']),
    run: ({ inBulk, respond }) =>
      inBulk(
        async () => {
          await new Promise<void>((resolve) => releases.push(resolve));
          const result = {};
          results.push(new WeakRef(result));
          return result;
        },
        () => respond.refuse('Fini'),
      ),
  };
  const { discord } = await startWorld({ extend: (parts) => ({ ...parts, commands: [...parts.commands, slow] }) });
  const names = ['Alice', 'Bob', 'Eve'];
  const exchanges = names.map((name) => send(discord, new Member(discord, name), 'lent'));
  const release = async (turn: number) => {
    await expect.poll(() => releases.length).toBe(turn + 1);
    releases[turn]!();
  };
  // The first starts at once and is never queued, so a fourth is needed to keep the queue from draining.
  await expect.poll(() => exchanges.filter(({ message }) => isStatus(message))).toHaveLength(2);
  await release(0);
  await expect.poll(() => exchanges.map(textOf)).toContain('Fini');
  const last = send(discord, new Member(discord, 'Zoé'), 'lent');
  await expect.poll(() => isStatus(last.message)).toBe(true);
  await release(1);
  await expect.poll(() => exchanges.filter((each) => textOf(each) === 'Fini')).toHaveLength(2);
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  try {
    await expect.poll(() => (collect(), results.map((each) => each.deref()))).toEqual([undefined, undefined]);
  } finally {
    for (const turn of [2, 3]) await release(turn);
  }
});

test('a short text file skips the queue, and a short archive does not', async () => {
  const world = await startWorld();
  const { discord, trio } = world;
  const importing = (member: Member, name: string, content: string | Uint8Array) =>
    send(discord, member, 'dico importer', { fichier: discord.upload(name, content) });
  const download = hold(discord, DOWNLOAD, 1);
  startImport(discord, trio.alice);
  await download.reached();

  const short = importing(trio.bob, 'a.csv', LONG_FILE.slice(0, SHORT_TEXT_BYTES));
  await expect.poll(() => textOf(short), PATIENTLY).toContain('1 mot ajouté');
  const archive = importing(trio.bob, 'a.csv', workbook({ Mots: rows(['ciel', 'sky']) }));
  await expect.poll(() => textOf(archive), PATIENTLY).toContain('1 demande avant la tienne');
  download.release();
  await world.bot.idle();
  expect(await entriesOf(trio.bob)).toEqual({ mer: 'sea', ciel: 'sky' });
});

test("a burst of short files lets another member's write through", async () => {
  const { discord, trio, bot } = await startWorld();
  await put(trio.alice, 'chat', 'cat');
  const burst = Array.from({ length: 30 }, (_, round) => {
    const lines = Array.from({ length: 1000 }, (_word, at) => `mot${at};sens${round}`);
    return send(discord, trio.alice, 'dico importer', {
      fichier: discord.upload('a.csv', lines.join('\n')),
      remplacer: true,
    });
  });
  const done = () => burst.filter((each) => textOf(each).includes('Import terminé')).length;
  await Promise.race(burst.map((each) => each.acknowledged()));
  const write = send(discord, trio.bob, 'dico ajouter', { cle: 'mer', valeur: 'sea' });
  await write.acknowledged();
  expect([textOf(write), done() < burst.length / 2]).toEqual([expect.stringContaining('sea'), true]);
  await bot.idle();
  expect(done()).toBe(burst.length);
});

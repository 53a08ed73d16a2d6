// Writes and their locks, and what a member is told when the database is too slow for Discord's deadline.

import { setImmediate as tick, setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { sql, type DatabaseConnection } from 'kysely';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Callback } from '../../playground/discord/index.ts';
import { openStore } from '../../src/core/db/open.ts';
import { inLockingOrder, ScopeQueue, type ScopeLock } from '../../src/core/db/postgres.ts';
import { prepared } from '../../src/core/db/queries.ts';
import type { Transaction } from '../../src/core/db/store.ts';
import { migrate } from '../../src/migrations/index.ts';
import { freshDatabase } from '../support/database.ts';
import { Member, offers, read } from '../support/member.ts';
import { buy, purseOf, pursesOf, put, startGame } from '../support/steps.ts';
import { startWorld, type World } from '../support/world.ts';

async function open() {
  const database = await freshDatabase();
  const store = await openStore(database.url);
  onTestFinished(() => store.close().then(() => database.remove()));
  await migrate(store);
  const ids = async () =>
    (await store.reader.selectFrom('handled_interactions').select('id').orderBy('id').execute()).map(({ id }) => id);
  return { store, ids };
}

const note = (tx: Transaction, id: string) => tx.insertInto('handled_interactions').values({ id, at: 0 }).execute();

test('of writes that arrive together, one that fails is undone alone, and none resolves uncommitted', async () => {
  const { store, ids } = await open();
  const failure = new Error('no');
  const outcomes = await Promise.allSettled([
    store.write([], (tx) => note(tx, 'a')).then(ids),
    store.write([], (tx) => note(tx, 'b').then(() => Promise.reject(failure))),
    store.write([], (tx) => note(tx, 'c')).then(ids),
  ]);

  expect(outcomes).toEqual([
    { status: 'fulfilled', value: expect.arrayContaining(['a']) },
    { status: 'rejected', reason: failure },
    { status: 'fulfilled', value: expect.arrayContaining(['c']) },
  ]);
  expect(await ids()).toEqual(['a', 'c']);
});

test.skipIf(process.env.BESACE_TEST_POSTGRES)('a full disk tells the truth to each write of a commit', async () => {
  const { store, ids } = await open();
  await sql`pragma max_page_count = 100`.execute(store.db);
  const wanted = ['a', 'b'.repeat(1_000_000), 'c'];
  const outcomes = await Promise.allSettled(wanted.map((id) => store.write([], (tx) => note(tx, id))));

  const full = { status: 'rejected', reason: { code: 'SQLITE_FULL' } };
  expect(outcomes).toMatchObject([{ status: 'fulfilled' }, full, { status: 'fulfilled' }]);
  expect(await ids()).toEqual(['a', 'c']);
  await store.write([], (tx) => note(tx, 'd'));
  expect(await ids()).toContain('d');
});

test('a read neither waits for a write nor sees it half done', async () => {
  const { store, ids } = await open();
  expect(await store.write([], (tx) => note(tx, 'a').then(ids))).toEqual([]);
  expect(await ids()).toEqual(['a']);
});

test('a prepared query is built once for each set of names, and takes the values of each call', async () => {
  const { store } = await open();
  let builds = 0;
  const change = prepared((db: Transaction, { was, ...columns }: { was: string; id?: string; at?: number }) => {
    builds++;
    return db.updateTable('handled_interactions').set(columns).where('id', '=', was).returningAll();
  });
  await store.write([], (tx) => note(tx, 'a'));
  const run = async (values: Parameters<typeof change>[1]) => (await store.write([], (tx) => change(tx, values))).rows;

  expect(await run({ was: 'a', at: 1 })).toEqual([{ id: 'a', at: 1 }]);
  expect(await run({ was: 'a', id: 'b' })).toEqual([{ id: 'b', at: 1 }]);
  expect(await run({ was: 'b', at: 2 })).toEqual([{ id: 'b', at: 2 }]);
  expect(builds).toBe(2);
});

// The queue for locks

const scope = fc.constantFrom('realm:a', 'realm:b', 'member:c' as const);
const lock = fc.oneof(scope, fc.record({ shared: scope }));

test('any writes all end, and none shares a scope with one that holds it whole', async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(fc.array(lock, { maxLength: 3 }), fc.nat(3)), { maxLength: 20 }),
      async (writes) => {
        const queue = new ScopeQueue();
        const running = new Set<ScopeLock[]>();
        await Promise.all(
          writes.map(([wanted, ticks]) => {
            const locks = inLockingOrder(wanted);
            return queue.holding(locks, async () => {
              const held = [...running].flat();
              expect(
                locks.filter((mine) =>
                  held.some((other) => other.scope === mine.scope && !(other.shared && mine.shared)),
                ),
              ).toEqual([]);
              running.add(locks);
              for (let turns = 0; turns <= ticks; turns++) await tick();
              running.delete(locks);
            });
          }),
        );
      },
    ),
  );
});

test('four writes share a scope at once, and one that wants it whole is not overtaken', async () => {
  const queue = new ScopeQueue();
  const started: string[] = [];
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  const writes = ['a', 'b', 'c', 'd', 'e', 'W', 'f'].map((name) =>
    queue.holding([{ scope: 'realm:a', shared: name !== 'W' }], () => (started.push(name), released)),
  );
  await tick();
  expect(started.join('')).toBe('abcd');
  release();
  await Promise.all(writes);
  expect(started.join('')).toBe('abcdeWf');
});

// Deadlines

/** Holds the server's gold, as a long write would, until the function that it gives is called. */
async function holdServer({ store, discord }: World) {
  let release = () => {};
  await new Promise<void>((held) => {
    void store.write(
      [`economy:${discord.guilds[0]}`],
      () =>
        new Promise<void>((resolve) => {
          release = resolve;
          held();
        }),
      { bulk: true },
    );
  });
  return release;
}

test('behind a long write, a public action is refused in time and never done, and a private one is deferred and done', async () => {
  const world = await startWorld({ faulty: true });
  const { alice, bob, eve } = world.trio;
  const shop = (await eve.run('shop')).message;
  const release = await holdServer(world);
  const served = Promise.all([buy(bob, 'épée'), eve.select(shop, 'Torche')]);
  const refused = await Promise.all([
    new Member(world.discord, 'Alice', { id: alice.id }).run('donner', { membre: bob, or: 3 }),
    new Member(world.discord, 'Alice', { id: alice.id }).run('bataille', { mise: 4 }),
  ]);
  for (const answer of refused)
    expect(answer).toMatchObject({ private: true, text: expect.stringContaining("rien n'a été enregistré") });
  await sleep(700);
  release();

  expect((await served).map(({ exchange }) => exchange.callback)).toEqual([
    Callback.deferredReply,
    Callback.deferredUpdate,
  ]);
  await world.bot.idle();
  expect([await pursesOf(alice, bob, eve), read(shop), world.discord.refusals]).toEqual([
    [20, 15, 19],
    expect.stringContaining('Bourse : 19 po'),
    [],
  ]);
});

test('a deferred write gives up after ten seconds, and that time counts against no player', async () => {
  const world = await startWorld({ faulty: true });
  const { alice, bob, eve } = world.trio;
  const table = await startGame(alice, bob);
  await world.pass(110_000);
  const release = await holdServer(world);
  const { text, exchange } = await buy(eve, 'épée');
  expect([text, exchange.age > 9500]).toEqual([expect.stringContaining("rien n'a été enregistré"), true]);
  release();
  await world.pass(20_000);
  expect([await purseOf(eve), offers(table, 'Jouer'), read(table).includes('Pli')]).toEqual([20, true, false]);
});

test('a COMMIT with no reply is said to be pending, with where to look, and never to be tried again', async () => {
  const world = await startWorld({ faulty: true });
  const { alice, bob } = world.trio;
  const { write } = world.store;
  vi.spyOn(world.store, 'write').mockImplementation(async (locks, work, options) => {
    const result = await write(locks, work, options);
    if (options?.onCommit) await sleep(3000);
    return result;
  });
  const { text } = await alice.run('donner', { membre: bob, or: 3 });
  vi.restoreAllMocks();
  expect(text).toMatch(/en attente[^]*\/sac/);
  expect(text).not.toMatch(/réessaie|recommence|relance|rien n'a/i);
  await sleep(700);
  expect([await pursesOf(alice, bob), world.discord.refusals]).toEqual([[17, 23], []]);
});

test('when reads hang, an autocomplete and a public view are answered in time, and a form says that it is late', async () => {
  const world = await startWorld({ faulty: true });
  const { alice } = world.trio;
  await put(alice, 'chat', 'cat');
  const { reader } = world.store;
  const connection: Pick<DatabaseConnection, 'executeQuery'> = reader.key.connection ?? reader;
  const execute = connection.executeQuery.bind(connection);
  const thaw = sleep(3200);
  vi.spyOn(connection, 'executeQuery').mockImplementation((query) => thaw.then(() => execute(query)));
  const [suggested, shown, form, viewed] = await Promise.all([
    alice.complete('dico voir', 'cle', 'ch'),
    alice.run('dico voir', { cle: 'chat', public: true }),
    alice.run('dico ajouter', { cle: 'mer' }),
    alice.run('dico voir', { cle: 'chat' }),
  ]);
  vi.restoreAllMocks();
  expect([suggested.choices, shown.private, world.discord.refusals]).toEqual([[], true, []]);
  expect([form.text, viewed.text]).toEqual([expect.stringContaining('trop tard'), expect.stringContaining('cat')]);
});

test('a deadline that waited for its lock while a member was refused is not enforced', async () => {
  const world = await startWorld({ faulty: true });
  const { alice, bob } = world.trio;
  const table = await startGame(alice, bob);
  await world.pass(0);
  const release = await holdServer(world);
  const sweeping = world.pass(121_000);
  await alice.run('donner', { membre: bob, or: 1 });
  release();
  await sweeping;
  await world.pass(1000);
  expect([offers(table, 'Jouer'), offers(table, 'Revanche')]).toEqual([true, false]);
});

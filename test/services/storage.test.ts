import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { openStore } from '../../src/core/db/open.ts';
import { prepared } from '../../src/core/db/queries.ts';
import type { Transaction } from '../../src/core/db/store.ts';
import { migrate } from '../../src/migrations/index.ts';
import { freshDatabase } from '../support/database.ts';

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

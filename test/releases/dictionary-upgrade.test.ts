import { expect, test } from 'vitest';
import { Calendar, DAY_MS } from '../../src/core/time.ts';
import { undo } from '../../src/dictionary/undo.ts';
import { openRelease } from './open.ts';

const ALICE = '800000000000000001';
const DELETED_AT = 1772449200000;

/** An empty dictionary that was deleted, as release 0.1.0 left it: with no undo step. */
const DELETED_EMPTY = `insert into dictionaries (id, owner_id, name, power, size, first_free, revision, opened, deleted_at)
  values ('vide', '${ALICE}', 'Vide', 12, 0, 0, ${DELETED_AT}, 0, ${DELETED_AT})`;

test.each(['0.1.0', '0.2.0'])('an empty dictionary deleted under 0.1.0 comes back from %s', async (version) => {
  const { world, alice } = await openRelease(version, DELETED_EMPTY, { faulty: false });
  const { reader: db, write } = world.store;
  const undoAt = (now: number) => undo({ db, write, now, calendar: new Calendar('UTC') }, ALICE, 'vide', DELETED_AT);
  expect(await undoAt(DELETED_AT + DAY_MS)).toEqual({ kind: 'noDictionary' });
  expect(await undoAt(DELETED_AT + DAY_MS - 1)).toMatchObject({ kind: 'revived', restored: 0 });
  expect((await alice.run('dico etat')).text).toContain('📖 Vide');
});

test('a deletion that has its change keeps it as it was', async () => {
  const deleted = `update dictionaries set deleted_at = ${DELETED_AT} where name = 'Anglais'`;
  const { world } = await openRelease('0.1.0', deleted, { faulty: false });
  expect(await world.store.db.selectFrom('undo_changes').selectAll().execute()).toMatchObject([{ restores: 1 }]);
});

test("0.2.0's record of recent imports is dropped", async () => {
  const upload = `insert into uploads values ('recent', '${ALICE}', ${DELETED_AT}, null, null)`;
  const { world } = await openRelease('0.2.0', upload, { faulty: false });
  expect((await world.store.db.introspection.getTables()).map(({ name }) => name)).not.toContain('uploads');
});

// The limits on the size of a member's entries and undo history, mocked down so that a test can reach them.

import { expect, test, vi } from 'vitest';
import { DAY_MS } from '../../src/core/time.ts';
import { deleteDictionary, emptyDictionary, openDictionary } from '../../src/dictionary/dictionaries.ts';
import { applyEdits, putEntry, removeEntry } from '../../src/dictionary/entries.ts';
import { importEntries } from '../../src/dictionary/import.ts';
import { purgeDropped } from '../../src/dictionary/personal-data.ts';
import { indexEntry } from '../../src/dictionary/rules.ts';
import { loadDictionaries } from '../../src/dictionary/store.ts';
import { pastChanges, undoChange } from '../../src/dictionary/undo.ts';
import { progressImport } from '../../src/study/transfer.ts';
import { openServices } from '../support/world.ts';

// A thousandth of the real budgets.
vi.mock('../../src/dictionary/limits.ts', async (original) => ({
  ...(await original<object>()),
  MEMBER_CHARACTER_LIMIT: 25_000,
  HISTORY_CHARACTER_LIMIT: 25_000,
  MEMBER_ENTRY_LIMIT: 50,
  MEMBER_ANSWER_LIMIT: 500,
}));

const target = { ownerId: '1' };
/** Each of 1,000 characters. */
const words = (count: number, letter = 'a') =>
  Array.from({ length: count }, (_, index) => indexEntry({ key: `k${index + 100}`, value: letter.repeat(996) }));

async function opened() {
  const { store, db, at } = await openServices();
  let now = DAY_MS;
  const context = () => at(now++);
  const open = async () => (await loadDictionaries(db, target.ownerId))[0];
  const undoable = async () => (await pastChanges(db, await open(), now)).map(({ revision }) => revision);
  const takeBack = async (revision: number) =>
    (await undoChange(context(), target.ownerId, (await open()).id, revision)).kind;
  return { store, db, context, open, undoable, takeBack };
}

test("a member's entries stop at the budget, over all their dictionaries, and a refusal writes nothing", async () => {
  const { context, open } = await opened();
  await importEntries(context(), target, words(20), false);
  await openDictionary(context(), target.ownerId, 'Autre', 'Premier');
  expect(await importEntries(context(), target, words(6), false)).toEqual({ kind: 'overBudget' });
  expect(await importEntries(context(), target, words(5), false)).toMatchObject({ added: 5 });
  expect(await putEntry(context(), target, { key: 'a', value: 'b' })).toEqual({ kind: 'overBudget' });
  expect(await putEntry(context(), target, { key: 'k100', value: '😀'.repeat(997) })).toEqual({ kind: 'overBudget' });
  expect(await putEntry(context(), target, { key: 'k100', value: '😀'.repeat(996) })).toMatchObject({
    kind: 'replaced',
  });
  expect(await open()).toMatchObject({ size: 5, characters: 5000 });
});

test('notes and chapters count in the budget and in the history', async () => {
  const { context, open, undoable } = await opened();
  await importEntries(context(), target, words(24), false);
  const entry = { key: 'k', value: 'v', note: '😀'.repeat(990), chapter: 'Chapitre' };
  for (const longer of [{ note: `${entry.note}!` }, { chapter: 'Chapitres' }])
    expect(await putEntry(context(), target, { ...entry, ...longer })).toEqual({ kind: 'overBudget' });
  expect(await putEntry(context(), target, entry)).toMatchObject({ dictionary: { characters: 25_000 } });
  // An update that leaves them out still pays for them.
  expect(await putEntry(context(), target, { key: 'k', value: 'vv' })).toEqual({ kind: 'overBudget' });
  await putEntry(context(), target, { ...entry, note: '', chapter: '' });
  expect((await open()).characters).toBe(24_002);
  // The emptying fills the history but for 998 characters, and the change before it holds 1,000.
  await emptyDictionary(context(), target, () => true);
  expect(await undoable()).toEqual([(await open()).revision]);
});

test('the oldest changes leave the history first, and the space that they took is freed', async () => {
  const { db, context, open, undoable, takeBack } = await opened();
  const revisions: number[] = [];
  for (const letter of 'abcde') {
    await importEntries(context(), target, words(10, letter), true);
    revisions.push((await open()).revision);
  }
  await purgeDropped(context());
  expect(await undoable()).toEqual(revisions.slice(-2).toReversed());
  expect(await db.selectFrom('undo_steps').select('identity').execute()).toHaveLength(20);
  expect([await takeBack(revisions[2]!), await takeBack(revisions[4]!)]).toEqual(['nothingToUndo', 'undone']);
});

test('an undo takes room in the history, and taking it back needs room in the budget', async () => {
  const { context, open, undoable, takeBack } = await opened();
  await importEntries(context(), target, words(20), false);
  await putEntry(context(), target, { key: 'k100', value: 'b'.repeat(996) });
  const [overwrite, imported] = await undoable();
  await takeBack(overwrite!);
  await takeBack(imported!);
  const [emptied] = await undoable();
  const others = words(10).map(({ key, value }) => indexEntry({ key: `x${key.slice(1)}`, value }));
  await importEntries(context(), target, others, false);
  expect(await takeBack(emptied!)).toBe('overBudget');
  await takeBack((await open()).revision);
  expect(await undoable()).toEqual([(await open()).revision]);
});

test('a member who is past the budget can shorten, delete and undo their latest change, however large', async () => {
  const { store, context, open, takeBack } = await opened();
  await putEntry(context(), target, { key: 'a', value: 'b' });
  // An earlier release let a member go past the budget.
  const dictionary = await open();
  await store.write([], (tx) =>
    applyEdits(
      tx,
      0,
      dictionary,
      words(40).map((after) => ({ after })),
      false,
    ),
  );

  expect(await putEntry(context(), target, { key: 'a', value: 'bb' })).toEqual({ kind: 'overBudget' });
  expect(await putEntry(context(), target, { key: 'k100', value: 'court' })).toMatchObject({ kind: 'replaced' });
  expect(await removeEntry(context(), target, { key: 'k101' })).toMatchObject({ kind: 'removed' });
  await emptyDictionary(context(), target, () => true);
  await purgeDropped(context());
  expect([await takeBack((await open()).revision), (await open()).size]).toEqual(['undone', 40]);
});

test('a deleted dictionary that has left the history is not brought back empty', async () => {
  const { db, context } = await opened();
  await importEntries(context(), target, words(20), false);
  const [first] = await loadDictionaries(db, target.ownerId);
  await openDictionary(context(), target.ownerId, 'Autre', 'Premier');
  const deletion = await deleteDictionary(context(), { ...target, dictionaryId: first.id }, () => true);
  for (const letter of 'ab') await importEntries(context(), target, words(10, letter), true);
  const revision = 'dictionary' in deletion ? deletion.dictionary.revision : 0;
  expect([deletion.kind, await undoChange(context(), target.ownerId, first.id, revision)]).toEqual([
    'deleted',
    { kind: 'noDictionary' },
  ]);
});

test('a member keeps no more absent keys than entries, and the oldest go first', async () => {
  const { db, context } = await opened();
  const schedules = { key: { suspended: true } };
  const fingerprintsAfter = async (letter: string) => {
    const entries = Array.from({ length: 20 }, (_, at) => ({
      ...indexEntry({ key: letter + at, value: 'v' }),
      schedules,
    }));
    await importEntries(context(), target, entries, false, {
      progress: await progressImport(context(), target.ownerId),
    });
    await emptyDictionary(context(), target, () => true);
    return (await db.selectFrom('absent_entries').select('fingerprint').execute()).map((row) => row.fingerprint);
  };
  const [first, second, third] = [
    await fingerprintsAfter('a'),
    await fingerprintsAfter('b'),
    await fingerprintsAfter('c'),
  ];
  const dropped = second.filter((each) => !third.includes(each));
  expect([third.length, dropped.filter((each) => first.includes(each)).length]).toEqual([50, 10]);
});

test("past the limit on a member's answers, a backup brings its words and cards without them", async () => {
  const { at } = await openServices();
  const context = at(Date.parse('2026-03-02'));
  const answer = {
    day: '2026-03-01',
    side: 'key',
    mode: 'cards',
    grade: 'good',
    known: true,
    overruled: false,
  } as const;
  async function restore(key: string) {
    const answers = Array.from({ length: 300 }, (_, time) => ({ ...answer, at: time }));
    const entry = { ...indexEntry({ key, value: 'v' }), schedules: { key: { suspended: true } }, answers };
    const progress = await progressImport(context, target.ownerId, {
      count: 1,
      answerCount: 300,
      streak: [],
      chapters: [],
      slices: [],
    });
    return importEntries(context, target, [entry], false, { progress });
  }
  expect(await restore('a')).toMatchObject({ added: 1, cards: { suspended: 1, answers: 300, answersLeftOut: 0 } });
  expect(await restore('b')).toMatchObject({ added: 1, cards: { suspended: 1, answers: 0, answersLeftOut: 300 } });
});

// Reading through a large dictionary waits its turn, so that it does not stall other members.

import { describe, expect, test, vi } from 'vitest';
import { nextTurn } from '../../src/core/db/queries.ts';
import { importEntries } from '../../src/dictionary/import.ts';
import { indexEntry } from '../../src/dictionary/rules.ts';
import { listEntries, nearestEntries, searchEntries } from '../../src/dictionary/search.ts';
import { loadDictionaries } from '../../src/dictionary/store.ts';
import { openServices } from '../support/world.ts';

vi.mock('../../src/core/db/queries.ts', { spy: true });

const SCANS = {
  'a search': async (db, dictionary) => (await searchEntries(db, dictionary, 'mot1000', 0)).entries,
  'the nearest keys': (db, dictionary) => nearestEntries(db, dictionary, 'mot1000').then(({ entries }) => entries),
  'the sorted list': async (db, dictionary) => (await listEntries(db, dictionary, 'alphabet', 0)).entries,
};

describe.each(Object.entries(SCANS))('%s', (_name, scan) => {
  test.each([
    { size: 20, queues: false },
    { size: 512, queues: false },
    { size: 513, queues: true },
  ])('over $size entries queues with the long reads: $queues', async ({ size, queues }) => {
    const { db, at } = await openServices();
    const words = Array.from({ length: size }, (_, index) => indexEntry({ key: `mot${1000 + index}`, value: 'word' }));
    await importEntries(at(1), { ownerId: '1' }, words, false);
    const [dictionary] = await loadDictionaries(db, '1');
    vi.mocked(nextTurn).mockClear();
    expect((await scan(db, dictionary))[0].key).toBe('mot1000');
    expect(vi.mocked(nextTurn).mock.calls.length > 0).toBe(queues);
  });
});

test('each other list queues however small it is, and none is loaded for a hit', async () => {
  const { db, at } = await openServices();
  await importEntries(at(1), { ownerId: '1' }, [indexEntry({ key: 'chat', value: 'cat' })], false);
  const [dictionary] = await loadDictionaries(db, '1');
  const others = vi.fn(async () => Array(50).fill(dictionary));
  vi.mocked(nextTurn).mockClear();
  await searchEntries(db, dictionary, 'cha', 0, others);
  expect(others).not.toHaveBeenCalled();
  await searchEntries(db, dictionary, 'hibou', 0, others);
  expect(nextTurn).toHaveBeenCalledTimes(50);
});

import { expect, test } from 'vitest';
import { DAY_MS, HOUR_MS } from '../../src/core/time.ts';
import { editEntry, putEntry, removeEntry } from '../../src/dictionary/entries.ts';
import { dictionaryData } from '../../src/dictionary/personal-data.ts';
import { findEntry, loadDictionaries } from '../../src/dictionary/store.ts';
import { addFollow } from '../../src/lists/store.ts';
import { findMemory, graded, saveMemory } from '../../src/study/cards.ts';
import { studyData } from '../../src/study/personal-data.ts';
import { openServices } from '../support/services.ts';

test('two learners of one entry each have their progress, which outlives its key and then goes with it', async () => {
  const { store, db, at } = await openServices();
  const [context, target] = [at(DAY_MS), { ownerId: 'teacher' }];
  await putEntry(context, target, { key: 'chta', value: 'cat' });
  const [dictionary] = await loadDictionaries(db, 'teacher');
  const { id } = (await findEntry(db, dictionary, 'chta'))!;
  const deckOf = (learnerId: string) => ({ learnerId, dictionaryId: dictionary.id, side: 'key' }) as const;
  const memories = { ana: graded(undefined, 'easy', DAY_MS), ben: graded(undefined, 'again', DAY_MS) };
  for (const [learnerId, memory] of Object.entries(memories)) {
    const follow = { learner_id: learnerId, dictionary_id: dictionary.id, realm_id: 'class', name: null, at: 0 };
    await store.write([], (tx) => addFollow(tx, follow));
    await store.write([], (tx) => saveMemory(tx, deckOf(learnerId), id, memory, '1970-01-02'));
  }
  const known = () => Promise.all(['ana', 'ben', 'teacher'].map((learnerId) => findMemory(db, deckOf(learnerId), id)));
  const rows = async () => (await db.selectFrom('flashcards').select('learner_id').execute()).length;
  async function pruneAt(now: number) {
    for (const domain of [dictionaryData, studyData]) await domain.prune?.(at(now));
  }

  await editEntry(context, target, id, { key: 'chat', value: 'cat' });
  expect(await known()).toEqual([memories.ana, memories.ben, undefined]);
  await store.write([], async (tx) => studyData.erase?.({ ...context, tx }, 'ben'));
  expect(await known()).toEqual([memories.ana, undefined, undefined]);

  await removeEntry(context, target, { key: 'chat' });
  await pruneAt(DAY_MS + HOUR_MS);
  expect([await known(), await rows()]).toEqual([[memories.ana, undefined, undefined], 1]);
  await pruneAt(2 * DAY_MS);
  expect(await rows()).toBe(0);
});

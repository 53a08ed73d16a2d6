import { dictionariesOwnedBy } from '../dictionary/dictionary-store.ts';
import { inExportOf } from '../dictionary/personal-data.ts';
import { SITTING_DAYS } from '../limits/learning.ts';
import { exportList, type DomainData, type ExportPiece } from '../privacy/domain-data.ts';
import { untilDone } from '../storage/batches.ts';
import { storedJson } from '../storage/json.ts';
import type { ReviewRow } from '../storage/schema.ts';
import { DAY_MS, isoDate } from '../time/calendar.ts';
import { findLearner, type Learner } from './learner-store.ts';
import {
  deleteLearnerRows,
  deleteOrphanCards,
  deleteSittingsBefore,
  flashcardsOfLearner,
  orphanCards,
  reviewsOfLearner,
  sittingsOfLearner,
} from './retention-store.ts';
import { deleteTallies, talliesOf } from './tally-store.ts';

function exportedLearner({ mode, new_per_day, time_zone }: Learner): object {
  return { mode, newCardsPerDay: new_per_day, timeZone: time_zone };
}

function exportedReview(row: ReviewRow): object {
  const { side, day, mode, grade } = row;
  return {
    dictionaryId: row.dictionary_id || null,
    entryId: row.entry_id || null,
    at: isoDate(row.at),
    side,
    day,
    mode,
    grade,
    known: row.known === 1,
    overruled: row.overruled === 1,
    takenBack: row.undone === 1,
    followedOpenly: row.is_open === 1,
    memoryBefore: storedJson(row.before ?? 'null'),
  };
}

export const learningData: DomainData = {
  personalTables: ['flashcards', 'sittings', 'learners', 'reviews', 'study_tallies'],

  /** Each row goes under its dictionary. */
  async *export({ db }, learnerId) {
    const owned = await dictionariesOwnedBy(db, learnerId);
    const under = (dictionaryId: string, list: string, rows: object[]): ExportPiece => ({
      ...inExportOf(owned.find(({ id }) => id === dictionaryId) ?? { id: dictionaryId }, list),
      rows,
    });
    for (const { id } of owned) yield* [under(id, 'flashcards', []), under(id, 'sittings', [])];
    for await (const page of flashcardsOfLearner(db, learnerId)) {
      yield* page.map(({ dictionary_id, entry_id, side, first_day, memory, suspended }) =>
        under(dictionary_id, 'flashcards', [
          {
            entryId: entry_id,
            side,
            firstDay: first_day || null,
            memory: storedJson(memory),
            setAside: suspended === 1,
          },
        ]),
      );
    }
    for (const { dictionary_id, at, state } of await sittingsOfLearner(db, learnerId)) {
      yield under(dictionary_id, 'sittings', [{ at: isoDate(at), state: storedJson(state) }]);
    }
    const learner = await findLearner(db, learnerId);
    if (learner) yield { fields: { revision: exportedLearner(learner) } };
    yield* exportList({ section: 'reviews' }, reviewsOfLearner(db, learnerId), exportedReview);
    const tallies = await talliesOf(db, learnerId);
    yield {
      section: 'studyGold',
      rows: tallies.map(({ realm_id, answers, day, paid }) => ({ realmId: realm_id, answers, day, paid })),
    };
  },

  scopesOf: async (_db, learnerId) => [`learner:${learnerId}`],
  erase: ({ tx }, learnerId) =>
    untilDone(async () => (await deleteLearnerRows(tx, learnerId)) || deleteTallies(tx, 'learner_id', learnerId)),

  eraseRealm: (tx, realmId) => deleteTallies(tx, 'realm_id', realmId),

  async prune({ db, write, now }) {
    await untilDone(() => write([], (tx) => deleteSittingsBefore(tx, now - SITTING_DAYS * DAY_MS)));
    for await (const cards of orphanCards(db)) await write([], (tx) => deleteOrphanCards(tx, cards));
  },
};

import { sql, type RawBuilder, type SelectQueryBuilder } from 'kysely';
import { exportList, type DomainData, type ExportPiece } from '../core/db/personal-data.ts';
import { BATCH_SIZE, deleteBatch, inPages, storedJson, untilDone } from '../core/db/queries.ts';
import type { Reader, Schema, Transaction } from '../core/db/store.ts';
import { DAY_MS, isoDate } from '../core/time.ts';
import { inExportOf } from '../dictionary/personal-data.ts';
import { dictionariesOwnedBy } from '../dictionary/store.ts';
import { deleteTallies, REVIEW_KEY, talliesOf, type ReviewRow } from './answers.ts';
import type { FlashcardRow } from './cards.ts';
import { findLearner, SESSION_DAYS, type Learner } from './learners.ts';
import type { SessionRow } from './session.ts';

// A learner's rows as a whole: to export, erase and prune them.

const KEY = ['learner_id', 'entry_id', 'side'] as const;
type CardKey = Pick<FlashcardRow, (typeof KEY)[number]>;
type Orphan = CardKey & Pick<FlashcardRow, 'dictionary_id'>;

function pageAfter(db: Reader, last: CardKey | undefined): SelectQueryBuilder<Schema, 'flashcards', object> {
  const page = db.selectFrom('flashcards').orderBy('learner_id').orderBy('entry_id').orderBy('side').limit(BATCH_SIZE);
  return last
    ? page.where(sql<boolean>`(learner_id, entry_id, side) > (${last.learner_id}, ${last.entry_id}, ${last.side})`)
    : page;
}

function flashcardsOfLearner(db: Reader, learnerId: string): AsyncGenerator<FlashcardRow[]> {
  return inPages((last) => pageAfter(db, last).selectAll().where('learner_id', '=', learnerId).execute());
}

function reviewsOfLearner(db: Reader, learnerId: string): AsyncGenerator<ReviewRow[]> {
  const theirs = db.selectFrom('reviews').selectAll().where('learner_id', '=', learnerId);
  const page = theirs.orderBy('dictionary_id').orderBy('entry_id').orderBy('id').limit(BATCH_SIZE);
  const after = (last: ReviewRow): RawBuilder<boolean> =>
    sql`(dictionary_id, entry_id, id) > (${last.dictionary_id}, ${last.entry_id}, ${last.id})`;
  return inPages((last) => (last ? page.where(after(last)) : page).execute());
}

function sessionsOfLearner(db: Reader, learnerId: string): Promise<SessionRow[]> {
  return db.selectFrom('sittings').selectAll().where('learner_id', '=', learnerId).execute();
}

async function deleteLearnerRows(tx: Transaction, learnerId: string): Promise<number> {
  const theirs = sql<boolean>`learner_id = ${learnerId}`;
  return (
    (await deleteBatch(tx, 'flashcards', KEY, theirs)) ||
    (await deleteBatch(tx, 'reviews', REVIEW_KEY, theirs)) ||
    (await deleteBatch(tx, 'sittings', ['id'], theirs)) ||
    deleteBatch(tx, 'learners', ['id'], sql`id = ${learnerId}`)
  );
}

function deleteSessionsBefore(tx: Transaction, time: number): Promise<number> {
  return deleteBatch(tx, 'sittings', ['id'], sql`at < ${time}`);
}

const itsDictionary = sql`select 1 from dictionaries where dictionaries.id = flashcards.dictionary_id`;

/** A follow outlasts a list that has gone, or that was left, for as long as its progress is kept. */
const isFollowed = sql`exists (select 1 from follows
  where follows.learner_id = flashcards.learner_id and follows.dictionary_id = flashcards.dictionary_id)`;

/** Its list is no longer the learner's; or its entry is gone, and no undo can bring anything back to that list. */
const isOrphan = sql<boolean | number>`(
  not (${isFollowed} or exists (${itsDictionary} and owner_id = flashcards.learner_id))
  or not exists (select 1 from entries where entries.id = flashcards.entry_id)
    and not exists (select 1 from undo_steps where undo_steps.dictionary_id = flashcards.dictionary_id)
    and exists (${itsDictionary} and deleted_at is null))`;

/** Goes through every card, and gives the orphans of each page. */
async function* orphanCards(db: Reader): AsyncGenerator<Orphan[]> {
  const pages = inPages<Orphan & { orphan: boolean | number }>((last) =>
    pageAfter(db, last)
      .select([...KEY, 'dictionary_id', isOrphan.as('orphan')])
      .execute(),
  );
  for await (const page of pages) {
    const orphans = page.flatMap(({ orphan, ...card }) => (orphan ? card : []));
    if (orphans.length > 0) yield orphans;
  }
}

/** Their answers stay, with no word to point to, so that a streak outlives a deleted dictionary. */
async function deleteOrphanCards(tx: Transaction, cards: readonly Orphan[]): Promise<void> {
  for (const { dictionary_id, side, ...word } of cards) {
    const deletion = tx.deleteFrom('flashcards').where((is) => is.and({ ...word, side }));
    if (!(await deletion.where(sql<boolean>`${isOrphan}`).executeTakeFirst()).numDeletedRows) continue;
    await tx
      .updateTable('reviews')
      .set({ dictionary_id: '', entry_id: '', before: null, is_open: 0 })
      .where((is) => is.and({ ...word, dictionary_id, side }))
      .execute();
  }
}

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

export const studyData: DomainData = {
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
    for (const { dictionary_id, at, state } of await sessionsOfLearner(db, learnerId)) {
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

  eraseEconomy: (tx, economyId) => deleteTallies(tx, 'realm_id', economyId),

  async prune({ db, write, now }) {
    await untilDone(() => write([], (tx) => deleteSessionsBefore(tx, now - SESSION_DAYS * DAY_MS)));
    for await (const cards of orphanCards(db)) await write([], (tx) => deleteOrphanCards(tx, cards));
  },
};

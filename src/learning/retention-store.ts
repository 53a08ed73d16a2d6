import { sql, type RawBuilder, type SelectQueryBuilder } from 'kysely';
import { BATCH_SIZE, deleteBatch, inPages } from '../storage/batches.ts';
import type { FlashcardRow, ReviewRow, Schema, SittingRow } from '../storage/schema.ts';
import type { Reader, Transaction } from '../storage/store.ts';
import { REVIEW_KEY } from './review-store.ts';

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

export function flashcardsOfLearner(db: Reader, learnerId: string): AsyncGenerator<FlashcardRow[]> {
  return inPages((last) => pageAfter(db, last).selectAll().where('learner_id', '=', learnerId).execute());
}

export function reviewsOfLearner(db: Reader, learnerId: string): AsyncGenerator<ReviewRow[]> {
  const theirs = db.selectFrom('reviews').selectAll().where('learner_id', '=', learnerId);
  const page = theirs.orderBy('dictionary_id').orderBy('entry_id').orderBy('id').limit(BATCH_SIZE);
  const after = (last: ReviewRow): RawBuilder<boolean> =>
    sql`(dictionary_id, entry_id, id) > (${last.dictionary_id}, ${last.entry_id}, ${last.id})`;
  return inPages((last) => (last ? page.where(after(last)) : page).execute());
}

export function sittingsOfLearner(db: Reader, learnerId: string): Promise<SittingRow[]> {
  return db.selectFrom('sittings').selectAll().where('learner_id', '=', learnerId).execute();
}

export async function deleteLearnerRows(tx: Transaction, learnerId: string): Promise<number> {
  const theirs = sql<boolean>`learner_id = ${learnerId}`;
  return (
    (await deleteBatch(tx, 'flashcards', KEY, theirs)) ||
    (await deleteBatch(tx, 'reviews', REVIEW_KEY, theirs)) ||
    (await deleteBatch(tx, 'sittings', ['id'], theirs)) ||
    deleteBatch(tx, 'learners', ['id'], sql`id = ${learnerId}`)
  );
}

export function deleteSittingsBefore(tx: Transaction, time: number): Promise<number> {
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
export async function* orphanCards(db: Reader): AsyncGenerator<Orphan[]> {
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
export async function deleteOrphanCards(tx: Transaction, cards: readonly Orphan[]): Promise<void> {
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

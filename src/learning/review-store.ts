import { sql } from 'kysely';
import { prepared } from '../storage/prepared.ts';
import type { ReviewRow } from '../storage/schema.ts';
import type { Reader, Transaction } from '../storage/store.ts';

export const REVIEW_KEY = ['learner_id', 'dictionary_id', 'entry_id', 'id'] as const;
export type ReviewKey = Pick<ReviewRow, (typeof REVIEW_KEY)[number]>;
type WordKey = Omit<ReviewKey, 'id'>;

const insertReview = prepared((tx: Transaction, row: ReviewRow) => tx.insertInto('reviews').values(row));

export async function addReview(tx: Transaction, row: ReviewRow): Promise<void> {
  await insertReview(tx, row);
}

export function findReview(db: Reader, key: ReviewKey): Promise<ReviewRow | undefined> {
  return db
    .selectFrom('reviews')
    .selectAll()
    .where((is) => is.and(key))
    .executeTakeFirst();
}

export async function amendReview(tx: Transaction, key: ReviewKey, changes: Partial<ReviewRow>): Promise<void> {
  await tx
    .updateTable('reviews')
    .set(changes)
    .where((is) => is.and(key))
    .execute();
}

const selectLatest = prepared((db: Reader, { learner_id, dictionary_id, entry_id }: WordKey) =>
  db
    .selectFrom('reviews')
    .select('at')
    .where('learner_id', '=', learner_id)
    .where('dictionary_id', '=', dictionary_id)
    .where('entry_id', '=', entry_id)
    .orderBy('id', 'desc')
    .limit(sql.lit(1)),
);

/** In either direction, and even if it was taken back. */
export async function lastAnsweredAt(db: Reader, word: WordKey): Promise<number | undefined> {
  return (await selectLatest(db, word)).rows[0]?.at;
}

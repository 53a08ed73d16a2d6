import { sql, type SelectQueryBuilder } from 'kysely';
import { deleteBatch } from '../storage/batches.ts';
import { prepared } from '../storage/prepared.ts';
import type { FollowRow, Schema } from '../storage/schema.ts';
import type { Reader, Transaction } from '../storage/store.ts';
import { livePublications, type PublicationKey, type PublishedRow } from './publication-store.ts';

const KEY = ['learner_id', 'dictionary_id', 'realm_id'] as const;

export type FollowKey = Pick<FollowRow, 'learner_id' | 'dictionary_id'>;
export type FollowedRow = PublishedRow & { realm_id: string; follower_name: string | null };

/** A list that is followed from several servers comes once for each, the earliest first. */
function followed(
  db: Reader,
  learnerId: string,
): SelectQueryBuilder<Schema, 'publications' | 'dictionaries' | 'follows', FollowedRow> {
  return livePublications(db)
    .innerJoin('follows', (join) =>
      join
        .onRef('follows.dictionary_id', '=', 'publications.dictionary_id')
        .onRef('follows.realm_id', '=', 'publications.realm_id'),
    )
    .select(['follows.realm_id', 'follows.name as follower_name'])
    .where('learner_id', '=', learnerId)
    .where('stopped_at', 'is', null)
    .orderBy('follows.at')
    .orderBy('follows.realm_id');
}

export function followedBy(db: Reader, learnerId: string): Promise<FollowedRow[]> {
  return followed(db, learnerId).execute();
}

const selectFollowed = prepared((db: Reader, key: FollowKey) =>
  followed(db, key.learner_id).where('follows.dictionary_id', '=', key.dictionary_id),
);

export async function findFollowed(db: Reader, key: FollowKey): Promise<FollowedRow | undefined> {
  return (await selectFollowed(db, key)).rows[0];
}

export async function addFollow(tx: Transaction, row: Omit<FollowRow, 'stopped_at' | 'told'>): Promise<void> {
  const changing = { name: row.name, stopped_at: null, told: 0 };
  const at = sql<number>`case when follows.stopped_at is null then follows."at" else excluded."at" end`;
  await tx
    .insertInto('follows')
    .values({ ...row, ...changing })
    .onConflict((conflict) => conflict.columns(KEY).doUpdateSet({ ...changing, at }))
    .execute();
}

/** In every server from which the member follows that list. */
export async function updateFollows(tx: Transaction, key: FollowKey, changes: Partial<FollowRow>): Promise<void> {
  await tx
    .updateTable('follows')
    .set(changes)
    .where((is) => is.and({ ...key, stopped_at: null }))
    .execute();
}

/** Goes open in every server. One that already shows a name keeps it: a member's name differs from place to place. */
export async function nameWhereHidden(tx: Transaction, key: FollowKey, name: string): Promise<void> {
  await tx
    .updateTable('follows')
    .set({ name })
    .where((is) => is.and({ ...key, stopped_at: null, name: null }))
    .execute();
}

export function followRowsOf(db: Reader, learnerId: string): Promise<FollowRow[]> {
  return db.selectFrom('follows').selectAll().where('learner_id', '=', learnerId).execute();
}

/** Open and private ones, in one server. */
export function followersOf(db: Reader, key: PublicationKey): Promise<Pick<FollowRow, 'learner_id' | 'name'>[]> {
  return db
    .selectFrom('follows')
    .select(['learner_id', 'name'])
    .where((is) => is.and({ ...key, stopped_at: null }))
    .execute();
}

export async function deleteFollowsOf(tx: Transaction, learnerId: string): Promise<void> {
  await tx.deleteFrom('follows').where('learner_id', '=', learnerId).execute();
}

export function deleteStoppedBefore(tx: Transaction, time: number): Promise<number> {
  return deleteBatch(tx, 'follows', KEY, sql`stopped_at < ${time}`);
}

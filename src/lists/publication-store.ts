import { sql, type SelectQueryBuilder } from 'kysely';
import { deleteBatch } from '../storage/batches.ts';
import type { DictionaryRow, PublicationRow, Schema } from '../storage/schema.ts';
import type { Reader, Transaction } from '../storage/store.ts';

export type PublicationKey = Pick<PublicationRow, 'dictionary_id' | 'realm_id'>;
export type PublishedRow = DictionaryRow & Pick<PublicationRow, 'author_name'>;

/** A deleted dictionary keeps its publications, so that undoing the deletion brings them back. */
export function livePublications(
  db: Reader,
): SelectQueryBuilder<Schema, 'publications' | 'dictionaries', PublishedRow> {
  return db
    .selectFrom('publications')
    .innerJoin('dictionaries', 'dictionaries.id', 'publications.dictionary_id')
    .selectAll('dictionaries')
    .select('author_name')
    .where('ended_at', 'is', null)
    .where('deleted_at', 'is', null);
}

/** The latest first. */
export function publishedIn(db: Reader, realmId: string): Promise<PublishedRow[]> {
  return livePublications(db).where('realm_id', '=', realmId).orderBy('at', 'desc').orderBy('id', 'desc').execute();
}

export function findPublished(db: Reader, key: PublicationKey): Promise<PublishedRow | undefined> {
  return livePublications(db)
    .where((is) => is.and(key))
    .executeTakeFirst();
}

/** When its card was last posted, unless it is not published there. */
export async function lastPostedAt(db: Reader, key: PublicationKey): Promise<number | undefined> {
  const publication = livePublications(db).where((is) => is.and(key));
  return (await publication.select('at').executeTakeFirst())?.at;
}

export async function savePublication(tx: Transaction, row: Omit<PublicationRow, 'ended_at'>): Promise<void> {
  const changing = { author_name: row.author_name, at: row.at, ended_at: null };
  await tx
    .insertInto('publications')
    .values({ ...row, ...changing })
    .onConflict((conflict) => conflict.columns(['dictionary_id', 'realm_id']).doUpdateSet(changing))
    .execute();
}

/** With no dictionary, all those of the server. */
export async function endPublications(
  tx: Transaction,
  key: Partial<PublicationKey> & { realm_id: string },
  now: number,
): Promise<void> {
  await tx
    .updateTable('publications')
    .set({ ended_at: now })
    .where((is) => is.and({ ...key, ended_at: null }))
    .execute();
}

function ownedBy(db: Reader, authorId: string): SelectQueryBuilder<Schema, 'dictionaries', { id: string }> {
  return db.selectFrom('dictionaries').select('id').where('owner_id', '=', authorId);
}

export function publicationsBy(db: Reader, authorId: string): Promise<PublicationRow[]> {
  return db.selectFrom('publications').selectAll().where('dictionary_id', 'in', ownedBy(db, authorId)).execute();
}

export async function forgetAuthor(tx: Transaction, authorId: string, now: number): Promise<void> {
  await tx
    .updateTable('publications')
    .set({ author_name: '', ended_at: sql`coalesce(ended_at, ${now})` })
    .where('dictionary_id', 'in', ownedBy(tx, authorId))
    .execute();
}

/** Ends the publications of the dictionaries that were deleted by then, too long ago to be brought back. */
export async function endDeletedBy(tx: Transaction, time: number): Promise<void> {
  const its = tx.selectFrom('dictionaries').where('id', '=', sql.ref<string>('publications.dictionary_id'));
  const deletedAt = its.select('deleted_at').where('deleted_at', '>', 0);
  const canReturn = its.select('id').where((is) => is('deleted_at', 'is', null).or('deleted_at', '>', time));
  await tx
    .updateTable('publications')
    .set({ author_name: '', ended_at: sql`coalesce(ended_at, ${deletedAt}, ${time})` })
    .where('author_name', '<>', '')
    .where((is) => is.not(is.exists(canReturn)))
    .execute();
}

/** One batch of the publications that match, their followers first. */
async function deleteWhere(tx: Transaction, where: ReturnType<typeof sql<boolean>>): Promise<number> {
  const theirs = sql<boolean>`(dictionary_id, realm_id) in (select dictionary_id, realm_id from publications where ${where})`;
  return (
    (await deleteBatch(tx, 'follows', ['learner_id', 'dictionary_id', 'realm_id'], theirs)) ||
    deleteBatch(tx, 'publications', ['dictionary_id', 'realm_id'], where)
  );
}

export function deleteEndedBefore(tx: Transaction, time: number): Promise<number> {
  return deleteWhere(tx, sql`ended_at < ${time}`);
}

export function deletePublicationsIn(tx: Transaction, realmId: string): Promise<number> {
  return deleteWhere(tx, sql`realm_id = ${realmId}`);
}

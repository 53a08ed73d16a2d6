import { sql } from 'kysely';
import { deleteBatch } from '../storage/batches.ts';
import { prepared } from '../storage/prepared.ts';
import type { DictionaryRow } from '../storage/schema.ts';
import type { Reader, Transaction } from '../storage/store.ts';
import { blankDictionary, FIRST_DICTIONARY, type Dictionaries, type Dictionary } from './dictionary-rules.ts';

/** A private follower counts in each server: counted once, they would be known to be a member of both. */
const followers = sql<number | null>`(
  select count(distinct case when follows.name is null then learner_id || ' ' || follows.realm_id else learner_id end)
  from publications
  left join follows on follows.dictionary_id = publications.dictionary_id
    and follows.realm_id = publications.realm_id and stopped_at is null
  where publications.dictionary_id = dictionaries.id and ended_at is null
  group by publications.dictionary_id)`.as('followers');

const selectDictionaries = prepared((db: Reader, { ownerId }: { ownerId: string }) =>
  db
    .selectFrom('dictionaries')
    .selectAll()
    .select(followers)
    .where('owner_id', '=', ownerId)
    .where('deleted_at', 'is', null)
    .orderBy('opened', 'desc'),
);

export async function loadDictionaries(db: Reader, ownerId: string): Promise<Dictionaries> {
  const [open = blankDictionary(FIRST_DICTIONARY, ownerId), ...others] = (await selectDictionaries(db, { ownerId }))
    .rows;
  return [open, ...others];
}

/** Deleted ones included. */
export function dictionariesOwnedBy(db: Reader, ownerId: string): Promise<Dictionary[]> {
  return db.selectFrom('dictionaries').selectAll().where('owner_id', '=', ownerId).orderBy('id').execute();
}

export function dictionariesDeletedSince(db: Reader, ownerId: string, time: number): Promise<Dictionary[]> {
  return db
    .selectFrom('dictionaries')
    .selectAll()
    .select(followers)
    .where('owner_id', '=', ownerId)
    .where('deleted_at', '>', time)
    .execute();
}

const upsertDictionary = prepared((tx: Transaction, dictionary: DictionaryRow) => {
  const { id: _id, owner_id: _owner, ...changing } = dictionary;
  return tx
    .insertInto('dictionaries')
    .values(dictionary)
    .onConflict((conflict) => conflict.column('id').doUpdateSet(changing));
});

export async function saveDictionary(tx: Transaction, { followers: _followers, ...row }: Dictionary): Promise<void> {
  await upsertDictionary(tx, row);
}

/** Puts a member's dictionaries out of reach, as if they had been deleted long ago. */
export async function disownDictionaries(tx: Transaction, ownerId: string): Promise<void> {
  await tx
    .updateTable('dictionaries')
    .set({ owner_id: '', name: null, deleted_at: 0 })
    .where('owner_id', '=', ownerId)
    .execute();
}

/** If that revision deleted the dictionary, it can no longer be brought back. */
export async function makeDeletionFinal(tx: Transaction, id: string, revision: number): Promise<void> {
  await tx
    .updateTable('dictionaries')
    .set({ deleted_at: 0 })
    .where('id', '=', id)
    .where('revision', '=', revision)
    .where('deleted_at', 'is not', null)
    .execute();
}

/** Deletes one batch of a dictionary that was deleted by then, itself last, and says how many rows. */
export async function purgeDictionaryBatch(tx: Transaction, deletedBy: number): Promise<number> {
  const gone = await tx
    .selectFrom('dictionaries')
    .select('id')
    .where('deleted_at', '<=', deletedBy)
    .limit(1)
    .executeTakeFirst();
  if (!gone) return 0;
  return (
    (await deleteBatch(tx, 'entries', ['id'], sql`dictionary_id = ${gone.id}`)) ||
    deleteBatch(tx, 'dictionaries', ['id'], sql`id = ${gone.id}`)
  );
}

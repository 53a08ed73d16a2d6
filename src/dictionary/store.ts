import { sql, type SelectQueryBuilder } from 'kysely';
import { BATCH_SIZE, deleteBatch, inBatches, inPages, insertRows, prepared } from '../core/db/queries.ts';
import type { Reader, Schema, Transaction } from '../core/db/store.ts';
import { identityOf } from '../core/text.ts';
import {
  blankDictionary,
  FIRST_DICTIONARY,
  type Dictionaries,
  type Dictionary,
  type DictionaryRow,
  type IndexedEntry,
  type StoredEntry,
} from './rules.ts';

interface EntryRow {
  id: string;
  dictionary_id: string;
  slot: number;
  key: string;
  value: string;
  identity: string;
  folded_key: string;
  folded_value: string;
  /** The dictionary's revision when this entry was last written. */
  revision: number;
}

declare module '../core/db/store.ts' {
  interface Schema {
    dictionaries: DictionaryRow;
    entries: EntryRow;
  }
}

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

const COLUMNS = ['id', 'slot', 'key', 'value', 'identity', 'revision'] as const;

type EntryQuery = SelectQueryBuilder<Schema, 'entries', StoredEntry>;

function entriesOf(db: Reader, { id }: Pick<Dictionary, 'id'>): EntryQuery {
  return db.selectFrom('entries').select(COLUMNS).where('dictionary_id', '=', id);
}

const selectEntry = prepared((db: Reader, { id, identity }: { id: string; identity: string }) =>
  entriesOf(db, { id }).where('identity', '=', identity),
);

export async function findEntry(db: Reader, { id }: Dictionary, key: string): Promise<StoredEntry | undefined> {
  return (await selectEntry(db, { id, identity: identityOf(key) })).rows[0];
}

const selectEntryById = prepared((db: Reader, { id, entryId }: { id: string; entryId: string }) =>
  entriesOf(db, { id }).where('id', '=', entryId),
);

export async function findEntryById(db: Reader, { id }: Dictionary, entryId: string): Promise<StoredEntry | undefined> {
  return (await selectEntryById(db, { id, entryId })).rows[0];
}

export async function entriesByIdentity(
  db: Reader,
  dictionary: Dictionary,
  identities: readonly string[],
): Promise<Map<string, StoredEntry>> {
  const found = new Map<string, StoredEntry>();
  await inBatches(identities, async (batch) => {
    for (const entry of await entriesOf(db, dictionary).where('identity', 'in', batch).execute())
      found.set(entry.identity, entry);
  });
  return found;
}

/** In the order of `slots`. */
export async function entriesAt(db: Reader, dictionary: Dictionary, slots: readonly number[]): Promise<StoredEntry[]> {
  if (slots.length === 0) return [];
  const entries = await entriesOf(db, dictionary).where('slot', 'in', slots).execute();
  return entries.toSorted((a, b) => slots.indexOf(a.slot) - slots.indexOf(b.slot));
}

export async function entriesById(db: Reader, dictionary: Dictionary, ids: readonly string[]): Promise<StoredEntry[]> {
  return ids.length > 0 ? entriesOf(db, dictionary).where('id', 'in', ids).execute() : [];
}

export function entriesBySlot(
  db: Reader,
  dictionary: Dictionary,
  offset: number,
  limit: number,
): Promise<StoredEntry[]> {
  return entriesOf(db, dictionary).orderBy('slot').offset(offset).limit(limit).execute();
}

/** Every entry from that slot on, in slot order. */
export function entryPages(db: Reader, dictionary: Pick<Dictionary, 'id'>, slot = 0): AsyncGenerator<StoredEntry[]> {
  const page = entriesOf(db, dictionary).orderBy('slot').limit(BATCH_SIZE);
  return inPages((last) => page.where('slot', '>=', last ? last.slot + 1 : slot).execute());
}

export async function entriesFrom(db: Reader, dictionary: Dictionary, slot = 0): Promise<StoredEntry[]> {
  const entries: StoredEntry[] = [];
  for await (const page of entryPages(db, dictionary, slot)) entries.push(...page);
  return entries;
}

/** Nearly in alphabetical order. */
export function keysByFoldedOrder(db: Reader, { id }: Dictionary): Promise<Pick<StoredEntry, 'slot' | 'key'>[]> {
  return db
    .selectFrom('entries')
    .select(['slot', 'key'])
    .where('dictionary_id', '=', id)
    .orderBy('folded_key')
    .execute();
}

export async function slotsTakenFrom(db: Reader, { id }: Dictionary, slot: number): Promise<number[]> {
  const rows = await db
    .selectFrom('entries')
    .select('slot')
    .where('dictionary_id', '=', id)
    .where('slot', '>=', slot)
    .execute();
  return rows.map((row) => row.slot);
}

export function deleteEntries(tx: Transaction, entries: readonly StoredEntry[]): Promise<void> {
  const ids = entries.map(({ id }) => id);
  return inBatches(ids, (batch) => tx.deleteFrom('entries').where('id', 'in', batch).execute());
}

const NEW_VALUE = `on conflict (id) do update
  set value = excluded.value, folded_value = excluded.folded_value, revision = excluded.revision`;

/** One that is stored already takes the new value, and keeps its key and its slot. */
export function saveEntries(
  tx: Transaction,
  dictionary: Dictionary,
  entries: readonly (StoredEntry & IndexedEntry)[],
): Promise<void> {
  const rows = entries.map(({ id, slot, key, value, identity, foldedKey, foldedValue, revision }): EntryRow => ({
    id,
    dictionary_id: dictionary.id,
    slot,
    key,
    value,
    identity,
    folded_key: foldedKey,
    folded_value: foldedValue,
    revision,
  }));
  return insertRows(tx, 'entries', rows, NEW_VALUE);
}

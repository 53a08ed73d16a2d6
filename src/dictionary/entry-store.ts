import type { SelectQueryBuilder } from 'kysely';
import { BATCH_SIZE, inBatches, inPages, insertRows } from '../storage/batches.ts';
import { prepared } from '../storage/prepared.ts';
import type { EntryRow, Schema } from '../storage/schema.ts';
import type { Reader, Transaction } from '../storage/store.ts';
import { identityOf } from '../text/normalise.ts';
import type { Dictionary } from './dictionary-rules.ts';
import type { IndexedEntry, StoredEntry } from './entry-rules.ts';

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

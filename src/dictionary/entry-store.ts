import type { SelectQueryBuilder } from 'kysely';
import { z } from 'zod';
import { inBatches } from '../storage/batches.ts';
import { prepared } from '../storage/prepared.ts';
import type { EntryRow, Schema, Sql } from '../storage/schema.ts';
import { fold, identityOf } from '../text/normalise.ts';
import type { Dictionary } from './shelf.ts';

export const storedEntrySchema = z
  .object({
    id: z.string(),
    slot: z.int(),
    key: z.string(),
    value: z.string(),
    identity: z.string(),
    revision: z.int(),
  })
  .readonly();
export type StoredEntry = z.infer<typeof storedEntrySchema>;

const COLUMNS = ['id', 'slot', 'key', 'value', 'identity', 'revision'] as const;

type EntryQuery = SelectQueryBuilder<Schema, 'entries', StoredEntry>;

export function entriesOf(db: Sql, { id }: Pick<Dictionary, 'id'>): EntryQuery {
  return db.selectFrom('entries').select(COLUMNS).where('dictionary_id', '=', id);
}

const selectEntry = prepared((db, { id, identity }: { id: string; identity: string }) =>
  entriesOf(db, { id }).where('identity', '=', identity),
);

export async function findEntry(db: Sql, { id }: Dictionary, key: string): Promise<StoredEntry | undefined> {
  return (await selectEntry(db, { id, identity: identityOf(key) })).rows[0];
}

export function findEntryById(db: Sql, dictionary: Dictionary, id: string): Promise<StoredEntry | undefined> {
  return entriesOf(db, dictionary).where('id', '=', id).executeTakeFirst();
}

export async function entriesByIdentity(
  db: Sql,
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
export async function entriesAt(db: Sql, dictionary: Dictionary, slots: readonly number[]): Promise<StoredEntry[]> {
  if (slots.length === 0) return [];
  const entries = await entriesOf(db, dictionary).where('slot', 'in', slots).execute();
  return entries.toSorted((a, b) => slots.indexOf(a.slot) - slots.indexOf(b.slot));
}

export function entriesFrom(db: Sql, dictionary: Dictionary, slot = 0): Promise<StoredEntry[]> {
  return entriesOf(db, dictionary).where('slot', '>=', slot).orderBy('slot').execute();
}

export async function slotsTakenFrom(db: Sql, { id }: Dictionary, slot: number): Promise<number[]> {
  const rows = await db
    .selectFrom('entries')
    .select('slot')
    .where('dictionary_id', '=', id)
    .where('slot', '>=', slot)
    .execute();
  return rows.map((row) => row.slot);
}

export function deleteEntries(tx: Sql, entries: readonly StoredEntry[]): Promise<void> {
  const ids = entries.map(({ id }) => id);
  return inBatches(ids, (batch) => tx.deleteFrom('entries').where('id', 'in', batch).execute());
}

const insertEntry = prepared((tx, row: EntryRow) => tx.insertInto('entries').values(row));

export async function insertEntries(tx: Sql, { id }: Dictionary, entries: readonly StoredEntry[]): Promise<void> {
  const rowOf = (entry: StoredEntry): EntryRow => ({
    dictionary_id: id,
    folded_key: fold(entry.key),
    folded_value: fold(entry.value),
    ...entry,
  });
  const [first] = entries;
  if (first && entries.length === 1) await insertEntry(tx, rowOf(first));
  else await inBatches(entries, (batch) => tx.insertInto('entries').values(batch.map(rowOf)).execute());
}

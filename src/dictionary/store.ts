// The tables of dictionaries and entries, and the queries on them that several files share.

import { sql, type SelectQueryBuilder } from 'kysely';
import { BATCH_SIZE, inBatches, inPages, insertRows, prepared } from '../core/db/queries.ts';
import type { Reader, Schema, Transaction } from '../core/db/store.ts';
import { foldCase, foldForSearch } from '../core/text.ts';
import { hidingId, isShown, isShownIn, NO_CHAPTER } from './chapters.ts';
import {
  blankDictionary,
  FIRST_DICTIONARY,
  type Dictionaries,
  type Dictionary,
  type DictionaryRow,
  type IndexedEntry,
  type Readable,
  type StoredEntry,
} from './rules.ts';

interface EntryRow extends Omit<StoredEntry, 'chapter' | 'chapterId'> {
  dictionary_id: string;
  chapter_id: string | null;
  folded_note: string;
  folded_key: string;
  folded_value: string;
}

declare module '../core/db/store.ts' {
  interface Schema {
    dictionaries: DictionaryRow;
    entries: EntryRow;
  }
}

// Dictionaries

/** A private follower counts once per server, or the total would reveal that one person follows from two servers. */
const followers = sql<number | null>`(
  select count(distinct case when follows.name is null then learner_id || ' ' || follows.realm_id else learner_id end)
  from publications
  left join follows on follows.dictionary_id = publications.dictionary_id
    and follows.realm_id = publications.realm_id and stopped_at is null
  where publications.dictionary_id = dictionaries.id and ended_at is null
  group by publications.dictionary_id)`.as('followers');

function ownedBy(db: Reader, ownerId: string): SelectQueryBuilder<Schema, 'dictionaries', DictionaryRow> {
  return db.selectFrom('dictionaries').selectAll().where('owner_id', '=', ownerId);
}

const selectDictionaries = prepared((db: Reader, { ownerId }: { ownerId: string }) =>
  ownedBy(db, ownerId).select(followers).where('deleted_at', 'is', null).orderBy('opened', 'desc'),
);

/** A newcomer gets a blank dictionary, which is stored only when they first change it. */
export async function loadDictionaries(db: Reader, ownerId: string): Promise<Dictionaries> {
  const { rows } = await selectDictionaries(db, { ownerId });
  const [open = blankDictionary(FIRST_DICTIONARY, ownerId), ...others] = rows;
  return [open, ...others];
}

/** Includes the deleted ones. */
export function dictionariesOwnedBy(db: Reader, ownerId: string): Promise<Dictionary[]> {
  return ownedBy(db, ownerId).orderBy('id').execute();
}

export function dictionariesDeletedSince(db: Reader, ownerId: string, time: number): Promise<Dictionary[]> {
  return ownedBy(db, ownerId).select(followers).where('deleted_at', '>', time).execute();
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

// Entries

/** The name of an entry's chapter, for a query on `entries`. It is empty if there is none. */
const CHAPTER_NAME = sql<string>`coalesce((select name from chapters
  where chapters.dictionary_id = entries.dictionary_id and chapters.id = entries.chapter_id), '')`.as('chapter');

const CHAPTER_ID = sql<string>`coalesce(chapter_id, '')`.as('chapterId');
export const ENTRY_COLUMNS = [
  'id',
  'slot',
  'key',
  'value',
  'note',
  CHAPTER_NAME,
  CHAPTER_ID,
  'identity',
  'revision',
] as const;

/** The entries of a dictionary, or of one of its chapters, that its reader may see. */
export function entriesOf(
  db: Reader,
  dictionary: Readable,
  chapterId?: string,
): SelectQueryBuilder<Schema, 'entries', StoredEntry> {
  const all = db
    .selectFrom('entries')
    .select(ENTRY_COLUMNS)
    .where('dictionary_id', '=', dictionary.id)
    .where(isShown(dictionary));
  if (chapterId === NO_CHAPTER) return all.where('chapter_id', 'is', null);
  return chapterId ? all.where('chapter_id', '=', chapterId) : all;
}

const selectEntry = prepared((db: Reader, { id, hiding, identity }: Record<'id' | 'hiding' | 'identity', string>) =>
  entriesOf(db, { id })
    .where('identity', '=', identity)
    .where(isShownIn([hiding])),
);

export async function findEntry(db: Reader, dictionary: Dictionary, key: string): Promise<StoredEntry | undefined> {
  return (await selectEntry(db, { id: dictionary.id, hiding: hidingId(dictionary), identity: foldCase(key) })).rows[0];
}

/** The entry of that key in the first of these lists that has one. */
export async function findEntryAmong(
  db: Reader,
  lists: readonly Dictionary[],
  key: string,
): Promise<{ dictionary: Dictionary; entry: StoredEntry } | undefined> {
  for (const dictionary of lists) {
    const entry = await findEntry(db, dictionary, key);
    if (entry) return { dictionary, entry };
  }
  return undefined;
}

const selectEntryById = prepared((db: Reader, { id, hiding, entryId }: Record<'id' | 'hiding' | 'entryId', string>) =>
  entriesOf(db, { id })
    .where('id', '=', entryId)
    .where(isShownIn([hiding])),
);

export async function findEntryById(
  db: Reader,
  dictionary: Dictionary,
  entryId: string,
): Promise<StoredEntry | undefined> {
  return (await selectEntryById(db, { id: dictionary.id, hiding: hidingId(dictionary), entryId })).rows[0];
}

export async function entriesByIdentity(
  db: Reader,
  dictionary: Dictionary,
  identities: readonly string[],
): Promise<Map<string, StoredEntry>> {
  const found = new Map<string, StoredEntry>();
  if (dictionary.size === 0) return found;
  await inBatches(identities, async (batch) => {
    for (const entry of await entriesOf(db, dictionary).where('identity', 'in', batch).execute())
      found.set(entry.identity, entry);
  });
  return found;
}

/** Returns them in the order of `slots`. */
export async function entriesAt(db: Reader, dictionary: Readable, slots: readonly number[]): Promise<StoredEntry[]> {
  const entries = slots.length > 0 ? await entriesOf(db, dictionary).where('slot', 'in', slots).execute() : [];
  return entries.toSorted((a, b) => slots.indexOf(a.slot) - slots.indexOf(b.slot));
}

export async function entriesById(db: Reader, dictionary: Readable, ids: readonly string[]): Promise<StoredEntry[]> {
  // The concatenation keeps SQLite from choosing an index by dictionary, with which it would read every entry.
  const own = db
    .selectFrom('entries')
    .select(ENTRY_COLUMNS)
    .where(sql<boolean>`dictionary_id || '' = ${dictionary.id}`)
    .where(isShown(dictionary));
  return ids.length > 0 ? own.where('id', 'in', ids).execute() : [];
}

export function firstEntries(db: Reader, dictionary: Readable, count: number): Promise<StoredEntry[]> {
  return entriesOf(db, dictionary).orderBy('slot').limit(count).execute();
}

/** Reads every entry from that slot on, in slot order. */
export function entryPages(db: Reader, dictionary: Readable, slot = 0): AsyncGenerator<StoredEntry[]> {
  const page = entriesOf(db, dictionary).orderBy('slot').limit(BATCH_SIZE);
  return inPages((last) => page.where('slot', '>=', last ? last.slot + 1 : slot).execute());
}

export async function entriesFrom(db: Reader, dictionary: Dictionary, slot = 0): Promise<StoredEntry[]> {
  const entries: StoredEntry[] = [];
  for await (const page of entryPages(db, dictionary, slot)) entries.push(...page);
  return entries;
}

export async function slotsTakenFrom(db: Reader, dictionary: Readable, slot: number): Promise<number[]> {
  const rows = await entriesOf(db, dictionary).clearSelect().select('slot').where('slot', '>=', slot).execute();
  return rows.map((row) => row.slot);
}

export function deleteEntries(tx: Transaction, entries: readonly StoredEntry[]): Promise<void> {
  const ids = entries.map(({ id }) => id);
  return inBatches(ids, (batch) => tx.deleteFrom('entries').where('id', 'in', batch).execute());
}

const REPLACE_TEXTS = `on conflict (id) do update set value = excluded.value, folded_value = excluded.folded_value,
  note = excluded.note, folded_note = excluded.folded_note, chapter_id = excluded.chapter_id, revision = excluded.revision`;

/** An entry that is already stored takes the new value, note and chapter, and keeps its key and its slot. */
export function saveEntries(
  tx: Transaction,
  dictionary: Dictionary,
  entries: readonly (StoredEntry & IndexedEntry)[],
): Promise<void> {
  const rowOf = (entry: StoredEntry & IndexedEntry): EntryRow => ({
    id: entry.id,
    dictionary_id: dictionary.id,
    slot: entry.slot,
    key: entry.key,
    value: entry.value,
    note: entry.note,
    chapter_id: entry.chapterId || null,
    identity: entry.identity,
    folded_key: entry.foldedKey,
    folded_value: entry.foldedValue,
    folded_note: entry.note && foldForSearch(entry.note),
    revision: entry.revision,
  });
  return inBatches(entries, (batch) => insertRows(tx, 'entries', batch.map(rowOf), REPLACE_TEXTS));
}

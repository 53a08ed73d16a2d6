import { sql } from 'kysely';
import { exportList, type DomainData } from './db/personal-data.ts';
import { BATCH_SIZE, deleteBatch, inPages, newId, untilDone } from './db/queries.ts';
import type { Context, Reader, Transaction } from './db/store.ts';
import { tidy } from './text.ts';
import { DAY_MS, isoDate } from './time.ts';

export const SHARED_ENTRY_DAYS = 90;
/** Past this many for one member, the oldest go. */
const SAVED_TEXT_LIMIT = 1000;

/** A text that a button needs later: an entry shown in public, the words of a paged search, a name to restore. */
interface SavedTextRow {
  id: string;
  owner_id: string;
  key: string;
  value: string;
  expires_at: number;
}

declare module './db/store.ts' {
  interface Schema {
    snippets: SavedTextRow;
  }
}

async function insertSavedText(tx: Transaction, row: SavedTextRow): Promise<void> {
  await tx.insertInto('snippets').values(row).execute();
  const owned = tx.selectFrom('snippets').select('id').where('owner_id', '=', row.owner_id);
  const tooOld = owned.orderBy('id', 'desc').limit(BATCH_SIZE).offset(SAVED_TEXT_LIMIT);
  await tx.deleteFrom('snippets').where('id', 'in', tooOld).execute();
}

function findSavedText(db: Reader, id: string, now: number): Promise<SavedTextRow | undefined> {
  return db.selectFrom('snippets').selectAll().where('id', '=', id).where('expires_at', '>', now).executeTakeFirst();
}

function savedTextsOf(db: Reader, ownerId: string): AsyncGenerator<SavedTextRow[]> {
  const owned = db.selectFrom('snippets').selectAll().where('owner_id', '=', ownerId).orderBy('id').limit(BATCH_SIZE);
  return inPages((last) => owned.where('id', '>', last?.id ?? '').execute());
}

function deleteSavedTextsOf(tx: Transaction, ownerId: string): Promise<number> {
  return deleteBatch(tx, 'snippets', ['id'], sql`owner_id = ${ownerId}`);
}

function deleteExpiredTexts(tx: Transaction, now: number): Promise<number> {
  return deleteBatch(tx, 'snippets', ['id'], sql`expires_at <= ${now}`);
}

// A button's id never holds a word, so the words that it needs are kept here for a while.

type Words = Pick<SavedTextRow, 'key' | 'value'>;

async function keep({ write, now }: Context, ownerId: string, { key, value }: Words, days: number): Promise<string> {
  const row = { id: newId(), owner_id: ownerId, key, value, expires_at: now + days * DAY_MS };
  await write([`member:${ownerId}`], (tx) => insertSavedText(tx, row));
  return row.id;
}

/** Keeps an entry as it is shown in public: later changes to it stay private. */
export function shareEntry(context: Context, ownerId: string, entry: Words): Promise<string> {
  return keep(context, ownerId, entry, SHARED_ENTRY_DAYS);
}

export async function findSharedEntry(context: Context, id: string): Promise<Words | undefined> {
  const saved = await findSavedText(context.db, id, context.now);
  return saved?.value ? { key: saved.key, value: saved.value } : undefined;
}

/** Keeps one text for a day, with no value. It is erased with its owner's data. */
export function keepText(context: Context, ownerId: string, text: string): Promise<string> {
  return keep(context, ownerId, { key: tidy(text), value: '' }, 1);
}

export async function findText(context: Context, ownerId: string, id: string): Promise<string | undefined> {
  const saved = await findSavedText(context.db, id, context.now);
  return saved?.owner_id === ownerId && !saved.value ? saved.key : undefined;
}

export const savedTextData: DomainData = {
  personalTables: ['snippets'],
  export: ({ db }, memberId) =>
    exportList({ section: 'sharedEntriesAndSearches' }, savedTextsOf(db, memberId), ({ key, value, expires_at }) => ({
      key,
      value,
      expiresAt: isoDate(expires_at),
    })),
  scopesOf: async (_db, memberId) => [`member:${memberId}`],
  erase: ({ tx }, memberId) => untilDone(() => deleteSavedTextsOf(tx, memberId)),
  prune: ({ write, now }) => untilDone(() => write([], (tx) => deleteExpiredTexts(tx, now))),
};

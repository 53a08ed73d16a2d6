// Stores text that a button needs later, such as the search words behind a "next page" button. A button's id never
// holds a member's words, so it holds the id of a row here, which expires after a while.

import { sql } from 'kysely';
import { exportList, type DomainData } from './db/personal-data.ts';
import { BATCH_SIZE, deleteBatch, inPages, newId, untilDone } from './db/queries.ts';
import type { Context, Reader } from './db/store.ts';
import { tidy } from './text.ts';
import { DAY_MS, isoDate } from './time.ts';

/** How long the buttons of a public message can still read its text. */
export const PUBLIC_TEXT_DAYS = 90;
/** When one member has more private texts than this, or more public ones, the oldest are deleted. */
const SAVED_TEXT_LIMIT = 1000;

/** A private text has an empty `value`, and only its owner can read it. Anyone can read a public pair. */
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

type TextPair = Pick<SavedTextRow, 'key' | 'value'>;

/** Saves a private text for a day, and returns its id. */
export function savePrivateText(context: Context, ownerId: string, text: string): Promise<string> {
  return insertText(context, ownerId, { key: tidy(text), value: '' }, 1);
}

export async function findPrivateText(context: Context, ownerId: string, id: string): Promise<string | undefined> {
  const saved = await findUnexpired(context, id);
  return saved?.owner_id === ownerId && !saved.value ? saved.key : undefined;
}

/** Saves a copy of what a member showed in public, so that their later changes to the original stay private. */
export function savePublicText(context: Context, ownerId: string, pair: TextPair): Promise<string> {
  return insertText(context, ownerId, pair, PUBLIC_TEXT_DAYS);
}

export async function findPublicText(context: Context, id: string): Promise<TextPair | undefined> {
  const saved = await findUnexpired(context, id);
  return saved?.value ? { key: saved.key, value: saved.value } : undefined;
}

async function insertText(context: Context, ownerId: string, { key, value }: TextPair, days: number): Promise<string> {
  const row = { id: newId(), owner_id: ownerId, key, value, expires_at: context.now + days * DAY_MS };
  await context.write([`member:${ownerId}`], async (tx) => {
    await tx.insertInto('snippets').values(row).execute();
    const owned = tx.selectFrom('snippets').select('id').where('owner_id', '=', ownerId);
    const alike = owned.where('value', value ? '<>' : '=', '');
    const tooOld = alike.orderBy('id', 'desc').limit(BATCH_SIZE).offset(SAVED_TEXT_LIMIT);
    await tx.deleteFrom('snippets').where('id', 'in', tooOld).execute();
  });
  return row.id;
}

function findUnexpired({ db, now }: Context, id: string): Promise<SavedTextRow | undefined> {
  return db.selectFrom('snippets').selectAll().where('id', '=', id).where('expires_at', '>', now).executeTakeFirst();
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
  erase: ({ tx }, memberId) => untilDone(() => deleteBatch(tx, 'snippets', ['id'], sql`owner_id = ${memberId}`)),
  prune: ({ write, now }) =>
    untilDone(() => write([], (tx) => deleteBatch(tx, 'snippets', ['id'], sql`expires_at <= ${now}`))),
};

function savedTextsOf(db: Reader, ownerId: string): AsyncGenerator<SavedTextRow[]> {
  const owned = db.selectFrom('snippets').selectAll().where('owner_id', '=', ownerId).orderBy('id').limit(BATCH_SIZE);
  return inPages((last) => owned.where('id', '>', last?.id ?? '').execute());
}

import type { Context } from '../storage/context.ts';
import { newId } from '../storage/ids.ts';
import { DAY_MS } from '../time/calendar.ts';
import type { Entry } from './entry.ts';

// A button's id never holds a word, so the words that it needs are kept here for a while.

export const SHARED_ENTRY_DAYS = 90;

async function keep({ write, now }: Context, ownerId: string, { key, value }: Entry, days: number): Promise<string> {
  const row = { id: newId(), owner_id: ownerId, key, value, expires_at: now + days * DAY_MS };
  await write([`member:${ownerId}`], (tx) => tx.insertInto('snippets').values(row).execute());
  return row.id;
}

function find({ db, now }: Context, id: string): Promise<(Entry & { owner_id: string }) | undefined> {
  return db
    .selectFrom('snippets')
    .select(['owner_id', 'key', 'value'])
    .where('id', '=', id)
    .where('expires_at', '>', now)
    .executeTakeFirst();
}

/** Keeps an entry as it is shown in public: later changes to it stay private. */
export function shareEntry(context: Context, ownerId: string, entry: Entry): Promise<string> {
  return keep(context, ownerId, entry, SHARED_ENTRY_DAYS);
}

export async function findSharedEntry(context: Context, id: string): Promise<Entry | undefined> {
  const snippet = await find(context, id);
  return snippet?.value ? { key: snippet.key, value: snippet.value } : undefined;
}

/** A search is a snippet with no value. */
export function keepSearch(context: Context, ownerId: string, text: string): Promise<string> {
  return keep(context, ownerId, { key: text, value: '' }, 1);
}

export async function findSearch(context: Context, ownerId: string, id: string): Promise<string | undefined> {
  const snippet = await find(context, id);
  return snippet?.owner_id === ownerId ? snippet.key : undefined;
}

import { tidy } from '../text/normalise.ts';
import { DAY_MS } from '../time/calendar.ts';
import type { Context } from './context.ts';
import { newId } from './ids.ts';
import type { SnippetRow } from './schema.ts';

// A button's id never holds a word, so the words that it needs are kept here for a while.

export const SHARED_ENTRY_DAYS = 90;

type Words = Pick<SnippetRow, 'key' | 'value'>;

async function keep({ write, now }: Context, ownerId: string, { key, value }: Words, days: number): Promise<string> {
  const row = { id: newId(), owner_id: ownerId, key, value, expires_at: now + days * DAY_MS };
  await write([`member:${ownerId}`], (tx) => tx.insertInto('snippets').values(row).execute());
  return row.id;
}

function find({ db, now }: Context, id: string): Promise<(Words & { owner_id: string }) | undefined> {
  return db
    .selectFrom('snippets')
    .select(['owner_id', 'key', 'value'])
    .where('id', '=', id)
    .where('expires_at', '>', now)
    .executeTakeFirst();
}

/** Keeps an entry as it is shown in public: later changes to it stay private. */
export function shareEntry(context: Context, ownerId: string, entry: Words): Promise<string> {
  return keep(context, ownerId, entry, SHARED_ENTRY_DAYS);
}

export async function findSharedEntry(context: Context, id: string): Promise<Words | undefined> {
  const snippet = await find(context, id);
  return snippet?.value ? { key: snippet.key, value: snippet.value } : undefined;
}

/** Keeps one text for a day, as a snippet with no value. It is erased with its owner's data. */
export function keepText(context: Context, ownerId: string, text: string): Promise<string> {
  return keep(context, ownerId, { key: tidy(text), value: '' }, 1);
}

export async function findText(context: Context, ownerId: string, id: string): Promise<string | undefined> {
  const snippet = await find(context, id);
  return snippet?.owner_id === ownerId && !snippet.value ? snippet.key : undefined;
}

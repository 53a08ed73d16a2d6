import { SHARED_ENTRY_DAYS } from '../limits/saved-text.ts';
import type { Context } from '../storage/context.ts';
import { newId } from '../storage/ids.ts';
import type { SavedTextRow } from '../storage/schema.ts';
import { tidy } from '../text/normalise.ts';
import { DAY_MS } from '../time/calendar.ts';
import { findSavedText, insertSavedText } from './saved-text-store.ts';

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

import type { Dictionary } from '../dictionary/dictionary-rules.ts';
import type { StoredEntry } from '../dictionary/entry-rules.ts';
import { findEntryById } from '../dictionary/entry-store.ts';
import { findStudied } from '../lists/access-service.ts';
import type { NoList } from '../lists/list-rules.ts';
import type { Context } from '../storage/context.ts';
import { clearAllAside, clearAside } from './aside-store.ts';
import type { Study } from './sitting-service.ts';

export type BringingBack =
  | { readonly kind: 'broughtBack'; readonly dictionary: Dictionary; readonly entry: StoredEntry }
  | { readonly kind: 'entryGone' }
  | NoList;

/** Lets sittings ask an entry's cards again, with the progress that they had. */
export function bringBack(
  { write }: Context,
  { learnerId, dictionaryId }: Study,
  entryId: string,
): Promise<BringingBack> {
  return write<BringingBack>([`learner:${learnerId}`], async (tx) => {
    const list = await findStudied(tx, learnerId, dictionaryId);
    if (!list) return { kind: 'noList' };
    const entry = await findEntryById(tx, list.dictionary, entryId);
    if (!entry) return { kind: 'entryGone' };
    await clearAside(tx, { learnerId, entryId });
    return { kind: 'broughtBack', dictionary: list.dictionary, entry };
  });
}

export function bringAllBack(
  { write }: Context,
  { learnerId, dictionaryId }: Study,
): Promise<{ readonly kind: 'broughtBack'; readonly dictionary: Dictionary } | NoList> {
  return write([`learner:${learnerId}`], async (tx) => {
    const list = await findStudied(tx, learnerId, dictionaryId);
    if (!list) return { kind: 'noList' };
    await clearAllAside(tx, learnerId, list.dictionary.id);
    return { kind: 'broughtBack', dictionary: list.dictionary };
  });
}

import type { Context } from '../storage/context.ts';
import { changeDictionary, type LockedDictionary } from './access-service.ts';
import { applyEdits } from './change-service.ts';
import {
  growthOf,
  lackOfRoom,
  type Dictionary,
  type NoDictionary,
  type NoRoom,
  type Target,
} from './dictionary-rules.ts';
import { faultOf, indexed, tidyEntry, type Entry, type EntryFault, type StoredEntry } from './entry-rules.ts';
import { findEntry, findEntryById } from './entry-store.ts';

export interface Saved {
  readonly kind: 'added' | 'replaced' | 'unchanged';
  readonly dictionary: Dictionary;
  readonly entry: StoredEntry;
  /** What it replaced. */
  readonly before?: Entry;
}

/** The entry is not as the member saw it, or not one that they agreed to lose, and was left alone. */
export interface Spared {
  readonly kind: 'spared';
  readonly dictionary: Dictionary;
  readonly entry: StoredEntry;
}

export type SaveRefusal =
  | NoDictionary
  | NoRoom
  | { readonly kind: 'invalid'; readonly fault: EntryFault }
  | { readonly kind: 'entryGone' }
  | { readonly kind: 'keyTaken'; readonly key: string };

export type Removal =
  | Spared
  | NoDictionary
  | { readonly kind: 'removed'; readonly dictionary: Dictionary; readonly entry: StoredEntry }
  | { readonly kind: 'absent'; readonly dictionary: Dictionary };

/** An existing key keeps its slot and its spelling. */
export async function putEntry(context: Context, target: Target, typed: Entry): Promise<Saved | SaveRefusal> {
  const entry = tidyEntry(typed);
  const fault = faultOf(entry);
  if (fault) return { kind: 'invalid', fault };
  return changeDictionary(context, target, async (locked) => {
    const before = await findEntry(locked.tx, locked.dictionary, entry.key);
    return save(locked, context.now, { key: before?.key ?? entry.key, value: entry.value }, before);
  });
}

/** Like `putEntry` for someone else's entry, which replaces a value only if the member agrees. */
export function copyEntry(
  context: Context,
  target: Target,
  { key, value }: Entry,
  mayReplace: (own: StoredEntry, dictionary: Dictionary) => boolean,
): Promise<Saved | Spared | NoRoom | NoDictionary> {
  return changeDictionary<Saved | Spared | NoRoom>(context, target, async (locked) => {
    const { tx, dictionary } = locked;
    const own = await findEntry(tx, dictionary, key);
    if (own && own.value !== value && !mayReplace(own, dictionary)) return { kind: 'spared', dictionary, entry: own };
    return save(locked, context.now, { key: own?.key ?? key, value }, own);
  });
}

/** Changes the key, the value or both. The entry keeps its slot and what was learnt of it. */
export async function editEntry(
  context: Context,
  target: Target,
  entryId: string,
  typed: Entry,
): Promise<Saved | SaveRefusal> {
  const entry = tidyEntry(typed);
  const fault = faultOf(entry);
  if (fault) return { kind: 'invalid', fault };
  return changeDictionary<Saved | SaveRefusal>(context, target, async (locked) => {
    const before = await findEntryById(locked.tx, locked.dictionary, entryId);
    if (!before) return { kind: 'entryGone' };
    const namesake = await findEntry(locked.tx, locked.dictionary, entry.key);
    if (namesake && namesake.id !== before.id) return { kind: 'keyTaken', key: namesake.key };
    return save(locked, context.now, entry, before);
  });
}

async function save(
  { tx, dictionaries, dictionary }: LockedDictionary,
  now: number,
  after: Entry,
  before?: StoredEntry,
): Promise<Saved | NoRoom> {
  if (before?.key === after.key && before.value === after.value)
    return { kind: 'unchanged', dictionary, entry: before };
  const lack = lackOfRoom(dictionaries, dictionary, growthOf(before ? [before] : [], [after]));
  if (lack) return lack;
  const changed = await applyEdits(tx, now, dictionary, [{ before, after: indexed(after) }], before !== undefined);
  const [entry] = changed.written;
  if (!entry) throw new Error('An edit wrote no entry');
  return { kind: before ? 'replaced' : 'added', dictionary: changed.dictionary, entry, before };
}

export function removeEntry(
  context: Context,
  target: Target,
  which: { key: string } | { id: string; isAsShown: (entry: Entry) => boolean },
): Promise<Removal> {
  return changeDictionary<Removal>(context, target, async ({ tx, dictionary }) => {
    const entry = await ('key' in which
      ? findEntry(tx, dictionary, which.key)
      : findEntryById(tx, dictionary, which.id));
    if (!entry) return { kind: 'absent', dictionary };
    if ('id' in which && !which.isAsShown(entry)) return { kind: 'spared', dictionary, entry };
    const changed = await applyEdits(tx, context.now, dictionary, [{ before: entry }], true);
    return { kind: 'removed', dictionary: changed.dictionary, entry };
  });
}

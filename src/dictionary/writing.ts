import type { Context } from '../storage/context.ts';
import { changeDictionary, type Opened } from './access.ts';
import { applyEdits, rewrite } from './change.ts';
import { entriesFrom, findEntry, findEntryById, type StoredEntry } from './entry-store.ts';
import { faultOf, tidyEntry, type Entry, type EntryFault } from './entry.ts';
import {
  capacityOf,
  lackOfRoom,
  powerFor,
  POWER_LIMIT,
  type Dictionary,
  type NoDictionary,
  type NoRoom,
  type Target,
} from './shelf.ts';

export interface Saved {
  readonly kind: 'added' | 'replaced' | 'unchanged';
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
  | NoDictionary
  | { readonly kind: 'removed'; readonly dictionary: Dictionary; readonly entry: StoredEntry }
  | { readonly kind: 'absent'; readonly dictionary: Dictionary };

export type Emptying =
  NoDictionary | { readonly kind: 'emptied'; readonly dictionary: Dictionary; readonly count: number };

export type Resizing =
  | NoDictionary
  | { readonly kind: 'resized'; readonly dictionary: Dictionary; readonly moved: number }
  | { readonly kind: 'tooSmall'; readonly dictionary: Dictionary; readonly power: number }
  | { readonly kind: 'badPower' };

/** An existing key keeps its slot and its spelling. */
export async function putEntry(context: Context, target: Target, typed: Entry): Promise<Saved | SaveRefusal> {
  const entry = tidyEntry(typed);
  const fault = faultOf(entry);
  if (fault) return { kind: 'invalid', fault };
  return changeDictionary(context, target, async (opened) => {
    const before = await findEntry(opened.db, opened.dictionary, entry.key);
    if (before) return save(opened, context.now, { key: before.key, value: entry.value }, before);
    return lackOfRoom(opened.shelf, opened.dictionary, 1) ?? save(opened, context.now, entry);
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
  return changeDictionary<Saved | SaveRefusal>(context, target, async (opened) => {
    const before = await findEntryById(opened.db, opened.dictionary, entryId);
    if (!before) return { kind: 'entryGone' };
    const namesake = await findEntry(opened.db, opened.dictionary, entry.key);
    if (namesake && namesake.id !== before.id) return { kind: 'keyTaken', key: namesake.key };
    return save(opened, context.now, entry, before);
  });
}

async function save({ db, dictionary }: Opened, now: number, after: Entry, before?: StoredEntry): Promise<Saved> {
  if (before?.key === after.key && before.value === after.value)
    return { kind: 'unchanged', dictionary, entry: before };
  const changed = await applyEdits(db, now, dictionary, [{ before, after }], before !== undefined);
  const [entry] = changed.written;
  if (!entry) throw new Error('An edit wrote no entry');
  return { kind: before ? 'replaced' : 'added', dictionary: changed.dictionary, entry };
}

export function removeEntry(
  context: Context,
  target: Target,
  which: { key: string } | { id: string },
): Promise<Removal> {
  return changeDictionary<Removal>(context, target, async ({ db, dictionary }) => {
    const entry = await ('key' in which
      ? findEntry(db, dictionary, which.key)
      : findEntryById(db, dictionary, which.id));
    if (!entry) return { kind: 'absent', dictionary };
    const changed = await applyEdits(db, context.now, dictionary, [{ before: entry }], true);
    return { kind: 'removed', dictionary: changed.dictionary, entry };
  });
}

export async function removeAll({ db, dictionary }: Opened, now: number): Promise<Dictionary> {
  const edits = (await entriesFrom(db, dictionary)).map((before) => ({ before }));
  return (await applyEdits(db, now, dictionary, edits, true)).dictionary;
}

export function emptyDictionary(context: Context, target: Target): Promise<Emptying> {
  return changeDictionary<Emptying>(context, target, async (opened) => {
    const count = opened.dictionary.size;
    return { kind: 'emptied', count, dictionary: count > 0 ? await removeAll(opened, context.now) : opened.dictionary };
  });
}

export async function resize(context: Context, target: Target, power: number): Promise<Resizing> {
  if (!Number.isInteger(power) || power < 0 || power > POWER_LIMIT) return { kind: 'badPower' };
  return changeDictionary<Resizing>(context, target, async ({ db, dictionary }) => {
    const resized = { ...dictionary, power };
    if (dictionary.size > capacityOf(resized))
      return { kind: 'tooSmall', dictionary, power: powerFor(dictionary.size) };
    const beyond = await entriesFrom(db, dictionary, capacityOf(resized));
    const changed = await rewrite(db, resized, { out: beyond, in: beyond });
    return { kind: 'resized', dictionary: changed.dictionary, moved: beyond.length };
  });
}

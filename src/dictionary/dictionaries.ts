// Changes to a whole dictionary: opening or creating it, renaming, resizing, emptying and deleting it.

import { newId } from '../core/db/queries.ts';
import type { Context } from '../core/db/store.ts';
import { findByName } from '../core/names.ts';
import { parseNameWithin } from '../core/text.ts';
import { applyEdits, changeDictionary, reindexEntries, rewriteEntries, type LockedDictionary } from './entries.ts';
import { DICTIONARY_LIMIT, DICTIONARY_NAME_LIMIT, POWER_LIMIT } from './limits.ts';
import {
  blankDictionary,
  isNameTaken,
  powerFor,
  type Consent,
  type Dictionaries,
  type Dictionary,
  type NoDictionary,
  type Target,
  type UnconfirmedChange,
} from './rules.ts';
import { entriesFrom, saveDictionary } from './store.ts';

export type DictionaryRefusal =
  | { readonly kind: 'badName' | 'tooManyDictionaries' | 'lastDictionary' }
  | { readonly kind: 'nameTaken'; readonly name: string };

export type DictionaryChange =
  | { readonly kind: 'opened' | 'created' | 'renamed' | 'deleted'; readonly dictionary: Dictionary }
  | DictionaryRefusal
  | NoDictionary;

/** Refuses a dictionary if one of the member's `others` has its name, or if they already have too many. */
export function dictionaryRefusal(others: readonly Dictionary[], { name }: Dictionary): DictionaryRefusal | undefined {
  if (isNameTaken(others, name ?? '')) return { kind: 'nameTaken', name: name ?? '' };
  return others.length >= DICTIONARY_LIMIT ? { kind: 'tooManyDictionaries' } : undefined;
}

/** Returns a copy that, once saved, is the member's open dictionary. If it was deleted, it is also restored. */
export function markOpen([open]: Dictionaries, dictionary: Dictionary): Dictionary {
  return { ...dictionary, opened: open.opened + 1, deleted_at: null };
}

/** Switches to the dictionary of that name, or creates it. A first dictionary that has no name takes `firstName`. */
export async function openDictionary(
  context: Context,
  ownerId: string,
  typed: string,
  firstName: string,
): Promise<DictionaryChange> {
  const name = parseNameWithin(typed, DICTIONARY_NAME_LIMIT);
  if (name === undefined) return { kind: 'badName' };
  return changeDictionary<DictionaryChange>(context, { ownerId }, async ({ tx, dictionaries, dictionary: open }) => {
    const first = open.name === null ? { ...open, name: firstName } : undefined;
    const [known] = findByName(name, first ? [first] : dictionaries, (each) => [each.name ?? '']);
    const dictionary = markOpen(dictionaries, known ?? { ...blankDictionary(newId(), ownerId), name });
    const refusal = known ? undefined : dictionaryRefusal(dictionaries, dictionary);
    if (refusal) return refusal;
    if (first) await saveDictionary(tx, first);
    await saveDictionary(tx, dictionary);
    return { kind: known ? 'opened' : 'created', dictionary };
  });
}

export async function renameDictionary(context: Context, target: Target, typed: string): Promise<DictionaryChange> {
  const name = parseNameWithin(typed, DICTIONARY_NAME_LIMIT);
  if (name === undefined) return { kind: 'badName' };
  return changeDictionary<DictionaryChange>(context, target, async ({ tx, dictionaries, dictionary }) => {
    const renamed = { ...dictionary, name };
    const others = dictionaries.filter(({ id }) => id !== dictionary.id);
    const refusal = dictionaryRefusal(others, renamed);
    if (refusal) return refusal;
    await saveDictionary(tx, renamed);
    return { kind: 'renamed', dictionary: renamed };
  });
}

export type ResizeResult =
  | NoDictionary
  | { readonly kind: 'resized'; readonly dictionary: Dictionary; readonly moved: number }
  | { readonly kind: 'tooSmall'; readonly dictionary: Dictionary; readonly power: number }
  | { readonly kind: 'badPower' };

/** Entries beyond the new capacity move to the first free slots. */
export async function resizeDictionary(context: Context, target: Target, power: number): Promise<ResizeResult> {
  if (!Number.isInteger(power) || power < 0 || power > POWER_LIMIT) return { kind: 'badPower' };
  return changeDictionary<ResizeResult>(context, target, async ({ tx, now, dictionary }) => {
    if (dictionary.size > 2 ** power) return { kind: 'tooSmall', dictionary, power: powerFor(dictionary.size) };
    const beyond = await entriesFrom(tx, dictionary, 2 ** power);
    const resized = { ...dictionary, power, power_chosen: 1 };
    const changed = await rewriteEntries({ tx, now }, resized, { out: beyond, in: await reindexEntries(beyond) });
    return { kind: 'resized', dictionary: changed.dictionary, moved: beyond.length };
  });
}

type Emptying =
  UnconfirmedChange | { readonly kind: 'emptied'; readonly dictionary: Dictionary; readonly count: number };

export function emptyDictionary(context: Context, target: Target, agrees: Consent): Promise<Emptying | NoDictionary> {
  return changeDictionary<Emptying>(context, target, async (locked) => {
    const { dictionary } = locked;
    if (dictionary.size === 0) return { kind: 'emptied', count: 0, dictionary };
    if (!agrees(dictionary)) return { kind: 'unconfirmed', dictionary };
    return { kind: 'emptied', count: dictionary.size, dictionary: await removeAllEntries(locked) };
  });
}

type Deletion = DictionaryChange | UnconfirmedChange;

/** Empties the dictionary and hides it, so that the usual undo brings it back. */
export function deleteDictionary(context: Context, target: Target, agrees: Consent): Promise<Deletion> {
  return changeDictionary<Deletion>(context, target, async (locked) => {
    if (locked.dictionaries.length === 1) return { kind: 'lastDictionary' };
    if (!agrees(locked.dictionary)) return { kind: 'unconfirmed', dictionary: locked.dictionary };
    const dictionary = { ...(await removeAllEntries(locked)), deleted_at: locked.now };
    await saveDictionary(locked.tx, dictionary);
    return { kind: 'deleted', dictionary };
  });
}

async function removeAllEntries({ tx, now, dictionary }: LockedDictionary): Promise<Dictionary> {
  const edits = (await entriesFrom(tx, dictionary)).map((before) => ({ before }));
  return (await applyEdits(tx, now, dictionary, edits, true)).dictionary;
}

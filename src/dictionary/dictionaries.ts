import { newId } from '../core/db/queries.ts';
import type { Context } from '../core/db/store.ts';
import { findByName, nameWithin, unaccented } from '../core/text.ts';
import { applyEdits, changeDictionary, reindexed, rewrite, type LockedDictionary } from './entries.ts';
import { DICTIONARY_LIMIT, NAME_LIMIT, POWER_LIMIT } from './limits.ts';
import {
  blankDictionary,
  capacityOf,
  powerFor,
  type Consent,
  type Dictionaries,
  type Dictionary,
  type NoDictionary,
  type Target,
  type Unconfirmed,
} from './rules.ts';
import { entriesFrom, saveDictionary } from './store.ts';

// What changes a dictionary's whole array at once.

type Emptying =
  NoDictionary | Unconfirmed | { readonly kind: 'emptied'; readonly dictionary: Dictionary; readonly count: number };

export type Resizing =
  | NoDictionary
  | { readonly kind: 'resized'; readonly dictionary: Dictionary; readonly moved: number }
  | { readonly kind: 'tooSmall'; readonly dictionary: Dictionary; readonly power: number }
  | { readonly kind: 'badPower' };

async function removeAll({ tx, dictionary }: LockedDictionary, now: number): Promise<Dictionary> {
  const edits = (await entriesFrom(tx, dictionary)).map((before) => ({ before }));
  return (await applyEdits(tx, now, dictionary, edits, true)).dictionary;
}

export function emptyDictionary(context: Context, target: Target, isConfirmed: Consent): Promise<Emptying> {
  return changeDictionary<Emptying>(context, target, async (locked) => {
    const count = locked.dictionary.size;
    if (count > 0 && !isConfirmed(locked.dictionary)) return { kind: 'unconfirmed', dictionary: locked.dictionary };
    return { kind: 'emptied', count, dictionary: count > 0 ? await removeAll(locked, context.now) : locked.dictionary };
  });
}

export async function resize(context: Context, target: Target, power: number): Promise<Resizing> {
  if (!Number.isInteger(power) || power < 0 || power > POWER_LIMIT) return { kind: 'badPower' };
  return changeDictionary<Resizing>(context, target, async ({ tx, dictionary }) => {
    const resized = { ...dictionary, power, power_chosen: 1 };
    if (dictionary.size > capacityOf(resized))
      return { kind: 'tooSmall', dictionary, power: powerFor(dictionary.size) };
    const beyond = await entriesFrom(tx, dictionary, capacityOf(resized));
    const changed = await rewrite(tx, resized, { out: beyond, in: await reindexed(beyond) });
    return { kind: 'resized', dictionary: changed.dictionary, moved: beyond.length };
  });
}

export type DictionaryRefusal =
  | { readonly kind: 'badName' }
  | { readonly kind: 'nameTaken'; readonly name: string }
  | { readonly kind: 'tooManyDictionaries' }
  | { readonly kind: 'lastDictionary' };

export type DictionaryChange =
  | { readonly kind: 'opened' | 'created' | 'renamed' | 'deleted'; readonly dictionary: Dictionary }
  | DictionaryRefusal
  | NoDictionary;

function namedLike(dictionaries: readonly Dictionary[], name: string): Dictionary | undefined {
  return findByName(name, dictionaries, (dictionary) => [dictionary.name ?? ''])[0];
}

/** Why this dictionary cannot join the others, if it cannot. */
export function dictionaryRefusal(
  dictionaries: readonly Dictionary[],
  { name }: Dictionary,
): DictionaryRefusal | undefined {
  const isTaken = dictionaries.some((other) => unaccented(other.name ?? '') === unaccented(name ?? ''));
  if (isTaken) return { kind: 'nameTaken', name: name ?? '' };
  return dictionaries.length >= DICTIONARY_LIMIT ? { kind: 'tooManyDictionaries' } : undefined;
}

export function reopened([open]: Dictionaries, dictionary: Dictionary): Dictionary {
  return { ...dictionary, opened: open.opened + 1, deleted_at: null };
}

/** Switches to the dictionary of that name, or creates it. The first one takes `firstName` when it needs a name. */
export async function openDictionary(
  context: Context,
  ownerId: string,
  typed: string,
  firstName: string,
): Promise<DictionaryChange> {
  const name = nameWithin(typed, NAME_LIMIT);
  if (name === undefined) return { kind: 'badName' };
  return changeDictionary<DictionaryChange>(context, { ownerId }, async ({ tx, dictionaries, dictionary: open }) => {
    const first = open.name === null ? { ...open, name: firstName } : undefined;
    const known = namedLike(first ? [first] : dictionaries, name);
    const dictionary = reopened(dictionaries, known ?? { ...blankDictionary(newId(), ownerId), name });
    const refusal = known ? undefined : dictionaryRefusal(dictionaries, dictionary);
    if (refusal) return refusal;
    if (first) await saveDictionary(tx, first);
    await saveDictionary(tx, dictionary);
    return { kind: known ? 'opened' : 'created', dictionary };
  });
}

export async function renameDictionary(context: Context, target: Target, typed: string): Promise<DictionaryChange> {
  const name = nameWithin(typed, NAME_LIMIT);
  if (name === undefined) return { kind: 'badName' };
  return changeDictionary<DictionaryChange>(context, target, async ({ tx, dictionaries, dictionary }) => {
    const renamed = { ...dictionary, name };
    const refusal = dictionaryRefusal(
      dictionaries.filter(({ id }) => id !== dictionary.id),
      renamed,
    );
    if (refusal) return refusal;
    await saveDictionary(tx, renamed);
    return { kind: 'renamed', dictionary: renamed };
  });
}

/** Empties it and hides it, so that the usual undo brings it back. */
export function deleteDictionary(
  context: Context,
  target: Target,
  isConfirmed: Consent,
): Promise<DictionaryChange | Unconfirmed> {
  return changeDictionary<DictionaryChange | Unconfirmed>(context, target, async (locked) => {
    if (locked.dictionaries.length === 1) return { kind: 'lastDictionary' };
    if (!isConfirmed(locked.dictionary)) return { kind: 'unconfirmed', dictionary: locked.dictionary };
    const dictionary = { ...(await removeAll(locked, context.now)), deleted_at: context.now };
    await saveDictionary(locked.tx, dictionary);
    return { kind: 'deleted', dictionary };
  });
}

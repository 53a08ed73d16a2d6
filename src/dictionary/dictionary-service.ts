import { DICTIONARY_LIMIT, NAME_LIMIT } from '../limits/dictionary.ts';
import type { Context } from '../storage/context.ts';
import { newId } from '../storage/ids.ts';
import { bearersOf, nameWithin, unaccented } from '../text/normalise.ts';
import { changeDictionary } from './access-service.ts';
import { removeAll } from './array-service.ts';
import {
  blankDictionary,
  type Consent,
  type Dictionaries,
  type Dictionary,
  type NoDictionary,
  type Target,
  type Unconfirmed,
} from './dictionary-rules.ts';
import { saveDictionary } from './dictionary-store.ts';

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
  return bearersOf(name, dictionaries, (dictionary) => [dictionary.name ?? ''])[0];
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

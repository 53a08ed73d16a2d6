import type { Context } from '../storage/context.ts';
import { newId } from '../storage/ids.ts';
import { fold, nameWithin } from '../text/normalise.ts';
import { changeDictionary } from './access.ts';
import {
  blankDictionary,
  DICTIONARY_LIMIT,
  saveDictionary,
  type Dictionary,
  type NoDictionary,
  type Shelf,
  type Target,
} from './shelf.ts';
import { removeAll } from './writing.ts';

export const NAME_LIMIT = 40;

export type ShelvingRefusal =
  | { readonly kind: 'badName' }
  | { readonly kind: 'nameTaken'; readonly name: string }
  | { readonly kind: 'shelfFull' }
  | { readonly kind: 'lastDictionary' };

export type Shelving =
  | { readonly kind: 'opened' | 'created' | 'renamed' | 'deleted'; readonly dictionary: Dictionary }
  | ShelvingRefusal
  | NoDictionary;

function namedLike(shelf: readonly Dictionary[], name: string | null): Dictionary | undefined {
  return shelf.find((dictionary) => fold(dictionary.name ?? '') === fold(name ?? ''));
}

/** Why this dictionary cannot join the shelf, if it cannot. */
export function shelvingRefusal(shelf: readonly Dictionary[], { name }: Dictionary): ShelvingRefusal | undefined {
  if (namedLike(shelf, name)) return { kind: 'nameTaken', name: name ?? '' };
  return shelf.length >= DICTIONARY_LIMIT ? { kind: 'shelfFull' } : undefined;
}

export function reopened([open]: Shelf, dictionary: Dictionary): Dictionary {
  return { ...dictionary, opened: open.opened + 1, deleted_at: null };
}

/** Switches to the dictionary of that name, or creates it. The first one takes `firstName` when it needs a name. */
export async function openDictionary(
  context: Context,
  ownerId: string,
  typed: string,
  firstName: string,
): Promise<Shelving> {
  const name = nameWithin(typed, NAME_LIMIT);
  if (name === undefined) return { kind: 'badName' };
  return changeDictionary<Shelving>(context, { ownerId }, async ({ db, shelf, dictionary: open }) => {
    const first = open.name === null ? { ...open, name: firstName } : undefined;
    const known = namedLike(first ? [first] : shelf, name);
    const dictionary = reopened(shelf, known ?? { ...blankDictionary(newId(), ownerId), name });
    const refusal = known ? undefined : shelvingRefusal(shelf, dictionary);
    if (refusal) return refusal;
    if (first) await saveDictionary(db, first);
    await saveDictionary(db, dictionary);
    return { kind: known ? 'opened' : 'created', dictionary };
  });
}

export async function renameDictionary(context: Context, target: Target, typed: string): Promise<Shelving> {
  const name = nameWithin(typed, NAME_LIMIT);
  if (name === undefined) return { kind: 'badName' };
  return changeDictionary<Shelving>(context, target, async ({ db, shelf, dictionary }) => {
    const renamed = { ...dictionary, name };
    const refusal = shelvingRefusal(
      shelf.filter(({ id }) => id !== dictionary.id),
      renamed,
    );
    if (refusal) return refusal;
    await saveDictionary(db, renamed);
    return { kind: 'renamed', dictionary: renamed };
  });
}

/** Empties it and hides it, so that the usual undo brings it back. */
export function deleteDictionary(context: Context, target: Target): Promise<Shelving> {
  return changeDictionary<Shelving>(context, target, async (opened) => {
    if (opened.shelf.length === 1) return { kind: 'lastDictionary' };
    const dictionary = { ...(await removeAll(opened, context.now)), deleted_at: context.now };
    await saveDictionary(opened.db, dictionary);
    return { kind: 'deleted', dictionary };
  });
}

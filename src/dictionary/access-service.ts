import type { Context } from '../storage/context.ts';
import { newId } from '../storage/ids.ts';
import type { Reader, Scope, Transaction } from '../storage/store.ts';
import {
  findTarget,
  FIRST_DICTIONARY,
  type Dictionaries,
  type Dictionary,
  type NoDictionary,
  type Target,
} from './dictionary-rules.ts';
import { loadDictionaries } from './dictionary-store.ts';

export interface OpenedDictionary {
  readonly db: Reader;
  readonly dictionaries: Dictionaries;
  readonly dictionary: Dictionary;
}

export interface LockedDictionary extends Omit<OpenedDictionary, 'db'> {
  readonly tx: Transaction;
}

/** Runs `use` on the target, which is found among its owner's dictionaries only: that is the check of who clicked. */
export async function readDictionary<Result>(
  db: Reader,
  target: Target,
  use: (opened: OpenedDictionary) => Promise<Result>,
): Promise<Result | NoDictionary> {
  const dictionaries = await loadDictionaries(db, target.ownerId);
  const dictionary = findTarget(dictionaries, target);
  return dictionary ? use({ db, dictionaries, dictionary }) : { kind: 'noDictionary' };
}

/** The same, in a transaction that locks the owner's dictionaries. */
export function changeDictionary<Result>(
  { write }: Context,
  target: Target,
  use: (locked: LockedDictionary) => Promise<Result>,
  alsoLocked: readonly Scope[] = [],
): Promise<Result | NoDictionary> {
  return write([`member:${target.ownerId}`, ...alsoLocked], (tx) =>
    readDictionary(tx, target, ({ dictionaries, dictionary }) => {
      if (dictionary.id !== FIRST_DICTIONARY) return use({ tx, dictionaries, dictionary });
      const first = { ...dictionary, id: newId() };
      return use({ tx, dictionaries: [first], dictionary: first });
    }),
  );
}

import type { Context } from '../storage/context.ts';
import type { Sql } from '../storage/schema.ts';
import { loadShelf, type Dictionary, type NoDictionary, type Shelf, type Target } from './shelf.ts';

export interface Opened {
  /** A transaction, when it comes from `changeDictionary`. */
  readonly db: Sql;
  readonly shelf: Shelf;
  readonly dictionary: Dictionary;
}

/** Runs `use` on the target, which is found on its owner's shelf only: that is the check of who clicked. */
export async function readDictionary<Result>(
  db: Sql,
  target: Target,
  use: (opened: Opened) => Promise<Result>,
): Promise<Result | NoDictionary> {
  const shelf = await loadShelf(db, target.ownerId);
  const dictionary = shelf.find(({ id }) => target.dictionaryId === undefined || id === target.dictionaryId);
  return dictionary ? use({ db, shelf, dictionary }) : { kind: 'noDictionary' };
}

/** The same, in a transaction that locks the owner's dictionaries. */
export function changeDictionary<Result>(
  { write }: Context,
  target: Target,
  use: (opened: Opened) => Promise<Result>,
): Promise<Result | NoDictionary> {
  return write([`member:${target.ownerId}`], (tx) => readDictionary(tx, target, use));
}

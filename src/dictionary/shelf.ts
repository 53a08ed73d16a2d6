import { prepared } from '../storage/prepared.ts';
import type { DictionaryRow, Sql } from '../storage/schema.ts';

export const DEFAULT_POWER = 12;
export const POWER_LIMIT = 14;
export const DICTIONARY_LIMIT = 25;
export const MEMBER_ENTRY_LIMIT = 50_000;

export type Dictionary = Readonly<DictionaryRow>;

/** A member's dictionaries, the open one first. */
export type Shelf = readonly [Dictionary, ...Dictionary[]];

/** A command acts on the open dictionary, and a button on the one that it was drawn for. */
export interface Target {
  readonly ownerId: string;
  readonly dictionaryId?: string;
}

/** It was deleted, or it is someone else's. */
export interface NoDictionary {
  readonly kind: 'noDictionary';
}

export type NoRoom =
  /** `power` is the capacity that would do, if there is one. */
  | { readonly kind: 'full'; readonly dictionary: Dictionary; readonly needed: number; readonly power?: number }
  | { readonly kind: 'memberFull' };

export function capacityOf({ power }: Dictionary): number {
  return 2 ** power;
}

export function powerFor(size: number): number {
  return Math.ceil(Math.log2(Math.max(1, size)));
}

export function blankDictionary(id: string, ownerId: string): Dictionary {
  return {
    id,
    owner_id: ownerId,
    name: null,
    power: DEFAULT_POWER,
    size: 0,
    first_free: 0,
    revision: 0,
    opened: 0,
    deleted_at: null,
  };
}

export function lackOfRoom(shelf: Shelf, dictionary: Dictionary, growth: number): NoRoom | undefined {
  if (growth <= 0) return undefined;
  const needed = dictionary.size + growth;
  const power = powerFor(needed);
  if (power > POWER_LIMIT) return { kind: 'full', dictionary, needed };
  if (shelf.reduce((total, { size }) => total + size, growth) > MEMBER_ENTRY_LIMIT) return { kind: 'memberFull' };
  return power > dictionary.power ? { kind: 'full', dictionary, needed, power } : undefined;
}

const selectShelf = prepared((db, { ownerId }: { ownerId: string }) =>
  db
    .selectFrom('dictionaries')
    .selectAll()
    .where('owner_id', '=', ownerId)
    .where('deleted_at', 'is', null)
    .orderBy('opened', 'desc'),
);

/** A newcomer's first dictionary has their own id, so a form can name it before anything is stored. */
export async function loadShelf(db: Sql, ownerId: string): Promise<Shelf> {
  const [open = blankDictionary(ownerId, ownerId), ...others] = (await selectShelf(db, { ownerId })).rows;
  return [open, ...others];
}

export async function findDeletedDictionary(db: Sql, ownerId: string, id: string): Promise<Dictionary | undefined> {
  return db
    .selectFrom('dictionaries')
    .selectAll()
    .where('id', '=', id)
    .where('owner_id', '=', ownerId)
    .where('deleted_at', 'is not', null)
    .executeTakeFirst();
}

const upsertDictionary = prepared((tx, dictionary: Dictionary) => {
  const { id: _id, owner_id: _owner, ...changing } = dictionary;
  return tx
    .insertInto('dictionaries')
    .values(dictionary)
    .onConflict((conflict) => conflict.column('id').doUpdateSet(changing));
});

export async function saveDictionary(tx: Sql, dictionary: Dictionary): Promise<void> {
  await upsertDictionary(tx, dictionary);
}

import { z } from 'zod';
import { fold, identityOf, lengthOf, tidy, tidyLine } from '../core/text.ts';
import {
  DEFAULT_POWER,
  KEY_LIMIT,
  MEMBER_CHARACTER_LIMIT,
  MEMBER_ENTRY_LIMIT,
  POWER_LIMIT,
  VALUE_LIMIT,
} from './limits.ts';

export interface DictionaryRow {
  id: string;
  /** Empty once its owner is erased. */
  owner_id: string;
  /** Null until its owner names it. */
  name: string | null;
  power: number;
  /** Its owner set the power, so no import changes it. */
  power_chosen: number;
  size: number;
  /** Of all its keys and values. */
  characters: number;
  first_free: number;
  /** Rises with each change. It follows the clock, so that a number is never reused after a restore. */
  revision: number;
  /** The owner's open dictionary is the one with the highest value. */
  opened: number;
  deleted_at: number | null;
}

export interface Entry {
  readonly key: string;
  readonly value: string;
}

/** An entry with the forms by which it is looked up and searched. */
export interface IndexedEntry extends Entry {
  readonly identity: string;
  readonly foldedKey: string;
  readonly foldedValue: string;
}

export const storedEntrySchema = z
  .object({
    id: z.string(),
    slot: z.int(),
    key: z.string(),
    value: z.string(),
    identity: z.string(),
    revision: z.int(),
  })
  .readonly();

export type StoredEntry = z.infer<typeof storedEntrySchema>;

export type EntryFault = 'emptyKey' | 'emptyValue' | 'longKey' | 'longValue';

/** The entry as it would be stored, whether it was typed or read from a file. */
export function tidyEntry({ key, value }: Entry): Entry {
  return { key: tidyLine(key), value: tidy(value) };
}

/** For a tidied entry. */
export function indexed({ key, value }: Entry): IndexedEntry {
  return { key, value, identity: identityOf(key), foldedKey: fold(key), foldedValue: fold(value) };
}

export function faultOf({ key, value }: Entry): EntryFault | undefined {
  if (lengthOf(key) > KEY_LIMIT) return 'longKey';
  if (identityOf(key) === '') return 'emptyKey';
  if (lengthOf(value) > VALUE_LIMIT) return 'longValue';
  return value === '' ? 'emptyValue' : undefined;
}

/** What entries count for in a member's budgets. */
export function characterCount(entries: readonly Entry[]): number {
  return entries.reduce((total, { key, value }) => total + lengthOf(key) + lengthOf(value), 0);
}

export interface Dictionary extends Readonly<DictionaryRow> {
  /** How many members follow it. Only its owner gets a number, and only while it is published. */
  readonly followers?: number | null;
}

/** A member's dictionaries, the open one first. */
export type Dictionaries = readonly [Dictionary, ...Dictionary[]];

/** The id of a newcomer's dictionary, so that a form can name it before anything is stored. */
export const FIRST_DICTIONARY = 'first';

/** A command acts on the open dictionary, and a button on the one that it was drawn for. */
export interface Target {
  readonly ownerId: string;
  readonly dictionaryId?: string;
}

/** It was deleted, or it is someone else's. */
export interface NoDictionary {
  readonly kind: 'noDictionary';
}

/** Whether the member agreed to a change of the dictionary as it stands under the lock. */
export type Consent = (dictionary: Dictionary) => boolean;

export interface Unconfirmed {
  readonly kind: 'unconfirmed';
  readonly dictionary: Dictionary;
}

export type NoRoom =
  /** `power` is the capacity that would do, if there is one. */
  | { readonly kind: 'full'; readonly dictionary: Dictionary; readonly needed: number; readonly power?: number }
  | { readonly kind: 'memberFull' | 'overBudget' };

export function capacityOf({ power }: Dictionary): number {
  return 2 ** power;
}

export function nextRevision({ revision }: Dictionary, now: number): number {
  return Math.max(revision + 1, now);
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
    power_chosen: 0,
    size: 0,
    characters: 0,
    first_free: 0,
    revision: 0,
    opened: 0,
    deleted_at: null,
  };
}

export function findTarget(dictionaries: Dictionaries, { dictionaryId }: Target): Dictionary | undefined {
  const [open] = dictionaries;
  if (dictionaryId === undefined) return open;
  if (dictionaryId === FIRST_DICTIONARY)
    return dictionaries.reduce((oldest, each) => (each.id < oldest.id ? each : oldest));
  return dictionaries.find(({ id }) => id === dictionaryId);
}

interface Growth {
  readonly entries: number;
  readonly characters: number;
}

/** Only growth is refused, so a member who is past a limit can still shorten and delete. */
export function lackOfRoom(dictionaries: Dictionaries, dictionary: Dictionary, growth: Growth): NoRoom | undefined {
  const exceeds = (limit: number, more: number, measure: 'size' | 'characters'): boolean =>
    more > 0 && dictionaries.reduce((total, each) => total + each[measure], more) > limit;
  const needed = dictionary.size + growth.entries;
  const power = growth.entries > 0 ? powerFor(needed) : 0;
  if (power > POWER_LIMIT) return { kind: 'full', dictionary, needed };
  if (exceeds(MEMBER_ENTRY_LIMIT, growth.entries, 'size')) return { kind: 'memberFull' };
  if (exceeds(MEMBER_CHARACTER_LIMIT, growth.characters, 'characters')) return { kind: 'overBudget' };
  return power > dictionary.power ? { kind: 'full', dictionary, needed, power } : undefined;
}

export function growthOf(out: readonly Entry[], incoming: readonly Entry[]): Growth {
  return { entries: incoming.length - out.length, characters: characterCount(incoming) - characterCount(out) };
}

/** Every slot below `firstFree` is taken; `taken` holds those from there on. */
interface Occupancy {
  readonly capacity: number;
  readonly firstFree: number;
  readonly taken: readonly number[];
}

/** Gives each newcomer the slot that it had, if that is free, and the others the first free slots in order. */
export function place<Newcomer extends { readonly slot?: number }>(
  { capacity, firstFree, taken }: Occupancy,
  newcomers: readonly Newcomer[],
): { placed: (Newcomer & { slot: number })[]; firstFree: number } {
  const occupied = new Set(taken);
  let cursor = firstFree;
  const nextFree = (): number => {
    while (occupied.has(cursor)) cursor++;
    return cursor;
  };
  const claim = (slot: number): number => {
    occupied.add(slot);
    return slot;
  };
  const kept = newcomers.map(({ slot }) =>
    slot !== undefined && slot >= firstFree && slot < capacity && !occupied.has(slot) ? claim(slot) : undefined,
  );
  const placed = newcomers.map((newcomer, index) => ({ ...newcomer, slot: kept[index] ?? claim(nextFree()) }));
  return { placed, firstFree: nextFree() };
}

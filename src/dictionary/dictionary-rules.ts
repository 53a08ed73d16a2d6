import { DEFAULT_POWER, MEMBER_CHARACTER_LIMIT, MEMBER_ENTRY_LIMIT, POWER_LIMIT } from '../limits/dictionary.ts';
import type { DictionaryRow } from '../storage/schema.ts';
import { characterCount, type Entry } from './entry-rules.ts';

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

export interface Growth {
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

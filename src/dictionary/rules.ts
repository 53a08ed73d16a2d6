// What a dictionary and an entry are, and the pure rules on them: what is valid, what fits, and which slot it takes.
// A dictionary is an array of 2 ** power slots, each free or holding one key and its value.
// entries.ts changes entries, dictionaries.ts whole dictionaries, and undo.ts takes a change back.

import { clip, foldAccents, foldCase, foldForSearch, lengthOf, tidy, tidyLine } from '../core/text.ts';
import {
  CHAPTER_NAME_LIMIT,
  DEFAULT_POWER,
  DICTIONARY_NAME_LIMIT,
  KEY_LIMIT,
  MEMBER_CHARACTER_LIMIT,
  MEMBER_ENTRY_LIMIT,
  NOTE_LIMIT,
  POWER_LIMIT,
  VALUE_LIMIT,
} from './limits.ts';

// Entries

/** An empty `note` or `chapter` means that there is none. One that is left out stays as it is stored. */
export interface Entry {
  readonly key: string;
  readonly value: string;
  /** Shown with the answer, and never judged. */
  readonly note?: string;
  readonly chapter?: string;
}

export type Detail = 'note' | 'chapter';

/** An entry with the normalised forms that find it: `identity` for a lookup, and the folded ones for a search. */
export interface IndexedEntry extends Entry {
  readonly identity: string;
  readonly foldedKey: string;
  readonly foldedValue: string;
}

export interface StoredEntry extends Required<Entry> {
  readonly id: string;
  /** Empty if it has no chapter. */
  readonly chapterId: string;
  readonly slot: number;
  readonly identity: string;
  /** The dictionary's revision when this entry was last written. */
  readonly revision: number;
}

export type EntryFault = 'emptyKey' | 'emptyValue' | 'longKey' | 'longValue';
export type DetailFault = 'longNote' | 'longChapter';

/** Cleans an entry for storage, whether it was typed or read from a file. */
export function tidyEntry({ key, value, note, chapter }: Entry): Entry {
  return { key: tidyLine(key), value: tidy(value), note: note && tidy(note), chapter: chapter && tidyChapter(chapter) };
}

export function tidyChapter(name: string): string {
  return foldCase(name) === '' ? '' : tidyLine(name);
}

export function findEntryFault({ key, value }: Entry): EntryFault | undefined {
  if (lengthOf(key) > KEY_LIMIT) return 'longKey';
  if (foldCase(key) === '') return 'emptyKey';
  if (lengthOf(value) > VALUE_LIMIT) return 'longValue';
  return value === '' ? 'emptyValue' : undefined;
}

/** These refuse a typed entry. An import cuts the text instead. */
export function findDetailFault({ note = '', chapter = '' }: Entry): DetailFault | undefined {
  if (lengthOf(note) > NOTE_LIMIT) return 'longNote';
  return lengthOf(chapter) > CHAPTER_NAME_LIMIT ? 'longChapter' : undefined;
}

/** Gives `entry` the stored note and chapter where it leaves them out. */
export function withStoredDetails<Given extends Entry>(entry: Given, stored?: StoredEntry): Given {
  return stored ? { ...entry, note: entry.note ?? stored.note, chapter: entry.chapter ?? stored.chapter } : entry;
}

/** Whether saving `entry` under the stored key would change its value, its note or its chapter. */
export function differsFrom(stored: StoredEntry, { value, note, chapter }: Entry): boolean {
  const isMoved = chapter !== undefined && foldCase(chapter) !== foldCase(stored.chapter);
  return value !== stored.value || (note !== undefined && note !== stored.note) || isMoved;
}

/** Keys are normalised in code, into their own columns, as SQLite and PostgreSQL fold case and accents differently. */
export function indexEntry({ key, value, note, chapter }: Entry): IndexedEntry {
  const identity = foldCase(key);
  return { key, value, note, chapter, identity, foldedKey: foldForSearch(key), foldedValue: foldForSearch(value) };
}

export function characterCount(entries: readonly Entry[]): number {
  let total = 0;
  for (const { key, value, note, chapter } of entries)
    total += lengthOf(key) + lengthOf(value) + (note ? lengthOf(note) : 0) + (chapter ? lengthOf(chapter) : 0);
  return total;
}

// Dictionaries

export interface DictionaryRow {
  id: string;
  /** Empty once its owner is erased. */
  owner_id: string;
  /** Null until its owner names it. */
  name: string | null;
  power: number;
  /** 1 if its owner set the power, in which case no import changes it. */
  power_chosen: number;
  size: number;
  /** The total length of its entries' texts. */
  characters: number;
  /** Every slot below this one is taken. */
  first_free: number;
  /** Rises with each change. It follows the clock, so that no number is reused after the database is restored. */
  revision: number;
  /** The owner's open dictionary is the one with the highest value. */
  opened: number;
  deleted_at: number | null;
}

export interface Dictionary extends Readonly<DictionaryRow> {
  /** How many members follow it. A number only when it is loaded for its owner, and only while it is published. */
  readonly followers?: number | null;
  /** Set when it is loaded for anyone but its owner. Its `size` and every query then leave out its hidden chapters. */
  readonly withoutHidden?: boolean;
}

/** All that a query needs to read a dictionary's entries. */
export type Readable = Pick<Dictionary, 'id' | 'withoutHidden'>;

/** A member's dictionaries, the open one first. */
export type Dictionaries = readonly [Dictionary, ...Dictionary[]];

/** The id of a newcomer's dictionary, so that a form can name it before anything is stored. */
export const FIRST_DICTIONARY = 'first';

/** Which dictionary to act on. A button gives its id. A command gives none, which means the owner's open one. */
export interface Target {
  readonly ownerId: string;
  readonly dictionaryId?: string;
  /**
   * Set for what a member picks up in passing, which must not reach their followers. If the target is published, their
   * oldest unpublished dictionary is used instead, or else a new one with this name.
   */
  readonly unpublishedName?: string;
}

/** The target was deleted or is someone else's, or else all are published and there is no room for another. */
export type NoDictionary = { readonly kind: 'noDictionary' | 'allPublished' };

/** Only for a dictionary that was loaded for its owner. */
export function isPublished(dictionary: Dictionary): dictionary is Dictionary & { followers: number } {
  return typeof dictionary.followers === 'number';
}

/** Adds « (2) », « (3) » and so on until none of the `others` has the name. */
export function freeName(others: readonly Dictionary[], name: string, rank = 1): string {
  const suffix = rank > 1 ? ` (${rank})` : '';
  const tried = clip(name, DICTIONARY_NAME_LIMIT - suffix.length) + suffix;
  return isNameTaken(others, tried) ? freeName(others, name, rank + 1) : tried;
}

export function isNameTaken(others: readonly Dictionary[], name: string): boolean {
  return others.some((other) => foldAccents(other.name ?? '') === foldAccents(name));
}

/** Whether the member agreed to change the dictionary as it is now. It is asked inside the transaction. */
export type Consent = (dictionary: Dictionary) => boolean;
export type UnconfirmedChange = { readonly kind: 'unconfirmed'; readonly dictionary: Dictionary };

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

/** Looks only among the member's own dictionaries, so nobody reaches another's by pressing their button. */
export function findTarget(dictionaries: Dictionaries, { dictionaryId }: Target): Dictionary | undefined {
  if (dictionaryId === undefined) return dictionaries[0];
  if (dictionaryId === FIRST_DICTIONARY)
    return dictionaries.reduce((oldest, each) => (each.id < oldest.id ? each : oldest));
  return dictionaries.find(({ id }) => id === dictionaryId);
}

export function nextRevision({ revision }: Dictionary, now: number): number {
  return Math.max(revision + 1, now);
}

// Room and slots

export type NoRoom =
  /** `power` is the smallest that would give enough slots. It is absent if even POWER_LIMIT would not. */
  | { readonly kind: 'full'; readonly dictionary: Dictionary; readonly needed: number; readonly power?: number }
  | { readonly kind: 'memberFull' | 'overBudget' | 'tooManyChapters' };

type Growth = Readonly<Record<'entries' | 'characters', number>>;

export function capacityOf({ power }: Dictionary): number {
  return 2 ** power;
}

export function powerFor(size: number): number {
  return Math.ceil(Math.log2(Math.max(1, size)));
}

export function growthOf(out: readonly Entry[], incoming: readonly Entry[]): Growth {
  return { entries: incoming.length - out.length, characters: characterCount(incoming) - characterCount(out) };
}

/** Only growth is refused, so a member who is past a limit can still shorten and delete. */
export function checkRoom(dictionaries: Dictionaries, dictionary: Dictionary, growth: Growth): NoRoom | undefined {
  const exceeds = (limit: number, more: number, measure: 'size' | 'characters'): boolean =>
    more > 0 && dictionaries.reduce((total, each) => total + each[measure], more) > limit;
  const needed = dictionary.size + growth.entries;
  const power = growth.entries > 0 ? powerFor(needed) : 0;
  if (power > POWER_LIMIT) return { kind: 'full', dictionary, needed };
  if (exceeds(MEMBER_ENTRY_LIMIT, growth.entries, 'size')) return { kind: 'memberFull' };
  if (exceeds(MEMBER_CHARACTER_LIMIT, growth.characters, 'characters')) return { kind: 'overBudget' };
  return power > dictionary.power ? { kind: 'full', dictionary, needed, power } : undefined;
}

/**
 * Gives each entry the slot that it asks for, if that is free, and the others the first free slots in order.
 * Every slot below `firstFree` is in use, and `taken` lists those in use from there on.
 */
export function assignSlots<Incoming extends { readonly slot?: number }>(
  entries: readonly Incoming[],
  { capacity, firstFree, taken }: { capacity: number; firstFree: number; taken: readonly number[] },
): { placed: (Incoming & { slot: number })[]; firstFree: number } {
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
  const kept = entries.map(({ slot }) =>
    slot !== undefined && slot >= firstFree && slot < capacity && !occupied.has(slot) ? claim(slot) : undefined,
  );
  const placed = entries.map((entry, index) => ({ ...entry, slot: kept[index] ?? claim(nextFree()) }));
  return { placed, firstFree: nextFree() };
}

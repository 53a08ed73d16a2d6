// Changes to a whole dictionary: opening or creating it, renaming, resizing, emptying and deleting it.
// Changes to a chapter's name and state are at the end.

import { newId } from '../core/db/queries.ts';
import type { Context } from '../core/db/store.ts';
import { findByName } from '../core/names.ts';
import { foldCase, lengthOf, parseNameWithin } from '../core/text.ts';
import { allChaptersOf, writeChapters, type Chapter, type ChapterState } from './chapters.ts';
import { applyEdits, changeDictionary, reindexEntries, rewriteEntries, type LockedDictionary } from './entries.ts';
import { CHAPTER_NAME_LIMIT, DICTIONARY_LIMIT, DICTIONARY_NAME_LIMIT, POWER_LIMIT } from './limits.ts';
import {
  blankDictionary,
  checkRoom,
  isNameTaken,
  nextRevision,
  powerFor,
  type Consent,
  type Dictionaries,
  type Dictionary,
  type NoDictionary,
  type NoRoom,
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

export type ChapterRefusal =
  { readonly kind: 'chapterGone' | 'badChapterName' } | { readonly kind: 'chapterNameTaken'; readonly name: string };

type ChapterChange =
  | { readonly kind: 'changed'; readonly dictionary: Dictionary; readonly chapter: Chapter }
  | ChapterRefusal
  | NoRoom
  | NoDictionary;

/** Renames a chapter, hides or shows it, or sets its date. What is left undefined stays as it is. */
export function changeChapter(
  context: Context,
  target: Target,
  chapterId: string,
  changes: Partial<ChapterState & { name: string }>,
): Promise<ChapterChange> {
  return changeDictionary<ChapterChange>(context, target, async ({ tx, now, dictionaries, dictionary: found }) => {
    const all = await allChaptersOf(tx, found);
    const before = all.find(({ id }) => id === chapterId);
    if (!before) return { kind: 'chapterGone' };
    const { hidden = before.hidden, due_day = before.due_day } = changes;
    const name = changes.name === undefined ? before.name : parseNameWithin(changes.name, CHAPTER_NAME_LIMIT);
    if (name === undefined) return { kind: 'badChapterName' };
    const namesake = all.find((other) => other !== before && foldCase(other.name) === foldCase(name));
    if (namesake) return { kind: 'chapterNameTaken', name: namesake.name };
    // Each entry counts its chapter's name in its owner's budget.
    const characters = before.size * (lengthOf(name) - lengthOf(before.name));
    const lack = checkRoom(dictionaries, found, { entries: 0, characters });
    if (lack) return lack;

    const chapter = { ...before, name, hidden, due_day };
    const dictionary = { ...found, characters: found.characters + characters, revision: nextRevision(found, now) };
    await writeChapters(tx, dictionary, [chapter]);
    await saveDictionary(tx, dictionary);
    return { kind: 'changed', dictionary, chapter };
  });
}

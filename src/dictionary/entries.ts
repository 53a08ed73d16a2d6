// Adds, edits and removes entries. Read `putEntry` first: it is all of /dico ajouter, in one transaction.
// The second half is what every change to entries goes through, including an import and an undo.

import { inBatches, newId } from '../core/db/queries.ts';
import type { Context, Scope, TimedTransaction, Transaction } from '../core/db/store.ts';
import { chooseIdOfRenamed, findFormerIds, markAbsent, markPresent } from './absent.ts';
import { checkChapterRoom, saveChapters } from './chapters.ts';
import { changeOf, recordChange, stepsBetween } from './history.ts';
import { DICTIONARY_LIMIT } from './limits.ts';
import {
  assignSlots,
  blankDictionary,
  capacityOf,
  checkRoom,
  differsFrom,
  findDetailFault,
  findEntryFault,
  findTarget,
  FIRST_DICTIONARY,
  freeName,
  growthOf,
  indexEntry,
  isPublished,
  nextRevision,
  tidyEntry,
  withStoredDetails,
  type Detail,
  type DetailFault,
  type Dictionaries,
  type Dictionary,
  type Entry,
  type EntryFault,
  type IndexedEntry,
  type NoDictionary,
  type NoRoom,
  type StoredEntry,
  type Target,
} from './rules.ts';
import {
  deleteEntries,
  findEntry,
  findEntryById,
  loadDictionaries,
  saveDictionary,
  saveEntries,
  slotsTakenFrom,
} from './store.ts';

export interface Saved {
  readonly kind: 'added' | 'replaced' | 'unchanged';
  readonly dictionary: Dictionary;
  readonly entry: StoredEntry;
  /** The entry that it replaced. */
  readonly before?: StoredEntry;
}

export type SaveRefusal =
  | NoDictionary
  | NoRoom
  | { readonly kind: 'invalid'; readonly fault: EntryFault | DetailFault }
  | { readonly kind: 'entryGone' }
  | { readonly kind: 'keyTaken'; readonly key: string };

/** The entry was left alone: it has changed since the member saw it, or they have not agreed to lose it. */
type Spared = { readonly kind: 'spared'; readonly dictionary: Dictionary; readonly entry: StoredEntry };

/** Whether an empty note or chapter removes the stored one. */
export type MayClear = (stored: StoredEntry, detail: Detail) => boolean;

/** Adds an entry, or replaces the texts of an existing key, which keeps its slot and its spelling. */
export async function putEntry(
  context: Context,
  target: Target,
  typed: Entry,
  mayClear: MayClear = () => true,
): Promise<Saved | SaveRefusal> {
  const entry = tidyEntry(typed);
  const fault = findEntryFault(entry) ?? findDetailFault(entry);
  if (fault) return { kind: 'invalid', fault };
  return changeDictionary(context, target, async (locked) => {
    const before = await findEntry(locked.tx, locked.dictionary, entry.key);
    if (!before) return saveIfRoom(locked, target, entry);
    const given = (detail: Detail): string | undefined =>
      entry[detail] === '' && !mayClear(before, detail) ? undefined : entry[detail];
    const after = { key: before.key, value: entry.value, note: given('note'), chapter: given('chapter') };
    return saveIfRoom(locked, target, after, before);
  });
}

/** Adds an entry that someone else shared. It replaces the member's own value only if they agree. */
export function copyEntry(
  context: Context,
  target: Target,
  { key, value }: Entry,
  mayReplace: (own: StoredEntry, dictionary: Dictionary) => boolean,
): Promise<Saved | Spared | NoRoom | NoDictionary> {
  return changeDictionary<Saved | Spared | NoRoom>(context, target, async (locked) => {
    const { tx, dictionary } = locked;
    const own = await findEntry(tx, dictionary, key);
    if (own && own.value !== value && !mayReplace(own, dictionary)) return { kind: 'spared', dictionary, entry: own };
    return saveIfRoom(locked, target, { key: own?.key ?? key, value }, own);
  });
}

/** Changes any of an entry's texts. The entry keeps its slot and its study progress. */
export async function editEntry(
  context: Context,
  target: Target,
  entryId: string,
  typed: Entry,
): Promise<Saved | SaveRefusal> {
  const entry = tidyEntry(typed);
  const fault = findEntryFault(entry) ?? findDetailFault(entry);
  if (fault) return { kind: 'invalid', fault };
  return changeDictionary<Saved | SaveRefusal>(context, target, async (locked) => {
    const before = await findEntryById(locked.tx, locked.dictionary, entryId);
    if (!before) return { kind: 'entryGone' };
    const sameKey = await findEntry(locked.tx, locked.dictionary, entry.key);
    if (sameKey && sameKey.id !== before.id) return { kind: 'keyTaken', key: sameKey.key };
    return saveIfRoom(locked, target, entry, before);
  });
}

async function saveIfRoom(
  locked: LockedDictionary,
  target: Target,
  entry: Entry,
  before?: StoredEntry,
): Promise<Saved | NoRoom> {
  const { tx, now, dictionaries, dictionary } = locked;
  if (before?.key === entry.key && !differsFrom(before, entry)) return { kind: 'unchanged', dictionary, entry: before };
  const after = withStoredDetails(entry, before);
  const out = before ? [before] : [];
  const lack =
    checkRoom(dictionaries, dictionary, growthOf(out, [after])) ??
    (await checkChapterRoom(tx, dictionary, { out, in: [after] }));
  if (lack) return lack;
  const indexed = indexEntry(after);
  const isRenamed = before && before.identity !== indexed.identity;
  const id = isRenamed ? await chooseIdOfRenamed(locked, dictionary, before, indexed.identity) : undefined;
  // An addition loses nothing, so it goes into the undo history only if the member did not choose its dictionary.
  const undoable = before !== undefined || target.unpublishedName !== undefined;
  const changed = await applyEdits(tx, now, dictionary, [{ before, after: indexed, id }], undoable);
  const [written] = changed.written;
  if (!written) throw new Error('An edit wrote no entry');
  return { kind: before ? 'replaced' : 'added', dictionary: changed.dictionary, entry: written, before };
}

type Removal =
  | Spared
  | NoDictionary
  | { readonly kind: 'removed'; readonly dictionary: Dictionary; readonly entry: StoredEntry }
  | { readonly kind: 'absent'; readonly dictionary: Dictionary };

/** A command names the entry by its key. A button names it by its id, and removes it only if it has not changed. */
export function removeEntry(
  context: Context,
  target: Target,
  which: { key: string } | { id: string; isAsShown: (entry: StoredEntry) => boolean },
): Promise<Removal> {
  return changeDictionary<Removal>(context, target, async ({ tx, now, dictionary }) => {
    const entry =
      'key' in which ? await findEntry(tx, dictionary, which.key) : await findEntryById(tx, dictionary, which.id);
    if (!entry) return { kind: 'absent', dictionary };
    if ('id' in which && !which.isAsShown(entry)) return { kind: 'spared', dictionary, entry };
    const changed = await applyEdits(tx, now, dictionary, [{ before: entry }], true);
    return { kind: 'removed', dictionary: changed.dictionary, entry };
  });
}

// What every change goes through

export interface LockedDictionary {
  readonly tx: Transaction;
  readonly now: number;
  readonly dictionaries: Dictionaries;
  readonly dictionary: Dictionary;
}

/** Runs `change` on the target, in a transaction that locks all of its owner's dictionaries. */
export function changeDictionary<Result>(
  { write, now }: Context,
  target: Target,
  change: (locked: LockedDictionary) => Promise<Result>,
  alsoLocked: readonly Scope[] = [],
): Promise<Result | NoDictionary> {
  return write([`member:${target.ownerId}`, ...alsoLocked], async (tx): Promise<Result | NoDictionary> => {
    const dictionaries = await loadDictionaries(tx, target.ownerId);
    const found = findTarget(dictionaries, target);
    if (!found) return { kind: 'noDictionary' };
    const { unpublishedName } = target;
    const dictionary =
      unpublishedName !== undefined && isPublished(found) ? findUnpublished(dictionaries, unpublishedName) : found;
    if (!dictionary) return { kind: 'allPublished' };
    if (dictionary.id !== FIRST_DICTIONARY) return change({ tx, now, dictionaries, dictionary });
    const first = { ...dictionary, id: newId() };
    return change({ tx, now, dictionaries: [first], dictionary: first });
  });
}

/**
 * The member's oldest unpublished dictionary, or else a new one, which is not opened and is stored only if the change
 * writes to it. Undefined if they have too many for that.
 */
function findUnpublished(dictionaries: Dictionaries, name: string): Dictionary | undefined {
  const [oldest] = dictionaries.filter((each) => !isPublished(each)).toSorted((a, b) => (a.id < b.id ? -1 : 1));
  if (oldest || dictionaries.length >= DICTIONARY_LIMIT) return oldest;
  const [{ owner_id, opened }] = dictionaries;
  return { ...blankDictionary(newId(), owner_id), name: freeName(dictionaries, name), opened: opened - 1 };
}

/** An addition has no `before`, and a deletion no `after`. With no `id`, a key keeps the one that it has or had. */
interface Edit {
  readonly before?: StoredEntry;
  readonly after?: IndexedEntry;
  readonly id?: string;
}

interface Rewritten {
  /** Its `revision` identifies the change, for an undo. */
  readonly dictionary: Dictionary;
  readonly written: readonly StoredEntry[];
  /** The ids that were not in the dictionary and were not made just now, so may have study progress. */
  readonly returning: ReadonlySet<string>;
}

/** Writes the edits as the dictionary's next revision. With `undoable`, it also records how to take them back. */
export async function applyEdits(
  tx: Transaction,
  now: number,
  dictionary: Dictionary,
  edits: readonly Edit[],
  undoable: boolean,
): Promise<Rewritten> {
  const revision = nextRevision(dictionary, now);
  const out = edits.flatMap(({ before }) => before ?? []);
  const incoming = edits.flatMap(({ before, after, id }) =>
    after ? { id: id ?? before?.id, slot: before?.slot, ...after } : [],
  );
  const changed = await rewriteEntries({ tx, now }, { ...dictionary, revision }, { out, in: incoming });
  if (undoable) await recordChange(tx, changeOf(changed.dictionary, now), stepsBetween(out, changed.written));
  return changed;
}

/** With no `revision`, it takes the dictionary's. */
type IncomingEntry = IndexedEntry & Partial<Pick<StoredEntry, 'id' | 'slot' | 'revision' | 'chapterId'>>;

/** Takes entries out, puts others in, and updates the chapters, sizes and first free slot. The caller checks the room. */
export async function rewriteEntries(
  writing: TimedTransaction,
  before: Dictionary,
  { out, in: arriving }: { out: readonly StoredEntry[]; in: readonly IncomingEntry[] },
): Promise<Rewritten> {
  const { tx } = writing;
  const { incoming, returning } = await completeEntries(writing, before, out, arriving);
  const capacity = capacityOf(before);
  const freed = new Set(out.map(({ slot }) => slot));
  const wanted = new Set(incoming.map(({ slot }) => slot));
  const onlyReplaces = incoming.length === out.length && out.every(({ slot }) => wanted.has(slot) && slot < capacity);
  const firstFree = out.reduce((lowest, { slot }) => Math.min(lowest, slot), before.first_free);
  // The query for the slots in use is needed only when entries must be placed and there are gaps between the others.
  const hasHoles = before.size - out.length > firstFree && incoming.length > 0 && !onlyReplaces;
  const taken = hasHoles ? (await slotsTakenFrom(tx, before, firstFree)).filter((slot) => !freed.has(slot)) : [];
  const slots = assignSlots(incoming, { capacity, firstFree, taken });

  // An entry that keeps its key and its slot is updated in place, to avoid rewriting the indexes on them.
  const byId = new Map(slots.placed.map((entry) => [entry.id, entry]));
  const displaced = out.filter(({ id, key, slot }) => byId.get(id)?.key !== key || byId.get(id)?.slot !== slot);
  await deleteEntries(tx, displaced);
  await saveEntries(tx, before, slots.placed);
  await markPresent(writing, [...returning]);
  await markAbsent(
    writing,
    before,
    out.filter(({ id }) => !byId.has(id)),
  );

  const { entries, characters } = growthOf(out, incoming);
  const first_free = onlyReplaces ? before.first_free : slots.firstFree;
  const dictionary = { ...before, size: before.size + entries, characters: before.characters + characters, first_free };
  await saveDictionary(tx, dictionary);
  return { dictionary, written: slots.placed, returning };
}

/**
 * Gives each entry its id and its chapter. One with no id takes the one that its key had, and so its study progress,
 * or else a new one.
 */
async function completeEntries(
  writing: TimedTransaction,
  dictionary: Dictionary,
  out: readonly StoredEntry[],
  entries: readonly IncomingEntry[],
): Promise<{ incoming: (IncomingEntry & Omit<StoredEntry, 'slot'>)[]; returning: Set<string> }> {
  const withoutId = entries.filter(({ id }) => id === undefined).map(({ identity }) => identity);
  const formerIds = await findFormerIds(writing, dictionary, withoutId);
  const returning = new Set([...formerIds.values(), ...entries.map(({ id }) => id).filter((id) => id !== undefined)]);
  for (const { id } of out) returning.delete(id);
  const chapters = await saveChapters(writing.tx, dictionary, { out, in: entries });
  // The fields are named, because V8 is slow to spread thousands of objects and add a field to each.
  const incoming = entries.map(({ key, value, note, identity, foldedKey, foldedValue, slot, id, revision }, at) => ({
    key,
    value,
    note: note ?? '',
    chapter: chapters[at]?.name ?? '',
    chapterId: chapters[at]?.id ?? '',
    identity,
    foldedKey,
    foldedValue,
    slot,
    id: id ?? formerIds.get(identity) ?? newId(),
    revision: revision ?? dictionary.revision,
  }));
  return { incoming, returning };
}

/** Entries are read without their folded forms. This computes them again, in batches, to write the entries back. */
export async function reindexEntries<Stored extends Entry>(
  entries: readonly Stored[],
): Promise<(Stored & IndexedEntry)[]> {
  const done: (Stored & IndexedEntry)[] = [];
  await inBatches(entries, async (batch) => done.push(...batch.map((entry) => ({ ...indexEntry(entry), ...entry }))));
  return done;
}

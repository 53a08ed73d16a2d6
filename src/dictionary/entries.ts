import { inBatches, newId } from '../core/db/queries.ts';
import type { Context, Reader, Scope, Transaction } from '../core/db/store.ts';
import {
  historySize,
  latestChanges,
  overBudget,
  saveChange,
  stepsBetween,
  summaryOf,
  UNDO_MS,
  updateChange,
  type StepsSummary,
  type UndoChangeRow,
  type UndoStep,
} from './history.ts';
import { HISTORY_CHARACTER_LIMIT } from './limits.ts';
import {
  capacityOf,
  faultOf,
  findTarget,
  FIRST_DICTIONARY,
  growthOf,
  indexed,
  lackOfRoom,
  nextRevision,
  place,
  tidyEntry,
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
  makeDeletionFinal,
  saveDictionary,
  saveEntries,
  slotsTakenFrom,
} from './store.ts';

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

/** An addition has no `before`, and a deletion no `after`. */
interface Edit {
  readonly before?: StoredEntry;
  readonly after?: IndexedEntry & { readonly slot?: number };
  /** For an addition whose id is chosen beforehand. */
  readonly id?: string;
}

interface Rewrite {
  readonly out: readonly StoredEntry[];
  readonly in: readonly (Omit<StoredEntry, 'slot'> & IndexedEntry & { readonly slot?: number })[];
}

interface Changed {
  /** Its `revision` names this change, to undo it. */
  readonly dictionary: Dictionary;
  readonly written: readonly StoredEntry[];
}

/** Takes entries out and puts others in, keeping the sizes and the first free slot true. The caller checked the room. */
export async function rewrite(tx: Transaction, before: Dictionary, entries: Rewrite): Promise<Changed> {
  const refilled = new Set(entries.in.map(({ slot }) => slot));
  const remaining = before.size - entries.out.length;
  const firstFree = entries.out.reduce((lowest, { slot }) => Math.min(lowest, slot), before.first_free);

  const onlyReplaces =
    entries.in.length === entries.out.length &&
    entries.out.every(({ slot }) => refilled.has(slot) && slot < capacityOf(before));
  // The slots in use are read only when there are holes to choose from.
  const hasHoles = remaining > firstFree && entries.in.length > 0 && !onlyReplaces;
  const freed = new Set(entries.out.map(({ slot }) => slot));
  const taken = hasHoles ? (await slotsTakenFrom(tx, before, firstFree)).filter((slot) => !freed.has(slot)) : [];
  const placing = place({ capacity: capacityOf(before), firstFree, taken }, entries.in);
  await deleteEntries(tx, displaced(entries.out, placing.placed));
  await saveEntries(tx, before, placing.placed);

  const first_free = onlyReplaces ? before.first_free : placing.firstFree;
  const characters = before.characters + growthOf(entries.out, entries.in).characters;
  const dictionary = { ...before, size: remaining + entries.in.length, characters, first_free };
  await saveDictionary(tx, dictionary);
  return { dictionary, written: placing.placed };
}

/** One that only changes its value is left to be written over, which spares the indexes on its key and its slot. */
function displaced(out: readonly StoredEntry[], placed: readonly StoredEntry[]): StoredEntry[] {
  const byId = new Map(placed.map((entry) => [entry.id, entry]));
  return out.filter(({ id, key, slot }) => byId.get(id)?.key !== key || byId.get(id)?.slot !== slot);
}

/** The one way in which a member's action changes entries. With `undoable`, it records how to take that back. */
export async function applyEdits(
  tx: Transaction,
  now: number,
  dictionary: Dictionary,
  edits: readonly Edit[],
  undoable: boolean,
): Promise<Changed> {
  const revision = nextRevision(dictionary, now);
  const out = edits.flatMap(({ before }) => before ?? []);
  const incoming = edits.flatMap(({ before, after, id }) =>
    after ? { id: before?.id ?? id ?? newId(), slot: before?.slot, revision, ...after } : [],
  );
  const changed = await rewrite(tx, { ...dictionary, revision }, { out, in: incoming });
  if (undoable) {
    const change = { dictionary_id: dictionary.id, owner_id: dictionary.owner_id, revision, at: now, undoes: null };
    await recordChange(tx, change, stepsBetween(out, changed.written));
  }
  return changed;
}

/** Adds steps to a change that has `earlier` ones already, and drops what the history then has no room for. */
export async function recordChange(
  tx: Transaction,
  row: Omit<UndoChangeRow, keyof StepsSummary>,
  steps: readonly UndoStep[],
  earlier?: StepsSummary,
): Promise<StepsSummary> {
  const { dictionary_id, owner_id, revision, at } = row;
  const summary = summaryOf(steps, earlier);
  await saveChange(tx, { ...row, ...summary }, steps);
  if ((await historySize(tx, owner_id, at - UNDO_MS)) <= HISTORY_CHARACTER_LIMIT) return summary;
  const others = (await latestChanges(tx, owner_id, at - UNDO_MS)).filter(
    (change) => change.dictionary_id !== dictionary_id || change.revision !== revision,
  );
  for (const change of overBudget(others, summary.characters)) {
    await updateChange(tx, change, { at: 0, sample: null });
    await makeDeletionFinal(tx, change.dictionary_id, change.revision);
  }
  return summary;
}

/** Entries that were stored, with what a search needs of them again. */
export async function reindexed<Stored extends Entry>(entries: readonly Stored[]): Promise<(Stored & IndexedEntry)[]> {
  const done: (Stored & IndexedEntry)[] = [];
  await inBatches(entries, async (batch) => done.push(...batch.map((entry) => ({ ...indexed(entry), ...entry }))));
  return done;
}

export interface Saved {
  readonly kind: 'added' | 'replaced' | 'unchanged';
  readonly dictionary: Dictionary;
  readonly entry: StoredEntry;
  /** What it replaced. */
  readonly before?: Entry;
}

/** The entry is not as the member saw it, or not one that they agreed to lose, and was left alone. */
export interface Spared {
  readonly kind: 'spared';
  readonly dictionary: Dictionary;
  readonly entry: StoredEntry;
}

export type SaveRefusal =
  | NoDictionary
  | NoRoom
  | { readonly kind: 'invalid'; readonly fault: EntryFault }
  | { readonly kind: 'entryGone' }
  | { readonly kind: 'keyTaken'; readonly key: string };

type Removal =
  | Spared
  | NoDictionary
  | { readonly kind: 'removed'; readonly dictionary: Dictionary; readonly entry: StoredEntry }
  | { readonly kind: 'absent'; readonly dictionary: Dictionary };

/** An existing key keeps its slot and its spelling. */
export async function putEntry(context: Context, target: Target, typed: Entry): Promise<Saved | SaveRefusal> {
  const entry = tidyEntry(typed);
  const fault = faultOf(entry);
  if (fault) return { kind: 'invalid', fault };
  return changeDictionary(context, target, async (locked) => {
    const before = await findEntry(locked.tx, locked.dictionary, entry.key);
    return save(locked, context.now, { key: before?.key ?? entry.key, value: entry.value }, before);
  });
}

/** Like `putEntry` for someone else's entry, which replaces a value only if the member agrees. */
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
    return save(locked, context.now, { key: own?.key ?? key, value }, own);
  });
}

/** Changes the key, the value or both. The entry keeps its slot and what was learnt of it. */
export async function editEntry(
  context: Context,
  target: Target,
  entryId: string,
  typed: Entry,
): Promise<Saved | SaveRefusal> {
  const entry = tidyEntry(typed);
  const fault = faultOf(entry);
  if (fault) return { kind: 'invalid', fault };
  return changeDictionary<Saved | SaveRefusal>(context, target, async (locked) => {
    const before = await findEntryById(locked.tx, locked.dictionary, entryId);
    if (!before) return { kind: 'entryGone' };
    const namesake = await findEntry(locked.tx, locked.dictionary, entry.key);
    if (namesake && namesake.id !== before.id) return { kind: 'keyTaken', key: namesake.key };
    return save(locked, context.now, entry, before);
  });
}

async function save(
  { tx, dictionaries, dictionary }: LockedDictionary,
  now: number,
  after: Entry,
  before?: StoredEntry,
): Promise<Saved | NoRoom> {
  if (before?.key === after.key && before.value === after.value)
    return { kind: 'unchanged', dictionary, entry: before };
  const lack = lackOfRoom(dictionaries, dictionary, growthOf(before ? [before] : [], [after]));
  if (lack) return lack;
  const changed = await applyEdits(tx, now, dictionary, [{ before, after: indexed(after) }], before !== undefined);
  const [entry] = changed.written;
  if (!entry) throw new Error('An edit wrote no entry');
  return { kind: before ? 'replaced' : 'added', dictionary: changed.dictionary, entry, before };
}

export function removeEntry(
  context: Context,
  target: Target,
  which: { key: string } | { id: string; isAsShown: (entry: Entry) => boolean },
): Promise<Removal> {
  return changeDictionary<Removal>(context, target, async ({ tx, dictionary }) => {
    const entry = await ('key' in which
      ? findEntry(tx, dictionary, which.key)
      : findEntryById(tx, dictionary, which.id));
    if (!entry) return { kind: 'absent', dictionary };
    if ('id' in which && !which.isAsShown(entry)) return { kind: 'spared', dictionary, entry };
    const changed = await applyEdits(tx, context.now, dictionary, [{ before: entry }], true);
    return { kind: 'removed', dictionary: changed.dictionary, entry };
  });
}

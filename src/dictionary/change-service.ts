import { HISTORY_CHARACTER_LIMIT } from '../limits/dictionary.ts';
import { inBatches } from '../storage/batches.ts';
import { newId } from '../storage/ids.ts';
import type { UndoChangeRow } from '../storage/schema.ts';
import type { Transaction } from '../storage/store.ts';
import { capacityOf, growthOf, nextRevision, type Dictionary } from './dictionary-rules.ts';
import { makeDeletionFinal, saveDictionary } from './dictionary-store.ts';
import { indexed, type Entry, type IndexedEntry, type StoredEntry } from './entry-rules.ts';
import { deleteEntries, saveEntries, slotsTakenFrom } from './entry-store.ts';
import { place } from './slot-rules.ts';
import { overBudget, stepsBetween, summaryOf, UNDO_MS, type StepsSummary, type UndoStep } from './undo-rules.ts';
import { historySize, latestChanges, saveChange, updateChange } from './undo-store.ts';

/** An addition has no `before`, and a deletion no `after`. */
export interface Edit {
  readonly before?: StoredEntry;
  readonly after?: IndexedEntry & { readonly slot?: number };
  /** For an addition whose id is chosen beforehand. */
  readonly id?: string;
}

export interface Rewrite {
  readonly out: readonly StoredEntry[];
  readonly in: readonly (Omit<StoredEntry, 'slot'> & IndexedEntry & { readonly slot?: number })[];
}

export interface Changed {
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

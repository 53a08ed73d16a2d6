// Takes back a change that history.ts recorded, key by key, and lists the changes that can still be taken back.
// An undo, a redo and a new reading of an imported file all go through `revert`.

import { inBatches } from '../core/db/queries.ts';
import type { Context, Reader } from '../core/db/store.ts';
import { foldCase } from '../core/text.ts';
import { checkChapterRoom } from './chapters.ts';
import { dictionaryRefusal, markOpen, type DictionaryRefusal } from './dictionaries.ts';
import { reindexEntries, rewriteEntries, type LockedDictionary } from './entries.ts';
import {
  belongsTo,
  changedAfter,
  changesSince,
  DROPPED,
  findChange,
  loadSteps,
  parseStep,
  recordChange,
  summariseSteps,
  UNDO_MS,
  updateChange,
  type UndoChangeRow,
  type UndoStep,
} from './history.ts';
import {
  checkRoom,
  growthOf,
  nextRevision,
  type Detail,
  type Dictionary,
  type NoDictionary,
  type NoRoom,
  type StoredEntry,
} from './rules.ts';
import { dictionariesDeletedSince, entriesByIdentity, entriesOf, loadDictionaries } from './store.ts';

export type UndoResult =
  | Undone
  | NoRoom
  | NoDictionary
  | DictionaryRefusal
  | { readonly kind: 'unconfirmed' }
  | { readonly kind: 'nothingToUndo' | 'changedSince' };

interface Undone {
  /** `redone` took back an undo, and `revived` took back the deletion of a dictionary. */
  readonly kind: 'undone' | 'redone' | 'revived';
  readonly dictionary: Dictionary;
  readonly restored: number;
  /** How many keys stay as they are, because they were changed again since. */
  readonly spared: number;
  /** The revision to pass to `undoChange` to reverse this result. For `revived`, the dictionary's new revision. */
  readonly reverse: number;
  /** For `revived`, in how many servers it is no longer published. */
  readonly unpublished?: number;
}

interface UndoOptions {
  readonly isConfirmed?: (change: UndoChangeRow) => boolean;
  /** Lists belong to src/lists, so the caller passes in how to end the publications that may not come back. */
  readonly reviewPublications?: (locked: LockedDictionary) => Promise<number>;
}

/** An undo is itself a change, so undoing it is a redo. */
export function undoChange(
  { write, now }: Context,
  ownerId: string,
  dictionaryId: string,
  revision: number,
  { isConfirmed = () => true, reviewPublications }: UndoOptions = {},
): Promise<UndoResult> {
  return write([`member:${ownerId}`], async (tx): Promise<UndoResult> => {
    const since = now - UNDO_MS;
    const dictionaries = await loadDictionaries(tx, ownerId);
    const isTarget = ({ id }: Dictionary): boolean => id === dictionaryId;
    const found = dictionaries.find(isTarget) ?? (await dictionariesDeletedSince(tx, ownerId, since)).find(isTarget);
    const isDeleted = found?.deleted_at !== null;
    // In a deleted dictionary, only the deletion itself can be undone.
    if (!found || (isDeleted && found.revision !== revision)) return { kind: 'noDictionary' };
    const change = await findChange(tx, ownerId, { dictionary_id: dictionaryId, revision }, since);
    if (!change) return { kind: 'nothingToUndo' };
    if (!isConfirmed(change)) return { kind: 'unconfirmed' };
    const refusal = isDeleted && dictionaryRefusal(dictionaries, found);
    if (refusal) return refusal;

    const locked = { tx, now, dictionaries, dictionary: isDeleted ? markOpen(dictionaries, found) : found };
    const reverted = await revert(locked, change);
    if (reverted.kind !== 'reverted') return reverted;
    const { dictionary, intact, spared } = reverted;
    if (intact.length === 0 && spared.length > 0) return { kind: 'changedSince' };
    const done = { dictionary, restored: intact.length, spared: spared.length };
    // Restoring a deleted dictionary records no undo steps, because it is reversed by deleting the dictionary again.
    if (isDeleted) {
      const unpublished = await reviewPublications?.(locked);
      const [revived] = await loadDictionaries(tx, ownerId);
      return { kind: 'revived', ...done, dictionary: revived, reverse: dictionary.revision, unpublished };
    }
    const reverse = await recordReverse(locked, change, reverted);
    return { kind: change.undoes === null ? 'undone' : 'redone', ...done, reverse };
  });
}

export interface Reverted {
  readonly kind: 'reverted';
  readonly dictionary: Dictionary;
  /** The steps that were undone, and those left alone because their key has changed since. */
  readonly intact: readonly UndoStep[];
  readonly spared: readonly UndoStep[];
  /** The entries that were taken out. */
  readonly out: readonly StoredEntry[];
}

/** Restores the keys of a change, except those changed again since, and removes their steps from the history. */
export async function revert(locked: LockedDictionary, change: UndoChangeRow): Promise<Reverted | NoRoom> {
  const { tx, now, dictionaries, dictionary } = locked;
  const steps = await loadSteps(tx, change);
  const identitiesOf = (some: readonly UndoStep[]): string[] => some.map(({ identity }) => identity);
  const current = await entriesByIdentity(tx, dictionary, identitiesOf(steps));
  const touchedSince = await changedAfter(tx, change, identitiesOf(steps.filter(({ removed }) => removed)));
  const isIntact = ({ identity, removed, written = change.revision }: UndoStep): boolean =>
    removed ? !current.has(identity) && !touchedSince.has(identity) : current.get(identity)?.revision === written;
  const intact = steps.filter(isIntact);
  const spared = steps.filter((step) => !isIntact(step));
  if (spared.length > 0 && (intact.length === 0 || steps.some(({ indivisible }) => indivisible)))
    return { kind: 'reverted', dictionary, intact: [], spared: steps, out: [] };

  const out = intact.flatMap(({ identity }) => current.get(identity) ?? []);
  const slots = new Map(out.map(({ id, identity, slot }) => [id + identity, slot]));
  const back = intact.flatMap(({ identity, before }) =>
    before ? { ...before, slot: slots.get(before.id + identity) ?? before.slot } : [],
  );
  // The latest change can always be undone, even if that puts the member back over MEMBER_CHARACTER_LIMIT.
  const changes = changesSince(tx, change.owner_id, 0).where('undoes', 'is', null);
  const latest = await changes.orderBy('revision', 'desc').limit(1).executeTakeFirst();
  const isLatest = latest?.dictionary_id === change.dictionary_id && latest.revision === change.revision;
  const growth = growthOf(out, back);
  const lack =
    checkRoom(dictionaries, dictionary, isLatest ? { ...growth, characters: 0 } : growth) ??
    (await checkChapterRoom(tx, dictionary, { out, in: back }));
  if (lack) return lack;

  const revision = nextRevision(dictionary, now);
  const changed = await rewriteEntries(locked, { ...dictionary, revision }, { out, in: await reindexEntries(back) });
  await inBatches(identitiesOf(intact), (batch) =>
    tx.deleteFrom('undo_steps').where(belongsTo(change)).where('identity', 'in', batch).execute(),
  );
  await updateChange(tx, change, spared.length > 0 ? summariseSteps(spared) : DROPPED);
  return { kind: 'reverted', dictionary: changed.dictionary, intact, spared, out };
}

/**
 * Records how to take back what `revert` just did, and returns the revision under which it is recorded.
 * A redo makes no new change: it gives the steps back to the original one, as if it had never been undone.
 */
async function recordReverse({ tx, now }: LockedDictionary, change: UndoChangeRow, done: Reverted): Promise<number> {
  const current = new Map(done.out.map((entry) => [entry.identity, entry]));
  const steps = done.intact.map(({ identity, before, indivisible, written }) => ({
    identity,
    before: current.get(identity),
    removed: !before,
    indivisible,
    written: written === undefined ? (before?.revision ?? 0) : undefined,
  }));
  const isRedo = change.undoes !== null;
  const revision = change.undoes ?? done.dictionary.revision;
  const reverse = { ...change, at: now, revision, undoes: isRedo ? null : change.revision };
  await recordChange(tx, reverse, steps, isRedo ? summariseSteps(await loadSteps(tx, reverse)) : undefined);
  return revision;
}

// The changes that can still be undone

const CHANGES_LISTED = 25;

export interface PastChange extends Readonly<Pick<UndoChangeRow, 'revision' | 'at' | 'restores' | 'removes'>> {
  readonly kind: 'edit' | 'undo' | 'deletion';
  readonly dictionaryId: string;
  /** For a deletion, the name of the dictionary. */
  readonly name?: string;
  /** Otherwise, one of its keys, and what would come back for it. */
  readonly key?: string;
  readonly former?: FormerText;
}

/** An entry's former value, or its note or its chapter if the change left the value alone. */
interface FormerText {
  readonly field: 'value' | Detail;
  readonly text: string;
}

/** Lists the latest first. Deletions of the owner's other dictionaries are included, as no other menu shows them. */
export async function pastChanges(
  db: Reader,
  { id: dictionaryId, owner_id }: Pick<Dictionary, 'id' | 'owner_id'>,
  now: number,
): Promise<PastChange[]> {
  const since = now - UNDO_MS;
  const past: PastChange[] = [];
  for (const { id, revision, name, deleted_at } of await dictionariesDeletedSince(db, owner_id, since)) {
    const restores = (await findChange(db, owner_id, { dictionary_id: id, revision }, since))?.restores ?? 0;
    const at = deleted_at ?? now;
    past.push({ kind: 'deletion', dictionaryId: id, revision, at, restores, removes: 0, name: name ?? '' });
  }
  const changes = changesSince(db, owner_id, since).where('dictionary_id', '=', dictionaryId);
  const edits = await changes.orderBy('revision', 'desc').limit(CHANGES_LISTED).execute();
  const texts = await formerTexts(db, dictionaryId, edits);
  for (const { revision, at, restores, removes, sample, undoes } of edits) {
    if (restores + removes === 0) continue;
    const example = { key: sample ?? undefined, former: texts.get(revision) };
    past.push({ kind: undoes === null ? 'edit' : 'undo', dictionaryId, revision, at, restores, removes, ...example });
  }
  return past.sort((a, b) => b.revision - a.revision).slice(0, CHANGES_LISTED);
}

/** What each change would bring back for its sample key, by revision. The changes come latest first. */
async function formerTexts(
  db: Reader,
  dictionaryId: string,
  changes: readonly UndoChangeRow[],
): Promise<Map<number, FormerText>> {
  const keys = changes.flatMap(({ dictionary_id, revision, sample }) =>
    sample === null ? [] : { dictionary_id, revision, identity: foldCase(sample) },
  );
  if (keys.length === 0) return new Map();
  const steps = db.selectFrom('undo_steps').selectAll();
  const rows = await steps.where((is) => is.or(keys.map((key) => is.and(key)))).execute();
  const stepAt = new Map(rows.map((row) => [row.revision, parseStep(row)]));
  const identities = keys.map(({ identity }) => identity);
  const current = await entriesOf(db, { id: dictionaryId }).where('identity', 'in', identities).execute();
  // A step does not hold what its change wrote. That is what the key's next change found, or else what is there now.
  const later = new Map(current.map((entry) => [entry.identity, entry]));
  const texts = new Map<number, FormerText>();
  for (const { revision, undoes } of changes) {
    const { before, removed } = stepAt.get(revision) ?? {};
    if (!before) continue;
    const after = removed ? undefined : later.get(before.identity);
    const field = (['value', 'note', 'chapter'] as const).find((each) => before[each] !== after?.[each]) ?? 'value';
    texts.set(revision, { field, text: before[field] });
    if (undoes === null) later.set(before.identity, before);
  }
  return texts;
}

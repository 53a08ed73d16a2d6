// The undo algorithm: « Annuler », « Rétablir » and a new reading of a file all go through `revert`.

import type { Context, Reader, Transaction } from '../core/db/store.ts';
import { dictionaryRefusal, reopened, type DictionaryRefusal } from './dictionaries.ts';
import { recordChange, reindexed, rewrite, type LockedDictionary } from './entries.ts';
import {
  changedAfter,
  deleteSteps,
  findChange,
  latestChanges,
  reversed,
  sampledValues,
  stepsOf,
  summaryOf,
  UNDO_MS,
  updateChange,
  type ChangeKey,
  type UndoChangeRow,
  type UndoStep,
} from './history.ts';
import {
  growthOf,
  lackOfRoom,
  nextRevision,
  type Dictionary,
  type NoDictionary,
  type NoRoom,
  type StoredEntry,
} from './rules.ts';
import { dictionariesDeletedSince, entriesByIdentity, loadDictionaries } from './store.ts';

interface Undone {
  /** `redone` took back an undo, and `revived` the deletion of a dictionary. */
  readonly kind: 'undone' | 'redone' | 'revived';
  readonly dictionary: Dictionary;
  readonly restored: number;
  /** So many keys were changed again since, and stay as they are. */
  readonly spared: number;
  /** The revision to undo in order to take this back in its turn. */
  readonly reverse: number;
}

type TakingBack = Undone | NoRoom | { readonly kind: 'changedSince' };

interface Reverted {
  readonly kind: 'reverted';
  readonly dictionary: Dictionary;
  /** The steps that were undone, and those left alone because their key has changed since. */
  readonly intact: readonly UndoStep[];
  readonly spared: readonly UndoStep[];
  /** The entries that were taken out. */
  readonly out: readonly StoredEntry[];
}

/** The latest change can always be undone, even by a member who was past the budget before it. */
async function isLatest(tx: Transaction, { owner_id, dictionary_id, revision }: UndoChangeRow): Promise<boolean> {
  const [latest] = await latestChanges(tx, owner_id, 0, { limit: 1, withoutUndos: true });
  return latest?.dictionary_id === dictionary_id && latest.revision === revision;
}

/** Puts each key that has not changed since back as it was, and removes its step from the history. */
export async function revert(
  { tx, dictionaries, dictionary }: LockedDictionary,
  now: number,
  change: UndoChangeRow,
): Promise<Reverted | NoRoom> {
  const steps = await stepsOf(tx, change);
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
  const back = intact.flatMap(({ identity, before }) =>
    before ? { ...before, slot: current.get(identity)?.slot ?? before.slot } : [],
  );
  const growth = growthOf(out, back);
  const lack = lackOfRoom(
    dictionaries,
    dictionary,
    (await isLatest(tx, change)) ? { ...growth, characters: 0 } : growth,
  );
  if (lack) return lack;

  const revision = nextRevision(dictionary, now);
  const changed = await rewrite(tx, { ...dictionary, revision }, { out, in: await reindexed(back) });
  await deleteSteps(tx, change, identitiesOf(intact));
  await updateChange(tx, change, spared.length > 0 ? summaryOf(spared) : { at: 0, sample: null });
  return { kind: 'reverted', dictionary: changed.dictionary, intact, spared, out };
}

/** Reverts a change, and records how to take that back. A deleted dictionary returns with its entries. */
async function takeBack(locked: LockedDictionary, now: number, change: UndoChangeRow): Promise<TakingBack> {
  const { tx, dictionaries } = locked;
  const isRevival = locked.dictionary.deleted_at !== null;
  const target = isRevival ? reopened(dictionaries, locked.dictionary) : locked.dictionary;
  const reverted = await revert({ ...locked, dictionary: target }, now, change);
  if (reverted.kind !== 'reverted') return reverted;
  const { dictionary, intact, spared, out } = reverted;
  if (intact.length === 0 && spared.length > 0) return { kind: 'changedSince' };
  const { revision } = dictionary;
  const done = { dictionary, restored: intact.length, spared: spared.length };
  // Deleting the dictionary again is the way back, and needs no steps.
  if (isRevival) return { kind: 'revived', ...done, reverse: revision };

  // Taking back an undo gives its steps back to the change that it took them from, as if neither had happened.
  const isRedo = change.undoes !== null;
  const reverse = { ...change, at: now, revision: change.undoes ?? revision, undoes: isRedo ? null : change.revision };
  await recordChange(tx, reverse, reversed(intact, out), isRedo ? summaryOf(await stepsOf(tx, reverse)) : undefined);
  return { kind: isRedo ? 'redone' : 'undone', ...done, reverse: reverse.revision };
}

export type Undoing =
  TakingBack | { readonly kind: 'unconfirmed' } | { readonly kind: 'nothingToUndo' } | NoDictionary | DictionaryRefusal;

/** Whether taking this change back is bulk work. */
export async function isBulkChange({ db, now }: Context, ownerId: string, key: ChangeKey): Promise<boolean> {
  const change = await findChange(db, ownerId, key, now - UNDO_MS);
  // A renaming has two steps.
  return change !== undefined && change.restores + change.removes > 2;
}

/** Takes back one change, key by key, leaving alone every key that was touched after it. An undo is such a change. */
export function undo(
  { write, now }: Context,
  ownerId: string,
  dictionaryId: string,
  revision: number,
  isConfirmed: (change: UndoChangeRow) => boolean = () => true,
): Promise<Undoing> {
  return write([`member:${ownerId}`], async (tx): Promise<Undoing> => {
    const dictionaries = await loadDictionaries(tx, ownerId);
    const key = { dictionary_id: dictionaryId, revision };
    const isIts = ({ id }: Dictionary): boolean => id === dictionaryId;
    const dictionary =
      dictionaries.find(isIts) ?? (await dictionariesDeletedSince(tx, ownerId, now - UNDO_MS)).find(isIts);
    const isDeleted = dictionary?.deleted_at !== null;
    if (!dictionary || (isDeleted && dictionary.revision !== revision)) return { kind: 'noDictionary' };
    const change = await findChange(tx, ownerId, key, now - UNDO_MS);
    if (!change) return { kind: 'nothingToUndo' };
    if (!isConfirmed(change)) return { kind: 'unconfirmed' };
    return (
      (isDeleted ? dictionaryRefusal(dictionaries, dictionary) : undefined) ??
      takeBack({ tx, dictionaries, dictionary }, now, change)
    );
  });
}

const CHANGES_LISTED = 25;

/** A change that can still be undone, and how many entries undoing it would bring back and remove. */
export type PastChange = Readonly<Pick<UndoChangeRow, 'revision' | 'at' | 'restores' | 'removes'>> & {
  readonly dictionaryId: string;
} & (
    | { readonly kind: 'deletion'; readonly name: string }
    /** `key` is one of its entries, and `value` what would come back for it. */
    | { readonly kind: 'edit' | 'undo'; readonly key?: string; readonly value?: string }
  );

/** The latest first, with the owner's deleted dictionaries: a change's own message is private, and soon gone. */
export async function pastChanges(
  db: Reader,
  { id: dictionaryId, owner_id }: Pick<Dictionary, 'id' | 'owner_id'>,
  now: number,
): Promise<PastChange[]> {
  const deleted = await dictionariesDeletedSince(db, owner_id, now - UNDO_MS);
  const edits = await latestChanges(db, owner_id, now - UNDO_MS, { dictionaryId, limit: CHANGES_LISTED });
  const values = await sampledValues(db, edits);
  const deletions: PastChange[] = [];
  for (const { id, revision, name, deleted_at } of deleted) {
    const restores = (await findChange(db, owner_id, { dictionary_id: id, revision }, now - UNDO_MS))?.restores ?? 0;
    deletions.push({
      kind: 'deletion',
      dictionaryId: id,
      revision,
      name: name ?? '',
      at: deleted_at ?? now,
      restores,
      removes: 0,
    });
  }
  return [
    ...deletions,
    ...edits
      .filter(({ restores, removes }) => restores + removes > 0)
      .map(({ revision, at, restores, removes, sample, undoes }): PastChange => ({
        kind: undoes === null ? 'edit' : 'undo',
        dictionaryId,
        revision,
        at,
        restores,
        removes,
        key: sample ?? undefined,
        value: values.get(revision),
      })),
  ]
    .sort((a, b) => b.revision - a.revision)
    .slice(0, CHANGES_LISTED);
}

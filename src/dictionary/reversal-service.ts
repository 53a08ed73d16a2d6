import type { UndoChangeRow } from '../storage/schema.ts';
import type { Transaction } from '../storage/store.ts';
import type { LockedDictionary } from './access-service.ts';
import { recordChange, reindexed, rewrite } from './change-service.ts';
import { growthOf, lackOfRoom, nextRevision, type Dictionary, type NoRoom } from './dictionary-rules.ts';
import { reopened } from './dictionary-service.ts';
import { entriesByIdentity } from './entry-store.ts';
import { reversed, summaryOf, type UndoStep } from './undo-rules.ts';
import { changedAfter, deleteSteps, stepsOf } from './undo-step-store.ts';
import { latestChanges, updateChange } from './undo-store.ts';

export interface Undone {
  /** `redone` took back an undo, and `revived` the deletion of a dictionary. */
  readonly kind: 'undone' | 'redone' | 'revived';
  readonly dictionary: Dictionary;
  readonly restored: number;
  /** So many keys were changed again since, and stay as they are. */
  readonly spared: number;
  /** The revision to undo in order to take this back in its turn. */
  readonly reverse: number;
}

export type TakingBack = Undone | NoRoom | { readonly kind: 'changedSince' };

/** The latest change can always be undone, even by a member who was past the budget before it. */
async function isLatest(tx: Transaction, { owner_id, dictionary_id, revision }: UndoChangeRow): Promise<boolean> {
  const [latest] = await latestChanges(tx, owner_id, 0, { limit: 1, withoutUndos: true });
  return latest?.dictionary_id === dictionary_id && latest.revision === revision;
}

/** Takes back a change's steps, and records how to take that back. A deleted dictionary returns with them. */
export async function takeBack(locked: LockedDictionary, now: number, change: UndoChangeRow): Promise<TakingBack> {
  const { tx, dictionaries } = locked;
  const isRevival = locked.dictionary.deleted_at !== null;
  const dictionary = isRevival ? reopened(dictionaries, locked.dictionary) : locked.dictionary;
  const steps = await stepsOf(tx, change);
  const identitiesOf = (some: readonly UndoStep[]): string[] => some.map(({ identity }) => identity);
  const current = await entriesByIdentity(tx, dictionary, identitiesOf(steps));
  const touchedSince = await changedAfter(tx, change, identitiesOf(steps.filter(({ removed }) => removed)));
  const isIntact = ({ identity, removed, written = change.revision }: UndoStep): boolean =>
    removed ? !current.has(identity) && !touchedSince.has(identity) : current.get(identity)?.revision === written;
  const intact = steps.filter(isIntact);
  const spared = steps.filter((step) => !isIntact(step));
  if (spared.length > 0 && (intact.length === 0 || steps.some(({ indivisible }) => indivisible)))
    return { kind: 'changedSince' };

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
  const done = { dictionary: changed.dictionary, restored: intact.length, spared: spared.length };
  // Deleting the dictionary again is the way back, and needs no steps.
  if (isRevival) return { kind: 'revived', ...done, reverse: revision };

  // Taking back an undo gives its steps back to the change that it took them from, as if neither had happened.
  const isRedo = change.undoes !== null;
  const reverse = { ...change, at: now, revision: change.undoes ?? revision, undoes: isRedo ? null : change.revision };
  await recordChange(
    tx,
    reverse,
    reversed(intact, current),
    isRedo ? summaryOf(await stepsOf(tx, reverse)) : undefined,
  );
  return { kind: isRedo ? 'redone' : 'undone', ...done, reverse: reverse.revision };
}

import { inBatches } from '../storage/batches.ts';
import type { Context } from '../storage/context.ts';
import type { Sql, UndoStepRow } from '../storage/schema.ts';
import { DAY_MS } from '../time/calendar.ts';
import { rewrite } from './change.ts';
import { entriesByIdentity, storedEntrySchema } from './entry-store.ts';
import {
  findDeletedDictionary,
  lackOfRoom,
  loadShelf,
  type Dictionary,
  type NoDictionary,
  type NoRoom,
  type Shelf,
} from './shelf.ts';
import { reopened, shelvingRefusal, type ShelvingRefusal } from './shelving.ts';

export const UNDO_MS = DAY_MS;

export type Undoing =
  /** `spared` keys were changed again since, and stay as they are. */
  | { readonly kind: 'undone'; readonly dictionary: Dictionary; readonly restored: number; readonly spared: number }
  | { readonly kind: 'nothingToUndo' }
  | { readonly kind: 'changedSince' }
  | NoDictionary
  | NoRoom
  | ShelvingRefusal;

/** Takes back one change, key by key, leaving alone every key that was touched after it. */
export function undo(
  { write, now }: Context,
  ownerId: string,
  dictionaryId: string,
  revision: number,
): Promise<Undoing> {
  return write([`member:${ownerId}`], async (tx): Promise<Undoing> => {
    const shelf = await loadShelf(tx, ownerId);
    const dictionary = shelf.find(({ id }) => id === dictionaryId);
    if (dictionary) {
      const steps = await stepsOf(tx, dictionary, revision, now);
      return steps.length > 0 ? takeBack(tx, shelf, dictionary, revision, steps) : { kind: 'nothingToUndo' };
    }
    const deleted = await findDeletedDictionary(tx, ownerId, dictionaryId);
    if (deleted?.revision !== revision || (deleted.deleted_at ?? 0) <= now - UNDO_MS) return { kind: 'noDictionary' };
    const steps = await stepsOf(tx, deleted, revision, now);
    return shelvingRefusal(shelf, deleted) ?? takeBack(tx, shelf, reopened(shelf, deleted), revision, steps);
  });
}

async function takeBack(
  tx: Sql,
  shelf: Shelf,
  dictionary: Dictionary,
  revision: number,
  steps: readonly UndoStepRow[],
): Promise<Undoing> {
  const current = await entriesByIdentity(
    tx,
    dictionary,
    steps.map(({ identity }) => identity),
  );
  const touchedSince = await identitiesChangedAfter(tx, dictionary, revision);
  const intact = steps.filter(({ identity, removed }) =>
    removed ? !current.has(identity) && !touchedSince.has(identity) : current.get(identity)?.revision === revision,
  );
  const spared = steps.length - intact.length;
  if (spared > 0 && (intact.length === 0 || steps.some(({ indivisible }) => indivisible)))
    return { kind: 'changedSince' };

  const out = intact.flatMap(({ identity }) => current.get(identity) ?? []);
  const back = intact.flatMap(({ identity, before }) => {
    if (before === null) return [];
    const entry = storedEntrySchema.parse(JSON.parse(before));
    return { ...entry, slot: current.get(identity)?.slot ?? entry.slot };
  });
  const lack = lackOfRoom(shelf, dictionary, back.length - out.length);
  if (lack) return lack;

  const changed = await rewrite(tx, dictionary, { out, in: back });
  await inBatches(
    intact.map(({ identity }) => identity),
    (batch) =>
      tx
        .deleteFrom('undo_steps')
        .where('dictionary_id', '=', dictionary.id)
        .where('revision', '=', revision)
        .where('identity', 'in', batch)
        .execute(),
  );
  return { kind: 'undone', dictionary: changed.dictionary, restored: intact.length, spared };
}

function stepsOf(db: Sql, { id }: Dictionary, revision: number, now: number): Promise<UndoStepRow[]> {
  return db
    .selectFrom('undo_steps')
    .selectAll()
    .where('dictionary_id', '=', id)
    .where('revision', '=', revision)
    .where('at', '>', now - UNDO_MS)
    .execute();
}

async function identitiesChangedAfter(db: Sql, { id }: Dictionary, revision: number): Promise<Set<string>> {
  const rows = await db
    .selectFrom('undo_steps')
    .select('identity')
    .distinct()
    .where('dictionary_id', '=', id)
    .where('revision', '>', revision)
    .execute();
  return new Set(rows.map(({ identity }) => identity));
}

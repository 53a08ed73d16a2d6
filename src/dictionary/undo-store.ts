import { sql, type SelectQueryBuilder } from 'kysely';
import { deleteBatch, inBatches, insertRows } from '../storage/batches.ts';
import { prepared } from '../storage/prepared.ts';
import type { Schema, UndoChangeRow, UndoStepRow } from '../storage/schema.ts';
import type { Reader, Transaction } from '../storage/store.ts';
import type { UndoStep } from './undo-rules.ts';

export type ChangeKey = Pick<UndoChangeRow, 'dictionary_id' | 'revision'>;

const STEP_KEY = ['dictionary_id', 'revision', 'identity'] as const;
const REPLACING = `on conflict (dictionary_id, revision) do update set at = excluded.at,
  characters = excluded.characters, restores = excluded.restores, removes = excluded.removes, sample = excluded.sample`;

/** `steps` join those that the change may already have. */
export async function saveChange(tx: Transaction, change: UndoChangeRow, steps: readonly UndoStep[]): Promise<void> {
  const { dictionary_id, revision, at } = change;
  const rowOf = ({ identity, before, removed, indivisible, written }: UndoStep): UndoStepRow => ({
    dictionary_id,
    revision,
    identity,
    before: before ? JSON.stringify(before) : null,
    removed: Number(removed),
    indivisible: Number(indivisible),
    written: written ?? null,
    at,
  });
  await insertRows(tx, 'undo_changes', [change], REPLACING);
  // SQLite keeps these rows in their key's tree, and would move them from page to page if they came in any order.
  const inKeyOrder = steps.toSorted((a, b) => (a.identity < b.identity ? -1 : 1));
  await inBatches(inKeyOrder, (batch) => insertRows(tx, 'undo_steps', batch.map(rowOf)));
}

function changesSince(db: Reader, ownerId: string, time: number): SelectQueryBuilder<Schema, 'undo_changes', object> {
  return db.selectFrom('undo_changes').where('owner_id', '=', ownerId).where('at', '>', time);
}

export function findChange(
  db: Reader,
  ownerId: string,
  key: ChangeKey,
  since: number,
): Promise<UndoChangeRow | undefined> {
  return changesSince(db, ownerId, since)
    .selectAll()
    .where((is) => is.and(key))
    .executeTakeFirst();
}

/** The latest first, in one dictionary or in all. */
export function latestChanges(
  db: Reader,
  ownerId: string,
  since: number,
  { dictionaryId, limit, withoutUndos }: { dictionaryId?: string; limit?: number; withoutUndos?: boolean } = {},
): Promise<UndoChangeRow[]> {
  let changes = changesSince(db, ownerId, since).selectAll().orderBy('revision', 'desc');
  if (dictionaryId) changes = changes.where('dictionary_id', '=', dictionaryId);
  if (withoutUndos) changes = changes.where('undoes', 'is', null);
  return (limit ? changes.limit(limit) : changes).execute();
}

const selectSize = prepared((db: Reader, { ownerId, since }: { ownerId: string; since: number }) =>
  changesSince(db, ownerId, since).select(({ fn }) => fn.sum<number | null>('characters').as('characters')),
);

export async function historySize(db: Reader, ownerId: string, since: number): Promise<number> {
  return (await selectSize(db, { ownerId, since })).rows[0]?.characters ?? 0;
}

export async function updateChange(
  tx: Transaction,
  { dictionary_id, revision }: ChangeKey,
  columns: Partial<UndoChangeRow>,
): Promise<void> {
  await tx
    .updateTable('undo_changes')
    .set(columns)
    .where((is) => is.and({ dictionary_id, revision }))
    .execute();
}

export async function dropHistory(tx: Transaction, ownerId: string): Promise<void> {
  await tx
    .updateTable('undo_changes')
    .set({ owner_id: '', at: 0, sample: null })
    .where('owner_id', '=', ownerId)
    .execute();
}

/** Deletes one batch of the changes made by then, each after its steps, and says how many rows. */
export async function purgeHistoryBatch(tx: Transaction, madeBy: number): Promise<number> {
  const oldest = sql<boolean>`(dictionary_id, revision) in (
    select dictionary_id, revision from undo_changes where at <= ${madeBy} order by at, dictionary_id, revision limit 100)`;
  return (
    (await deleteBatch(tx, 'undo_steps', STEP_KEY, oldest)) ||
    deleteBatch(tx, 'undo_changes', ['dictionary_id', 'revision'], oldest)
  );
}

import { sql, type SelectQueryBuilder } from 'kysely';
import { BATCH_SIZE, deleteBatch, inBatches, inPages, insertRows, prepared } from '../core/db/queries.ts';
import type { Reader, Schema, Transaction } from '../core/db/store.ts';
import { identityOf } from '../core/text.ts';
import { HOUR_MS } from '../core/time.ts';
import { HISTORY_CHARACTER_LIMIT, UNDO_HOURS } from './limits.ts';
import { characterCount, storedEntrySchema, type StoredEntry } from './rules.ts';

/** A change that can be undone. Its steps are in `undo_steps`. */
export interface UndoChangeRow {
  dictionary_id: string;
  revision: number;
  owner_id: string;
  /** 0 once it is dropped, until its steps are deleted. */
  at: number;
  /** Of the keys and values that its steps hold. */
  characters: number;
  /** How many entries undoing it would bring back, and how many it would remove. */
  restores: number;
  removes: number;
  /** One of its keys: of an entry that would come back, if any would. */
  sample: string | null;
  /** If it is an undo, the revision that it took back. */
  undoes: number | null;
}

/** What one change did to one key. */
export interface UndoStepRow {
  dictionary_id: string;
  revision: number;
  identity: string;
  /** The entry before the change, as JSON; null if there was none. */
  before: string | null;
  removed: number;
  /** The change is undone whole or not at all. */
  indivisible: number;
  /** In an undo alone: the revision of the entry that it put back, or 0 if it put none. */
  written: number | null;
  at: number;
}

declare module '../core/db/store.ts' {
  interface Schema {
    undo_changes: UndoChangeRow;
    undo_steps: UndoStepRow;
  }
}

export const UNDO_MS = UNDO_HOURS * HOUR_MS;

/** What one change did to one key. */
export interface UndoStep {
  readonly identity: string;
  /** None if the change added the key. */
  readonly before?: StoredEntry;
  readonly removed: boolean;
  /** The change is undone whole or not at all. */
  readonly indivisible: boolean;
  /** In an undo alone: the revision of the entry that it put back, or 0. Other changes write their own. */
  readonly written?: number;
}

export type StepsSummary = Pick<UndoChangeRow, 'characters' | 'restores' | 'removes' | 'sample'>;

export function stepsBetween(out: readonly StoredEntry[], written: readonly StoredEntry[]): UndoStep[] {
  const former = new Map(out.map((entry) => [entry.identity, entry]));
  const present = new Set(written.map(({ identity }) => identity));
  // Undoing half of a renaming would lose the word, or leave it twice.
  const indivisible = written.length > 0 && out.some(({ identity }) => !present.has(identity));
  return [...new Set([...former.keys(), ...present])].map((identity) => ({
    identity,
    before: former.get(identity),
    removed: !present.has(identity),
    indivisible,
  }));
}

/** What taking back these steps does, as steps. `out` holds the entries that it takes out. */
export function reversed(steps: readonly UndoStep[], out: readonly StoredEntry[]): UndoStep[] {
  const current = new Map(out.map((entry) => [entry.identity, entry]));
  return steps.map(({ identity, before, indivisible, written }) => ({
    identity,
    before: current.get(identity),
    removed: !before,
    indivisible,
    written: written === undefined ? (before?.revision ?? 0) : undefined,
  }));
}

const NO_STEPS: StepsSummary = { characters: 0, restores: 0, removes: 0, sample: null };

/** Of these steps and the `earlier` ones of the same change. */
export function summaryOf(steps: readonly UndoStep[], earlier = NO_STEPS): StepsSummary {
  const restored = steps.flatMap(({ before }) => before ?? []);
  return {
    characters:
      earlier.characters + characterCount(steps.map(({ before, identity }) => before ?? { key: identity, value: '' })),
    restores: earlier.restores + restored.length,
    removes: earlier.removes + steps.length - restored.length,
    sample: (earlier.restores > 0 ? earlier.sample : restored[0]?.key) ?? earlier.sample ?? steps[0]?.identity ?? null,
  };
}

/** Of a member's earlier changes, newest first, those that no longer fit in the budget beside the latest. */
export function overBudget(earlier: readonly UndoChangeRow[], latestCharacters: number): UndoChangeRow[] {
  let total = latestCharacters;
  return earlier.filter(({ characters }) => (total += characters) > HISTORY_CHARACTER_LIMIT);
}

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

export function stepRows(db: Reader, { dictionary_id, revision }: ChangeKey): AsyncGenerator<UndoStepRow[]> {
  const page = db
    .selectFrom('undo_steps')
    .selectAll()
    .where((is) => is.and({ dictionary_id, revision }))
    .orderBy('identity')
    .limit(BATCH_SIZE);
  return inPages((last) => page.where('identity', '>', last?.identity ?? '').execute());
}

export async function stepsOf(db: Reader, change: ChangeKey): Promise<UndoStep[]> {
  const steps: UndoStep[] = [];
  for await (const page of stepRows(db, change)) {
    for (const { identity, before, removed, indivisible, written } of page) {
      const entry = before === null ? undefined : storedEntrySchema.parse(JSON.parse(before));
      steps.push({
        identity,
        before: entry,
        removed: removed === 1,
        indivisible: indivisible === 1,
        written: written ?? undefined,
      });
    }
  }
  return steps;
}

/** Those of the keys that a later change touched. An undo cancels out with the change that it took back. */
export async function changedAfter(db: Reader, change: ChangeKey, identities: readonly string[]): Promise<Set<string>> {
  const later = db
    .selectFrom('undo_steps')
    .select('identity')
    .distinct()
    .where('dictionary_id', '=', change.dictionary_id)
    .where('revision', '>', change.revision)
    .where('written', 'is', null);
  const changed = new Set<string>();
  await inBatches(identities, async (batch) => {
    for (const { identity } of await later.where('identity', 'in', batch).execute()) changed.add(identity);
  });
  return changed;
}

export function deleteSteps(
  tx: Transaction,
  { dictionary_id, revision }: ChangeKey,
  identities: readonly string[],
): Promise<void> {
  const steps = tx.deleteFrom('undo_steps').where((is) => is.and({ dictionary_id, revision }));
  return inBatches(identities, (batch) => steps.where('identity', 'in', batch).execute());
}

/** By revision, the value that each of these changes would bring back for its sample. */
export async function sampledValues(db: Reader, changes: readonly UndoChangeRow[]): Promise<Map<number, string>> {
  const keys = changes.flatMap(({ dictionary_id, revision, sample }) =>
    sample === null ? [] : { dictionary_id, revision, identity: identityOf(sample) },
  );
  if (keys.length === 0) return new Map();
  const rows = await db
    .selectFrom('undo_steps')
    .select(['revision', 'before'])
    .where((is) => is.or(keys.map((key) => is.and(key))))
    .execute();
  return new Map(
    rows.flatMap(({ revision, before }) =>
      before === null ? [] : [[revision, storedEntrySchema.parse(JSON.parse(before)).value]],
    ),
  );
}

// Records and reads the undo history. A change is one revision of a dictionary, with a step for each key it touched.
// undo.ts takes changes back, and personal-data.ts deletes the old ones.

import { sql, type RawBuilder, type SelectQueryBuilder, type SqlBool } from 'kysely';
import * as z from 'zod';
import { BATCH_SIZE, inBatches, inPages, insertRows, prepared } from '../core/db/queries.ts';
import type { Reader, Schema, Transaction } from '../core/db/store.ts';
import { HOUR_MS } from '../core/time.ts';
import { HISTORY_CHARACTER_LIMIT } from './limits.ts';
import { characterCount, type Dictionary, type StoredEntry } from './rules.ts';

export const UNDO_MS = 24 * HOUR_MS;

export interface UndoChangeRow {
  dictionary_id: string;
  revision: number;
  owner_id: string;
  /** 0 once the change is dropped from the history, until its rows are deleted. */
  at: number;
  /** The total length of the entries that its steps hold. */
  characters: number;
  /** How many entries undoing it would bring back, and how many it would remove. */
  restores: number;
  removes: number;
  /** One of its keys, to show in a menu: if possible, a key that undoing the change would bring back. */
  sample: string | null;
  /** If the change is an undo, the revision that it took back. */
  undoes: number | null;
}

type ChangeKey = Pick<UndoChangeRow, 'dictionary_id' | 'revision'>;
export type StepsSummary = Pick<UndoChangeRow, 'characters' | 'restores' | 'removes' | 'sample'>;
type NewChange = Omit<UndoChangeRow, keyof StepsSummary>;

/** What one change did to one key. */
export interface UndoStep {
  readonly identity: string;
  /** The entry before the change. There is none if the change added the key. */
  readonly before?: StoredEntry;
  readonly removed: boolean;
  /** Whether the change must be undone whole or not at all. */
  readonly indivisible: boolean;
  /** Set only in the steps of an undo: the old revision that the restored entry keeps, or 0 if the key was removed. */
  readonly written?: number;
}

/** A step as it is stored: `before` is JSON, and the booleans are 0 or 1. */
interface UndoStepRow extends ChangeKey {
  identity: string;
  before: string | null;
  removed: number;
  indivisible: number;
  written: number | null;
  at: number;
}

declare module '../core/db/store.ts' {
  interface Schema {
    undo_changes: UndoChangeRow;
    undo_steps: UndoStepRow;
  }
}

// Recording a change

/** The change that gave the dictionary its current revision. */
export function changeOf({ id, owner_id, revision }: Dictionary, now: number): NewChange {
  return { dictionary_id: id, owner_id, revision, at: now, undoes: null };
}

export function stepsBetween(out: readonly StoredEntry[], written: readonly StoredEntry[]): UndoStep[] {
  const former = new Set(out.map(({ identity }) => identity));
  const added = written.filter(({ identity }) => !former.has(identity));
  const kept = new Set(written.map(({ identity }) => identity).filter((identity) => former.has(identity)));
  // Undoing half of a renaming would lose the word, or leave it twice.
  const indivisible = written.length > 0 && kept.size < former.size;
  return [
    ...out.map((before) => ({ identity: before.identity, before, removed: !kept.has(before.identity), indivisible })),
    ...added.map(({ identity }) => ({ identity, before: undefined, removed: false, indivisible })),
  ];
}

const NO_STEPS: StepsSummary = { characters: 0, restores: 0, removes: 0, sample: null };

/** Sums up these steps, together with the `earlier` ones of the same change. */
export function summariseSteps(steps: readonly UndoStep[], earlier = NO_STEPS): StepsSummary {
  const restored = steps.map(({ before }) => before).filter((before) => before !== undefined);
  const held = steps.map(({ before, identity }) => before ?? { key: identity, value: '' });
  return {
    characters: earlier.characters + characterCount(held),
    restores: earlier.restores + restored.length,
    removes: earlier.removes + steps.length - restored.length,
    sample: (earlier.restores > 0 ? earlier.sample : restored[0]?.key) ?? earlier.sample ?? steps[0]?.identity ?? null,
  };
}

const REPLACE_SUMMARY = `on conflict (dictionary_id, revision) do update set at = excluded.at,
  characters = excluded.characters, restores = excluded.restores, removes = excluded.removes, sample = excluded.sample`;

/** Stores a change, or adds steps to one that has `earlier` steps, as an import does for each slice of a backup. */
export async function recordChange(
  tx: Transaction,
  change: NewChange,
  steps: readonly UndoStep[],
  earlier?: StepsSummary,
): Promise<StepsSummary> {
  const { dictionary_id, revision, at } = change;
  const summary = summariseSteps(steps, earlier);
  await insertRows(tx, 'undo_changes', [{ ...change, ...summary }], REPLACE_SUMMARY);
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
  // SQLite stores these rows sorted by key, so inserting them in that order saves it from moving them between pages.
  const inKeyOrder = steps.toSorted((a, b) => (a.identity < b.identity ? -1 : 1));
  await inBatches(inKeyOrder, (batch) => insertRows(tx, 'undo_steps', batch.map(rowOf)));
  await trimHistory(tx, { ...change, ...summary });
  return summary;
}

const selectHistorySize = prepared((db: Reader, { ownerId, since }: { ownerId: string; since: number }) =>
  changesSince(db, ownerId, since)
    .clearSelect()
    .select(({ fn }) => fn.sum<number | null>('characters').as('characters')),
);

/** Drops a member's oldest changes until their history fits its budget. The latest one always stays. */
async function trimHistory(tx: Transaction, latest: UndoChangeRow): Promise<void> {
  const since = latest.at - UNDO_MS;
  const { rows } = await selectHistorySize(tx, { ownerId: latest.owner_id, since });
  if ((rows[0]?.characters ?? 0) <= HISTORY_CHARACTER_LIMIT) return;
  let total = latest.characters;
  for (const change of await changesSince(tx, latest.owner_id, since).orderBy('revision', 'desc').execute()) {
    if (change.dictionary_id === latest.dictionary_id && change.revision === latest.revision) continue;
    total += change.characters;
    if (total <= HISTORY_CHARACTER_LIMIT) continue;
    await updateChange(tx, change, DROPPED);
    // If that change deleted a dictionary, the dictionary can no longer be brought back.
    await tx
      .updateTable('dictionaries')
      .set({ deleted_at: 0 })
      .where((is) => is.and({ id: change.dictionary_id, revision: change.revision }))
      .where('deleted_at', 'is not', null)
      .execute();
  }
}

/** Makes a change look so old that no query finds it, and that the next purge deletes it. */
export const DROPPED = { at: 0, sample: null };

export async function updateChange(tx: Transaction, change: ChangeKey, set: Partial<UndoChangeRow>): Promise<void> {
  await tx.updateTable('undo_changes').set(set).where(belongsTo(change)).execute();
}

// Reading the history

/** The condition for the rows of one change, in either table. */
export function belongsTo({ dictionary_id, revision }: ChangeKey): RawBuilder<SqlBool> {
  return sql<SqlBool>`(dictionary_id = ${dictionary_id} and revision = ${revision})`;
}

type ChangeQuery = SelectQueryBuilder<Schema, 'undo_changes', UndoChangeRow>;

export function changesSince(db: Reader, ownerId: string, time: number): ChangeQuery {
  return db.selectFrom('undo_changes').selectAll().where('owner_id', '=', ownerId).where('at', '>', time);
}

export function findChange(
  db: Reader,
  ownerId: string,
  key: ChangeKey,
  since: number,
): Promise<UndoChangeRow | undefined> {
  return changesSince(db, ownerId, since).where(belongsTo(key)).executeTakeFirst();
}

export function stepPages(db: Reader, change: ChangeKey): AsyncGenerator<UndoStepRow[]> {
  const page = db.selectFrom('undo_steps').selectAll().where(belongsTo(change)).orderBy('identity').limit(BATCH_SIZE);
  return inPages((last) => page.where('identity', '>', last?.identity ?? '').execute());
}

const storedEntrySchema = z.object({
  id: z.string(),
  slot: z.int(),
  key: z.string(),
  value: z.string(),
  note: z.string().default(''),
  chapter: z.string().default(''),
  chapterId: z.string().default(''),
  identity: z.string(),
  revision: z.int(),
});

export function parseStep({ identity, before, removed, indivisible, written }: UndoStepRow): UndoStep {
  return {
    identity,
    before: before === null ? undefined : storedEntrySchema.parse(JSON.parse(before)),
    removed: removed === 1,
    indivisible: indivisible === 1,
    written: written ?? undefined,
  };
}

export async function loadSteps(db: Reader, change: ChangeKey): Promise<UndoStep[]> {
  const steps: UndoStep[] = [];
  for await (const page of stepPages(db, change)) steps.push(...page.map(parseStep));
  return steps;
}

/** Which of these keys a later change touched. An undo does not count: it cancels out with what it took back. */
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

/** For those of these keys that a change still in the history added, that change's revision. */
export async function whenAdded(
  db: Reader,
  { id, owner_id }: Dictionary,
  now: number,
  identities: readonly string[],
): Promise<Map<string, number>> {
  const changes = changesSince(db, owner_id, now - UNDO_MS).where('dictionary_id', '=', id);
  const additions = db
    .selectFrom('undo_steps')
    .select(['identity', 'revision'])
    .where('dictionary_id', '=', id)
    .where('revision', 'in', changes.where('undoes', 'is', null).clearSelect().select('revision'))
    .where('before', 'is', null)
    .orderBy('revision');
  const added = new Map<string, number>();
  await inBatches(identities, async (batch) => {
    for (const { identity, revision } of await additions.where('identity', 'in', batch).execute())
      added.set(identity, revision);
  });
  return added;
}

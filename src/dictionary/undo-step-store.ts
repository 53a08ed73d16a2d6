import { BATCH_SIZE, inBatches, inPages } from '../storage/batches.ts';
import type { UndoChangeRow, UndoStepRow } from '../storage/schema.ts';
import type { Reader, Transaction } from '../storage/store.ts';
import { identityOf } from '../text/normalise.ts';
import { storedEntrySchema } from './entry-rules.ts';
import type { UndoStep } from './undo-rules.ts';
import type { ChangeKey } from './undo-store.ts';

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

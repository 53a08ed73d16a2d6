import { prepared } from '../storage/prepared.ts';
import type { SittingRow } from '../storage/schema.ts';
import type { Reader, Transaction } from '../storage/store.ts';
import { sittingSchema, type Sitting } from './sitting-rules.ts';

export type SittingKey = Pick<SittingRow, 'id' | 'learner_id' | 'dictionary_id'>;

const selectSitting = prepared((db: Reader, { id, learner_id, dictionary_id }: SittingKey) =>
  db
    .selectFrom('sittings')
    .select('state')
    .where('id', '=', id)
    .where('learner_id', '=', learner_id)
    .where('dictionary_id', '=', dictionary_id),
);

export async function findSitting(db: Reader, key: SittingKey): Promise<Sitting | undefined> {
  const [row] = (await selectSitting(db, key)).rows;
  return row && sittingSchema.parse(JSON.parse(row.state));
}

const upsertSitting = prepared((tx: Transaction, row: SittingRow) =>
  tx
    .insertInto('sittings')
    .values(row)
    .onConflict((conflict) => conflict.column('id').doUpdateSet({ state: row.state, at: row.at })),
);

export async function saveSitting(tx: Transaction, key: SittingKey, sitting: Sitting, at: number): Promise<void> {
  await upsertSitting(tx, { ...key, state: JSON.stringify(sitting), at });
}

export async function deleteSittings(tx: Transaction, learnerId: string, dictionaryId: string): Promise<void> {
  await tx
    .deleteFrom('sittings')
    .where('learner_id', '=', learnerId)
    .where('dictionary_id', '=', dictionaryId)
    .execute();
}

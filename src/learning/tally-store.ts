import { sql } from 'kysely';
import { deleteBatch } from '../storage/batches.ts';
import { prepared } from '../storage/prepared.ts';
import type { StudyTallyRow } from '../storage/schema.ts';
import type { Reader, Transaction } from '../storage/store.ts';

const KEY = ['learner_id', 'realm_id'] as const;

const selectTallies = prepared((db: Reader, { learnerId }: { learnerId: string }) =>
  db.selectFrom('study_tallies').selectAll().where('learner_id', '=', learnerId),
);

export async function talliesOf(db: Reader, learnerId: string): Promise<StudyTallyRow[]> {
  return (await selectTallies(db, { learnerId })).rows;
}

const upsertTally = prepared((tx: Transaction, row: StudyTallyRow) =>
  tx
    .insertInto('study_tallies')
    .values(row)
    .onConflict((conflict) =>
      conflict.columns(KEY).doUpdateSet({ answers: row.answers, day: row.day, paid: row.paid }),
    ),
);

export async function saveTally(tx: Transaction, row: StudyTallyRow): Promise<void> {
  await upsertTally(tx, row);
}

export function deleteTallies(tx: Transaction, column: (typeof KEY)[number], id: string): Promise<number> {
  return deleteBatch(tx, 'study_tallies', KEY, sql`${sql.ref(column)} = ${id}`);
}

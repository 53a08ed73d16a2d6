import type { ReminderRow } from '../../storage/schema.ts';
import type { Reader, Transaction } from '../../storage/store.ts';

export function reminderOf(db: Reader, learnerId: string): Promise<ReminderRow | undefined> {
  return db.selectFrom('reminders').selectAll().where('learner_id', '=', learnerId).executeTakeFirst();
}

/** Those whose hour has come, the longest waiting first. */
export async function learnersToRemind(db: Reader, now: number, limit: number): Promise<string[]> {
  const rows = await db
    .selectFrom('reminders')
    .select('learner_id')
    .where('next_at', '<=', now)
    .orderBy('next_at')
    .limit(limit)
    .execute();
  return rows.map(({ learner_id }) => learner_id);
}

/** What was sent before is remembered, so that stopping and asking again gives no second reminder in a day. */
export async function startReminder(
  tx: Transaction,
  row: Pick<ReminderRow, 'learner_id' | 'hour' | 'language' | 'channel_id'> & { next_at: number },
): Promise<void> {
  const started = { ...row, stopped_by: null, unanswered: 0 };
  await tx
    .insertInto('reminders')
    .values({ ...started, sent_day: '', sent_at: 0 })
    .onConflict((conflict) => conflict.column('learner_id').doUpdateSet(started))
    .execute();
}

/** Does nothing to a learner who has none, such as one who was erased meanwhile. */
export async function updateReminder(tx: Transaction, learnerId: string, changes: Partial<ReminderRow>): Promise<void> {
  await tx.updateTable('reminders').set(changes).where('learner_id', '=', learnerId).execute();
}

export function stopReminder(tx: Transaction, learnerId: string, cause: ReminderRow['stopped_by']): Promise<void> {
  return updateReminder(tx, learnerId, { next_at: null, stopped_by: cause });
}

export async function deleteReminder(tx: Transaction, learnerId: string): Promise<void> {
  await tx.deleteFrom('reminders').where('learner_id', '=', learnerId).execute();
}

export async function hasStudiedSince(db: Reader, learnerId: string, day: string): Promise<boolean> {
  const answers = db.selectFrom('reviews').select('day').where('learner_id', '=', learnerId).where('day', '>=', day);
  return (await answers.where('undone', '=', 0).limit(1).executeTakeFirst()) !== undefined;
}

import { sql } from 'kysely';
import { BATCH_SIZE, deleteBatch } from '../storage/batches.ts';
import type { Transaction } from '../storage/store.ts';

export function deleteLiveMessagesIn(tx: Transaction, realmId: string): Promise<number> {
  return deleteBatch(tx, 'live_messages', ['kind', 'subject_id'], sql`realm_id = ${realmId}`);
}

/** Forgets one batch of the tokens issued before then, and says how many. */
export async function forgetTokens(tx: Transaction, before: number): Promise<number> {
  const { numAffectedRows } = await sql`update live_messages set token = null where (kind, subject_id) in (
    select kind, subject_id from live_messages where token is not null and token_at < ${before} limit ${sql.lit(BATCH_SIZE)})`.execute(
    tx,
  );
  return Number(numAffectedRows);
}

import { createHmac } from 'node:crypto';
import { sql } from 'kysely';
import { ERASURE_DAYS } from '../limits/character.ts';
import { deleteBatch } from '../storage/batches.ts';
import { prepared } from '../storage/prepared.ts';
import type { DatabaseKey, Reader, Transaction } from '../storage/store.ts';
import { DAY_MS } from '../time/calendar.ts';

// The only trace of a member who erased their data: enough to keep a fresh start from minting gold.

/** It never changes, so it is read once. */
const secrets = new WeakMap<DatabaseKey, string>();

async function hashOf(db: Reader, memberId: string): Promise<string> {
  const reading = (): Promise<{ value: string }> =>
    db.selectFrom('secrets').select('value').where('name', '=', 'erasures').executeTakeFirstOrThrow();
  const secret = secrets.get(db.key) ?? (await reading()).value;
  secrets.set(db.key, secret);
  return createHmac('sha256', secret).update(memberId).digest('hex');
}

export async function recordErasure(tx: Transaction, memberId: string, at: number): Promise<void> {
  await tx
    .insertInto('erasures')
    .values({ member_hash: await hashOf(tx, memberId), at })
    .onConflict((conflict) => conflict.column('member_hash').doUpdateSet({ at }))
    .execute();
}

const selectErasure = prepared((db: Reader, { hash, since }: { hash: string; since: number }) =>
  db.selectFrom('erasures').select('at').where('member_hash', '=', hash).where('at', '>', since),
);

/** When the member erased their data, if that was recent. */
export async function erasedAt(db: Reader, memberId: string, now: number): Promise<number | undefined> {
  const { rows } = await selectErasure(db, { hash: await hashOf(db, memberId), since: now - ERASURE_DAYS * DAY_MS });
  return rows[0]?.at;
}

export function deleteOldErasures(tx: Transaction, now: number): Promise<number> {
  return deleteBatch(tx, 'erasures', ['member_hash'], sql`at <= ${now - ERASURE_DAYS * DAY_MS}`);
}

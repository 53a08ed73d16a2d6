import { createHmac } from 'node:crypto';
import type { Sql } from '../storage/schema.ts';
import { DAY_MS } from '../time/calendar.ts';

// The only trace of a member who erased their data: enough to keep a fresh start from minting gold.

export const ERASURE_DAYS = 30;

async function hashOf(db: Sql, memberId: string): Promise<string> {
  const { value } = await db
    .selectFrom('secrets')
    .select('value')
    .where('name', '=', 'erasures')
    .executeTakeFirstOrThrow();
  return createHmac('sha256', value).update(memberId).digest('hex');
}

export async function recordErasure(tx: Sql, memberId: string, at: number): Promise<void> {
  await tx
    .insertInto('erasures')
    .values({ member_hash: await hashOf(tx, memberId), at })
    .onConflict((conflict) => conflict.column('member_hash').doUpdateSet({ at }))
    .execute();
}

/** When the member erased their data, if that was recent. */
export async function erasedAt(db: Sql, memberId: string, now: number): Promise<number | undefined> {
  const erasure = await db
    .selectFrom('erasures')
    .select('at')
    .where('member_hash', '=', await hashOf(db, memberId))
    .where('at', '>', now - ERASURE_DAYS * DAY_MS)
    .executeTakeFirst();
  return erasure?.at;
}

export async function pruneErasures(tx: Sql, now: number): Promise<void> {
  await tx
    .deleteFrom('erasures')
    .where('at', '<=', now - ERASURE_DAYS * DAY_MS)
    .execute();
}

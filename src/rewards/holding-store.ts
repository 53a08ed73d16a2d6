import { sql } from 'kysely';
import { deleteBatch } from '../storage/batches.ts';
import { prepared } from '../storage/prepared.ts';
import type { HoldingRow } from '../storage/reward-rows.ts';
import type { Reader, Transaction } from '../storage/store.ts';
import { stateSchema, type Holding } from './holding-rules.ts';

function holdingOf(row: HoldingRow): Holding {
  const { id, name, price, days, at } = row;
  const ids = { id, realmId: row.realm_id, memberId: row.member_id, rewardId: row.reward_id, roleId: row.role_id };
  const state = stateSchema.parse(row.state);
  return { ...ids, name, price, days, tookStock: row.took_stock === 1, state, at, endsAt: row.ends_at };
}

export async function findHolding(db: Reader, id: string): Promise<Holding | undefined> {
  const row = await db.selectFrom('holdings').selectAll().where('id', '=', id).executeTakeFirst();
  return row && holdingOf(row);
}

type Holder = Pick<Holding, 'realmId' | 'memberId'>;

const selectHoldings = prepared((db: Reader, { realmId, memberId }: Holder) =>
  db.selectFrom('holdings').selectAll().where('member_id', '=', memberId).where('realm_id', '=', realmId).orderBy('id'),
);

/** The oldest first. */
export async function holdingsOf(db: Reader, { realmId, memberId }: Holder): Promise<Holding[]> {
  return (await selectHoldings(db, { realmId, memberId })).rows.map(holdingOf);
}

export async function holdingsEverywhere(db: Reader, memberId: string): Promise<Holding[]> {
  return (await db.selectFrom('holdings').selectAll().where('member_id', '=', memberId).orderBy('id').execute()).map(
    holdingOf,
  );
}

/** The oldest vouchers that wait, among those that came after this one. */
export async function waitingVouchers(db: Reader, realmId: string, afterId: string, limit: number): Promise<Holding[]> {
  const rows = await db
    .selectFrom('holdings')
    .selectAll()
    .where('realm_id', '=', realmId)
    .where('state', '=', 'waiting')
    .where('id', '>', afterId)
    .orderBy('id')
    .limit(limit)
    .execute();
  return rows.map(holdingOf);
}

export async function countWaitingVouchers(db: Reader, realmId: string): Promise<number> {
  const { count } = await db
    .selectFrom('holdings')
    .select(({ fn }) => fn.countAll<number>().as('count'))
    .where('realm_id', '=', realmId)
    .where('state', '=', 'waiting')
    .executeTakeFirstOrThrow();
  return count;
}

export async function insertHolding(tx: Transaction, holding: Holding): Promise<void> {
  const { id, realmId, memberId, rewardId, roleId, name, price, days, tookStock, state, at, endsAt } = holding;
  const ids = { id, realm_id: realmId, member_id: memberId, reward_id: rewardId, role_id: roleId };
  await tx
    .insertInto('holdings')
    .values({ ...ids, name, price, days, took_stock: Number(tookStock), state, at, ends_at: endsAt })
    .execute();
}

export async function updateHolding(tx: Transaction, { id, state, days, endsAt }: Holding): Promise<void> {
  await tx.updateTable('holdings').set({ state, days, ends_at: endsAt }).where('id', '=', id).execute();
}

export async function deleteHolding(tx: Transaction, id: string): Promise<void> {
  await tx.deleteFrom('holdings').where('id', '=', id).execute();
}

export async function deleteHoldingsOf(tx: Transaction, memberId: string): Promise<void> {
  await tx.deleteFrom('holdings').where('member_id', '=', memberId).execute();
}

export function deleteHoldingsIn(tx: Transaction, realmId: string): Promise<number> {
  return deleteBatch(tx, 'holdings', ['id'], sql`realm_id = ${realmId}`);
}

export function deleteOldRefunds(tx: Transaction, now: number): Promise<number> {
  return deleteBatch(tx, 'holdings', ['id'], sql`state = 'refunded' and ends_at <= ${now}`);
}

import { sql } from 'kysely';
import { z } from 'zod';
import { deleteBatch, prepared } from '../core/db/queries.ts';
import type { Reader, Transaction } from '../core/db/store.ts';
import { shardKeyOf } from '../core/economy.ts';
import { addToOutbox, removeFromOutbox } from '../core/jobs/outbox-store.ts';
import { obstacleSchema, stateSchema, type Holding, type Obstacle, type Reward } from './rules.ts';

interface RewardRow {
  realm_id: string;
  id: string;
  /** New each time that what a buyer pays or gets changes. */
  offer_id: string;
  name: string;
  price: number;
  /** Null for a voucher. */
  role_id: string | null;
  /** Null for a role that is kept. */
  days: number | null;
  /** Null for no limit. */
  stock: number | null;
  /** Why its role could last not be given or taken back. */
  failure: string | null;
}

/** A reward that a member bought, as it was then. */
interface HoldingRow {
  id: string;
  realm_id: string;
  member_id: string;
  reward_id: string;
  name: string;
  price: number;
  role_id: string | null;
  days: number | null;
  took_stock: number;
  state: string;
  at: number;
  /** When a timed role is taken back, or a refund no longer shown. */
  ends_at: number | null;
}

declare module '../core/db/store.ts' {
  interface Schema {
    rewards: RewardRow;
    holdings: HoldingRow;
  }
}

function rewardOf({ id, offer_id, name, price, role_id, days, stock, failure }: RewardRow): Reward {
  const item = { id: offer_id, name, price, grams: 0, caption: '' };
  return { ...item, rewardId: id, roleId: role_id, days, stock, failure: obstacleSchema.nullable().parse(failure) };
}

const selectRewards = prepared((db: Reader, { economyId }: { economyId: string }) =>
  db.selectFrom('rewards').selectAll().where('realm_id', '=', economyId).orderBy('id'),
);

/** The oldest first. */
export async function loadRewards(db: Reader, economyId: string): Promise<Reward[]> {
  return (await selectRewards(db, { economyId })).rows.map(rewardOf);
}

export async function saveReward(tx: Transaction, economyId: string, reward: Reward): Promise<void> {
  const { id, rewardId, name, price, roleId, days, stock, failure } = reward;
  const columns = { offer_id: id, name, price, role_id: roleId, days, stock, failure };
  await tx
    .insertInto('rewards')
    .values({ realm_id: economyId, id: rewardId, ...columns })
    .onConflict((conflict) => conflict.columns(['realm_id', 'id']).doUpdateSet(columns))
    .execute();
}

/** False if there is no such stock, or it would fall below zero. Buyers share the economy's lock: the row decides. */
export async function addToStock(
  tx: Transaction,
  economyId: string,
  rewardId: string,
  amount: 1 | -1,
): Promise<boolean> {
  const { numUpdatedRows } = await tx
    .updateTable('rewards')
    .set((column) => ({ stock: column('stock', '+', amount) }))
    .where('realm_id', '=', economyId)
    .where('id', '=', rewardId)
    .where('stock', '>=', -amount)
    .executeTakeFirstOrThrow();
  return numUpdatedRows === 1n;
}

/** For every reward that gives this role. */
export async function setFailure(
  tx: Transaction,
  { economyId, roleId }: { economyId: string; roleId: string },
  failure: Obstacle | null,
): Promise<void> {
  await tx
    .updateTable('rewards')
    .set({ failure })
    .where('realm_id', '=', economyId)
    .where('role_id', '=', roleId)
    .execute();
}

export async function clearFailure(
  tx: Transaction,
  { economyId, roleId }: { economyId: string; roleId: string },
  failure: Obstacle,
): Promise<void> {
  await tx
    .updateTable('rewards')
    .set({ failure: null })
    .where('realm_id', '=', economyId)
    .where('role_id', '=', roleId)
    .where('failure', '=', failure)
    .execute();
}

export async function deleteReward(tx: Transaction, economyId: string, rewardId: string): Promise<void> {
  await tx.deleteFrom('rewards').where('realm_id', '=', economyId).where('id', '=', rewardId).execute();
}

export function deleteRewardsIn(tx: Transaction, economyId: string): Promise<number> {
  return deleteBatch(tx, 'rewards', ['realm_id', 'id'], sql`realm_id = ${economyId}`);
}

function holdingOf(row: HoldingRow): Holding {
  const { id, name, price, days, at } = row;
  const ids = { id, economyId: row.realm_id, memberId: row.member_id, rewardId: row.reward_id, roleId: row.role_id };
  const state = stateSchema.parse(row.state);
  return { ...ids, name, price, days, tookStock: row.took_stock === 1, state, at, endsAt: row.ends_at };
}

export async function findHolding(db: Reader, id: string): Promise<Holding | undefined> {
  const row = await db.selectFrom('holdings').selectAll().where('id', '=', id).executeTakeFirst();
  return row && holdingOf(row);
}

type Holder = Pick<Holding, 'economyId' | 'memberId'>;

const selectHoldings = prepared((db: Reader, { economyId, memberId }: Holder) =>
  db
    .selectFrom('holdings')
    .selectAll()
    .where('member_id', '=', memberId)
    .where('realm_id', '=', economyId)
    .orderBy('id'),
);

/** The oldest first. */
export async function holdingsOf(db: Reader, { economyId, memberId }: Holder): Promise<Holding[]> {
  return (await selectHoldings(db, { economyId, memberId })).rows.map(holdingOf);
}

export async function holdingsEverywhere(db: Reader, memberId: string): Promise<Holding[]> {
  return (await db.selectFrom('holdings').selectAll().where('member_id', '=', memberId).orderBy('id').execute()).map(
    holdingOf,
  );
}

/** The oldest vouchers that wait, among those that came after this one. */
export async function waitingVouchers(
  db: Reader,
  economyId: string,
  afterId: string,
  limit: number,
): Promise<Holding[]> {
  const rows = await db
    .selectFrom('holdings')
    .selectAll()
    .where('realm_id', '=', economyId)
    .where('state', '=', 'waiting')
    .where('id', '>', afterId)
    .orderBy('id')
    .limit(limit)
    .execute();
  return rows.map(holdingOf);
}

export async function countWaitingVouchers(db: Reader, economyId: string): Promise<number> {
  const { count } = await db
    .selectFrom('holdings')
    .select(({ fn }) => fn.countAll<number>().as('count'))
    .where('realm_id', '=', economyId)
    .where('state', '=', 'waiting')
    .executeTakeFirstOrThrow();
  return count;
}

export async function insertHolding(tx: Transaction, holding: Holding): Promise<void> {
  const { id, economyId, memberId, rewardId, roleId, name, price, days, tookStock, state, at, endsAt } = holding;
  const ids = { id, realm_id: economyId, member_id: memberId, reward_id: rewardId, role_id: roleId };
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

export function deleteHoldingsIn(tx: Transaction, economyId: string): Promise<number> {
  return deleteBatch(tx, 'holdings', ['id'], sql`realm_id = ${economyId}`);
}

export function deleteOldRefunds(tx: Transaction, now: number): Promise<number> {
  return deleteBatch(tx, 'holdings', ['id'], sql`state = 'refunded' and ends_at <= ${now}`);
}

// What rewards put in the outbox.

const target = { economyId: z.string(), memberId: z.string(), roleId: z.string() };

/** The interaction by which to tell the member if it fails. */
const replySchema = z.object({ token: z.string(), language: z.enum(['fr', 'en']), at: z.int() });
export type Reply = z.infer<typeof replySchema>;

export const GRANT = {
  name: 'role-grant',
  payload: z.object({ ...target, holdingId: z.string(), isTimed: z.boolean(), reply: replySchema }),
};
export type Grant = z.infer<typeof GRANT.payload>;

export const TAKE_BACK = {
  name: 'role-take-back',
  /** It names no holding once the member has erased their data. */
  payload: z.object({ ...target, holdingId: z.string().optional(), since: z.int() }),
};
export type TakeBack = z.infer<typeof TAKE_BACK.payload>;

export const FAILURE_NOTICE = {
  name: 'role-failure',
  payload: z.object({
    reply: replySchema,
    name: z.string(),
    cause: obstacleSchema.or(z.enum(['hasRole', 'memberGone'])),
    refund: z.int().optional(),
  }),
};
export type FailureNotice = z.infer<typeof FAILURE_NOTICE.payload>;

export async function orderGrant(tx: Transaction, payload: Grant): Promise<void> {
  const { holdingId, memberId, economyId, reply } = payload;
  const key = `${GRANT.name}:${holdingId}`;
  await addToOutbox(tx, { key, kind: GRANT.name, payload, dueAt: reply.at, shardKey: shardKeyOf(economyId), memberId });
}

function takeBackKey({ economyId, memberId, roleId, holdingId }: TakeBack, dueAt: number): string {
  return `${TAKE_BACK.name}:${holdingId ?? `${economyId}:${memberId}:${roleId}`}:${dueAt}`;
}

/** One that names no holding is cancelled by no erasure. */
export async function orderTakeBack(tx: Transaction, payload: TakeBack, dueAt = payload.since): Promise<void> {
  const routing = { dueAt, shardKey: shardKeyOf(payload.economyId), memberId: payload.holdingId && payload.memberId };
  await addToOutbox(tx, { key: takeBackKey(payload, dueAt), kind: TAKE_BACK.name, payload, ...routing });
}

export async function cancelTakeBack(tx: Transaction, payload: TakeBack): Promise<void> {
  await removeFromOutbox(tx, takeBackKey(payload, payload.since));
}

export async function orderFailureNotice(tx: Transaction, grant: Grant, payload: FailureNotice): Promise<void> {
  const routing = { dueAt: grant.reply.at, shardKey: shardKeyOf(grant.economyId), memberId: grant.memberId };
  const key = `${FAILURE_NOTICE.name}:${grant.holdingId}`;
  await addToOutbox(tx, { key, kind: FAILURE_NOTICE.name, payload, ...routing });
}

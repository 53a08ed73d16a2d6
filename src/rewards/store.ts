// The tables of rewards and holdings, and the queries that several files share. rules.ts explains their fields.

import { withEconomy } from '../character/locks.ts';
import { moveGold } from '../character/purse.ts';
import type { Movement } from '../character/rules.ts';
import { findCharacter } from '../character/store.ts';
import { prepared } from '../core/db/queries.ts';
import type { Reader, Transaction, WriteContext } from '../core/db/store.ts';
import { DAY_MS } from '../core/time.ts';
import { holdingStateSchema, obstacleSchema, type Holding, type Reward, type RoleObstacle } from './rules.ts';

/** How long `/sac` shows a refund. */
const REFUND_SHOWN_DAYS = 7;

interface RewardRow {
  realm_id: string;
  /** Holds `Reward.rewardId`. `Reward.id`, which changes with the price, role or duration, is in `offer_id`. */
  id: string;
  offer_id: string;
  name: string;
  price: number;
  role_id: string | null;
  days: number | null;
  stock: number | null;
  failure: string | null;
}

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
  given_at: number | null;
  ends_at: number | null;
}

declare module '../core/db/store.ts' {
  interface Schema {
    rewards: RewardRow;
    holdings: HoldingRow;
  }
}

// Rewards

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

/** False if the stock is unchanged. Purchases can run concurrently, so the UPDATE itself checks that some is left. */
export async function addToStock(tx: Transaction, economyId: string, rewardId: string, by: 1 | -1): Promise<boolean> {
  const { numUpdatedRows } = await tx
    .updateTable('rewards')
    .set((column) => ({ stock: column('stock', '+', by) }))
    .where('realm_id', '=', economyId)
    .where('id', '=', rewardId)
    .where('stock', '>=', -by)
    .executeTakeFirstOrThrow();
  return numUpdatedRows === 1n;
}

/** Sets `failure` on every reward that gives this role or, with `only`, on those whose current failure is `only`. */
export async function setFailure(
  tx: Transaction,
  { economyId, roleId }: { economyId: string; roleId: string },
  failure: RoleObstacle | null,
  only?: RoleObstacle,
): Promise<void> {
  const update = tx.updateTable('rewards').set({ failure }).where('realm_id', '=', economyId);
  await (only ? update.where('failure', '=', only) : update).where('role_id', '=', roleId).execute();
}

// Holdings

export function holdingOf(row: HoldingRow): Holding {
  const { id, name, price, days, at, given_at: givenAt, ends_at: endsAt } = row;
  const ids = { id, economyId: row.realm_id, memberId: row.member_id, rewardId: row.reward_id, roleId: row.role_id };
  const state = holdingStateSchema.parse(row.state);
  return { ...ids, name, price, days, tookStock: row.took_stock === 1, state, at, givenAt, endsAt };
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

export async function insertHolding(tx: Transaction, holding: Holding): Promise<void> {
  const { id, economyId, memberId, rewardId, roleId, name, price, days, tookStock, state, at } = holding;
  const ids = { id, realm_id: economyId, member_id: memberId, reward_id: rewardId, role_id: roleId };
  const dates = { at, given_at: holding.givenAt, ends_at: holding.endsAt };
  const row = { ...ids, ...dates, name, price, days, took_stock: Number(tookStock), state };
  await tx.insertInto('holdings').values(row).execute();
}

export async function updateHolding(tx: Transaction, { id, state, days, givenAt, endsAt }: Holding): Promise<void> {
  await tx
    .updateTable('holdings')
    .set({ state, days, given_at: givenAt, ends_at: endsAt })
    .where('id', '=', id)
    .execute();
}

export async function deleteHolding(tx: Transaction, id: string): Promise<void> {
  await tx.deleteFrom('holdings').where('id', '=', id).execute();
}

/** Writes what became of a holding in its buyer's ledger. */
function recordOutcome(context: WriteContext, holding: Holding, movement: Movement): Promise<void> {
  return withEconomy(context, { id: holding.economyId, isServer: true }, async (locked) => {
    const character = await findCharacter(locked.tx, holding.economyId, holding.memberId);
    if (!character) throw new Error('A reward outlived the character that bought it');
    await moveGold(locked, character, { ...movement, item: holding.name });
  });
}

/** Gives back the price that was paid, and the stock that was taken. */
export async function refundHolding(context: WriteContext, holding: Holding, managerId?: string): Promise<void> {
  const { tx, now } = context;
  await updateHolding(tx, { ...holding, state: 'refunded', endsAt: now + REFUND_SHOWN_DAYS * DAY_MS });
  if (holding.tookStock) await addToStock(tx, holding.economyId, holding.rewardId, 1);
  await recordOutcome(context, holding, { amount: holding.price, reason: 'returned', otherMemberId: managerId });
}

/** No gold moves, but the ledger's line is all that remains of a used voucher. */
export async function useVoucher(context: WriteContext, voucher: Holding, managerId: string): Promise<void> {
  await deleteHolding(context.tx, voucher.id);
  await recordOutcome(context, voucher, { amount: 0, reason: 'voucherUsed', otherMemberId: managerId });
}

import { sql } from 'kysely';
import { deleteBatch } from '../storage/batches.ts';
import { prepared } from '../storage/prepared.ts';
import type { RewardRow } from '../storage/reward-rows.ts';
import type { Reader, Transaction } from '../storage/store.ts';
import { obstacleSchema, type Obstacle, type Reward } from './reward-rules.ts';

function rewardOf({ id, offer_id, name, price, role_id, days, stock, failure }: RewardRow): Reward {
  const item = { id: offer_id, name, price, grams: 0, caption: '' };
  return { ...item, rewardId: id, roleId: role_id, days, stock, failure: obstacleSchema.nullable().parse(failure) };
}

const selectRewards = prepared((db: Reader, { realmId }: { realmId: string }) =>
  db.selectFrom('rewards').selectAll().where('realm_id', '=', realmId).orderBy('id'),
);

/** The oldest first. */
export async function loadRewards(db: Reader, realmId: string): Promise<Reward[]> {
  return (await selectRewards(db, { realmId })).rows.map(rewardOf);
}

export async function saveReward(tx: Transaction, realmId: string, reward: Reward): Promise<void> {
  const { id, rewardId, name, price, roleId, days, stock, failure } = reward;
  const columns = { offer_id: id, name, price, role_id: roleId, days, stock, failure };
  await tx
    .insertInto('rewards')
    .values({ realm_id: realmId, id: rewardId, ...columns })
    .onConflict((conflict) => conflict.columns(['realm_id', 'id']).doUpdateSet(columns))
    .execute();
}

/** False if there is no such stock, or it would fall below zero. Buyers share the realm's lock: the row decides. */
export async function addToStock(tx: Transaction, realmId: string, rewardId: string, amount: 1 | -1): Promise<boolean> {
  const { numUpdatedRows } = await tx
    .updateTable('rewards')
    .set((column) => ({ stock: column('stock', '+', amount) }))
    .where('realm_id', '=', realmId)
    .where('id', '=', rewardId)
    .where('stock', '>=', -amount)
    .executeTakeFirstOrThrow();
  return numUpdatedRows === 1n;
}

/** For every reward that gives this role. */
export async function setFailure(
  tx: Transaction,
  { realmId, roleId }: { realmId: string; roleId: string },
  failure: Obstacle | null,
): Promise<void> {
  await tx
    .updateTable('rewards')
    .set({ failure })
    .where('realm_id', '=', realmId)
    .where('role_id', '=', roleId)
    .execute();
}

export async function clearFailure(
  tx: Transaction,
  { realmId, roleId }: { realmId: string; roleId: string },
  failure: Obstacle,
): Promise<void> {
  await tx
    .updateTable('rewards')
    .set({ failure: null })
    .where('realm_id', '=', realmId)
    .where('role_id', '=', roleId)
    .where('failure', '=', failure)
    .execute();
}

export async function deleteReward(tx: Transaction, realmId: string, rewardId: string): Promise<void> {
  await tx.deleteFrom('rewards').where('realm_id', '=', realmId).where('id', '=', rewardId).execute();
}

export function deleteRewardsIn(tx: Transaction, realmId: string): Promise<number> {
  return deleteBatch(tx, 'rewards', ['realm_id', 'id'], sql`realm_id = ${realmId}`);
}

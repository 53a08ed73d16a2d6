// How the rewards that members bought are exported, erased and pruned.

import { sql } from 'kysely';
import type { DomainData } from '../core/db/personal-data.ts';
import { deleteBatch, untilDone } from '../core/db/queries.ts';
import type { Reader } from '../core/db/store.ts';
import { isoDate } from '../core/time.ts';
import { queueTakeBack, roleLocks } from './roles.ts';
import { isGrantPending, mayHaveRole, type Holding } from './rules.ts';
import { addToStock, holdingOf } from './store.ts';

async function holdingsEverywhere(db: Reader, memberId: string): Promise<Holding[]> {
  const rows = await db.selectFrom('holdings').selectAll().where('member_id', '=', memberId).orderBy('id').execute();
  return rows.map(holdingOf);
}

/**
 * What an erasure takes from a member: vouchers, roles that are not given yet, and timed roles, since the record of when
 * they end is erased. A role that they hold for good stays.
 */
export async function lostHoldings(db: Reader, memberId: string): Promise<Holding[]> {
  const holdings = await holdingsEverywhere(db, memberId);
  const kept = holdings.filter(({ state, days }) => state === 'held' && days === null).map(({ roleId }) => roleId);
  return holdings.filter(({ state, roleId }) => state !== 'refunded' && !kept.includes(roleId));
}

function exportedHolding(holding: Holding): object {
  const { economyId: realmId, name, price, roleId, days, state, at, givenAt, endsAt } = holding;
  const dates = { boughtAt: isoDate(at), givenAt: givenAt && isoDate(givenAt), endsAt: endsAt && isoDate(endsAt) };
  return { realmId, name, price, roleId, days, state, ...dates };
}

export const rewardData: DomainData = {
  personalTables: ['holdings'],
  impersonalTables: ['rewards'],

  async *export({ db }, memberId) {
    yield { section: 'rewards', rows: (await holdingsEverywhere(db, memberId)).map(exportedHolding) };
  },

  scopesOf: async (db, memberId) => (await holdingsEverywhere(db, memberId)).flatMap(roleLocks),

  async erase({ tx, now }, memberId) {
    for (const holding of await lostHoldings(tx, memberId)) {
      const { economyId, rewardId, roleId } = holding;
      // Discord may have given a role that is still `granting`, so that one is removed too before it is sold again.
      if (roleId && mayHaveRole(holding)) await queueTakeBack(tx, { economyId, memberId, roleId, since: now });
      const isUnused = holding.state === 'waiting' || isGrantPending(holding);
      if (isUnused && holding.tookStock) await addToStock(tx, economyId, rewardId, 1);
    }
    await tx.deleteFrom('holdings').where('member_id', '=', memberId).execute();
  },

  eraseEconomy: async (tx, economyId) =>
    (await deleteBatch(tx, 'holdings', ['id'], sql`realm_id = ${economyId}`)) ||
    deleteBatch(tx, 'rewards', ['realm_id', 'id'], sql`realm_id = ${economyId}`),

  prune: ({ write, now }) =>
    untilDone(() =>
      write([], (tx) => deleteBatch(tx, 'holdings', ['id'], sql`state = 'refunded' and ends_at <= ${now}`)),
    ),
};

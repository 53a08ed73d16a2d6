// How the rewards that members bought are exported, erased and pruned.

import { sql } from 'kysely';
import type { DomainData } from '../core/db/personal-data.ts';
import { deleteBatch, untilDone } from '../core/db/queries.ts';
import type { Reader } from '../core/db/store.ts';
import { isoDate } from '../core/time.ts';
import { queueTakeBack, roleLocks } from './roles.ts';
import { holdingsOfRole, mayHaveRole, type Holding } from './rules.ts';
import { holdingOf } from './store.ts';

async function holdingsEverywhere(db: Reader, memberId: string): Promise<Holding[]> {
  const rows = await db.selectFrom('holdings').selectAll().where('member_id', '=', memberId).orderBy('id').execute();
  return rows.map(holdingOf);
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

  /** Timed roles are removed now, since the record of when they end is being erased. Permanent roles stay. */
  async erase({ tx, now }, memberId) {
    const granted = (await holdingsEverywhere(tx, memberId)).filter(mayHaveRole);
    for (const { economyId, roleId, days } of granted) {
      if (!roleId || days === null) continue;
      const isKept = holdingsOfRole(granted, roleId).some((each) => each.state === 'held' && each.days === null);
      if (!isKept) await queueTakeBack(tx, { economyId, memberId, roleId, since: now });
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

import type { DomainData } from '../privacy/domain-data.ts';
import { untilDone } from '../storage/batches.ts';
import { isoDate } from '../time/calendar.ts';
import { locksOf } from './grant-service.ts';
import { mayBeGranted, ofRole, type Holding } from './holding-rules.ts';
import { deleteHoldingsIn, deleteHoldingsOf, deleteOldRefunds, holdingsEverywhere } from './holding-store.ts';
import { orderTakeBack } from './order-store.ts';
import { deleteRewardsIn } from './reward-store.ts';

function exported({ realmId, name, price, roleId, days, state, at, endsAt }: Holding): object {
  return { realmId, name, price, roleId, days, state, boughtAt: isoDate(at), endsAt: endsAt && isoDate(endsAt) };
}

export const rewardData: DomainData = {
  personalTables: ['holdings'],
  impersonalTables: ['rewards'],

  async *export({ db }, memberId) {
    yield { section: 'rewards', rows: (await holdingsEverywhere(db, memberId)).map(exported) };
  },

  scopesOf: async (db, memberId) => (await holdingsEverywhere(db, memberId)).flatMap(locksOf),

  /** Nothing would be left to end a timed role, so it ends now. One that was bought for good stays. */
  async erase({ tx, now }, memberId) {
    const granted = (await holdingsEverywhere(tx, memberId)).filter(mayBeGranted);
    for (const { realmId, roleId, days } of granted) {
      if (!roleId || days === null) continue;
      const isKept = ofRole(granted, roleId).some((each) => each.state === 'held' && each.days === null);
      if (!isKept) await orderTakeBack(tx, { realmId, memberId, roleId, since: now });
    }
    await deleteHoldingsOf(tx, memberId);
  },

  eraseRealm: async (tx, realmId) => (await deleteHoldingsIn(tx, realmId)) || deleteRewardsIn(tx, realmId),

  prune: ({ write, now }) => untilDone(() => write([], (tx) => deleteOldRefunds(tx, now))),
};

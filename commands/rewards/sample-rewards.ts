import { ROLE_DAYS_LIMIT, STOCK_LIMIT } from '../../src/limits/rewards.ts';
import type { Holding } from '../../src/rewards/holding-rules.ts';
import type { Reward } from '../../src/rewards/reward-rules.ts';
import { recordId, sampleItem, sampleMember } from '../sample-data.ts';

export function sampleReward(index = 0): Reward {
  const terms = { roleId: sampleMember().id, days: ROLE_DAYS_LIMIT, stock: STOCK_LIMIT };
  return { ...sampleItem(index), ...terms, rewardId: recordId(index), failure: 'cannotTakeBack' };
}

export function sampleHolding(index = 0): Holding {
  const { id } = sampleMember();
  const times = { at: Date.now(), endsAt: Date.now() + 1000 * index };
  return { ...sampleReward(index), ...times, realmId: id, memberId: id, tookStock: true, state: 'held' };
}

// The vouchers and roles that an erasure takes, as its confirmation names them.

import type { Context } from '../../src/core/db/store.ts';
import type { I18n } from '../../src/core/i18n/language.ts';
import { lostHoldings } from '../../src/rewards/personal-data.ts';
import { isGrantPending, isInForce, type Holding } from '../../src/rewards/rules.ts';
import type { Loss } from '../feature.ts';
import { rewardTexts } from './texts.ts';
import { rewardName, withCounts } from './views.ts';

export async function rewardLosses(
  { language }: I18n,
  { db, now }: Pick<Context, 'db' | 'now'>,
  memberId: string,
): Promise<Loss[]> {
  const t = rewardTexts[language].losses;
  const lost = await lostHoldings(db, memberId);
  const vouchers = lost.filter(({ state }) => state === 'waiting');
  // A role whose time is already up is no loss.
  const roles = lost.filter((each) => isGrantPending(each) || isInForce(each, now));
  const roleLine = (role: Holding): string => (isGrantPending(role) ? t.notGiven(rewardName(role)) : rewardName(role));
  return [
    { title: t.vouchers, items: withCounts(vouchers.map(rewardName)) },
    { title: t.roles, items: withCounts(roles.map(roleLine)) },
  ];
}

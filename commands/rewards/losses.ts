// The vouchers and roles that an erasure takes, as its confirmation names them.

import type { Context } from '../../src/core/db/store.ts';
import type { I18n } from '../../src/core/i18n/language.ts';
import { lostHoldings } from '../../src/rewards/personal-data.ts';
import { isGrantPending, isInForce, type Holding } from '../../src/rewards/rules.ts';
import type { Loss } from '../feature.ts';
import { rewardName } from './views.ts';

const fr = {
  vouchers: 'Tu perds ces bons',
  roles: 'Tu perds ces rôles',
  notGiven: (name: string) => `${name} · en route`,
};
const en: typeof fr = {
  vouchers: 'You lose these vouchers',
  roles: 'You lose these roles',
  notGiven: (name) => `${name} · on its way`,
};
const texts = { fr, en };

function withCounts(lines: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const line of lines) counts.set(line, (counts.get(line) ?? 0) + 1);
  return [...counts].map(([line, count]) => (count > 1 ? `${line} ×${count}` : line));
}

export async function rewardLosses(
  { language }: I18n,
  { db, now }: Pick<Context, 'db' | 'now'>,
  memberId: string,
): Promise<Loss[]> {
  const t = texts[language];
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

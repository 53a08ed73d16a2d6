import { z } from 'zod';
import { ROLE_DAYS_AHEAD_LIMIT, VOUCHER_LIMIT } from '../limits/rewards.ts';
import { DAY_MS } from '../time/calendar.ts';
import type { Reward } from './reward-rules.ts';

/**
 * A voucher is `waiting`. A role is `paid`, then `granting` from just before Discord is asked, so that after a crash
 * a role that the member has is known to be ours; then `held`, and `ending` while it is taken back.
 */
export const stateSchema = z.enum(['waiting', 'paid', 'granting', 'held', 'ending', 'refunded']);

/** A reward that a member bought, as it was then. */
export interface Holding extends Pick<Reward, 'rewardId' | 'name' | 'price' | 'roleId' | 'days'> {
  readonly id: string;
  readonly realmId: string;
  readonly memberId: string;
  readonly tookStock: boolean;
  readonly state: z.infer<typeof stateSchema>;
  readonly at: number;
  /** When a timed role is taken back, or a refund no longer shown. */
  readonly endsAt: number | null;
}

export function isOnItsWay({ state }: Holding): boolean {
  return state === 'paid' || state === 'granting';
}

/** Whether the member may have its role from Besace. */
export function mayBeGranted({ state }: Holding): boolean {
  return state === 'granting' || state === 'held' || state === 'ending';
}

export function isInForce({ state, endsAt }: Holding, now: number): boolean {
  return state === 'held' && (endsAt === null || endsAt > now);
}

export function ofRole(holdings: readonly Holding[], roleId: string): Holding[] {
  return holdings.filter((each) => each.roleId === roleId && each.state !== 'refunded');
}

export type HoldingRefusal = 'tooManyVouchers' | 'hasRole' | 'alreadyBought' | 'beingTakenBack';

/** What was bought, or why not. */
export type Verdict = 'voucher' | 'role' | 'extension' | 'soldOut' | 'unavailable' | HoldingRefusal;

/** `roleIds` are those that the buyer has in Discord. */
export function holdingRefusal(
  { roleId }: Reward,
  holdings: readonly Holding[],
  roleIds: readonly string[],
  now: number,
): HoldingRefusal | undefined {
  if (roleId === null)
    return holdings.filter(({ state }) => state === 'waiting').length >= VOUCHER_LIMIT ? 'tooManyVouchers' : undefined;
  const same = ofRole(holdings, roleId);
  if (same.some(({ state }) => state === 'ending')) return 'beingTakenBack';
  if (roleIds.includes(roleId) && !same.some(mayBeGranted)) return 'hasRole';
  const horizon = now + ROLE_DAYS_AHEAD_LIMIT * DAY_MS;
  return same.some(({ days, endsAt }) => days === null || (endsAt ?? now) > horizon) ? 'alreadyBought' : undefined;
}

/** The days count from the grant, or from the end of those that the member has left. */
export function endOf({ days }: Holding, former: Holding | undefined, now: number): number | null {
  if (days === null || former?.endsAt === null) return null;
  return Math.max(now, former?.endsAt ?? now) + days * DAY_MS;
}

/** The roles that are the member's and that they lack, as after leaving the server. */
export function missingRoles(holdings: readonly Holding[], roleIds: readonly string[], now: number): Holding[] {
  return holdings.filter((each) => isInForce(each, now) && !roleIds.some((id) => id === each.roleId));
}

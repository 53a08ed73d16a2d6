import { z } from 'zod';
import { itemKey, type Item } from '../character/items.ts';
import { unaccented } from '../core/text.ts';
import { DAY_MS } from '../core/time.ts';

export const REWARD_LIMIT = 25;
export const ROLE_DAYS_LIMIT = 365;
/** A timed role that has so long left is not extended. */
const ROLE_DAYS_AHEAD_LIMIT = 3650;
export const STOCK_LIMIT = 100_000;
/** How many vouchers of one member may wait in a server. */
export const VOUCHER_LIMIT = 25;
/** How long `/sac` tells of a refund. */
export const REFUND_SHOWN_DAYS = 7;
/** How long the bot tries to take a role back from a member who erased their data. */
export const TAKE_BACK_DAYS = 30;

/** Why a role cannot be given to anyone, or taken back. */
export const obstacleSchema = z.enum([
  'roleGone',
  'everyone',
  'managed',
  'powerful',
  'powerfulInChannel',
  'noPermission',
  'aboveBot',
  'twoFactor',
  'refused',
  'cannotTakeBack',
]);
export type Obstacle = z.infer<typeof obstacleSchema>;

/**
 * It is named and picked like an item, and never enters a bag. As with an item, `id` stands for one version of it,
 * so a button never charges a price that it did not show.
 */
export interface Reward extends Item {
  readonly rewardId: string;
  /** Null for a voucher. */
  readonly roleId: string | null;
  /** Null for a role that is kept. */
  readonly days: number | null;
  /** Null for no limit. */
  readonly stock: number | null;
  readonly failure: Obstacle | null;
}

export function isReward(item: Item): item is Reward {
  return 'rewardId' in item;
}

/** « 🥇 Médaille » and « 🥈 Médaille » are one name to the shop, though whoever types the second means another reward. */
export function differByEmoji(one: string, other: string): boolean {
  const hasEmoji = (name: string): boolean => itemKey(name) !== unaccented(name);
  const packed = (name: string): string => unaccented(name).replaceAll(' ', '');
  return hasEmoji(one) && hasEmoji(other) && packed(one) !== packed(other);
}

/**
 * A voucher is `waiting`. A role is `paid`, then `granting` from just before Discord is asked, so that after a crash
 * a role that the member has is known to be ours; then `held`, and `ending` while it is taken back.
 */
export const stateSchema = z.enum(['waiting', 'paid', 'granting', 'held', 'ending', 'refunded']);

/** A reward that a member bought, as it was then. */
export interface Holding extends Pick<Reward, 'rewardId' | 'name' | 'price' | 'roleId' | 'days'> {
  readonly id: string;
  readonly economyId: string;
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

type HoldingRefusal = 'tooManyVouchers' | 'hasRole' | 'alreadyBought' | 'beingTakenBack';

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

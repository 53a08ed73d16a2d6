// Rewards are what a server sells beside items: Discord roles, for good or for some days, and vouchers that a manager
// honours. A holding is a reward that a member bought. This file has their limits and their pure rules.

import * as z from 'zod';
import type { NoItem } from '../character/bag.ts';
import { hasEmoji, type Item } from '../character/items.ts';
import { foldAccents } from '../core/text.ts';
import { DAY_MS } from '../core/time.ts';

export const REWARD_LIMIT = 25;
export const ROLE_DAYS_LIMIT = 365;
/** A timed role with more days left than this cannot be extended. Purchases that wait for their role count. */
export const ROLE_DAYS_AHEAD_LIMIT = 3650;
export const STOCK_LIMIT = 100_000;
/** How many vouchers of one member may wait in a server. */
export const VOUCHER_LIMIT = 25;

/** The reasons why the bot cannot give or remove a role, whoever the member is. */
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
export type RoleObstacle = z.infer<typeof obstacleSchema>;

/**
 * A reward is named and picked like an item, but never enters a bag. As with an item, `id` is new whenever its price or
 * what it gives changes, so a button never charges a price that it did not show.
 */
export interface Reward extends Item {
  /** Stays the same through every change. */
  readonly rewardId: string;
  /** Null for a voucher. */
  readonly roleId: string | null;
  /** Null for a role that is kept for good. */
  readonly days: number | null;
  /** Null for no limit. */
  readonly stock: number | null;
  /** Why its role could not be given or taken back, the last time that was tried. */
  readonly failure: RoleObstacle | null;
}

export function isReward(picked: Item | NoItem): picked is Reward {
  return 'rewardId' in picked;
}

/** Name lookup ignores emoji, so this keeps a manager who types « 🥈 Médaille » from editing « 🥇 Médaille ». */
export function differByEmoji(one: string, other: string): boolean {
  const packed = (name: string): string => foldAccents(name).replaceAll(' ', '');
  return hasEmoji(one) && hasEmoji(other) && packed(one) !== packed(other);
}

/**
 * A voucher is `waiting`. A role is `paid`, then `granting`, then `held`, and `ending` while it is taken back.
 * `granting` is saved just before Discord is asked, so after a crash we know that the member's role came from us.
 */
export const holdingStateSchema = z.enum(['waiting', 'paid', 'granting', 'held', 'ending', 'refunded']);

/** A reward that a member bought. It copies the reward's fields, so later changes to the reward do not affect it. */
export interface Holding extends Pick<Reward, 'rewardId' | 'name' | 'price' | 'roleId' | 'days'> {
  readonly id: string;
  readonly economyId: string;
  readonly memberId: string;
  readonly tookStock: boolean;
  readonly state: z.infer<typeof holdingStateSchema>;
  readonly at: number;
  /** When the bot last gave the role. Null until it has. */
  readonly givenAt: number | null;
  /** When a timed role is taken back, or a refund is no longer shown. */
  readonly endsAt: number | null;
}

export function isGrantPending({ state }: Holding): boolean {
  return state === 'paid' || state === 'granting';
}

/** Whether the bot may already have given this holding's role to the member. */
export function mayHaveRole({ state }: Holding): boolean {
  return state === 'granting' || state === 'held' || state === 'ending';
}

export function isInForce({ state, endsAt }: Holding, now: number): boolean {
  return state === 'held' && (endsAt === null || endsAt > now);
}

/** The holdings that give this role, leaving out refunded ones. */
export function holdingsOfRole(holdings: readonly Holding[], roleId: string): Holding[] {
  return holdings.filter((each) => each.roleId === roleId && each.state !== 'refunded');
}

/** What Discord says of a member in a server. */
export interface Membership {
  readonly roleIds: readonly string[];
  /** When they last joined it, or 0 if Discord does not say. */
  readonly joinedAt: number;
}

/**
 * Why a member lacks a role that they paid for, if they do. Discord does not say who took a role, but leaving takes
 * them all. So a member who has not joined since it was given had it `removed`, and the bot does not overrule that.
 */
export function lossOf(holding: Holding, member: Membership, now: number): 'reclaimable' | 'removed' | undefined {
  if (!isInForce(holding, now) || member.roleIds.some((id) => id === holding.roleId)) return undefined;
  return member.joinedAt > (holding.givenAt ?? Infinity) ? 'reclaimable' : 'removed';
}

export type HoldingRefusal =
  'tooManyVouchers' | 'hasRole' | 'reclaimable' | 'removed' | 'tooManyDays' | 'beingGiven' | 'beingTakenBack';

/** Why the buyer's holdings or Discord roles forbid buying this reward, if they do. */
export function holdingRefusal(
  { roleId }: Reward,
  holdings: readonly Holding[],
  buyer: Membership,
  now: number,
): HoldingRefusal | undefined {
  if (roleId === null)
    return holdings.filter(({ state }) => state === 'waiting').length >= VOUCHER_LIMIT ? 'tooManyVouchers' : undefined;
  const same = holdingsOfRole(holdings, roleId);
  if (same.some(({ state }) => state === 'ending')) return 'beingTakenBack';
  // One order at a time for a member and a role, so that nobody can fill the server's lane in the outbox.
  if (same.some(isGrantPending)) return 'beingGiven';
  if (buyer.roleIds.includes(roleId) && !same.some(mayHaveRole)) return 'hasRole';
  const held = same.find(({ state }) => state === 'held');
  const loss = held && lossOf(held, buyer, now);
  // An extension would give the role back, with the days that it had left.
  if (loss === 'removed') return loss;
  if (same.some(({ days }) => days === null)) return loss ?? 'hasRole';
  const daysLeft = Math.max(0, (held?.endsAt ?? now) - now) / DAY_MS;
  return daysLeft > ROLE_DAYS_AHEAD_LIMIT ? 'tooManyDays' : undefined;
}

/** When a role that is given now ends, or null for never. Its days are added to any that `former` has left. */
export function roleEndsAt({ days }: Holding, former: Holding | undefined, now: number): number | null {
  if (days === null || former?.endsAt === null) return null;
  return Math.max(now, former?.endsAt ?? now) + days * DAY_MS;
}

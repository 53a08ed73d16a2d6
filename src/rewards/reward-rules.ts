import { z } from 'zod';
import { itemKey } from '../character/item-draft-rules.ts';
import type { Item } from '../character/item-rules.ts';
import { unaccented } from '../text/normalise.ts';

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

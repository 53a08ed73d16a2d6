import { z } from 'zod';

export const reasonSchema = z.enum([
  'start',
  'purchase',
  'returned',
  'sale',
  'training',
  'daily',
  'study',
  'gift',
  'stake',
  'refund',
  'winnings',
  'fee',
  'feeRefund',
  'prize',
  'reward',
  'adventure',
  'manager',
  'reset',
]);

export type Reason = z.infer<typeof reasonSchema>;

export interface Movement {
  /** Negative when it leaves the purse. */
  readonly amount: number;
  readonly reason: Reason;
  /** The name of the item bought, sold or given. */
  readonly item?: string | null;
  /** The giver, receiver, opponent or manager. */
  readonly otherMemberId?: string | null;
}

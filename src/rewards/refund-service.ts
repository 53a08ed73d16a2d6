import { moveGold } from '../character/character-service.ts';
import { findCharacter } from '../character/character-store.ts';
import { inRealm, withRealm } from '../character/realm-service.ts';
import { REFUND_SHOWN_DAYS } from '../limits/rewards.ts';
import type { Place } from '../servers/realm-rules.ts';
import type { Context, WriteContext } from '../storage/context.ts';
import { DAY_MS } from '../time/calendar.ts';
import type { Holding } from './holding-rules.ts';
import { deleteHolding, findHolding, updateHolding } from './holding-store.ts';
import { addToStock } from './reward-store.ts';

/** Gives back the price that was paid, and the stock that was taken. */
export function refund(context: WriteContext, holding: Holding, managerId?: string): Promise<void> {
  const { realmId, memberId, rewardId, name, price, tookStock } = holding;
  return withRealm(context, { id: realmId, isServer: true }, async (context) => {
    const { tx, now } = context;
    const character = await findCharacter(tx, realmId, memberId);
    if (!character) throw new Error('A reward outlived the character that bought it');
    await updateHolding(tx, { ...holding, state: 'refunded', endsAt: now + REFUND_SHOWN_DAYS * DAY_MS });
    if (tookStock) await addToStock(tx, realmId, rewardId, 1);
    await moveGold(context, character, { amount: price, reason: 'returned', item: name, otherMemberId: managerId });
  });
}

export type Settlement = 'used' | 'refunded';

/** Undefined if the voucher no longer waits. */
export function settleVoucher(
  context: Context,
  place: Place,
  managerId: string,
  id: string,
  settlement: Settlement,
): Promise<Holding | undefined> {
  return inRealm(context, place, async (context) => {
    const voucher = await findHolding(context.tx, id);
    if (voucher?.realmId !== place.id || voucher.state !== 'waiting') return undefined;
    await (settlement === 'used' ? deleteHolding(context.tx, id) : refund(context, voucher, managerId));
    return voucher;
  });
}

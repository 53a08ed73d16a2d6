import { TAKE_BACK_DAYS } from '../limits/rewards.ts';
import type { Context, WriteContext } from '../storage/context.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../time/calendar.ts';
import { locksOf } from './grant-service.ts';
import { isInForce, isOnItsWay, ofRole } from './holding-rules.ts';
import { deleteHolding, holdingsOf, updateHolding } from './holding-store.ts';
import { orderTakeBack, type TakeBack } from './order-store.ts';
import { clearFailure, setFailure } from './reward-store.ts';

// The steps around the call that takes a timed role back.

/** Whether to ask Discord. From then on the role cannot be bought, so no purchase crosses the call. */
export function beginTakeBack({ write, now }: Context, order: TakeBack): Promise<boolean> {
  return write(locksOf(order), async (tx) => {
    const holdings = ofRole(await holdingsOf(tx, order), order.roleId);
    const ended = holdings.find(({ id }) => id === order.holdingId);
    if ((order.holdingId && !ended) || holdings.some((each) => isInForce(each, now))) return false;
    if (holdings.some(isOnItsWay)) {
      await orderTakeBack(tx, order, now + MINUTE_MS);
      return false;
    }
    if (ended) await updateHolding(tx, { ...ended, state: 'ending' });
    return true;
  });
}

/** The member no longer has the role. */
export async function completeTakeBack({ tx }: Pick<WriteContext, 'tx'>, order: TakeBack): Promise<void> {
  await clearFailure(tx, order, 'cannotTakeBack');
  if (order.holdingId) await deleteHolding(tx, order.holdingId);
}

/** Discord refused, and a manager may mend that: it is asked again each hour. */
export async function retryTakeBack({ tx, now }: WriteContext, order: TakeBack): Promise<void> {
  await setFailure(tx, order, 'cannotTakeBack');
  if (order.holdingId || now + HOUR_MS < order.since + TAKE_BACK_DAYS * DAY_MS)
    await orderTakeBack(tx, order, now + HOUR_MS);
}

import type { Context, WriteContext } from '../storage/context.ts';
import type { Scope } from '../storage/store.ts';
import { endOf, isInForce, isOnItsWay, mayBeGranted, ofRole } from './holding-rules.ts';
import { deleteHolding, findHolding, holdingsOf, updateHolding } from './holding-store.ts';
import { cancelTakeBack, orderFailureNotice, orderTakeBack, type FailureNotice, type Grant } from './order-store.ts';
import { refund } from './refund-service.ts';
import { setFailure } from './reward-store.ts';

// The steps around the call that gives a role. Each may run twice, and the member may be erased between any two.

/** The whole realm: a step may mark several of its rewards, beside buyers who take their stock. */
export function locksOf({ realmId }: { realmId: string }): Scope[] {
  return [`realm:${realmId}`];
}

/** A purchase is refunded. A role that was asked for again is not, and stays the member's. */
export async function failGrant(context: WriteContext, grant: Grant, cause: FailureNotice['cause']): Promise<void> {
  const { tx } = context;
  if (cause !== 'hasRole' && cause !== 'memberGone') await setFailure(tx, grant, cause);
  const holding = await findHolding(tx, grant.holdingId);
  if (!holding || holding.state === 'refunded') return;
  if (isOnItsWay(holding)) await refund(context, holding);
  const notice = { reply: grant.reply, name: holding.name, cause };
  await orderFailureNotice(tx, grant, isOnItsWay(holding) ? { ...notice, refund: holding.price } : notice);
}

/** Whether to ask Discord. A member who got the role by other means since they paid is refunded. */
export function beginGrant({ write, now, calendar }: Context, grant: Grant, hasRole: boolean): Promise<boolean> {
  return write(locksOf(grant), async (tx) => {
    const holdings = ofRole(await holdingsOf(tx, grant), grant.roleId);
    const holding = holdings.find(({ id }) => id === grant.holdingId);
    if (!holding || !isOnItsWay(holding)) return holding !== undefined && isInForce(holding, now);
    const isByOtherMeans = hasRole && !holdings.some(mayBeGranted);
    if (isByOtherMeans) await failGrant({ tx, now, calendar }, grant, 'hasRole');
    else await updateHolding(tx, { ...holding, state: 'granting' });
    return !isByOtherMeans;
  });
}

/** The member has the role. The holding takes the place of any that it extends. */
export function completeGrant({ write, now }: Context, grant: Grant): Promise<void> {
  const { realmId, memberId, roleId, holdingId } = grant;
  const target = { realmId, memberId, roleId };
  return write(locksOf(grant), async (tx) => {
    await setFailure(tx, grant, null);
    const holdings = ofRole(await holdingsOf(tx, grant), roleId);
    const holding = holdings.find(({ id }) => id === holdingId);
    // An erasure or the end of its time came meanwhile, and may have taken the role before it was given.
    if (grant.isTimed && (!holding || holding.state === 'ending')) await orderTakeBack(tx, { ...target, since: now });
    if (holding?.state !== 'granting') return;

    const former = holdings.find(({ state }) => state === 'held');
    if (former) await deleteHolding(tx, former.id);
    if (former?.endsAt) await cancelTakeBack(tx, { ...target, holdingId: former.id, since: former.endsAt });
    const endsAt = endOf(holding, former, now);
    await updateHolding(tx, { ...holding, state: 'held', days: endsAt && holding.days, endsAt });
    if (endsAt) await orderTakeBack(tx, { ...target, holdingId, since: endsAt });
  });
}

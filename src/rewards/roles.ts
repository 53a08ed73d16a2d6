// The database writes before and after each Discord call that gives or removes a role. The calls go through the outbox
// (commands/rewards/roles.ts). Any step may run twice, and the member's data may be erased between any two steps.

import * as z from 'zod';
import type { Context, Scope, Transaction, WriteContext } from '../core/db/store.ts';
import { shardKeyOf } from '../core/economy.ts';
import { addToOutbox, removeAllFromOutbox, removeFromOutbox } from '../core/jobs/outbox-store.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../core/time.ts';
import {
  holdingsOfRole,
  isGrantPending,
  isInForce,
  mayHaveRole,
  obstacleSchema,
  roleEndsAt,
  type Holding,
} from './rules.ts';
import { deleteHolding, findHolding, holdingsOf, refundHolding, setFailure, updateHolding } from './store.ts';

/** How long the bot keeps trying to take a role back from a member who erased their data. */
const TAKE_BACK_DAYS = 30;

const memberRole = { economyId: z.string(), memberId: z.string(), roleId: z.string() };

/** The buyer's interaction, through which they are told if their role cannot be given. */
const replySchema = z.object({ token: z.string(), language: z.enum(['fr', 'en']), at: z.int() });
export type BuyerReply = z.infer<typeof replySchema>;

/** Each step locks the whole economy, because it may mark several rewards as failing, and buyers update those rows. */
export function roleLocks({ economyId }: { economyId: string }): Scope[] {
  return [`economy:${economyId}`];
}

// Giving a role

export const GRANT = {
  name: 'role-grant',
  payload: z.object({ ...memberRole, holdingId: z.string(), reply: replySchema }),
};
export type RoleGrant = z.infer<typeof GRANT.payload>;

function grantKey(holdingId: string): string {
  return `${GRANT.name}:${holdingId}`;
}

export async function queueGrant(tx: Transaction, holding: Holding, roleId: string, reply: BuyerReply): Promise<void> {
  const { id: holdingId, economyId, memberId } = holding;
  const payload: RoleGrant = { economyId, memberId, roleId, holdingId, reply };
  const key = grantKey(holdingId);
  await addToOutbox(tx, { key, kind: GRANT.name, payload, dueAt: reply.at, shardKey: shardKeyOf(economyId), memberId });
}

/** Returns whether to call Discord. A member who got the role some other way since they paid is refunded instead. */
export function beginGrant({ write, now, calendar }: Context, grant: RoleGrant, hasRole: boolean): Promise<boolean> {
  return write(roleLocks(grant), async (tx) => {
    const holdings = holdingsOfRole(await holdingsOf(tx, grant), grant.roleId);
    const holding = holdings.find(({ id }) => id === grant.holdingId);
    if (!holding || !isGrantPending(holding)) return holding !== undefined && isInForce(holding, now);
    const gotItElsewhere = hasRole && !holdings.some(mayHaveRole);
    if (gotItElsewhere) await failGrant({ tx, now, calendar }, grant, 'hasRole');
    else await updateHolding(tx, { ...holding, state: 'granting' });
    return !gotItElsewhere;
  });
}

/** Records that the member has the role. The holding, as read `before` the call, replaces any that it extends. */
export function completeGrant(
  { write, now }: Context,
  grant: RoleGrant,
  before: Holding,
  joinedAt: number,
): Promise<void> {
  const { economyId, memberId, roleId, holdingId } = grant;
  const target = { economyId, memberId, roleId };
  // If the host's clock is behind Discord's, the member must still not seem to have joined after this.
  const givenAt = Math.max(now, joinedAt);
  return write(roleLocks(grant), async (tx) => {
    // Sent again after a crash, the message would return a role that a moderator had removed meanwhile.
    await removeFromOutbox(tx, grantKey(holdingId));
    await setFailure(tx, grant, null);
    const holdings = holdingsOfRole(await holdingsOf(tx, grant), roleId);
    const holding = holdings.find(({ id }) => id === holdingId);
    // If the member was erased or the role expired meanwhile, its removal may have run before this grant: remove again.
    // Only a role that they already held for good outlives their erasure.
    const isTheirs = before.state === 'held' && before.days === null;
    if (!isTheirs && (!holding || holding.state === 'ending')) await queueTakeBack(tx, { ...target, since: now });
    if (holding?.state === 'held') await updateHolding(tx, { ...holding, givenAt });
    if (holding?.state !== 'granting') return;

    const former = holdings.find(({ state }) => state === 'held');
    if (former) await deleteHolding(tx, former.id);
    if (former?.endsAt) await removeFromOutbox(tx, takeBackKey(former.id, former.endsAt));
    const endsAt = roleEndsAt(holding, former, now);
    await updateHolding(tx, { ...holding, state: 'held', days: endsAt && holding.days, givenAt, endsAt });
    if (endsAt) await queueTakeBack(tx, { ...target, holdingId, since: endsAt });
  });
}

export const FAILURE_NOTICE = {
  name: 'role-failure',
  payload: z.object({
    reply: replySchema,
    name: z.string(),
    cause: obstacleSchema.or(z.enum(['hasRole', 'memberGone'])),
    refund: z.int().optional(),
  }),
};
export type FailureNotice = z.infer<typeof FAILURE_NOTICE.payload>;

/** Tells the buyer of the failure, and refunds a new purchase. A role being reclaimed stays theirs, with no refund. */
export async function failGrant(context: WriteContext, grant: RoleGrant, cause: FailureNotice['cause']): Promise<void> {
  const { tx } = context;
  const { economyId, memberId, holdingId, reply } = grant;
  if (cause !== 'hasRole' && cause !== 'memberGone') await setFailure(tx, grant, cause);
  const holding = await findHolding(tx, holdingId);
  if (!holding || holding.state === 'refunded') return;
  if (isGrantPending(holding)) await refundHolding(context, holding);
  const refund = isGrantPending(holding) ? holding.price : undefined;
  const payload: FailureNotice = { reply, name: holding.name, cause, refund };
  const routing = { dueAt: reply.at, shardKey: shardKeyOf(economyId), memberId };
  await addToOutbox(tx, { key: `${FAILURE_NOTICE.name}:${holdingId}`, kind: FAILURE_NOTICE.name, payload, ...routing });
}

/** Refunds after a day of passing faults. Discord may have given the role without saying so, so it is taken back. */
export async function abandonGrant(context: WriteContext, grant: RoleGrant): Promise<void> {
  const { tx, now } = context;
  const { economyId, memberId, roleId, holdingId } = grant;
  const holding = await findHolding(tx, holdingId);
  if (!holding || !isGrantPending(holding)) return;
  await refundHolding(context, holding);
  if (holding.state === 'granting') await queueTakeBack(tx, { economyId, memberId, roleId, since: now });
}

// Taking a timed role back

export const TAKE_BACK = {
  name: 'role-take-back',
  /** `holdingId` is absent when the removal must not depend on a holding, as after the member erased their data. */
  payload: z.object({ ...memberRole, holdingId: z.string().optional(), since: z.int() }),
};
export type RoleTakeBack = z.infer<typeof TAKE_BACK.payload>;

function takeBackKey(subject: string, dueAt: number | ''): string {
  return `${TAKE_BACK.name}:${subject}:${dueAt}`;
}

/**
 * Without a `holdingId`, the outbox message has no `memberId`, so that erasing the member does not delete it. It then
 * replaces any other such message for that member and role.
 */
export async function queueTakeBack(tx: Transaction, payload: RoleTakeBack, dueAt = payload.since): Promise<void> {
  const { economyId, memberId, roleId, holdingId } = payload;
  const subject = holdingId ?? `${economyId}:${memberId}:${roleId}`;
  if (!holdingId) await removeAllFromOutbox(tx, takeBackKey(subject, ''));
  const key = takeBackKey(subject, dueAt);
  const routing = { dueAt, shardKey: shardKeyOf(economyId), memberId: holdingId && memberId };
  await addToOutbox(tx, { key, kind: TAKE_BACK.name, payload, ...routing });
}

/** Returns whether to call Discord. Marks the holding `ending`, so that a purchase cannot race with the removal. */
export function beginTakeBack({ write, now }: Context, takeBack: RoleTakeBack): Promise<boolean> {
  return write(roleLocks(takeBack), async (tx) => {
    const holdings = holdingsOfRole(await holdingsOf(tx, takeBack), takeBack.roleId);
    const ended = holdings.find(({ id }) => id === takeBack.holdingId);
    if ((takeBack.holdingId && !ended) || holdings.some((each) => isInForce(each, now))) return false;
    // The member has just bought it again, so wait to see whether that purchase goes through.
    if (holdings.some(isGrantPending)) {
      await queueTakeBack(tx, takeBack, now + MINUTE_MS);
      return false;
    }
    if (ended) await updateHolding(tx, { ...ended, state: 'ending' });
    return true;
  });
}

/** Records that the member no longer has the role. */
export async function completeTakeBack(tx: Transaction, takeBack: RoleTakeBack): Promise<void> {
  await setFailure(tx, takeBack, null, 'cannotTakeBack');
  if (takeBack.holdingId) await deleteHolding(tx, takeBack.holdingId);
}

/** Discord refused. A manager may fix the cause, so the bot tries again each hour. */
export async function retryTakeBack({ tx, now }: WriteContext, takeBack: RoleTakeBack): Promise<void> {
  await setFailure(tx, takeBack, 'cannotTakeBack');
  const dueAt = now + HOUR_MS;
  if (takeBack.holdingId || dueAt < takeBack.since + TAKE_BACK_DAYS * DAY_MS) await queueTakeBack(tx, takeBack, dueAt);
}

import { z } from 'zod';
import { addToOutbox, removeOrder } from '../jobs/outbox-store.ts';
import { shardKeyOf } from '../storage/shards.ts';
import type { Transaction } from '../storage/store.ts';
import { obstacleSchema } from './reward-rules.ts';

// What rewards put in the outbox.

const target = { realmId: z.string(), memberId: z.string(), roleId: z.string() };

/** The interaction by which to tell the member if it fails. */
const replySchema = z.object({ token: z.string(), language: z.enum(['fr', 'en']), at: z.int() });
export type Reply = z.infer<typeof replySchema>;

export const GRANT = {
  name: 'role-grant',
  payload: z.object({ ...target, holdingId: z.string(), isTimed: z.boolean(), reply: replySchema }),
};
export type Grant = z.infer<typeof GRANT.payload>;

export const TAKE_BACK = {
  name: 'role-take-back',
  /** It names no holding once the member has erased their data. */
  payload: z.object({ ...target, holdingId: z.string().optional(), since: z.int() }),
};
export type TakeBack = z.infer<typeof TAKE_BACK.payload>;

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

export async function orderGrant(tx: Transaction, payload: Grant): Promise<void> {
  const { holdingId, memberId, realmId, reply } = payload;
  const key = `${GRANT.name}:${holdingId}`;
  await addToOutbox(tx, { key, kind: GRANT.name, payload, dueAt: reply.at, shardKey: shardKeyOf(realmId), memberId });
}

function takeBackKey({ realmId, memberId, roleId, holdingId }: TakeBack, dueAt: number): string {
  return `${TAKE_BACK.name}:${holdingId ?? `${realmId}:${memberId}:${roleId}`}:${dueAt}`;
}

/** One that names no holding is cancelled by no erasure. */
export async function orderTakeBack(tx: Transaction, payload: TakeBack, dueAt = payload.since): Promise<void> {
  const routing = { dueAt, shardKey: shardKeyOf(payload.realmId), memberId: payload.holdingId && payload.memberId };
  await addToOutbox(tx, { key: takeBackKey(payload, dueAt), kind: TAKE_BACK.name, payload, ...routing });
}

export async function cancelTakeBack(tx: Transaction, payload: TakeBack): Promise<void> {
  await removeOrder(tx, takeBackKey(payload, payload.since));
}

export async function orderFailureNotice(tx: Transaction, grant: Grant, payload: FailureNotice): Promise<void> {
  const routing = { dueAt: grant.reply.at, shardKey: shardKeyOf(grant.realmId), memberId: grant.memberId };
  const key = `${FAILURE_NOTICE.name}:${grant.holdingId}`;
  await addToOutbox(tx, { key, kind: FAILURE_NOTICE.name, payload, ...routing });
}

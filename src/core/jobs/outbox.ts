import { createHash } from 'node:crypto';
import { z } from 'zod';
import { storedJson } from '../db/queries.ts';
import type { Lock, WriteContext } from '../db/store.ts';
import { DeliveryError, refusalCodeOf } from '../discord/api.ts';
import type { Job, JobContext, Task } from './job.ts';
import {
  claimMessage,
  findDueMessages,
  releaseMessage,
  removeFromOutbox,
  type DueMessage,
  type Lane,
  type OutboxRow,
} from './outbox-store.ts';

/** Longer than a call to Discord with its retries. After a crash, an order that was being sent waits this long. */
const CLAIM_MS = 90_000;

/** How one kind of order reaches Discord. */
export interface OutboxKind<Payload = unknown> {
  readonly name: string;
  readonly payload: z.ZodType<Payload>;
  /** What an outage means: an order this late is given up. By default it is sent however late. */
  readonly staleAfterMs?: number;
  /** For a kind that comes in crowds: it is sent apart from the others, and no faster than this. */
  readonly perSecond?: number;
  /** May run twice, and then `wasTried`. For a few minutes, a message posted with the same `nonce` appears once. */
  send(context: JobContext, payload: Payload, nonce: string, wasTried: boolean): Promise<unknown>;
  /** Discord refused it for good, with that code, or it went stale. Runs once, in the transaction that drops it. */
  readonly onRefusal?: {
    locks(payload: Payload): readonly Lock[];
    run(context: WriteContext, payload: Payload, code: number | undefined): Promise<void>;
  };
}

async function giveUp(
  context: JobContext,
  kind: OutboxKind,
  key: string,
  payload: unknown,
  code?: number,
): Promise<void> {
  const { write, now, calendar } = context;
  await write(kind.onRefusal?.locks(payload) ?? [], async (tx) => {
    if (await removeFromOutbox(tx, key)) await kind.onRefusal?.run({ tx, now, calendar }, payload, code);
  });
}

async function sendClaimed(
  context: JobContext,
  kinds: readonly OutboxKind[],
  order: OutboxRow,
  wasTried: boolean,
): Promise<void> {
  const { key } = order;
  const kind = kinds.find(({ name }) => name === order.kind);
  const payload = kind?.payload.safeParse(storedJson(order.payload)).data;
  if (!kind || payload === undefined) {
    context.log.error({ kind: order.kind }, 'unreadable order dropped');
    await context.write([], (tx) => removeFromOutbox(tx, key));
    return;
  }
  if (context.now - order.due_at > (kind.staleAfterMs ?? Infinity)) return giveUp(context, kind, key, payload);
  try {
    await kind.send(context, payload, createHash('sha256').update(key).digest('hex').slice(0, 25), wasTried);
  } catch (error) {
    const code = refusalCodeOf(error);
    if (code === undefined) throw error;
    context.log.warn({ kind: kind.name, error: error instanceof DeliveryError ? error.cause : error }, 'order refused');
    return giveUp(context, kind, key, payload, code);
  }
  await context.write([], (tx) => removeFromOutbox(tx, key));
}

async function send(context: JobContext, kinds: readonly OutboxKind[], { key, wasTried }: DueMessage): Promise<void> {
  const { write, now } = context;
  const order = await write([], (tx) => claimMessage(tx, key, now, now + CLAIM_MS));
  if (!order) return;
  await sendClaimed(context, kinds, order, wasTried).catch(async (error: unknown) => {
    await write([], (tx) => releaseMessage(tx, key));
    throw error;
  });
}

function laneJob(name: string, lane: Lane, kinds: readonly OutboxKind[]): Job {
  return {
    name,
    everyMs: 1000,
    atOnce: 5,
    afterOutage: 'catchUp',
    due: async (polled, limit) =>
      (await findDueMessages(polled, lane, limit)).map((order): Task => ({
        id: order.key,
        run: (context) => send(context, kinds, order),
      })),
  };
}

/** Sends what transactions have put in the outbox, but for the kinds that have a pace. */
export function outboxJob(kinds: readonly OutboxKind[]): Job {
  const paced = kinds.filter(({ perSecond }) => perSecond !== undefined);
  return laneJob('outbox', { except: paced.map(({ name }) => name) }, kinds);
}

/** That job, and one for each kind that has a pace: a crowd that waits on Discord then holds up no other order. */
export function outboxJobs(kinds: readonly OutboxKind[]): Job[] {
  const paced = kinds.flatMap(({ name, perSecond }) =>
    perSecond === undefined ? [] : { ...laneJob(`outbox-${name}`, { only: name }, kinds), pace: perSecond },
  );
  return [outboxJob(kinds), ...paced];
}

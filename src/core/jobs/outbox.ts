// Sends the outbox: what must reach Discord after a commit, even if the bot crashes in between. A transaction calls
// `addToOutbox` (outbox-store.ts), and the jobs here try each message until it is sent, refused for good, or stale.

import { hash } from 'node:crypto';
import { z } from 'zod';
import { parseStoredJson } from '../db/queries.ts';
import type { Lock, WriteContext } from '../db/store.ts';
import { DeliveryError, refusalCodeOf } from '../discord/api.ts';
import { onShards } from '../economy.ts';
import type { Job, JobContext, Task } from './job.ts';
import { releaseOutboxMessage, removeFromOutbox, type OutboxRow } from './outbox-store.ts';

/** How long a sender reserves a message: longer than a call with its retries. After a crash, it waits this long. */
const CLAIM_MS = 90_000;

/** How one kind of outbox message reaches Discord. A feature lists its kinds under `outbox`. */
export interface OutboxKind<Payload = unknown> {
  /** Stored with each message, so it never changes. */
  readonly name: string;
  readonly payload: z.ZodType<Payload>;
  /** A message this late, as after an outage, is given up. By default it is sent however late. */
  readonly staleAfterMs?: number;
  /** For a kind that comes in large numbers: it gets a job of its own, which sends no faster than this. */
  readonly perSecond?: number;
  /** May run again, with `wasTried` set. For a few minutes, Discord ignores a second post with the same `nonce`. */
  send(context: JobContext, payload: Payload, nonce: string, wasTried: boolean): Promise<unknown>;
  /** Runs once, in the transaction that drops a message that Discord refused (with `code`) or that went stale. */
  readonly onRefusal?: {
    locks(payload: Payload): readonly Lock[];
    run(context: WriteContext, payload: Payload, code: number | undefined): Promise<void>;
  };
}

/** One job for each kind that sets `perSecond`, so that it holds up no other, and one job for all the rest. */
export function outboxJobs(kinds: readonly OutboxKind[]): Job[] {
  const paced = kinds.filter(({ perSecond }) => perSecond !== undefined);
  return [outboxJob(kinds), ...paced.map((kind) => outboxJob(kinds, kind))];
}

/** Sends the messages of the `paced` kind or, without one, all those whose kind has no job of its own. */
export function outboxJob(kinds: readonly OutboxKind[], paced?: OutboxKind): Job {
  const others = kinds.filter(({ perSecond }) => perSecond !== undefined);
  return {
    name: paced ? `outbox-${paced.name}` : 'outbox',
    everyMs: 1000,
    atOnce: 5,
    pace: paced?.perSecond,
    afterOutage: 'catchUp',
    async due({ db, now, shards, runId }, limit) {
      const rows = await db
        .selectFrom('outbox')
        .select(['key', 'claimed_until'])
        .where((is) => (paced ? is('kind', '=', paced.name) : is.and(others.map(({ name }) => is('kind', '<>', name)))))
        .where('due_at', '<=', now)
        .where('claimed_until', '<=', now)
        .where((is) => is('held_by', 'is', null).or('held_by', '<>', runId))
        .where(onShards(shards))
        .orderBy('due_at')
        .limit(limit)
        .execute();
      return rows.map(({ key, claimed_until }): Task => ({
        id: key,
        run: (context) => claimAndSend(context, kinds, key, claimed_until > 0),
      }));
    },
  };
}

/** The claim keeps two processes from sending the same message. A failure releases it for the next try. */
async function claimAndSend(
  context: JobContext,
  kinds: readonly OutboxKind[],
  key: string,
  wasTried: boolean,
): Promise<void> {
  const { write, now } = context;
  const row = await write([], (tx) =>
    tx
      .updateTable('outbox')
      .set({ claimed_until: now + CLAIM_MS })
      .where('key', '=', key)
      .where('claimed_until', '<=', now)
      .returningAll()
      .executeTakeFirst(),
  );
  if (!row) return;
  const kind = kinds.find(({ name }) => name === row.kind);
  await sendClaimed(context, kind, row, wasTried).catch(async (error: unknown) => {
    await write([], (tx) => releaseOutboxMessage(tx, key));
    throw error;
  });
}

async function sendClaimed(
  context: JobContext,
  kind: OutboxKind | undefined,
  row: OutboxRow,
  wasTried: boolean,
): Promise<unknown> {
  const { write, now, calendar, log } = context;
  const remove = (): Promise<boolean> => write([], (tx) => removeFromOutbox(tx, row.key));
  const payload = kind?.payload.safeParse(parseStoredJson(row.payload)).data;
  if (!kind || payload === undefined) {
    log.error({ kind: row.kind }, 'unreadable outbox message dropped');
    return remove();
  }
  const giveUp = (code?: number): Promise<void> =>
    write(kind.onRefusal?.locks(payload) ?? [], async (tx) => {
      if (await removeFromOutbox(tx, row.key)) await kind.onRefusal?.run({ tx, now, calendar }, payload, code);
    });

  if (now - row.due_at > (kind.staleAfterMs ?? Infinity)) return giveUp();
  try {
    await kind.send(context, payload, hash('sha256', row.key).slice(0, 25), wasTried);
  } catch (error) {
    const code = refusalCodeOf(error);
    if (code === undefined) throw error;
    log.warn(
      { kind: kind.name, error: error instanceof DeliveryError ? error.cause : error },
      'outbox message refused',
    );
    return giveUp(code);
  }
  return remove();
}

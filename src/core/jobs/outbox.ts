// Sends the outbox: what must reach Discord after a commit, even if the bot crashes in between. A transaction calls
// `addToOutbox` (outbox-store.ts), and the jobs here try each message until it is sent, refused or stale, or has
// met passing faults for a day. Each server has a lane for each kind of message, so one that waits holds up no other.

import { hash } from 'node:crypto';
import { sql } from 'kysely';
import * as z from 'zod';
import { parseStoredJson } from '../db/queries.ts';
import type { Lock, WriteContext } from '../db/store.ts';
import { BACKGROUND_MS, DeliveryError, refusalCodeOf } from '../discord/api.ts';
import { onShards } from '../economy.ts';
import { turnInLane, type Job, type JobContext, type Task } from './job.ts';
import { releaseOutboxMessage, removeFromOutbox, type OutboxRow } from './outbox-store.ts';
import { nextTryAt } from './retry.ts';

/** How long a sender reserves a message: longer than its calls may take. After a crash, it waits this long. */
const CLAIM_MS = BACKGROUND_MS + 30_000;
/** A message that belongs to no server, such as a direct message, has a lane of its own. */
const LANE = sql<string>`case when shard_key = 0 then key else kind || ':' || cast(shard_key as text) end`;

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
  /** Runs once, in the transaction that drops a message that Discord refused (with `code`), or that was given up. */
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
  const name = paced ? `outbox-${paced.name}` : 'outbox';
  return {
    name,
    everyMs: 1000,
    atOnce: 10,
    callsDiscord: true,
    pace: paced?.perSecond,
    afterOutage: 'catchUp',
    async due({ db, now, shards, runId, api }, limit) {
      if (api.banGuard.isSpent()) return [];
      const rows = await db
        .selectFrom('outbox')
        .select(['key', 'claimed_until', 'shard_key', LANE.as('lane')])
        .where((is) =>
          paced ? is('kind', '=', paced.name) : is.and(others.map((kind) => is('kind', '<>', kind.name))),
        )
        .where('due_at', '<=', now)
        .where('claimed_until', '<=', now)
        .where((is) => is('held_by', 'is', null).or('held_by', '<>', runId))
        .where(onShards(shards))
        // A first try, whose `claimed_until` is 0, goes before the retries.
        .orderBy(turnInLane(LANE, sql`claimed_until, due_at, key`))
        .orderBy('claimed_until')
        .orderBy('due_at')
        .limit(limit)
        .execute();
      return rows.map(({ key, claimed_until, shard_key, lane }): Task => ({
        id: key,
        lane,
        run: async (context) =>
          context.api.banGuard.admits(name, shard_key) && claimAndSend(context, kinds, key, claimed_until > 0),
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
  const { write, now, calendar, log, signal } = context;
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
    if (code === undefined && (signal.aborted || !(error instanceof DeliveryError))) throw error;
    const failingSince = row.failing_since ?? now;
    const retryAt = code === undefined ? nextTryAt('passing', failingSince, now) : null;
    const details = { kind: kind.name, error: error instanceof DeliveryError ? error.cause : error };
    log.warn(details, retryAt === null ? 'outbox message refused' : 'outbox message postponed');
    if (retryAt === null) return giveUp(code);
    const waiting = { claimed_until: retryAt, failing_since: failingSince };
    return write([], (tx) => tx.updateTable('outbox').set(waiting).where('key', '=', row.key).execute());
  }
  return remove();
}

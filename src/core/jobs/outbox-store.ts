import { deleteOldInteractions } from '../db/once.ts';
import type { DomainData } from '../db/personal-data.ts';
import { storedJson, untilDone } from '../db/queries.ts';
import type { Reader, Transaction } from '../db/store.ts';
import { onShards, type Shards } from '../economy.ts';
import { isoDate } from '../time.ts';

/** Something that must reach Discord, written in the transaction that caused it. */
export interface OutboxRow {
  key: string;
  kind: string;
  /** As JSON. */
  payload: string;
  /** Whose erasure cancels it. */
  member_id: string | null;
  shard_key: number;
  due_at: number;
  /** Until when a process is sending it. */
  claimed_until: number;
  /** A run of the bot that will not send it: it is for whichever comes after a crash. */
  held_by: string | null;
}

declare module '../db/store.ts' {
  interface Schema {
    outbox: OutboxRow;
  }
}

/** Something that must reach Discord once its transaction has committed. */
interface OutboxMessage {
  /** Names it for good: a second order with the same key is ignored while the first waits. */
  readonly key: string;
  readonly kind: string;
  readonly payload: object;
  readonly dueAt: number;
  /** The process that holds this shard sends it. By default that of direct messages. */
  readonly shardKey?: number;
  /** Whose erasure cancels it. */
  readonly memberId?: string;
  /** Keeps it for whichever run of the bot comes after this one. */
  readonly heldBy?: string;
}

/** False if an order with that key is already waiting. */
export async function addToOutbox(tx: Transaction, order: OutboxMessage): Promise<boolean> {
  const { key, kind, payload, dueAt, shardKey = 0, memberId = null, heldBy = null } = order;
  const routing = { shard_key: shardKey, due_at: dueAt, claimed_until: 0, held_by: heldBy };
  const { numInsertedOrUpdatedRows } = await tx
    .insertInto('outbox')
    .values({ key, kind, payload: JSON.stringify(payload), member_id: memberId, ...routing })
    .onConflict((conflict) => conflict.doNothing())
    .executeTakeFirstOrThrow();
  return numInsertedOrUpdatedRows === 1n;
}

/** The orders that one job sends: those of one kind, or all but those of some. */
export type Lane = { readonly only: string } | { readonly except: readonly string[] };

export interface DueMessage {
  readonly key: string;
  /** Some process has begun to send it before. */
  readonly wasTried: boolean;
}

export async function findDueMessages(
  { db, now, shards, runId }: { db: Reader; now: number; shards: Shards; runId: string },
  lane: Lane,
  limit: number,
): Promise<DueMessage[]> {
  const rows = await db
    .selectFrom('outbox')
    .select(['key', 'claimed_until'])
    .where((is) =>
      'only' in lane ? is('kind', '=', lane.only) : is.and(lane.except.map((name) => is('kind', '<>', name))),
    )
    .where('due_at', '<=', now)
    .where('claimed_until', '<=', now)
    .where((is) => is('held_by', 'is', null).or('held_by', '<>', runId))
    .where(onShards(shards))
    .orderBy('due_at')
    .limit(limit)
    .execute();
  return rows.map(({ key, claimed_until }) => ({ key, wasTried: claimed_until > 0 }));
}

/** Gives the order to one process only. */
export function claimMessage(tx: Transaction, key: string, now: number, until: number): Promise<OutboxRow | undefined> {
  return tx
    .updateTable('outbox')
    .set({ claimed_until: until })
    .where('key', '=', key)
    .where('claimed_until', '<=', now)
    .returningAll()
    .executeTakeFirst();
}

/** Lets any run send it. A claim that is long over still tells that there was one. */
export async function releaseMessage(tx: Transaction, key: string): Promise<void> {
  await tx.updateTable('outbox').set({ claimed_until: 1, held_by: null }).where('key', '=', key).execute();
}

/** False if it was no longer there. */
export async function removeFromOutbox(tx: Transaction, key: string): Promise<boolean> {
  return (await tx.deleteFrom('outbox').where('key', '=', key).executeTakeFirstOrThrow()).numDeletedRows === 1n;
}

export function findMessagesFor(db: Reader, memberId: string): Promise<OutboxRow[]> {
  return db.selectFrom('outbox').selectAll().where('member_id', '=', memberId).execute();
}

async function removeMessagesFor(tx: Transaction, memberId: string): Promise<void> {
  await tx.deleteFrom('outbox').where('member_id', '=', memberId).execute();
}

export const outboxData: DomainData = {
  personalTables: ['outbox'],
  impersonalTables: ['handled_interactions'],
  async *export({ db }, memberId) {
    const rows = (await findMessagesFor(db, memberId)).map(({ kind, payload, due_at }) => ({
      kind,
      dueAt: isoDate(due_at),
      details: storedJson(payload),
    }));
    yield { section: 'waitingToBeSent', rows };
  },
  scopesOf: async () => [],
  erase: ({ tx }, memberId) => removeMessagesFor(tx, memberId),
  prune: ({ write, now }) => untilDone(() => write([], (tx) => deleteOldInteractions(tx, now))),
};

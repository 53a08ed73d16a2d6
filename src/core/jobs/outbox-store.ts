// The outbox's table. A transaction adds here what must reach Discord once it has committed, and outbox.ts sends it.

import { deleteOldInteractions } from '../db/once.ts';
import type { DomainData } from '../db/personal-data.ts';
import { parseStoredJson, untilDone } from '../db/queries.ts';
import type { Reader, Transaction } from '../db/store.ts';
import { isoDate } from '../time.ts';

export interface OutboxRow {
  key: string;
  kind: string;
  /** As JSON. */
  payload: string;
  member_id: string | null;
  shard_key: number;
  due_at: number;
  /** Until this time, a process is sending it, or it waits for another try. It is 0 only if no process has tried yet. */
  claimed_until: number;
  held_by: string | null;
  /** When Discord first failed to take it. */
  failing_since: number | null;
}

declare module '../db/store.ts' {
  interface Schema {
    outbox: OutboxRow;
  }
}

interface OutboxMessage {
  /** A second message with the same key is ignored while the first is waiting. */
  readonly key: string;
  readonly kind: string;
  readonly payload: object;
  readonly dueAt: number;
  /** Its server's key, which gives its lane and the process that sends it. By default, that of direct messages. */
  readonly shardKey?: number;
  /** Erasing this member's data cancels the message. */
  readonly memberId?: string;
  /** The `runId` of the process that must not send it. If that process crashes, its successor sends the message. */
  readonly heldBy?: string;
}

/** Returns false if a message with that key is already waiting. */
export async function addToOutbox(tx: Transaction, message: OutboxMessage): Promise<boolean> {
  const { key, kind, payload, dueAt, shardKey = 0, memberId = null, heldBy = null } = message;
  const routing = { shard_key: shardKey, due_at: dueAt, claimed_until: 0, held_by: heldBy, failing_since: null };
  const { numInsertedOrUpdatedRows } = await tx
    .insertInto('outbox')
    .values({ key, kind, payload: JSON.stringify(payload), member_id: memberId, ...routing })
    .onConflict((conflict) => conflict.doNothing())
    .executeTakeFirstOrThrow();
  return numInsertedOrUpdatedRows === 1n;
}

/** Lets any process send the message. `claimed_until: 1` is expired but not 0, which means "may have been tried". */
export async function releaseOutboxMessage(tx: Transaction, key: string): Promise<void> {
  await tx.updateTable('outbox').set({ claimed_until: 1, held_by: null }).where('key', '=', key).execute();
}

/** Removes the messages whose key starts with `prefix`, which must hold no `%` or `_`. */
export async function removeAllFromOutbox(tx: Transaction, prefix: string): Promise<void> {
  await tx.deleteFrom('outbox').where('key', 'like', `${prefix}%`).execute();
}

/** Returns false if it was no longer there. */
export async function removeFromOutbox(tx: Transaction, key: string): Promise<boolean> {
  return (await tx.deleteFrom('outbox').where('key', '=', key).executeTakeFirstOrThrow()).numDeletedRows === 1n;
}

export function findOutboxMessagesFor(db: Reader, memberId: string): Promise<OutboxRow[]> {
  return db.selectFrom('outbox').selectAll().where('member_id', '=', memberId).execute();
}

export const outboxData: DomainData = {
  personalTables: ['outbox'],
  impersonalTables: ['handled_interactions'],
  async *export({ db }, memberId) {
    const rows = (await findOutboxMessagesFor(db, memberId)).map(({ kind, payload, due_at }) => ({
      kind,
      dueAt: isoDate(due_at),
      details: parseStoredJson(payload),
    }));
    yield { section: 'waitingToBeSent', rows };
  },
  scopesOf: async () => [],
  async erase({ tx }, memberId) {
    await tx.deleteFrom('outbox').where('member_id', '=', memberId).execute();
  },
  prune: ({ write, now }) => untilDone(() => write([], (tx) => deleteOldInteractions(tx, now))),
};

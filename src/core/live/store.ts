// The table of live messages: for each one, the version of its subject, where it is, and when to redraw it. Domains
// call `addLiveMessage` and `markChanged` in their transactions. messages.ts explains live messages and draws them.

import { sql, type RawBuilder, type SqlBool } from 'kysely';
import { BATCH_SIZE, deleteBatch, prepared } from '../db/queries.ts';
import type { Reader, Transaction } from '../db/store.ts';
import { onShards, shardKeyOfEconomy, type Economy, type Shards } from '../economy.ts';
import { turnInLane } from '../jobs/job.ts';

/** The interaction that made a change gets this long to draw it, before the redraw job does. */
export const DRAWING_GRACE_MS = 3000;

/** Why a message cannot be drawn. Only `unreachable` can change, when the bot is given its access back. */
export type LossReason = 'neverPosted' | 'deleted' | 'unreachable';

export interface LiveMessageRow {
  kind: string;
  subject_id: string;
  realm_id: string;
  shard_key: number;
  /** Rises with each change of the subject. */
  version: number;
  channel_id: string;
  /** Null until the message is known to be posted. */
  message_id: string | null;
  /** The latest interaction token that can edit the message, and when it was issued. */
  token: string | null;
  token_at: number;
  /** Null while it can be drawn, as far as the bot knows. */
  lost: LossReason | null;
  /** When Discord first failed to take the latest version. */
  failing_since: number | null;
  /** When to redraw it. Null while it shows the latest version, or once the bot has given up. */
  redraw_at: number | null;
}

declare module '../db/store.ts' {
  interface Schema {
    live_messages: LiveMessageRow;
  }
}

/** Identifies a live message by its subject: the stored state that it shows. */
export interface LiveKey {
  readonly kind: string;
  readonly subjectId: string;
}

function hasKey({ kind, subjectId }: LiveKey): RawBuilder<SqlBool> {
  return sql<SqlBool>`kind = ${kind} and subject_id = ${subjectId}`;
}

export function findLiveMessage(db: Reader, key: LiveKey): Promise<LiveMessageRow | undefined> {
  return db.selectFrom('live_messages').selectAll().where(hasKey(key)).executeTakeFirst();
}

// For the domains

/** Where a new message is about to be posted, in answer to the interaction that has this token. */
export interface PostTarget {
  readonly channelId: string;
  readonly token: string;
}

/** Call this in the transaction that creates the subject. Its first version is 1. */
export async function addLiveMessage(
  tx: Transaction,
  now: number,
  key: LiveKey,
  economy: Economy,
  posting: PostTarget,
): Promise<void> {
  await tx
    .insertInto('live_messages')
    .values({
      kind: key.kind,
      subject_id: key.subjectId,
      realm_id: economy.id,
      shard_key: shardKeyOfEconomy(economy),
      version: 1,
      channel_id: posting.channelId,
      message_id: null,
      token: posting.token,
      token_at: now,
      lost: null,
      failing_since: null,
      redraw_at: now + DRAWING_GRACE_MS,
    })
    .execute();
}

const updateChanged = prepared(
  (tx: Transaction, { kind, subjectId, by, messageId }: LiveKey & { by: number; messageId: string | null }) =>
    tx
      .updateTable('live_messages')
      .set({
        version: sql`version + 1`,
        failing_since: null,
        redraw_at: sql`case when redraw_at < ${by} then redraw_at else ${by} end`,
        message_id: sql`coalesce(message_id, ${messageId})`,
      })
      .where(hasKey({ kind, subjectId })),
);

/** Call this in every transaction that changes the subject. If no press redraws it first, the job does at `by`. */
export async function markChanged(
  tx: Transaction,
  { kind, subjectId }: LiveKey,
  by: number,
  messageId: string | null = null,
): Promise<void> {
  await updateChanged(tx, { kind, subjectId, by, messageId });
}

/** Points the subject at a new message, which the bot posted in the same channel. */
export async function moveLiveMessage(tx: Transaction, now: number, key: LiveKey, messageId: string): Promise<void> {
  await tx
    .updateTable('live_messages')
    .set({ message_id: messageId, token: null, lost: null, failing_since: null, redraw_at: now })
    .where(hasKey(key))
    .execute();
}

export async function deleteLiveMessages(tx: Transaction, kind: string, subjectIds: readonly string[]): Promise<void> {
  await tx.deleteFrom('live_messages').where('kind', '=', kind).where('subject_id', 'in', subjectIds).execute();
}

// For drawing

/**
 * Discord limits edits by channel or by token, so those are the lanes. In a channel the latest change goes first, so
 * that a game does not wait behind old messages. Across channels, a first try goes before the retries, and servers take turns.
 */
export function dueLiveMessages(
  db: Reader,
  { now, tokensSince }: { now: number; tokensSince: number },
  shards: Shards,
  limit: number,
): Promise<(LiveKey & { version: number; lane: string; shardKey: number })[]> {
  const lane = sql<string>`coalesce(case when token_at > ${tokensSince} then token end, channel_id)`;
  const isRetry = sql`failing_since is not null or lost is not null`;
  return db
    .selectFrom('live_messages')
    .select(['kind', 'subject_id as subjectId', 'version', 'shard_key as shardKey', lane.as('lane')])
    .where('redraw_at', '<=', now)
    .where(onShards(shards))
    .orderBy(turnInLane(lane, sql`${isRetry}, redraw_at desc`))
    .orderBy(isRetry)
    .orderBy(turnInLane(sql`shard_key`, sql`${isRetry}, redraw_at desc`))
    .orderBy('redraw_at')
    .limit(limit)
    .execute();
}

/** The version that a redraw showed, and what it learnt about how to reach the message. */
export interface LiveDrawing extends LiveKey {
  readonly version: number;
  readonly messageId: string;
  /** A newer token that can edit the message. */
  readonly token: string | null;
  readonly tokenAt: number | null;
}

const updateDrawn = prepared(
  (tx: Transaction, { kind, subjectId, version, messageId, token, tokenAt, now }: LiveDrawing & { now: number }) =>
    tx
      .updateTable('live_messages')
      .set({
        message_id: messageId,
        lost: null,
        failing_since: null,
        token: sql`coalesce(${token}, token)`,
        token_at: sql`coalesce(${tokenAt}, token_at)`,
        redraw_at: sql`case when version = ${version} then null else coalesce(redraw_at, ${now}) end`,
      })
      .where(hasKey({ kind, subjectId })),
);

/** Marks the message as up to date, unless its subject has changed since it was drawn. */
export async function recordDrawing(tx: Transaction, now: number, drawing: LiveDrawing): Promise<void> {
  await updateDrawn(tx, { now, ...drawing });
}

/**
 * Records the drawings whose rows are not locked, and returns the others. Waiting for one row while holding others
 * would deadlock with a transaction that changes two messages.
 */
export async function recordUnlockedDrawings(
  tx: Transaction,
  now: number,
  drawings: readonly LiveDrawing[],
): Promise<LiveDrawing[]> {
  const free = await lockFreeRows(tx, drawings);
  for (const drawing of free) await recordDrawing(tx, now, drawing);
  return drawings.filter((drawing) => !free.includes(drawing));
}

async function lockFreeRows(tx: Transaction, drawings: readonly LiveDrawing[]): Promise<readonly LiveDrawing[]> {
  if (tx.key.engine === 'sqlite') return drawings;
  const kinds = [...new Set(drawings.map(({ kind }) => kind))];
  const subjectIds = drawings.map(({ subjectId }) => subjectId);
  const rows = await tx
    .selectFrom('live_messages')
    .select(['kind', 'subject_id'])
    .where('kind', 'in', kinds)
    .where('subject_id', 'in', subjectIds)
    .forUpdate()
    .skipLocked()
    .execute();
  return drawings.filter(({ kind, subjectId }) =>
    rows.some((row) => row.kind === kind && row.subject_id === subjectId),
  );
}

/** Stops using a token that Discord refused. A newer token stored in the meantime is kept. */
export async function forgetToken(tx: Transaction, { kind, subject_id, token }: LiveMessageRow): Promise<void> {
  const update = tx.updateTable('live_messages').where(hasKey({ kind, subjectId: subject_id }));
  await update.set({ token: null }).where('token', '=', token).execute();
}

/** Records a redraw that failed. If the subject has changed since `row` was read, the message stays due. */
export async function recordFailure(
  tx: Transaction,
  row: LiveMessageRow,
  { lost, ...retry }: Pick<LiveMessageRow, 'lost' | 'failing_since' | 'redraw_at'>,
): Promise<void> {
  const update = tx
    .updateTable('live_messages')
    .where(hasKey({ kind: row.kind, subjectId: row.subject_id }))
    // It may have been posted again meanwhile.
    .where('message_id', row.message_id === null ? 'is' : '=', row.message_id);
  if (lost !== row.lost) await update.set({ lost }).execute();
  await update.set(retry).where('version', '=', row.version).execute();
}

/** Records the id of a message that was found, so that it can still be edited once its token has expired. */
export async function recordPosted(tx: Transaction, key: LiveKey, messageId: string): Promise<void> {
  const update = tx.updateTable('live_messages').set({ message_id: messageId });
  await update.where(hasKey(key)).where('message_id', 'is', null).execute();
}

/** Makes due now the messages of a channel that are behind, even those that the bot had given up on. */
export async function retryChannel(tx: Transaction, now: number, channelId: string): Promise<void> {
  const update = tx.updateTable('live_messages').set({ redraw_at: now, failing_since: null });
  await update.where('channel_id', '=', channelId).where('failing_since', 'is not', null).execute();
}

// Erasing and pruning

export function deleteLiveMessagesIn(tx: Transaction, economyId: string): Promise<number> {
  return deleteBatch(tx, 'live_messages', ['kind', 'subject_id'], sql`realm_id = ${economyId}`);
}

/** Forgets one batch of the tokens issued before that time, and returns how many. */
export async function forgetTokens(tx: Transaction, before: number): Promise<number> {
  const batch = sql`select kind, subject_id from live_messages
    where token is not null and token_at < ${before} limit ${sql.lit(BATCH_SIZE)}`;
  const update = sql`update live_messages set token = null where (kind, subject_id) in (${batch})`;
  return Number((await update.execute(tx)).numAffectedRows);
}

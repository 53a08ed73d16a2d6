import { sql } from 'kysely';
import { BATCH_SIZE, deleteBatch, prepared } from '../db/queries.ts';
import type { Reader, Transaction } from '../db/store.ts';
import { onShards, shardKeyOfEconomy, type Economy, type Shards } from '../economy.ts';

/** A message that follows a stored state, its subject. */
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
  /** Discord refused to edit it through its channel. */
  channel_refused: number;
  /** When to draw it again; null while it shows the latest version, or once that is given up. */
  redraw_at: number | null;
}

declare module '../db/store.ts' {
  interface Schema {
    live_messages: LiveMessageRow;
  }
}

/** Names a live message by what it shows. */
export interface LiveKey {
  readonly kind: string;
  readonly subjectId: string;
}

/** The interaction that made a change gets this long to draw it, before the redraw job does. */
export const DRAWING_GRACE_MS = 3000;

/** Where a new message is about to be posted, in answer to the interaction that has this token. */
export interface Posting {
  readonly channelId: string;
  readonly token: string;
}

/** Its first version is 1. */
export async function addLiveMessage(
  tx: Transaction,
  now: number,
  key: LiveKey,
  economy: Economy,
  posting: Posting,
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
      channel_refused: 0,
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
        redraw_at: sql`case when redraw_at < ${by} then redraw_at else ${by} end`,
        message_id: sql`coalesce(message_id, ${messageId})`,
      })
      .where('kind', '=', kind)
      .where('subject_id', '=', subjectId),
);

/** To call in every transaction that changes the subject. Its message is then redrawn by that time. */
export async function markChanged(
  tx: Transaction,
  { kind, subjectId }: LiveKey,
  by: number,
  messageId: string | null = null,
): Promise<void> {
  await updateChanged(tx, { kind, subjectId, by, messageId });
}

export function findLiveMessage(db: Reader, { kind, subjectId }: LiveKey): Promise<LiveMessageRow | undefined> {
  return db
    .selectFrom('live_messages')
    .selectAll()
    .where('kind', '=', kind)
    .where('subject_id', '=', subjectId)
    .executeTakeFirst();
}

export function dueLiveMessages(
  db: Reader,
  now: number,
  shards: Shards,
  limit: number,
): Promise<(LiveKey & { version: number })[]> {
  return db
    .selectFrom('live_messages')
    .select(['kind', 'subject_id as subjectId', 'version'])
    .where('redraw_at', '<=', now)
    .where(onShards(shards))
    .orderBy('redraw_at')
    .limit(limit)
    .execute();
}

/** What a drawing showed or gave up on, and what it learnt of the ways to the message. */
export interface Drawing extends LiveKey {
  readonly version: number;
  readonly messageId: string | null;
  /** A newer token that can edit the message. */
  readonly token: string | null;
  readonly tokenAt: number | null;
}

const updateDrawn = prepared(
  (tx: Transaction, { kind, subjectId, version, messageId, token, tokenAt, now }: Drawing & { now: number }) =>
    tx
      .updateTable('live_messages')
      .set({
        message_id: sql`coalesce(${messageId}, message_id)`,
        token: sql`coalesce(${token}, token)`,
        token_at: sql`coalesce(${tokenAt}, token_at)`,
        redraw_at: sql`case when version = ${version} then null else coalesce(redraw_at, ${now}) end`,
      })
      .where('kind', '=', kind)
      .where('subject_id', '=', subjectId),
);

/** A message whose subject has changed since it was drawn stays due. */
export async function recordDrawing(tx: Transaction, now: number, drawing: Drawing): Promise<void> {
  await updateDrawn(tx, { now, ...drawing });
}

export async function recordRefusal(tx: Transaction, row: LiveMessageRow, way: 'token' | 'channel'): Promise<void> {
  const update = tx.updateTable('live_messages').where('kind', '=', row.kind).where('subject_id', '=', row.subject_id);
  await (
    way === 'token' ? update.set({ token: null }).where('token', '=', row.token) : update.set({ channel_refused: 1 })
  ).execute();
}

/** The subject now has another message, posted through its channel. */
export async function moveLiveMessage(tx: Transaction, now: number, key: LiveKey, messageId: string): Promise<void> {
  await tx
    .updateTable('live_messages')
    .set({ message_id: messageId, token: null, channel_refused: 0, redraw_at: now })
    .where('kind', '=', key.kind)
    .where('subject_id', '=', key.subjectId)
    .execute();
}

export async function deleteLiveMessages(tx: Transaction, kind: string, subjectIds: readonly string[]): Promise<void> {
  await tx.deleteFrom('live_messages').where('kind', '=', kind).where('subject_id', 'in', subjectIds).execute();
}

async function lockFree(tx: Transaction, drawings: readonly Drawing[]): Promise<readonly Drawing[]> {
  if (tx.key.engine === 'sqlite') return drawings;
  const rows = await tx
    .selectFrom('live_messages')
    .select(['kind', 'subject_id'])
    .where('kind', 'in', [...new Set(drawings.map(({ kind }) => kind))])
    .where(
      'subject_id',
      'in',
      drawings.map(({ subjectId }) => subjectId),
    )
    .forUpdate()
    .skipLocked()
    .execute();
  return drawings.filter(({ kind, subjectId }) =>
    rows.some((row) => row.kind === kind && row.subject_id === subjectId),
  );
}

/**
 * Records the drawings whose rows nobody holds, and gives back the others. To wait for one row while holding more
 * would deadlock with a transaction that changes two messages, such as a match's table and its bracket.
 */
export async function recordFreeDrawings(
  tx: Transaction,
  now: number,
  drawings: readonly Drawing[],
): Promise<Drawing[]> {
  const free = await lockFree(tx, drawings);
  for (const drawing of free) await recordDrawing(tx, now, drawing);
  return drawings.filter((drawing) => !free.includes(drawing));
}

export function deleteLiveMessagesIn(tx: Transaction, economyId: string): Promise<number> {
  return deleteBatch(tx, 'live_messages', ['kind', 'subject_id'], sql`realm_id = ${economyId}`);
}

/** Forgets one batch of the tokens issued before then, and says how many. */
export async function forgetTokens(tx: Transaction, before: number): Promise<number> {
  const { numAffectedRows } = await sql`update live_messages set token = null where (kind, subject_id) in (
    select kind, subject_id from live_messages where token is not null and token_at < ${before} limit ${sql.lit(BATCH_SIZE)})`.execute(
    tx,
  );
  return Number(numAffectedRows);
}

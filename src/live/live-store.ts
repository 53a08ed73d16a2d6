import { sql } from 'kysely';
import { shardKeyOfPlace, type Place } from '../servers/realm-rules.ts';
import { prepared } from '../storage/prepared.ts';
import type { LiveMessageRow } from '../storage/schema.ts';
import { onShards, type Shards } from '../storage/shards.ts';
import type { Reader, Transaction } from '../storage/store.ts';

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
  place: Place,
  posting: Posting,
): Promise<void> {
  await tx
    .insertInto('live_messages')
    .values({
      kind: key.kind,
      subject_id: key.subjectId,
      realm_id: place.id,
      shard_key: shardKeyOfPlace(place),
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

import { SERVER_RETENTION_DAYS } from '../limits/servers.ts';
import { inBatches } from '../storage/batches.ts';
import type { Context } from '../storage/context.ts';
import type { Shards } from '../storage/shards.ts';
import type { Reader, Scope } from '../storage/store.ts';
import { DAY_MS } from '../time/calendar.ts';
import { serversLeftBy, serversOn, setLeftAt, wasLeftBy } from './realm-store.ts';

// A server's data is kept while the bot is a member, and for a while after it left or was last used there.

const RETENTION_MS = SERVER_RETENTION_DAYS * DAY_MS;

function mark({ write }: Context, ids: readonly string[], among: 'present' | 'left', at: number | null): Promise<void> {
  return inBatches(ids, (batch) =>
    write(
      batch.map((id): Scope => `realm:${id}`),
      (tx) => setLeftAt(tx, batch, among, at),
    ),
  );
}

export function noteLeft(context: Context, ids: readonly string[]): Promise<void> {
  return mark(context, ids, 'present', context.now);
}

export function noteJoined(context: Context, ids: readonly string[]): Promise<void> {
  return mark(context, ids, 'left', null);
}

/** A server can have the commands without the bot as a member. Using them starts its countdown again. */
export function noteUsed(context: Context, id: string): Promise<void> {
  return mark(context, [id], 'left', context.now);
}

/** Catches up on what happened while the bot was away. `hasBot` is also true of a server in an outage. */
export async function reconcileServers(
  context: Context,
  shards: Shards,
  hasBot: (id: string) => boolean,
): Promise<void> {
  const servers = await serversOn(context.db, shards);
  const mistaken = servers.filter(({ id, left_at }) => hasBot(id) !== (left_at === null)).map(({ id }) => id);
  await noteJoined(context, mistaken.filter(hasBot));
  await noteLeft(
    context,
    mistaken.filter((id) => !hasBot(id)),
  );
}

export function expiredServers({ db, now }: Context, shards: Shards, limit: number): Promise<string[]> {
  return serversLeftBy(db, now - RETENTION_MS, shards, limit);
}

export function hasExpired(db: Reader, now: number, id: string): Promise<boolean> {
  return wasLeftBy(db, now - RETENTION_MS, id);
}

// Which servers still have the bot. A server's data is kept while the bot is a member, and for SERVER_RETENTION_DAYS
// after it left or was last used there.

import { sql, type SelectQueryBuilder } from 'kysely';
import type { DomainData } from '../core/db/personal-data.ts';
import { deleteBatch, inBatches } from '../core/db/queries.ts';
import type { Context, Reader, Schema, Scope } from '../core/db/store.ts';
import { onShards, type Shards } from '../core/economy.ts';
import { DAY_MS } from '../core/time.ts';
import { SERVER_RETENTION_DAYS } from './settings.ts';

const RETENTION_MS = SERVER_RETENTION_DAYS * DAY_MS;

/** Sets `left_at` on these servers. `among` limits it to those now marked as having the bot, or as left by it. */
function setLeftAt(
  { write }: Context,
  ids: readonly string[],
  among: 'present' | 'left',
  at: number | null,
): Promise<void> {
  return inBatches(ids, (batch) => {
    const scopes = batch.map((id): Scope => `economy:${id}`);
    return write(scopes, (tx) =>
      tx
        .updateTable('realms')
        .set({ left_at: at })
        .where('id', 'in', batch)
        .where('left_at', among === 'present' ? 'is' : 'is not', null)
        .execute(),
    );
  });
}

export function noteLeft(context: Context, ids: readonly string[]): Promise<void> {
  return setLeftAt(context, ids, 'present', context.now);
}

export function noteJoined(context: Context, ids: readonly string[]): Promise<void> {
  return setLeftAt(context, ids, 'left', null);
}

/** A server can use the commands without the bot as a member. Each use postpones the deletion of its data. */
export function noteUsed(context: Context, id: string): Promise<void> {
  return setLeftAt(context, [id], 'left', context.now);
}

/** Catches up on the servers that were joined or left while the bot was stopped. */
export async function reconcileServers(
  context: Context,
  shards: Shards,
  hasBot: (id: string) => boolean,
): Promise<void> {
  const servers = await context.db.selectFrom('realms').select(['id', 'left_at']).where(onShards(shards)).execute();
  const joined = servers.flatMap(({ id, left_at }) => (left_at !== null && hasBot(id) ? id : []));
  const left = servers.flatMap(({ id, left_at }) => (left_at === null && !hasBot(id) ? id : []));
  await noteJoined(context, joined);
  await noteLeft(context, left);
}

function selectExpired(db: Reader, now: number): SelectQueryBuilder<Schema, 'realms', { id: string }> {
  return db
    .selectFrom('realms')
    .select('id')
    .where('left_at', '<=', now - RETENTION_MS);
}

export async function expiredServers({ db, now }: Context, shards: Shards, limit: number): Promise<string[]> {
  return (await selectExpired(db, now).where(onShards(shards)).limit(limit).execute()).map(({ id }) => id);
}

export async function hasExpired(db: Reader, now: number, id: string): Promise<boolean> {
  return (await selectExpired(db, now).where('id', '=', id).executeTakeFirst()) !== undefined;
}

export const serverData: DomainData = {
  impersonalTables: ['realms'],
  eraseEconomy: (tx, id) => deleteBatch(tx, 'realms', ['id'], sql`id = ${id}`),
};

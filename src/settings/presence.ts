import { sql } from 'kysely';
import type { DomainData } from '../core/db/personal-data.ts';
import { deleteBatch, inBatches } from '../core/db/queries.ts';
import type { Context, Reader, Scope, Transaction } from '../core/db/store.ts';
import { onShards, type Shards } from '../core/economy.ts';
import { DAY_MS } from '../core/time.ts';
import { leftBy, SERVER_RETENTION_DAYS, type EconomyRow } from './settings.ts';

function serversOn(db: Reader, shards: Shards): Promise<Pick<EconomyRow, 'id' | 'left_at'>[]> {
  return db.selectFrom('realms').select(['id', 'left_at']).where(onShards(shards)).execute();
}

/** Changes `left_at` in those of the servers that have the bot, or in those that it has left. */
async function setLeftAt(
  tx: Transaction,
  ids: readonly string[],
  among: 'present' | 'left',
  leftAt: number | null,
): Promise<void> {
  await tx
    .updateTable('realms')
    .set({ left_at: leftAt })
    .where('id', 'in', ids)
    .where('left_at', among === 'present' ? 'is' : 'is not', null)
    .execute();
}

async function serversLeftBy(db: Reader, time: number, shards: Shards, limit: number): Promise<string[]> {
  return (await leftBy(db, time).where(onShards(shards)).limit(limit).execute()).map(({ id }) => id);
}

async function wasLeftBy(db: Reader, time: number, id: string): Promise<boolean> {
  return (await leftBy(db, time).where('id', '=', id).executeTakeFirst()) !== undefined;
}

function deleteEconomy(tx: Transaction, id: string): Promise<number> {
  return deleteBatch(tx, 'realms', ['id'], sql`id = ${id}`);
}

// A server's data is kept while the bot is a member, and for a while after it left or was last used there.

const RETENTION_MS = SERVER_RETENTION_DAYS * DAY_MS;

function mark({ write }: Context, ids: readonly string[], among: 'present' | 'left', at: number | null): Promise<void> {
  return inBatches(ids, (batch) =>
    write(
      batch.map((id): Scope => `economy:${id}`),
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

export const serverData: DomainData = { impersonalTables: ['realms'], eraseEconomy: deleteEconomy };

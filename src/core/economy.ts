// Where data belongs, and which process looks after it.

import { sql, type RawBuilder, type SqlBool } from 'kysely';

/**
 * What members earn, own and play belongs to an economy, and economies share nothing. Each server is one, under the
 * server's id. So are each member's direct messages with the bot, under that member's id.
 * The database says "realm" for it: in `realm_id` columns, and in the lock `realm:<id>`.
 */
export interface Economy {
  readonly id: string;
  readonly isServer: boolean;
}

/** Some of the bot's shards, out of `count`. A process runs jobs only for the servers on its own shards. */
export interface Shards {
  readonly ids: readonly number[];
  readonly count: number;
}

/** Discord puts a server on the shard `key % count`. Rows store the key, so that the count can change. */
export function shardKeyOf(guildId: string): number {
  return Number(BigInt(guildId) >> 22n);
}

/** Direct messages arrive on shard 0. */
export function shardKeyOfEconomy({ id, isServer }: Economy): number {
  return isServer ? shardKeyOf(id) : 0;
}

/** Selects the rows whose `shard_key` falls on one of these shards. */
export function onShards({ ids, count }: Shards): RawBuilder<SqlBool> {
  return ids.length === 0 ? sql<SqlBool>`false` : sql<SqlBool>`shard_key % ${count} in (${sql.join(ids)})`;
}

// Where data belongs, and which process looks after it.

import { sql, type RawBuilder, type SqlBool } from 'kysely';

/**
 * An economy holds what members earn, own and play, and shares nothing with other economies. Each server is an economy,
 * with the server's id. Each member's direct messages with the bot are one too, with the member's id. The database
 * calls it a "realm": in the `realms` table and in `realm_id` columns.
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

/** Discord puts a server on shard `key % count`. Rows store the key, which stays valid if the shard count changes. */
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

import { sql, type RawBuilder, type SqlBool } from 'kysely';

/** Some of the bot's shards, out of `count`. */
export interface Shards {
  readonly ids: readonly number[];
  readonly count: number;
}

export function shardKeyOf(guildId: string): number {
  return Number(BigInt(guildId) >> 22n);
}

/** Selects the rows whose `shard_key` falls on one of these shards, by Discord's own formula. */
export function onShards({ ids, count }: Shards): RawBuilder<SqlBool> {
  return ids.length === 0 ? sql<SqlBool>`false` : sql<SqlBool>`shard_key % ${count} in (${sql.join(ids)})`;
}

/** Where gold and games belong: a server, or one member's direct messages with the bot, under that member's id. */
export interface Economy {
  readonly id: string;
  readonly isServer: boolean;
}

/** Direct messages arrive on shard 0. */
export function shardKeyOfEconomy({ id, isServer }: Economy): number {
  return isServer ? shardKeyOf(id) : 0;
}

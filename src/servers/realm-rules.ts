import { shardKeyOf } from '../storage/shards.ts';
import type { Settings } from './settings-rules.ts';

/** Where gold and games belong: a server, or one member's direct messages with the bot, under that member's id. */
export interface Place {
  readonly id: string;
  readonly isServer: boolean;
}

export interface Realm {
  readonly place: Place;
  readonly settings: Settings;
  /** Whatever is kept about a realm hangs on its row, by which it is found once the bot has left. */
  readonly isStored: boolean;
}

/** Direct messages arrive on shard 0. */
export function shardKeyOfPlace({ id, isServer }: Place): number {
  return isServer ? shardKeyOf(id) : 0;
}

import { Client, Events, GatewayIntentBits, Options, REST, Status, type ClientOptions } from 'discord.js';
import type { Config } from '../runtime/config.ts';
import type { Logger } from '../runtime/log.ts';
import type { Shards } from '../storage/shards.ts';
import { guardPackets } from './packets.ts';

function shardOptions({ SHARD_COUNT, SHARD_IDS }: Config): Pick<ClientOptions, 'shards' | 'shardCount'> {
  if (!SHARD_COUNT) return { shards: 'auto' };
  return { shardCount: SHARD_COUNT, shards: SHARD_IDS ?? Array.from({ length: SHARD_COUNT }, (_, id) => id) };
}

export function createClient(config: Config, log: Logger): Client {
  // An interaction brings all that it needs, and these caches would otherwise keep everyone ever seen.
  const onlyTheBot = {
    maxSize: 1,
    keepOverLimit: ({ id, client }: { id: string; client: Client }): boolean => id === client.user?.id,
  };
  const client = new Client({
    intents: [GatewayIntentBits.Guilds],
    rest: { api: config.DISCORD_API_URL },
    makeCache: Options.cacheWithLimits({
      MessageManager: 0,
      UserManager: onlyTheBot,
      GuildMemberManager: onlyTheBot,
      GuildEmojiManager: 0,
      GuildStickerManager: 0,
    }),
    ...shardOptions(config),
  });
  client.on(Events.Error, (error) => log.error({ error }, 'client error'));
  client.on(Events.ShardError, (error, shard) => log.warn({ error, shard }, 'gateway error'));
  guardPackets(client, log);
  return client;
}

/** For calls made with an interaction's token. Each token leaves a handler behind, hence the frequent sweep. */
export function createTokenRest({ DISCORD_API_URL }: Config): REST {
  return new REST({ api: DISCORD_API_URL, globalRequestsPerSecond: Infinity, handlerSweepInterval: 10_000 });
}

/** The shards of this process that are connected right now. `isReady()` stays true when they are not. */
export function connectedShards(client: Client): Shards {
  const ids = client.ws.shards.filter(({ status }) => status === Status.Ready).map(({ id }) => id);
  return { ids, count: client.options.shardCount ?? 1 };
}

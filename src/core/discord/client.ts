// Sets up the discord.js client, works around its gaps, and explains a failure to connect in words a host can act on.

import {
  ApplicationCommandType,
  ChannelType,
  Client,
  DiscordAPIError,
  Events,
  GatewayCloseCodes,
  GatewayDispatchEvents,
  GatewayIntentBits,
  InteractionType,
  Options,
  REST,
  RESTJSONErrorCodes,
  Status,
  type APIInteraction,
  type BaseInteraction,
  type ClientOptions,
} from 'discord.js';
import type { Config } from '../config.ts';
import type { Shards } from '../economy.ts';
import { refusedFieldsOf, StartupError } from '../errors.ts';
import type { Logger } from '../log.ts';
import { makeRequest } from './http.ts';
import { refusalCodeOf } from './api.ts';

export function createClient(config: Config, log: Logger): Client {
  // Caches only the bot itself. Interactions carry their own user data, and these caches would otherwise grow for ever.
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

function shardOptions({ SHARD_COUNT, SHARD_IDS }: Config): Pick<ClientOptions, 'shards' | 'shardCount'> {
  if (!SHARD_COUNT) return { shards: 'auto' };
  return { shardCount: SHARD_COUNT, shards: SHARD_IDS ?? Array.from({ length: SHARD_COUNT }, (_, id) => id) };
}

/** For calls made with an interaction's token. discord.js keeps a handler per token, so they are swept often. */
export function createTokenRest({ DISCORD_API_URL }: Config): REST {
  return new REST({
    api: DISCORD_API_URL,
    globalRequestsPerSecond: Infinity,
    handlerSweepInterval: 10_000,
    makeRequest,
  });
}

/** The shards of this process that are connected right now. `isReady()` stays true when they are not. */
export function connectedShards(client: Client): Shards {
  const ids = client.ws.shards.filter(({ status }) => status === Status.Ready).map(({ id }) => id);
  return { ids, count: client.options.shardCount ?? 1 };
}

// Gaps in discord.js

/** Logs and drops a packet that discord.js cannot read, which would otherwise end the process. */
function guardPackets(client: Client, log: Logger): void {
  function logIfThrows(read: () => unknown): unknown {
    try {
      return read();
    } catch (error) {
      log.error({ error }, 'packet not handled');
      return false;
    }
  }

  client.ws.on(GatewayDispatchEvents.InteractionCreate, (interaction: APIInteraction) => {
    logIfThrows(() => {
      namePollChannels(interaction);
      noteThread(interaction);
    });
  });

  // This private method is wrapped because queued packets are handled in a timer, where no event reports an error.
  const handlePacket: unknown = Reflect.get(client.ws, 'handlePacket');
  if (typeof handlePacket !== 'function') return;
  Reflect.set(client.ws, 'handlePacket', (...packet: unknown[]) =>
    logIfThrows(() => Reflect.apply(handlePacket, client.ws, packet)),
  );
}

/** discord.js throws on a message with a poll whose channel is not cached, unless the poll names that channel. */
function namePollChannels(interaction: APIInteraction): void {
  if (interaction.type !== InteractionType.ApplicationCommand) return;
  if (interaction.data.type !== ApplicationCommandType.Message) return;
  for (const { poll, channel_id } of Object.values(interaction.data.resolved.messages)) {
    if (poll) Object.assign(poll, { channel_id });
  }
}

const THREADS = [ChannelType.PublicThread, ChannelType.PrivateThread, ChannelType.AnnouncementThread];
/** Longer than a handler may run. */
const THREAD_KEPT_MS = 15_000;

interface Thread {
  readonly parentId: string;
  readonly isPrivate: boolean;
}

/** The thread that an interaction comes from, by interaction id. discord.js only knows the threads in its cache. */
const threads = new Map<string, Thread>();

function noteThread({ id, channel }: APIInteraction): void {
  if (!channel || !THREADS.includes(channel.type) || !('parent_id' in channel) || !channel.parent_id) return;
  threads.set(id, { parentId: channel.parent_id, isPrivate: channel.type === ChannelType.PrivateThread });
  setTimeout(() => threads.delete(id), THREAD_KEPT_MS).unref();
}

/** Undefined outside a thread. */
export function threadOf(interaction: BaseInteraction): Thread | undefined {
  return threads.get(interaction.id);
}

/** Whether the interaction comes from this channel, or from one of its threads. */
export function isInChannel(interaction: BaseInteraction, channelId: string): boolean {
  return interaction.channelId === channelId || threadOf(interaction)?.parentId === channelId;
}

// Failures to connect

const REFUSED_TOKEN =
  'Discord refused DISCORD_TOKEN: reset the token in the Developer Portal, under Bot, and copy it again.';

const FATAL_CLOSES: Readonly<Record<number, string>> = {
  [GatewayCloseCodes.AuthenticationFailed]: REFUSED_TOKEN,
  [GatewayCloseCodes.InvalidShard]: 'Discord refused these shards: check SHARD_COUNT and SHARD_IDS.',
  [GatewayCloseCodes.ShardingRequired]: 'Discord requires more shards: raise SHARD_COUNT, or leave it empty.',
  [GatewayCloseCodes.InvalidAPIVersion]: 'Discord no longer speaks this version of its API: upgrade Besace.',
  [GatewayCloseCodes.InvalidIntents]: "Discord does not know the bot's intents: upgrade Besace.",
  [GatewayCloseCodes.DisallowedIntents]:
    "Discord does not allow the bot's intents: check the application in the Developer Portal.",
};

/** Resolves if the gateway closes for good. discord.js then stops trying, but does not exit or say so. */
export function fatalCloseOf(client: Client): Promise<StartupError> {
  return new Promise((resolve) => {
    client.once(Events.ShardDisconnect, ({ code }) => {
      resolve(new StartupError(`The gateway closed with code ${code}. ${FATAL_CLOSES[code] ?? ''}`.trim()));
    });
  });
}

/** Turns a call that failed at start into advice for the host. */
export function startupErrorOf(
  error: unknown,
  { DISCORD_API_URL, DISCORD_GUILD_ID }: Config,
  invitation = '',
): StartupError {
  if (error instanceof StartupError) return error;
  if (!(error instanceof DiscordAPIError)) {
    const cause = error instanceof Error ? error.message : 'no answer';
    return new StartupError(
      `Discord cannot be reached at ${new URL(DISCORD_API_URL).host} (${cause.replace(/\s+/g, ' ')}): check the network and DISCORD_API_URL.`,
    );
  }
  if (error.status === 401) return new StartupError(REFUSED_TOKEN);
  if (refusalCodeOf(error) === undefined) {
    return new StartupError(
      `Discord is turning the bot away for now, with status ${error.status} and ${error.code ? `code ${error.code}` : 'no code'}: start it again later. If that lasts, check DISCORD_API_URL, and whether another program at this address floods Discord.`,
    );
  }
  const { MissingAccess, UnknownGuild } = RESTJSONErrorCodes;
  if (DISCORD_GUILD_ID && (error.code === MissingAccess || error.code === UnknownGuild)) {
    return new StartupError(
      `The bot is not in the server that DISCORD_GUILD_ID names: check the id, or invite it with ${invitation}`,
    );
  }
  const fields = refusedFieldsOf(error).join(', ');
  return new StartupError(
    `Discord refused a request, with status ${error.status} and code ${error.code}${fields && ` (${fields})`}.`,
  );
}

import { DiscordAPIError, Events, GatewayCloseCodes, RESTJSONErrorCodes, type Client } from 'discord.js';
import type { Config } from '../runtime/config.ts';
import { refusedFieldsOf } from '../runtime/refused-fields.ts';
import { StartupError } from '../runtime/startup-error.ts';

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

/** After such a close discord.js stops trying, but neither exits nor says that it is no longer ready. */
export function fatalCloseOf(client: Client): Promise<StartupError> {
  return new Promise((resolve) => {
    client.once(Events.ShardDisconnect, ({ code }) => {
      resolve(new StartupError(`The gateway closed with code ${code}. ${FATAL_CLOSES[code] ?? ''}`.trim()));
    });
  });
}

/** What a host can do about a call to Discord that failed at start. */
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

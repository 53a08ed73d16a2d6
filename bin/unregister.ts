// `besace unregister`: removes the commands of a scope that the bot no longer uses, `global` or a server's id.

import { REST } from 'discord.js';
import type { Config } from '../src/core/config.ts';
import { startupErrorOf } from '../src/core/discord/client.ts';
import { fetchRegistry, unregisterCommands } from '../src/core/discord/registration.ts';
import { StartupError } from '../src/core/errors.ts';

export async function unregisterScope(config: Config, scope: string): Promise<string> {
  const { DISCORD_TOKEN, DISCORD_API_URL, DISCORD_GUILD_ID } = config;
  if (!/^(?:global|\d{17,20})$/.test(scope)) throw new StartupError('The scope is "global", or the id of a server.');
  if (!DISCORD_TOKEN) throw new StartupError("DISCORD_TOKEN is not set. Set it to the bot's token.");
  const guildId = scope === 'global' ? undefined : scope;
  const place = guildId ? `on server ${guildId}` : 'for every server';
  if (guildId === DISCORD_GUILD_ID) {
    throw new StartupError(`The bot uses the commands registered ${place}. Change DISCORD_GUILD_ID first.`);
  }
  const rest = new REST({ api: DISCORD_API_URL, retries: 1 }).setToken(DISCORD_TOKEN);
  try {
    return `Removed ${await unregisterCommands(rest, await fetchRegistry(rest, guildId))} commands registered ${place}.`;
  } catch (error) {
    throw startupErrorOf(error, { ...config, DISCORD_GUILD_ID: undefined });
  }
}

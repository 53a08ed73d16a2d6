import { DiscordAPIError, REST, RESTJSONErrorCodes } from 'discord.js';
import type { Command } from '../../discord/command.ts';
import {
  areRegistered,
  definitionsFor,
  fetchCommands,
  fetchRegistry,
  invitationFor,
  type Registry,
} from '../../discord/registration.ts';
import { discordCodeOf } from '../../discord/wire.ts';
import type { Config } from '../config.ts';
import { causeOf } from '../startup-error.ts';
import { fault, sound, type Finding } from './finding.ts';

const TOKEN_ADVICE =
  'Get one under Bot, Reset Token, at https://discord.com/developers/applications and put it in .env.';

function unanswered(subject: string, error: unknown): Finding {
  return fault(
    subject,
    `Discord did not answer as expected (${causeOf(error)}). Check the network and DISCORD_API_URL.`,
  );
}

async function checkCommands(rest: REST, registry: Registry, commands: readonly Command[]): Promise<Finding> {
  const place = registry.guildId ? `on server ${registry.guildId}` : 'for every server';
  try {
    const held = await fetchCommands(rest, registry);
    if (areRegistered(definitionsFor(registry, commands), held)) {
      return sound('commands', `The ${held.length} commands are registered ${place}.`);
    }
    const state =
      held.length === 0 ? `None is registered ${place}` : `Those registered ${place} are not this release's`;
    return fault('commands', `${state}. Start the bot, or restart it: it registers them.`);
  } catch (error) {
    if (discordCodeOf(error) !== RESTJSONErrorCodes.MissingAccess) return unanswered('commands', error);
    const invitation = invitationFor(registry.applicationId);
    return fault('commands', `The bot has no access ${place}. Correct DISCORD_GUILD_ID, or invite it: ${invitation}`);
  }
}

export async function* checkDiscord(config: Config, commands: readonly Command[]): AsyncGenerator<Finding> {
  if (!config.DISCORD_TOKEN) {
    yield fault('token', `DISCORD_TOKEN is not set, so only the playground can run. ${TOKEN_ADVICE}`);
    return;
  }
  const rest = new REST({ api: config.DISCORD_API_URL, retries: 1 }).setToken(config.DISCORD_TOKEN);
  try {
    const registry = await fetchRegistry(rest, config.DISCORD_GUILD_ID);
    yield sound('token', `Discord accepts it, for application ${registry.applicationId}.`);
    yield await checkCommands(rest, registry, commands);
  } catch (error) {
    const refused = error instanceof DiscordAPIError && error.status === 401;
    yield refused ? fault('token', `Discord refuses DISCORD_TOKEN. ${TOKEN_ADVICE}`) : unanswered('token', error);
  }
}

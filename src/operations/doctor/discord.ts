import { DiscordAPIError, REST, RESTJSONErrorCodes } from 'discord.js';
import type { Command } from '../../discord/command.ts';
import { refusalCodeOf } from '../../discord/delivery.ts';
import {
  areRegistered,
  definitionsFor,
  ENDPOINT_ADVICE,
  fetchCommands,
  fetchRegistry,
  invitationFor,
  linksOf,
  withoutEntryPoint,
  type Registry,
} from '../../discord/registration.ts';
import type { Links } from '../../i18n/index.ts';
import type { Config } from '../../runtime/config.ts';
import { causeOf } from '../../runtime/startup-error.ts';
import { fault, sound, type Finding } from './finding.ts';
import { checkScopes } from './scopes.ts';

const TOKEN_ADVICE =
  'Get one under Bot, Reset Token, at https://discord.com/developers/applications and put it in .env.';

/** What further checks need, once Discord has accepted the token. */
export interface Connection {
  readonly rest: REST;
  readonly links: Links;
}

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
      return sound('commands', `The ${commands.length} commands are registered ${place}.`);
    }
    const state =
      withoutEntryPoint(held).length === 0
        ? `None is registered ${place}`
        : `Those registered ${place} are not this release's`;
    return fault('commands', `${state}. Start the bot, or restart it: it registers them.`);
  } catch (error) {
    if (refusalCodeOf(error) !== RESTJSONErrorCodes.MissingAccess) return unanswered('commands', error);
    const invitation = invitationFor(registry.applicationId);
    return fault('commands', `The bot has no access ${place}. Correct DISCORD_GUILD_ID, or invite it: ${invitation}`);
  }
}

export async function* checkDiscord(
  config: Config,
  commands: readonly Command[],
): AsyncGenerator<Finding, Connection | undefined> {
  if (!config.DISCORD_TOKEN) {
    yield fault('token', `DISCORD_TOKEN is not set, so only the playground can run. ${TOKEN_ADVICE}`);
    return undefined;
  }
  const rest = new REST({ api: config.DISCORD_API_URL, retries: 1 }).setToken(config.DISCORD_TOKEN);
  try {
    const registry = await fetchRegistry(rest, config.DISCORD_GUILD_ID);
    yield sound('token', `Discord accepts it, for application ${registry.applicationId}.`);
    if (registry.hasEndpoint) yield fault('gateway', ENDPOINT_ADVICE);
    const registered = await checkCommands(rest, registry, commands);
    yield registered;
    if (registered.sound) yield* checkScopes(rest, registry);
    return { rest, links: linksOf(commands, registered.sound ? await fetchCommands(rest, registry) : []) };
  } catch (error) {
    const refused = error instanceof DiscordAPIError && error.status === 401;
    yield refused ? fault('token', `Discord refuses DISCORD_TOKEN. ${TOKEN_ADVICE}`) : unanswered('token', error);
    return undefined;
  }
}

// Checks what Discord holds for the bot: its token, its endpoint URL and its registered commands.
import { DiscordAPIError, REST, RESTJSONErrorCodes, Routes } from 'discord.js';
import { z } from 'zod';
import type { Command } from '../../discord/command.ts';
import { refusalCodeOf } from '../../discord/delivery.ts';
import {
  areRegistered,
  definitionsFor,
  ENDPOINT_ADVICE,
  fetchCommands,
  fetchRegistry,
  invitationFor,
  withoutEntryPoint,
  type Registry,
} from '../../discord/registration.ts';
import type { Config } from '../../runtime/config.ts';
import { causeOf } from '../../runtime/startup-error.ts';
import { fault, sound, type Finding } from './finding.ts';

const TOKEN_ADVICE =
  'Get one under Bot, Reset Token, at https://discord.com/developers/applications and put it in .env.';

/** Returns a client for further checks, if Discord accepts the token. */
export async function* checkDiscord(
  config: Config,
  commands: readonly Command[],
): AsyncGenerator<Finding, REST | undefined> {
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
    if (registered.sound) yield* checkDoubles(rest, registry);
    return rest;
  } catch (error) {
    const refused = error instanceof DiscordAPIError && error.status === 401;
    yield refused ? fault('token', `Discord refuses DISCORD_TOKEN. ${TOKEN_ADVICE}`) : unanswered('token', error);
    return undefined;
  }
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

/** As many servers as Discord lists in one call. Each then takes a call of its own. */
const SERVERS_CHECKED = 200;

const serversSchema = z.array(z.object({ id: z.string() }));

async function holdsCommands(rest: REST, registry: Registry, guildId: string | undefined): Promise<boolean> {
  try {
    return withoutEntryPoint(await fetchCommands(rest, { ...registry, guildId })).length > 0;
  } catch (error) {
    if (refusalCodeOf(error) === RESTJSONErrorCodes.MissingAccess) return false;
    throw error;
  }
}

async function* findDoubles(rest: REST, registry: Registry): AsyncGenerator<Finding> {
  const { guildId } = registry;
  if (guildId) {
    if (!(await holdsCommands(rest, registry, undefined))) return;
    yield fault(
      'commands',
      `Each shows twice on server ${guildId}: they are also registered for every server. To serve that one alone, run: besace unregister global\nTo serve them all, clear DISCORD_GUILD_ID, restart, and run: besace unregister ${guildId}`,
    );
    return;
  }
  const query = new URLSearchParams({ limit: String(SERVERS_CHECKED) });
  const servers = serversSchema.parse(await rest.get(Routes.userGuilds(), { query }));
  const holding = await Promise.all(servers.map(({ id }) => holdsCommands(rest, registry, id)));
  for (const { id } of servers.filter((_, index) => holding[index])) {
    yield fault(
      'commands',
      `Each shows twice on server ${id}, which kept its own from when DISCORD_GUILD_ID named it. Run: besace unregister ${id}`,
    );
  }
  if (servers.length === SERVERS_CHECKED) {
    yield sound('commands', `Only the first ${SERVERS_CHECKED} servers were checked for commands that show twice.`);
  }
}

/** Discord offers a server both its own commands and the global ones, so those left in a former scope show twice. */
async function* checkDoubles(rest: REST, registry: Registry): AsyncGenerator<Finding> {
  try {
    yield* findDoubles(rest, registry);
  } catch {
    yield sound('commands', 'Discord did not say whether they are also registered elsewhere, and would show twice.');
  }
}

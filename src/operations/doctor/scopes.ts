import { RESTJSONErrorCodes, Routes, type REST } from 'discord.js';
import { z } from 'zod';
import { refusalCodeOf } from '../../discord/delivery.ts';
import { fetchCommands, withoutEntryPoint, type Registry } from '../../discord/registration.ts';
import { fault, sound, type Finding } from './finding.ts';

// Discord offers a server both its own commands and the global ones, so a list left in one scope shows twice.

/** What Discord lists in one call. Each then takes a call of its own. */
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

async function* doubles(rest: REST, registry: Registry): AsyncGenerator<Finding> {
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

/** Says nothing when the commands are in the configured scope alone. */
export async function* checkScopes(rest: REST, registry: Registry): AsyncGenerator<Finding> {
  try {
    yield* doubles(rest, registry);
  } catch {
    yield sound('commands', 'Discord did not say whether they are also registered elsewhere, and would show twice.');
  }
}

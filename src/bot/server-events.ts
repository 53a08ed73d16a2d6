import { ApplicationIntegrationType, Events, type Client } from 'discord.js';
import { withdrawAll } from '../lists/publication-service.ts';
import { noteJoined, noteLeft, noteUsed } from '../servers/presence-service.ts';
import type { Context } from '../storage/context.ts';
import { HOUR_MS } from '../time/calendar.ts';

/** Often enough for a countdown of days. */
const NOTE_USE_EVERY_MS = HOUR_MS;

/** Follows which servers have the bot, or use its commands without it. `track` is given each write. */
export function followServers(client: Client, contextNow: () => Context, track: (write: Promise<void>) => void): void {
  const usedAt = new Map<string, number>();
  // An outage is another event, guildUnavailable.
  client.on(Events.GuildDelete, ({ id }) => {
    track(withdrawAll(contextNow(), id));
    track(noteLeft(contextNow(), [id]));
  });
  client.on(Events.GuildCreate, ({ id }) => track(noteJoined(contextNow(), [id])));
  client.on(Events.InteractionCreate, ({ guildId, authorizingIntegrationOwners }) => {
    // A member's own install works in any server, and says nothing of that server's wishes.
    if (
      !guildId ||
      client.guilds.cache.has(guildId) ||
      !authorizingIntegrationOwners[ApplicationIntegrationType.GuildInstall]
    )
      return;
    const context = contextNow();
    if (context.now - (usedAt.get(guildId) ?? -Infinity) < NOTE_USE_EVERY_MS) return;
    usedAt.set(guildId, context.now);
    track(noteUsed(context, guildId));
  });
}

// The settings feature. It also owns /gestion, to which other features add their subcommands.

import { ApplicationIntegrationType, Events, PermissionFlagsBits } from 'discord.js';
import type { Listener } from '../../src/core/bot.ts';
import {
  commandGroup,
  guarded,
  inServers,
  slash,
  withSubcommands,
  type Guard,
} from '../../src/core/discord/command.ts';
import { managesServer } from '../../src/core/discord/request.ts';
import { HOUR_MS } from '../../src/core/time.ts';
import { noteJoined, noteLeft, noteUsed, serverData } from '../../src/settings/presence.ts';
import type { Feature } from '../feature.ts';
import { settingsCommand } from './handlers.ts';
import { settingsTexts } from './texts.ts';

/** Checks the permission on every use, because a server can override the command's default permission. */
const forManagers: Guard = (request) =>
  inServers(request) ?? (managesServer(request.interaction) ? undefined : settingsTexts[request.language].managersOnly);

export const gestion = commandGroup((subcommands) => {
  const definition = slash(
    'servers',
    ['gestion', "Gère les réglages, la boutique et l'or du serveur"],
    ['manage', "Manage the server's settings, shop and gold"],
  ).setDefaultMemberPermissions(PermissionFlagsBits.ManageGuild);
  return guarded(forManagers, withSubcommands(definition, subcommands));
});

/** How often a server's use is recorded. Hourly is enough, since its data is kept for days. */
const NOTE_USE_EVERY_MS = HOUR_MS;

/** Notes which servers have the bot, or use its commands without it, so that the data of the others can expire. */
const trackServerPresence: Listener = (client, run) => {
  const usedAt = new Map<string, number>();
  // GuildDelete means that the bot really left: a server's outage fires guildUnavailable instead.
  client.on(Events.GuildDelete, ({ id }) => run((context) => noteLeft(context, [id])));
  client.on(Events.GuildCreate, ({ id }) => run((context) => noteJoined(context, [id])));
  client.on(Events.InteractionCreate, ({ guildId, authorizingIntegrationOwners }) => {
    // A member's own install works in any server, so it does not count as that server using the bot.
    const isInstalled = authorizingIntegrationOwners[ApplicationIntegrationType.GuildInstall];
    if (!guildId || !isInstalled || client.guilds.cache.has(guildId)) return;
    run(async (context) => {
      if (context.now - (usedAt.get(guildId) ?? -Infinity) < NOTE_USE_EVERY_MS) return;
      usedAt.set(guildId, context.now);
      await noteUsed(context, guildId);
    });
  });
};

export const settings: Feature = {
  commands: [gestion.with(settingsCommand)],
  help: {
    managing: ({ language, link }, can) => can.manage && settingsTexts[language].help(link),
    war: ({ language }, can) =>
      can.games && can.channelId !== null && settingsTexts[language].elsewhere.games(`<#${can.channelId}>`),
    study: ({ language }, can) =>
      can.quiz && can.channelId !== null && settingsTexts[language].elsewhere.quiz(`<#${can.channelId}>`),
  },
  data: [serverData],
  listen: trackServerPresence,
};

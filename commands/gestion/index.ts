import { PermissionFlagsBits } from 'discord.js';
import { slash, withSubcommands, type SlashCommand } from '../../src/discord/command.ts';
import { guarded, type Guard } from '../../src/discord/guard.ts';
import { managesServer } from '../../src/discord/people.ts';
import { inServers } from '../character/place.ts';
import type { Dependencies } from '../dependencies.ts';
import { catalogue, restore } from './catalogue.ts';
import { put, withdraw } from './items.ts';
import { journal } from './journal.ts';
import { gold, reset } from './members.ts';
import { reward } from './rewards.ts';
import { settings } from './settings.ts';
import { vouchers } from './vouchers.ts';

/** The command's default permission only hides it: a server can override that. */
const forManagers: Guard = (request) =>
  inServers(request) ?? (managesServer(request.interaction) ? undefined : request.t.managing.managersOnly);

export function gestion({ games, log }: Dependencies): SlashCommand {
  return guarded(
    forManagers,
    withSubcommands(
      slash(
        'servers',
        ['gestion', "Gère la boutique et l'or du serveur"],
        ['manage', "Manage the server's shop and gold"],
      ).setDefaultMemberPermissions(PermissionFlagsBits.ManageGuild),
      [catalogue(log), put, reward, vouchers, withdraw, restore, gold, journal, reset(games), settings],
    ),
  );
}

// Shared lists: an author publishes a dictionary in a server, and members follow it to study it.
// handlers.ts has the commands, and src/lists/service.ts the rules.

import { Events } from 'discord.js';
import { withdrawAllLists } from '../../src/lists/service.ts';
import { listData } from '../../src/lists/store.ts';
import { dico } from '../dictionary/index.ts';
import type { Feature } from '../feature.ts';
import { listsCommand, publishCommand } from './handlers.ts';
import { listLosses } from './losses.ts';
import { withMembershipCheck } from './membership.ts';
import { listTexts } from './texts.ts';

export const lists: Feature = {
  commands: [withMembershipCheck(listsCommand), dico.with(publishCommand)],
  help: { study: ({ language, link }, can) => listTexts[language].help(link, can) },
  data: [listData],
  losses: listLosses,
  listen: (client, run) => client.on(Events.GuildDelete, ({ id }) => run((context) => withdrawAllLists(context, id))),
};

import { Events } from 'discord.js';
import { withdrawAll } from '../../src/lists/service.ts';
import { listData } from '../../src/lists/store.ts';
import { dico } from '../dictionary/index.ts';
import type { Feature } from '../feature.ts';
import { listes, publishing } from './handlers.ts';
import { listTexts } from './texts.ts';

export const lists: Feature = {
  commands: [listes, dico.with(publishing)],
  help: { study: ({ language, link }) => listTexts[language].help(link) },
  data: [listData],
  listen: (client, run) => client.on(Events.GuildDelete, ({ id }) => run((context) => withdrawAll(context, id))),
};

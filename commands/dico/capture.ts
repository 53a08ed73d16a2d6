import { ContextMenuCommandBuilder } from '@discordjs/builders';
import { ApplicationCommandType } from 'discord.js';
import { inEnglish, REACH, type MenuCommand } from '../../src/discord/command.ts';
import { textOf } from '../../src/discord/message-text.ts';
import { VALUE_LIMIT } from '../../src/limits/dictionary.ts';
import { clip, tidy } from '../../src/text/normalise.ts';
import { withDictionary } from './access.ts';
import { entryForm } from './entry-views.ts';
import { routes } from './routes.ts';

export const capture: MenuCommand = {
  definition: new ContextMenuCommandBuilder()
    .setType(ApplicationCommandType.Message)
    .setName('Ajouter au dico')
    .setNameLocalizations(inEnglish('Add to dictionary'))
    .setContexts(REACH.anywhere.contexts)
    .setIntegrationTypes(REACH.anywhere.installs),
  runOnMessage(request) {
    const { interaction, respond, t } = request;
    const whole = tidy(textOf(interaction.targetMessage));
    if (whole === '') return respond.refuse(t.dico.messageWithoutText);
    const value = clip(whole, VALUE_LIMIT);
    const hint = value === whole ? undefined : t.dico.messageCut;
    return withDictionary(request, ({ dictionary }) => {
      const id = routes.add.id({ dictionaryId: dictionary.id });
      return respond.openForm(entryForm(request, id, t.dico.addTitle, { value }, hint));
    });
  },
};

import { ContextMenuCommandBuilder } from '@discordjs/builders';
import { ApplicationCommandType } from 'discord.js';
import { VALUE_LIMIT } from '../../src/dictionary/entry.ts';
import { inEnglish, REACH, type MenuCommand } from '../../src/discord/command.ts';
import { textOf } from '../../src/discord/message-text.ts';
import { lengthOf, shorten, tidy } from '../../src/text/normalise.ts';
import { reading } from './access.ts';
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
    const isCut = lengthOf(whole) > VALUE_LIMIT;
    const value = isCut ? shorten(whole, VALUE_LIMIT) : whole;
    return reading(request, ({ dictionary }) => {
      const id = routes.add.id({ dictionaryId: dictionary.id });
      return respond.openForm(
        entryForm(request, id, t.dico.addTitle, { value }, isCut ? t.dico.messageCut : undefined),
      );
    });
  },
};

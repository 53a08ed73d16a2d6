// The dictionary feature: /dico, and « Ajouter au dico » on a message. Study and lists add their own subcommands.
// Start with entries.ts. The rules and the transactions are in src/dictionary.

import { commandGroup, slash, withSubcommands } from '../../src/core/discord/command.ts';
import { dictionaryData } from '../../src/dictionary/personal-data.ts';
import { uploadData } from '../../src/dictionary/uploads.ts';
import type { Dependencies, Feature } from '../feature.ts';
import { containsCommand, hashCommand, listCommand, searchCommand, slotsCommand } from './browse.ts';
import { chapterCommand } from './chapters.ts';
import { capacityCommand, emptyCommand, openCommand, statusCommand } from './dictionaries.ts';
import { addCommand, addFromMessage, removeCommand, viewCommand } from './entries.ts';
import { dicoTexts } from './texts.ts';
import { exportCommand } from './export.ts';
import { importCommand } from './import.ts';
import { undoActions } from './undo.ts';

export const dico = commandGroup((subcommands) => {
  const definition = slash(
    'anywhere',
    ['dico', 'Ton dictionnaire personnel'],
    ['dictionary', 'Your personal dictionary'],
  );
  const command = withSubcommands(definition, subcommands);
  // « Annuler » appears under the answers of many subcommands, so its actions belong to /dico as a whole.
  return { ...command, actions: [...(command.actions ?? []), ...undoActions] };
});

export function dictionary(dependencies: Dependencies): Feature {
  return {
    commands: [
      dico.with(addCommand, viewCommand, searchCommand, listCommand, removeCommand, containsCommand, hashCommand),
      dico.with(slotsCommand(dependencies), statusCommand, capacityCommand, openCommand, chapterCommand),
      dico.with(importCommand(dependencies), exportCommand, emptyCommand),
      addFromMessage,
    ],
    help: { dico: ({ language, link }) => dicoTexts[language].help(link) },
    data: [dictionaryData, uploadData(dependencies.uploads)],
  };
}

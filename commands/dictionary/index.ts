import { commandGroup, slash, withSubcommands } from '../../src/core/discord/command.ts';
import { dictionaryData } from '../../src/dictionary/personal-data.ts';
import { uploadData } from '../../src/dictionary/uploads.ts';
import type { Dependencies, Feature } from '../feature.ts';
import { contains, list, search, slot, slotArrays } from './browse.ts';
import { capacity, empty, open, state } from './dictionaries.ts';
import { add, capture, remove, view } from './entries.ts';
import { exporting, importing } from './files.ts';
import { dicoTexts } from './texts.ts';

export const dico = commandGroup((subcommands) =>
  withSubcommands(
    slash('anywhere', ['dico', 'Ton dictionnaire personnel'], ['dictionary', 'Your personal dictionary']),
    subcommands,
  ),
);

export function dictionary(dependencies: Dependencies): Feature {
  return {
    commands: [
      dico.with(add, view, search, list, remove, contains, slot, slotArrays(dependencies)),
      dico.with(state, capacity, open, importing(dependencies), exporting, empty),
      capture,
    ],
    help: { dico: ({ language, link }) => dicoTexts[language].help(link) },
    data: [dictionaryData, uploadData(dependencies.uploads)],
  };
}

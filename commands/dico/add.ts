import { lackOfRoom } from '../../src/dictionary/dictionary-rules.ts';
import { faultOf, tidyEntry, type Entry } from '../../src/dictionary/entry-rules.ts';
import { putEntry } from '../../src/dictionary/entry-service.ts';
import { findEntry } from '../../src/dictionary/entry-store.ts';
import { named, subcommand, typedFirst, type Subcommand } from '../../src/discord/command.ts';
import type { Request } from '../../src/discord/request.ts';
import { VALUE_LIMIT } from '../../src/limits/dictionary.ts';
import { targetOf, withDictionary } from './access.ts';
import { entryForm, entryTypedIn, savedView } from './entry-views.ts';
import { completeKeys, keyIn, keyOption } from './key-option.ts';
import { refuse } from './refusals.ts';
import { routes } from './routes.ts';

async function addEntry(request: Request, entry: Entry, dictionaryId?: string): Promise<void> {
  const result = await putEntry(request.context, targetOf(request, dictionaryId), entry);
  return 'entry' in result ? request.respond.privately(savedView(request, result)) : refuse(request, result, entry);
}

/** Refuses what it can beforehand, so that nobody writes a long value for nothing. */
function askForValue(request: Request, typedKey: string): Promise<void> {
  const { key } = tidyEntry({ key: typedKey, value: '' });
  const fault = faultOf({ key, value: '' });
  if (fault && fault !== 'emptyValue') return refuse(request, { kind: 'invalid', fault });
  return withDictionary(request, async ({ db, dictionaries, dictionary }) => {
    const known = await findEntry(db, dictionary, key);
    const lack = known ? undefined : lackOfRoom(dictionaries, dictionary, { entries: 1, characters: key.length });
    if (lack) return refuse(request, lack);
    const id = routes.add.id({ dictionaryId: dictionary.id });
    return request.respond.openForm(entryForm(request, id, request.t.dico.addTitle, known ?? { key }));
  });
}

export const add: Subcommand = {
  definition: subcommand(['ajouter', 'Ajoute un mot, ou change sa valeur'], ['add', 'Add a word, or change its value'])
    .addStringOption(keyOption)
    .addStringOption((option) =>
      named(
        option,
        ['valeur', "Sa définition ou sa traduction ; sans elle, un formulaire s'ouvre"],
        ['value', 'Its definition or translation; without it, a form opens'],
      ).setMaxLength(VALUE_LIMIT),
    ),
  complete: async (request) => typedFirst(request.interaction.options.getFocused(), await completeKeys(request)),
  run(request) {
    const key = keyIn(request);
    const value = request.interaction.options.getString('valeur');
    return value === null ? askForValue(request, key) : addEntry(request, { key, value });
  },
  actions: [
    routes.add.onSubmit((request, { dictionaryId }) =>
      addEntry(request, entryTypedIn(request.interaction), dictionaryId),
    ),
  ],
};

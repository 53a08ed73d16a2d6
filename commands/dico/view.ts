import type { OpenedDictionary } from '../../src/dictionary/access-service.ts';
import type { Entry, StoredEntry } from '../../src/dictionary/entry-rules.ts';
import { findEntry, findEntryById } from '../../src/dictionary/entry-store.ts';
import { nearestEntries } from '../../src/dictionary/search-service.ts';
import { named, subcommand, type Subcommand } from '../../src/discord/command.ts';
import { chosenIn } from '../../src/discord/form.ts';
import type { Request } from '../../src/discord/request.ts';
import { button, card, row, text, type View } from '../../src/discord/view.ts';
import type { I18n } from '../../src/i18n/index.ts';
import { bringBack } from '../../src/learning/aside-service.ts';
import { isSetAside } from '../../src/learning/aside-store.ts';
import { shareEntry } from '../../src/saved-text/saved-text-service.ts';
import { withDictionary, withReadable } from './access.ts';
import { copyActions } from './copy.ts';
import { editActions } from './edit.ts';
import { absentView, entryView } from './entry-views.ts';
import { completeKeys, keyIn, keyOption } from './key-option.ts';
import { entryLines, nameLine } from './lines.ts';
import { refuse } from './refusals.ts';
import { routes } from './routes.ts';

/** For the whole channel, so the entry alone: its dictionary's name is private. */
export function sharedEntryView({ t }: I18n, entry: Entry, textId: string): View {
  return card('plain', text(...entryLines(entry)), row(button(t.dico.copy, routes.copy.id({ textId }))));
}

async function showEntry(
  request: Request,
  { db, dictionary }: Omit<OpenedDictionary, 'dictionaries'>,
  entry: StoredEntry,
): Promise<void> {
  const isAside = await isSetAside(db, { learnerId: request.memberId, entryId: entry.id });
  return request.respond.privately(entryView(request, dictionary, entry, isAside ? 'setAside' : undefined));
}

const bringBackAction = routes.bringBack.onClick(async (request, { dictionaryId, entryId }) => {
  const result = await bringBack(request.context, { learnerId: request.memberId, dictionaryId }, entryId);
  if (result.kind !== 'broughtBack') return refuse(request, result);
  return request.respond.inPlace(entryView(request, result.dictionary, result.entry, result.kind));
});

const pickAction = routes.pick.onClick((request, { dictionaryId }) =>
  withReadable(request, dictionaryId, async ({ dictionary }) => {
    const { db } = request.context;
    const entry = await findEntryById(db, dictionary, chosenIn(request.interaction));
    if (!entry) return refuse(request, { kind: 'entryGone' });
    if (dictionary.owner_id === request.memberId) return showEntry(request, { db, dictionary }, entry);
    return request.respond.privately(card('plain', text(nameLine(request, dictionary), ...entryLines(entry))));
  }),
);

export const view: Subcommand = {
  definition: subcommand(['voir', "Affiche la valeur d'une clé"], ['view', "Show a key's value"])
    .addStringOption(keyOption)
    .addBooleanOption((option) =>
      named(option, ['public', 'La montrer à tout le salon'], ['public', 'Show it to the whole channel']),
    ),
  complete: completeKeys,
  run(request) {
    const { interaction, context, memberId, respond } = request;
    const announce = interaction.options.getBoolean('public') && respond.reservePublic();
    return withDictionary(request, async ({ db, dictionary }) => {
      const key = keyIn(request);
      const entry = await findEntry(db, dictionary, key);
      if (!entry)
        return respond.privately(absentView(request, dictionary, key, await nearestEntries(db, dictionary, key)));
      if (!announce) return showEntry(request, { db, dictionary }, entry);
      const textId = await shareEntry(context, memberId, entry);
      await announce(sharedEntryView(request, entry, textId));
    });
  },
  actions: [pickAction, bringBackAction, ...copyActions, ...editActions],
};

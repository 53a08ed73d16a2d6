import type { Dictionary } from '../../src/dictionary/dictionary-rules.ts';
import { listEntries, type Listing, type Sort } from '../../src/dictionary/listing-service.ts';
import { choice, named, subcommand, type Subcommand } from '../../src/discord/command.ts';
import { small } from '../../src/discord/markdown.ts';
import { pager } from '../../src/discord/pager.ts';
import type { Request } from '../../src/discord/request.ts';
import { card, text, type View } from '../../src/discord/view.ts';
import type { I18n } from '../../src/i18n/index.ts';
import { withDictionary } from './access.ts';
import { listingLines, nameLine } from './lines.ts';
import { routes } from './routes.ts';

export function listView(i18n: I18n, dictionary: Dictionary, sort: Sort, listing: Listing): View {
  const { t, link } = i18n;
  const footer = dictionary.size === 0 ? t.dico.addHint(link) : t.dico.entries(dictionary.size);
  return card(
    'plain',
    text(nameLine(i18n, dictionary), 'DEBUT', ...listingLines(listing.entries), 'FIN', small(footer)),
    pager(listing, (page) => routes.list.id({ dictionaryId: dictionary.id, sort, page })),
  );
}

function showPage(request: Request, sort: Sort, wanted: number, dictionaryId?: string): Promise<void> {
  return withDictionary(
    request,
    async ({ db, dictionary }) =>
      request.respond.inPlace(listView(request, dictionary, sort, await listEntries(db, dictionary, sort, wanted))),
    dictionaryId,
  );
}

export const list: Subcommand = {
  definition: subcommand(['liste', 'Liste toutes tes entrées'], ['list', 'List all your entries']).addStringOption(
    (option) =>
      named(option, ['tri', "L'ordre de la liste"], ['sort', 'The order of the list']).addChoices(
        choice('cases', 'par case', 'by slot'),
        choice('alphabetique', 'alphabétique', 'alphabetical'),
      ),
  ),
  run: (request) =>
    showPage(request, request.interaction.options.getString('tri') === 'alphabetique' ? 'alphabet' : 'slots', 0),
  actions: [
    routes.list.onClick((request, { dictionaryId, sort, page }) => showPage(request, sort, page, dictionaryId)),
  ],
};

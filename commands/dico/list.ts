import { listEntries, type Sort } from '../../src/dictionary/listing.ts';
import { choice, named, subcommand, type Subcommand } from '../../src/discord/command.ts';
import { small } from '../../src/discord/markdown.ts';
import { pager } from '../../src/discord/pager.ts';
import type { Request } from '../../src/discord/request.ts';
import { card, text } from '../../src/discord/view.ts';
import { reading } from './access.ts';
import { listingLines, nameLine } from './lines.ts';
import { routes } from './routes.ts';

function showPage(request: Request, sort: Sort, wanted: number, dictionaryId?: string): Promise<void> {
  return reading(
    request,
    async ({ db, dictionary }) => {
      const { respond, t, link } = request;
      const listing = await listEntries(db, dictionary, sort, wanted);
      const footer = dictionary.size === 0 ? t.dico.addHint(link) : t.dico.entries(dictionary.size);
      return respond.inPlace(
        card(
          'plain',
          text(nameLine(dictionary), 'DEBUT', ...listingLines(listing.entries), 'FIN', small(footer)),
          pager(listing, (page) => routes.list.id({ dictionaryId: dictionary.id, sort, page })),
        ),
      );
    },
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

import type { Opened } from '../../src/dictionary/access.ts';
import { KEY_LIMIT } from '../../src/dictionary/entry.ts';
import { excerptAround } from '../../src/dictionary/excerpt.ts';
import { search as searchEntries } from '../../src/dictionary/search.ts';
import { named, subcommand, type Subcommand } from '../../src/discord/command.ts';
import { pager } from '../../src/discord/pager.ts';
import type { Request } from '../../src/discord/request.ts';
import { card, text } from '../../src/discord/view.ts';
import { findText, keepText } from '../../src/storage/snippets.ts';
import { reading } from './access.ts';
import { entryMenu } from './entry-views.ts';
import { keyText, listingLines, nameLine } from './lines.ts';
import { routes } from './routes.ts';

interface Query {
  readonly wanted: string;
  readonly page: number;
  /** Where the words are kept, once there has been a page to turn. */
  readonly snippetId?: string;
}

async function showResults(request: Request, { db, dictionary }: Opened, query: Query): Promise<void> {
  const { context, memberId, respond, t } = request;
  const { wanted } = query;
  const results = await searchEntries(db, dictionary, wanted, query.page);
  if (results.total === 0)
    return respond.inPlace(card('quiet', text(nameLine(dictionary), t.dico.noResult(keyText(wanted)))));

  const snippetId = results.pages > 1 && (query.snippetId ?? (await keepText(context, memberId, wanted)));
  const excerpts = results.entries.map(({ key, value }) => ({ key, value: excerptAround(value, wanted) }));
  return respond.inPlace(
    card(
      'plain',
      text(nameLine(dictionary), t.dico.results(results.total, keyText(wanted))),
      text(...listingLines(excerpts)),
      entryMenu(request, dictionary, results.entries),
      snippetId !== false &&
        pager(results, (page) => routes.search.id({ dictionaryId: dictionary.id, snippetId, page })),
    ),
  );
}

export const search: Subcommand = {
  definition: subcommand(
    ['chercher', 'Cherche dans les clés et les valeurs'],
    ['search', 'Search the keys and the values'],
  ).addStringOption((option) =>
    named(
      option,
      ['texte', 'Un mot ou un bout de mot, avec ou sans accents'],
      ['text', 'A word or part of one, with or without accents'],
    )
      .setRequired(true)
      .setMaxLength(KEY_LIMIT),
  ),
  run(request) {
    const wanted = request.interaction.options.getString('texte', true);
    return reading(request, (opened) => showResults(request, opened, { wanted, page: 0 }));
  },
  actions: [
    routes.search.onClick(async (request, { dictionaryId, snippetId, page }) => {
      const wanted = await findText(request.context, request.memberId, snippetId);
      if (wanted === undefined) return request.respond.refuse(request.t.dico.searchGone(request.link));
      return reading(request, (opened) => showResults(request, opened, { wanted, page, snippetId }), dictionaryId);
    }),
  ],
};

import type { Dictionary } from '../../src/dictionary/dictionary-rules.ts';
import { excerptAround } from '../../src/dictionary/excerpt-rules.ts';
import { search as searchEntries, type Results } from '../../src/dictionary/search-service.ts';
import { named, subcommand, type Subcommand } from '../../src/discord/command.ts';
import { pager } from '../../src/discord/pager.ts';
import type { Request } from '../../src/discord/request.ts';
import { card, text, type View } from '../../src/discord/view.ts';
import type { I18n } from '../../src/i18n/index.ts';
import { KEY_LIMIT } from '../../src/limits/dictionary.ts';
import { findText, keepText } from '../../src/saved-text/saved-text-service.ts';
import { withDictionary, withReadable } from './access.ts';
import { entryMenu } from './entry-views.ts';
import { keyText, listingLines, nameLine } from './lines.ts';
import { routes } from './routes.ts';

interface Query {
  readonly wanted: string;
  readonly page: number;
  /** Where the words are kept, once there has been a page to turn. */
  readonly textId?: string;
}

/** With no `textId`, there is one page. */
export function resultsView(
  i18n: I18n,
  dictionary: Dictionary,
  wanted: string,
  results: Results,
  textId: string | false,
): View {
  const excerpts = results.entries.map(({ key, value }) => ({ key, value: excerptAround(value, wanted) }));
  return card(
    'plain',
    text(nameLine(i18n, dictionary), i18n.t.dico.results(results.total, keyText(wanted))),
    text(...listingLines(excerpts)),
    entryMenu(i18n, dictionary, results.entries),
    textId !== false && pager(results, (page) => routes.search.id({ dictionaryId: dictionary.id, textId, page })),
  );
}

export async function showResults(request: Request, dictionary: Dictionary, query: Query): Promise<void> {
  const { context, memberId, respond, t } = request;
  const { wanted } = query;
  const results = await searchEntries(context.db, dictionary, wanted, query.page);
  // A first page may be asked from a list's card, which stays as it is.
  const show = (view: View): Promise<void> => (query.textId ? respond.inPlace(view) : respond.privately(view));
  if (results.total === 0)
    return show(card('quiet', text(nameLine(request, dictionary), t.dico.noResult(keyText(wanted)))));

  const textId = results.pages > 1 && (query.textId ?? (await keepText(context, memberId, wanted)));
  return show(resultsView(request, dictionary, wanted, results, textId));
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
    return withDictionary(request, ({ dictionary }) => showResults(request, dictionary, { wanted, page: 0 }));
  },
  actions: [
    routes.search.onClick(async (request, { dictionaryId, textId, page }) => {
      const wanted = await findText(request.context, request.memberId, textId);
      if (wanted === undefined) return request.respond.refuse(request.t.dico.searchGone(request.link));
      return withReadable(request, dictionaryId, ({ dictionary }) =>
        showResults(request, dictionary, { wanted, page, textId }),
      );
    }),
  ],
};

import { bold, escape, small } from '../../src/discord/markdown.ts';
import { pager } from '../../src/discord/pager.ts';
import { card, row, text, type Part, type View } from '../../src/discord/view.ts';
import type { I18n } from '../../src/i18n/index.ts';
import { isStarter, type List } from '../../src/lists/list-rules.ts';
import { pagingOf } from '../../src/storage/page.ts';
import { listName } from '../dico/lines.ts';
import { browseButton, followButtons } from './buttons.ts';
import { listRoutes } from './routes.ts';

const LISTS_PER_PAGE = 5;

export function headingLines(i18n: I18n, { dictionary, authorName = '', following }: List): string[] {
  const { lists } = i18n.t;
  const isAnyones = isStarter(dictionary);
  const byline = isAnyones ? lists.starter(dictionary.size) : lists.byline(escape(authorName), dictionary.size);
  const state = following && lists.followed[isAnyones ? 'open' : following];
  return [bold(listName(i18n, dictionary)), small(state ? `${byline} · ${state}` : byline)];
}

export interface Shelf {
  readonly lists: readonly List[];
  readonly page: number;
  readonly memberId: string;
  readonly notice?: string;
}

export function shelfView(i18n: I18n, { lists, page, memberId, notice }: Shelf): View {
  const { t, link } = i18n;
  const paging = pagingOf(lists.length, LISTS_PER_PAGE, page);
  const partsOf = (list: List): Part[] => [
    text(...headingLines(i18n, list)),
    row(
      ...(list.dictionary.owner_id === memberId ? [] : followButtons(i18n, list)),
      browseButton(i18n, list.dictionary),
    ),
  ];
  const hasAuthors = lists.some(({ dictionary }) => !isStarter(dictionary));
  const hints = hasAuthors
    ? [t.lists.means.open(t.lists.itsAuthor), t.lists.means.private]
    : [t.lists.publishHint(link)];
  return card(
    'plain',
    text(t.lists.title, notice, ...hints.map(small)),
    ...lists.slice(paging.offset, paging.offset + LISTS_PER_PAGE).flatMap(partsOf),
    pager(paging, (target) => listRoutes.shelf.id({ page: target })),
  );
}

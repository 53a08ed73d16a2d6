import { z } from 'zod';
import { pagingOf } from '../../src/core/db/queries.ts';
import { bold, escape, small } from '../../src/core/discord/markdown.ts';
import { digestOf, ID, NUMBER, route } from '../../src/core/discord/route.ts';
import {
  button,
  card,
  divider,
  pager,
  row,
  text,
  type Button,
  type Part,
  type View,
} from '../../src/core/discord/view.ts';
import type { I18n } from '../../src/core/i18n/language.ts';
import type { Dictionary, Entry } from '../../src/dictionary/rules.ts';
import { FOLLOWINGS, isStarter, type Following, type List } from '../../src/lists/store.ts';
import { listingLines, listName } from '../dictionary/views.ts';
import { listTexts } from './texts.ts';

// None names a server: a button acts in the one where it is pressed.

export const listRoutes = {
  shelf: route('listes', { page: NUMBER }),
  /** `shown` is the digest of the preview, and `postedAt` when the card was last posted here, or 0. */
  publish: route('listes-publish', { dictionaryId: ID, shown: ID, postedAt: NUMBER }),
  askWithdrawal: route('listes-ask-withdrawal', { dictionaryId: ID }),
  withdraw: route('listes-withdraw', { dictionaryId: ID }),
  follow: route('listes-follow', { dictionaryId: ID, following: z.enum(FOLLOWINGS) }),
  revise: route('listes-revise', { dictionaryId: ID }),
  unfollow: route('listes-unfollow', { dictionaryId: ID, page: NUMBER }),
  browse: route('listes-browse', { dictionaryId: ID }),
  page: route('listes-page', { dictionaryId: ID, page: NUMBER }),
  askSearch: route('listes-ask-search', { dictionaryId: ID }),
  search: route('listes-search', { dictionaryId: ID }),
  copy: route('listes-copy', { dictionaryId: ID }),
};

function followButton({ language }: I18n, { id }: Dictionary, following: Following): Button {
  const style = following === 'open' ? 'primary' : 'secondary';
  return button(listTexts[language].follow[following], listRoutes.follow.id({ dictionaryId: id, following }), style);
}

/**
 * « Réviser » stands in for the way in which the member already follows. It changes nothing, since they may have
 * gone private or stopped by the time they press it. Nobody is told who follows a starter list.
 */
export function followButtons(i18n: I18n, { dictionary, following }: List): Button[] {
  const revise = button(
    listTexts[i18n.language].revise,
    listRoutes.revise.id({ dictionaryId: dictionary.id }),
    'primary',
  );
  if (isStarter(dictionary)) return [following ? revise : followButton(i18n, dictionary, 'open')];
  return FOLLOWINGS.map((way) => (way === following ? revise : followButton(i18n, dictionary, way)));
}

function browseButton({ language }: I18n, { id }: Dictionary): Button {
  return button(listTexts[language].browse, listRoutes.browse.id({ dictionaryId: id }));
}

export function searchButton({ language }: I18n, { id }: Dictionary): Button {
  return button(listTexts[language].search, listRoutes.askSearch.id({ dictionaryId: id }));
}

export function withdrawButton({ language }: I18n, { id }: Dictionary): Button {
  return button(listTexts[language].withdraw, listRoutes.askWithdrawal.id({ dictionaryId: id }));
}

export const FIRST_WORDS = 5;

export interface ListCard {
  readonly dictionary: Dictionary;
  readonly authorName: string;
  readonly firstWords: readonly Entry[];
}

function description(i18n: I18n, { dictionary, authorName, firstWords }: ListCard): Part[] {
  const lists = listTexts[i18n.language];
  return [
    text(`### 📚 ${escape(listName(i18n, dictionary))}`, lists.byline(bold(authorName), dictionary.size)),
    text(...listingLines(firstWords), dictionary.size > firstWords.length && '…'),
    text(small(lists.means.open(escape(authorName))), small(lists.means.private)),
  ];
}

/** For the whole channel. */
export function cardView(i18n: I18n, listCard: ListCard): View {
  const { dictionary } = listCard;
  return card(
    'plain',
    ...description(i18n, listCard),
    row(followButton(i18n, dictionary, 'open'), followButton(i18n, dictionary, 'private')),
    row(browseButton(i18n, dictionary), searchButton(i18n, dictionary)),
  );
}

/** If this changes, what was previewed is not what would be published. */
export function digestOfPreview({ name, revision }: Dictionary): string {
  return digestOf([name, revision]);
}

interface Preview extends ListCard {
  /** The name that it takes if it has none. */
  readonly name: string;
  /** When its card was last posted, if it is published here. */
  readonly postedAt?: number;
  readonly hasChanged: boolean;
}

export function previewView(i18n: I18n, preview: Preview): View {
  const lists = listTexts[i18n.language];
  const { dictionary, name, postedAt, hasChanged } = preview;
  const isPublishedHere = postedAt !== undefined;
  const shown = digestOfPreview(dictionary);
  const id = listRoutes.publish.id({ dictionaryId: dictionary.id, shown, postedAt: postedAt ?? 0 });
  return card(
    'quiet',
    text(hasChanged && lists.changedSincePreview, isPublishedHere ? lists.previewAgain : lists.preview),
    divider(),
    ...description(i18n, { ...preview, dictionary: { ...dictionary, name } }),
    divider(),
    text(lists.allIsShown(i18n.link)),
    row(button(lists.publish, id, 'primary'), isPublishedHere && withdrawButton(i18n, dictionary)),
  );
}

const LISTS_PER_PAGE = 5;

export function headingLines(i18n: I18n, { dictionary, authorName = '', following }: List): string[] {
  const lists = listTexts[i18n.language];
  const isAnyones = isStarter(dictionary);
  const byline = isAnyones ? lists.starter(dictionary.size) : lists.byline(escape(authorName), dictionary.size);
  const state = following && lists.followed[isAnyones ? 'open' : following];
  return [bold(listName(i18n, dictionary)), small(state ? `${byline} · ${state}` : byline)];
}

interface Shelf {
  readonly lists: readonly List[];
  readonly page: number;
  readonly memberId: string;
  readonly notice?: string;
}

export function shelfView(i18n: I18n, { lists, page, memberId, notice }: Shelf): View {
  const { language, link } = i18n;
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
    ? [listTexts[language].means.open(listTexts[language].itsAuthor), listTexts[language].means.private]
    : [listTexts[language].publishHint(link)];
  return card(
    'plain',
    text(listTexts[language].title, notice, ...hints.map(small)),
    ...lists.slice(paging.offset, paging.offset + LISTS_PER_PAGE).flatMap(partsOf),
    pager(paging, (target) => listRoutes.shelf.id({ page: target })),
  );
}

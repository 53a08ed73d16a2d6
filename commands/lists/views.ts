// What lists look like: the card posted in a channel and its preview, the catalog of /listes, and what « Parcourir »
// shows: a page of chapters or of words.

import * as z from 'zod';
import { pagingOf, type Paging } from '../../src/core/db/queries.ts';
import { bold, escape, heading, small } from '../../src/core/discord/markdown.ts';
import type { Request } from '../../src/core/discord/request.ts';
import { digestOf, ID, NUMBER, route } from '../../src/core/discord/route.ts';
import {
  button,
  card,
  divider,
  menu,
  pager,
  row,
  text,
  type Button,
  type Part,
  type View,
} from '../../src/core/discord/view.ts';
import type { I18n } from '../../src/core/i18n/language.ts';
import { NO_CHAPTER, type Chapter, type DueChapter } from '../../src/dictionary/chapters.ts';
import type { Dictionary, Entry } from '../../src/dictionary/rules.ts';
import type { EntryPage } from '../../src/dictionary/search.ts';
import { FOLLOWINGS, isStarter, type Following, type List } from '../../src/lists/store.ts';
import { chapterHeading, dueLine, entryMenu, listingLines, listName, nameLine } from '../dictionary/views.ts';
import { studyRoutes, withNote } from '../study/views.ts';
import { listTexts } from './texts.ts';

const LISTS_PER_PAGE = 5;
const CHAPTERS_PER_PAGE = 15;
/** For each list of the catalog. « Parcourir » has the others. */
const DATES_SHOWN = 2;
const WORDS_ROOM = 3200;

/** No route names a server, because a button acts in the server where it is pressed. */
export const listRoutes = {
  catalog: route('listes', { page: NUMBER }),
  /** `shown` is the digest of the preview, and `postedAt` when the card was last posted here, or 0. */
  publish: route('listes-publish', { dictionaryId: ID, shown: ID, postedAt: NUMBER }),
  askWithdrawal: route('listes-ask-withdrawal', { dictionaryId: ID }),
  withdraw: route('listes-withdraw', { dictionaryId: ID }),
  follow: route('listes-follow', { dictionaryId: ID, following: z.enum(FOLLOWINGS) }),
  revise: route('listes-revise', { dictionaryId: ID }),
  unfollow: route('listes-unfollow', { dictionaryId: ID, page: NUMBER }),
  browse: route('listes-browse', { dictionaryId: ID }),
  page: route('listes-page', { dictionaryId: ID, page: NUMBER }),
  pickChapter: route('listes-pick-chapter', { dictionaryId: ID }),
  chapter: route('listes-chapter', { dictionaryId: ID, chapterId: ID, page: NUMBER }),
  askSearch: route('listes-ask-search', { dictionaryId: ID }),
  search: route('listes-search', { dictionaryId: ID }),
  copy: route('listes-copy', { dictionaryId: ID }),
};

// Buttons

function listButton({ language }: I18n, { id }: Dictionary, action: 'browse' | 'search' | 'withdraw' | 'copy'): Button {
  const { browse, askSearch: search, askWithdrawal: withdraw, copy } = listRoutes;
  return button(listTexts[language][action], { browse, search, withdraw, copy }[action].id({ dictionaryId: id }));
}

function followButton({ language }: I18n, { id }: Dictionary, following: Following): Button {
  const style = following === 'open' ? 'primary' : 'secondary';
  return button(listTexts[language].follow[following], listRoutes.follow.id({ dictionaryId: id, following }), style);
}

/**
 * « Réviser » replaces the follow button (open or private) that the member has already chosen. It starts a session
 * without following again, because they may have gone private or stopped following by the time they press it.
 */
export function followButtons(i18n: I18n, { dictionary, following }: List): Button[] {
  const reviseId = listRoutes.revise.id({ dictionaryId: dictionary.id });
  const revise = button(listTexts[i18n.language].revise, reviseId, 'primary');
  // Nobody sees who follows a starter list, so it needs no private button.
  if (isStarter(dictionary)) return [following ? revise : followButton(i18n, dictionary, 'open')];
  return FOLLOWINGS.map((each) => (each === following ? revise : followButton(i18n, dictionary, each)));
}

// The card, which the whole channel sees

export interface ListCard {
  readonly dictionary: Dictionary;
  readonly authorName: string;
  readonly firstWords: readonly Entry[];
}

export function listCardView(i18n: I18n, listCard: ListCard): View {
  const { dictionary } = listCard;
  return card(
    'plain',
    ...listCardParts(i18n, listCard),
    row(followButton(i18n, dictionary, 'open'), followButton(i18n, dictionary, 'private')),
    row(listButton(i18n, dictionary, 'browse'), listButton(i18n, dictionary, 'search')),
  );
}

function listCardParts(i18n: I18n, { dictionary, authorName, firstWords }: ListCard): Part[] {
  const t = listTexts[i18n.language];
  return [
    text(heading(`📚 ${escape(listName(i18n, dictionary))}`, 3), t.byline(bold(authorName), dictionary.size)),
    text(...listingLines(firstWords), dictionary.size > firstWords.length && '…', dictionary.size === 0 && t.isEmpty),
    text(small(t.means.open(escape(authorName))), small(t.means.private)),
  ];
}

interface ListPreview extends ListCard {
  /** The dictionary's name, or the one that publishing will give it. */
  readonly name: string;
  /** When its card was last posted, if it is published here. */
  readonly postedAt?: number;
  readonly hasChanged: boolean;
  readonly hasHidden: boolean;
  /** An entry with a note, since an imported note may hold what the author never meant to share. */
  readonly noted?: Entry;
}

export function listPreviewView(i18n: I18n, preview: ListPreview): View {
  const t = listTexts[i18n.language];
  const { dictionary, name, postedAt, hasChanged, hasHidden, noted } = preview;
  const isPublishedHere = postedAt !== undefined;
  const shown = digestOfPreview(dictionary);
  const id = listRoutes.publish.id({ dictionaryId: dictionary.id, shown, postedAt: postedAt ?? 0 });
  return withNote(noted?.note, (note) =>
    card(
      'quiet',
      text(hasChanged && t.changedSincePreview, isPublishedHere ? t.previewAgain : t.preview),
      divider(),
      ...listCardParts(i18n, { ...preview, dictionary: { ...dictionary, name } }),
      divider(),
      text(t.allIsShown),
      noted && text(t.notesAreShown, ...listingLines([noted]), note),
      text(hasHidden && t.exceptHidden, small(t.publishAnother(i18n.link))),
      row(button(t.publish, id, 'primary'), isPublishedHere && listButton(i18n, dictionary, 'withdraw')),
    ),
  );
}

/** Lets « Publier » detect that the dictionary has changed since its preview. */
export function digestOfPreview({ name, revision }: Dictionary): string {
  return digestOf([name, revision]);
}

// The catalog and a list's pages, which are private

export function listCatalogView(
  request: Request,
  lists: readonly List[],
  due: readonly DueChapter[],
  page: number,
  { notice, mayPublish }: { readonly notice?: string; readonly mayPublish: boolean },
): View {
  const t = listTexts[request.language];
  const paging = pagingOf(lists.length, LISTS_PER_PAGE, page);
  const parts = lists.slice(paging.offset, paging.offset + LISTS_PER_PAGE).flatMap((list) => {
    const { id, owner_id, deleted_at } = list.dictionary;
    const follow = owner_id === request.memberId || deleted_at !== null ? [] : followButtons(request, list);
    const dates = due
      .filter(({ dictionary }) => dictionary.id === id)
      .slice(0, DATES_SHOWN)
      .map((chapter) => dueLine(request, chapter));
    return [
      text(...headingLines(request, list), ...dates),
      row(...follow, listButton(request, list.dictionary, 'browse')),
    ];
  });
  const hasAuthors = lists.some(({ dictionary }) => !isStarter(dictionary));
  const hints = hasAuthors
    ? [small(t.means.open(t.itsAuthor)), small(t.means.private)]
    : [mayPublish && small(t.publishHint(request.link))];
  const pages = pager(paging, (target) => listRoutes.catalog.id({ page: target }));
  return card('plain', text(t.title, notice, ...hints), ...parts, pages);
}

interface ContentsPage extends Paging {
  readonly chapters: readonly Chapter[];
}

export function contentsPage(chapters: readonly Chapter[], page: number): ContentsPage {
  const paging = pagingOf(chapters.length, CHAPTERS_PER_PAGE, page);
  return { ...paging, chapters: chapters.slice(paging.offset, paging.offset + CHAPTERS_PER_PAGE) };
}

export function listPageView(
  i18n: I18n,
  list: List,
  listing: EntryPage | ContentsPage,
  { isOwn, canWithdraw, notice }: { isOwn: boolean; canWithdraw: boolean; notice?: string },
): View {
  const t = listTexts[i18n.language];
  const { dictionary } = list;
  const unfollow = button(t.unfollow, listRoutes.unfollow.id({ dictionaryId: dictionary.id, page: listing.page }));
  const hints = isOwn || isStarter(dictionary) ? [] : [t.means.open(t.itsAuthor), t.means.private];
  const lines =
    'entries' in listing
      ? listingLines(listing.entries, WORDS_ROOM)
      : listing.chapters.map((chapter) => chapterHeading(i18n, chapter));
  return card(
    'plain',
    text(notice, ...headingLines(i18n, list)),
    text(...lines, dictionary.size === 0 && t.isEmpty, ...hints.map(small)),
    'entries' in listing
      ? entryMenu(i18n, dictionary, listing.entries)
      : chapterMenu(i18n, dictionary, listing.chapters),
    pager(listing, (page) => listRoutes.page.id({ dictionaryId: dictionary.id, page })),
    !isOwn && row(...followButtons(i18n, list)),
    !isOwn && row(dictionary.size > 0 && listButton(i18n, dictionary, 'copy'), list.following && unfollow),
    row(listButton(i18n, dictionary, 'search'), canWithdraw && listButton(i18n, dictionary, 'withdraw')),
  );
}

function chapterMenu({ language }: I18n, { id }: Dictionary, chapters: readonly Chapter[]): Part {
  const t = listTexts[language];
  const options = chapters.map((chapter) => ({ label: chapter.name || t.noChapter, value: chapter.id }));
  return menu(listRoutes.pickChapter.id({ dictionaryId: id }), t.pickChapter, options);
}

interface OpenChapter {
  readonly chapter: Chapter;
  /** Its place in the table of contents, from 0. */
  readonly position: number;
  readonly listing: EntryPage;
  /** Whether the member owns or follows the list, and so may revise it. */
  readonly isStudied: boolean;
}

export function chapterView(i18n: I18n, dictionary: Dictionary, open: OpenChapter): View {
  const t = listTexts[i18n.language];
  const { chapter, position, listing, isStudied } = open;
  const ids = { dictionaryId: dictionary.id, chapterId: chapter.id };
  const contentsId = listRoutes.page.id({ ...ids, page: Math.floor(position / CHAPTERS_PER_PAGE) });
  const revise = button(t.reviseChapter, studyRoutes.start.id({ ...ids, side: '' }), 'primary');
  return card(
    'plain',
    text(nameLine(i18n, dictionary), chapterHeading(i18n, chapter)),
    text(...listingLines(listing.entries, WORDS_ROOM)),
    entryMenu(i18n, dictionary, listing.entries),
    pager(listing, (page) => listRoutes.chapter.id({ ...ids, page })),
    row(button(t.chapters, contentsId), isStudied && chapter.id !== NO_CHAPTER && revise),
  );
}

/** What a manager finds under « Parcourir » while the author can still undo the list's deletion. */
export function deletedListView(i18n: I18n, dictionary: Dictionary): View {
  const said = listTexts[i18n.language].deletedForNow(bold(listName(i18n, dictionary)));
  return card('quiet', text(said), row(listButton(i18n, dictionary, 'withdraw')));
}

function headingLines(i18n: I18n, { dictionary, authorName = '', following }: List): string[] {
  const t = listTexts[i18n.language];
  const byline = isStarter(dictionary) ? t.starter(dictionary.size) : t.byline(escape(authorName), dictionary.size);
  const state =
    dictionary.deleted_at !== null ? t.deleted : following && t.followed[isStarter(dictionary) ? 'open' : following];
  return [bold(listName(i18n, dictionary)), small(state ? `${byline} · ${state}` : byline)];
}

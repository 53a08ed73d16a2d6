import { listEntries, type Listing } from '../../src/dictionary/listing-service.ts';
import { form, typedIn } from '../../src/discord/form.ts';
import { small } from '../../src/discord/markdown.ts';
import { pager } from '../../src/discord/pager.ts';
import { authorOf, managesServer } from '../../src/discord/people.ts';
import type { Request } from '../../src/discord/request.ts';
import type { Action } from '../../src/discord/route.ts';
import { button, card, row, text, type View } from '../../src/discord/view.ts';
import type { I18n } from '../../src/i18n/index.ts';
import { KEY_LIMIT } from '../../src/limits/dictionary.ts';
import { findOffered, findReadable } from '../../src/lists/access-service.ts';
import { unfollow } from '../../src/lists/follow-service.ts';
import { isStarter, type List } from '../../src/lists/list-rules.ts';
import { serverOf, visitorOf, withReadable } from '../dico/access.ts';
import { entryMenu } from '../dico/entry-views.ts';
import { listingLines } from '../dico/lines.ts';
import { showResults } from '../dico/search.ts';
import { followButtons, searchButton, withdrawButton } from './buttons.ts';
import { listRoutes } from './routes.ts';
import { headingLines } from './shelf-view.ts';

// A list's words, in private, with all that the member can do with it.

const WORDS_ROOM = 3200;

export interface Sheet {
  readonly list: List;
  readonly listing: Listing;
  readonly isOwn: boolean;
  readonly canWithdraw: boolean;
  readonly notice?: string;
}

export function sheetView(i18n: I18n, { list, listing, isOwn, canWithdraw, notice }: Sheet): View {
  const { lists } = i18n.t;
  const { dictionary } = list;
  const ids = { dictionaryId: dictionary.id };
  const stop = button(lists.unfollow, listRoutes.unfollow.id({ ...ids, page: listing.page }));
  const copy = button(lists.copy, listRoutes.copy.id(ids));
  const means = isOwn || isStarter(dictionary) ? [] : [lists.means.open(lists.itsAuthor), lists.means.private];
  return card(
    'plain',
    text(notice, ...headingLines(i18n, list)),
    text(...listingLines(listing.entries, WORDS_ROOM), dictionary.size === 0 && lists.isEmpty, ...means.map(small)),
    entryMenu(i18n, dictionary, listing.entries),
    pager(listing, (page) => listRoutes.page.id({ ...ids, page })),
    !isOwn && row(...followButtons(i18n, list)),
    !isOwn && row(dictionary.size > 0 && copy, list.following && stop),
    row(searchButton(i18n, dictionary), canWithdraw && withdrawButton(i18n, dictionary)),
  );
}

async function sheetOf(request: Request, list: List, page: number, notice?: string): Promise<View> {
  const { context, interaction, memberId } = request;
  const { dictionary, authorName = authorOf(interaction).name } = list;
  const isOwn = dictionary.owner_id === memberId;
  const mayWithdraw = !isStarter(dictionary) && (isOwn || managesServer(interaction));
  const canWithdraw = mayWithdraw && (await findOffered(context.db, serverOf(request), dictionary.id)) !== undefined;
  const listing = await listEntries(context.db, dictionary, 'slots', page);
  return sheetView(request, { list: { ...list, authorName }, listing, isOwn, canWithdraw, notice });
}

export const sheetActions: readonly Action[] = [
  listRoutes.browse.onClick((request, { dictionaryId }) =>
    withReadable(request, dictionaryId, async (list) => request.respond.privately(await sheetOf(request, list, 0))),
  ),
  listRoutes.page.onClick((request, { dictionaryId, page }) =>
    withReadable(request, dictionaryId, async (list) => request.respond.inPlace(await sheetOf(request, list, page))),
  ),
  listRoutes.unfollow.onClick(async (request, { dictionaryId, page }) => {
    const { context, memberId, respond, t } = request;
    await unfollow(context, memberId, dictionaryId);
    const list = await findReadable(context.db, visitorOf(request), dictionaryId);
    const { unfollowed } = t.lists;
    return respond.inPlace(list ? await sheetOf(request, list, page, unfollowed) : card('quiet', text(unfollowed)));
  }),
  listRoutes.askSearch.onClick((request, ids) =>
    withReadable(request, ids.dictionaryId, () => {
      const { search, searchField } = request.t.lists;
      const field = { id: 'texte', label: searchField, maxLength: KEY_LIMIT };
      return request.respond.openForm(form(listRoutes.search.id(ids), search, field));
    }),
  ),
  listRoutes.search.onSubmit((request, { dictionaryId }) =>
    withReadable(request, dictionaryId, ({ dictionary }) =>
      showResults(request, dictionary, { wanted: typedIn(request.interaction, 'texte'), page: 0 }),
    ),
  ),
];

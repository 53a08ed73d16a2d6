import { slash, subcommand, type SlashCommand, type Subcommand } from '../../src/core/discord/command.ts';
import { confirmable } from '../../src/core/discord/confirm.ts';
import { bold, small } from '../../src/core/discord/markdown.ts';
import { authorOf, managesServer, type Request } from '../../src/core/discord/request.ts';
import type { Action } from '../../src/core/discord/route.ts';
import { button, card, form, pager, row, text, typedIn, type View } from '../../src/core/discord/view.ts';
import type { I18n } from '../../src/core/i18n/language.ts';
import { clip } from '../../src/core/text.ts';
import { KEY_LIMIT, NAME_LIMIT } from '../../src/dictionary/limits.ts';
import type { Dictionary } from '../../src/dictionary/rules.ts';
import { listEntries, type Listing } from '../../src/dictionary/search.ts';
import { entriesBySlot } from '../../src/dictionary/store.ts';
import {
  findOffered,
  findReadable,
  followedLists,
  publicationRefusal,
  publish,
  publishedLists,
  unfollow,
  withdraw,
  type Publisher,
} from '../../src/lists/service.ts';
import { installStarters, STARTER_LISTS } from '../../src/lists/starters.ts';
import { isStarter, lastPostedAt, type List } from '../../src/lists/store.ts';
import { loadEconomy } from '../../src/settings/settings.ts';
import { followAndStart, startSession } from '../../src/study/session.ts';
import { copyList } from '../../src/study/transfer.ts';
import { changeInBulk, serverOf, visitorOf, withDictionary, withReadable } from '../dictionary/access.ts';
import { showResults } from '../dictionary/browse.ts';
import { dicoTexts } from '../dictionary/texts.ts';
import { entryMenu, listingLines, listName, nameLine, refuse, sizeLine } from '../dictionary/views.ts';
import { turnView } from '../study/handlers.ts';
import { lostListsNotice } from './picker.ts';
import { listTexts } from './texts.ts';
import {
  cardView,
  digestOfPreview,
  FIRST_WORDS,
  followButtons,
  headingLines,
  listRoutes,
  previewView,
  searchButton,
  shelfView,
  withdrawButton,
  type ListCard,
} from './views.ts';

// A list's words, in private, with all that the member can do with it.

const WORDS_ROOM = 3200;

interface Sheet {
  readonly list: List;
  readonly listing: Listing;
  readonly isOwn: boolean;
  readonly canWithdraw: boolean;
  readonly notice?: string;
}

function sheetView(i18n: I18n, { list, listing, isOwn, canWithdraw, notice }: Sheet): View {
  const lists = listTexts[i18n.language];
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

const sheetActions: readonly Action[] = [
  listRoutes.browse.onClick((request, { dictionaryId }) =>
    withReadable(request, dictionaryId, async (list) => request.respond.privately(await sheetOf(request, list, 0))),
  ),
  listRoutes.page.onClick((request, { dictionaryId, page }) =>
    withReadable(request, dictionaryId, async (list) => request.respond.inPlace(await sheetOf(request, list, page))),
  ),
  listRoutes.unfollow.onClick(async (request, { dictionaryId, page }) => {
    const { context, memberId, respond, language } = request;
    await unfollow(context, memberId, dictionaryId);
    const list = await findReadable(context.db, visitorOf(request), dictionaryId);
    const { unfollowed } = listTexts[language];
    return respond.inPlace(list ? await sheetOf(request, list, page, unfollowed) : card('quiet', text(unfollowed)));
  }),
  listRoutes.askSearch.onClick((request, ids) =>
    withReadable(request, ids.dictionaryId, () => {
      const { search, searchField } = listTexts[request.language];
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

/** What following this way means for the member: who sees what, and what it earns. */
async function termsOf({ context, language, link }: Request, list: List): Promise<string | undefined> {
  const { dictionary, following, paysIn, authorName = '' } = list;
  const { now } = listTexts[language];
  if (!following) return undefined;
  if (isStarter(dictionary)) return `${now.starter}\n${small(now.modes(link))}`;
  if (paysIn === undefined) return `${now.private}\n${small(now.modes(link))}`;
  const { studyGold } = (await loadEconomy(context.db, { id: paysIn, isServer: true })).settings;
  return `${now.open(bold(authorName))}\n${small(studyGold > 0 ? now.pays(link, studyGold) : now.modes(link))}`;
}

const followingActions: readonly Action[] = [
  listRoutes.follow.onClick(async (request, { dictionaryId, following }) => {
    const follower = { ...visitorOf(request), name: authorOf(request.interaction).name };
    const turn = await followAndStart(request.context, follower, dictionaryId, following);
    if (!('session' in turn)) return refuse(request, turn);
    return request.respond.privately(turnView(request, turn, await termsOf(request, turn.list)));
  }),
  listRoutes.revise.onClick(async (request, { dictionaryId }) => {
    const turn = await startSession(request.context, { learnerId: request.memberId, dictionaryId }, { side: 'key' });
    return 'session' in turn ? request.respond.privately(turnView(request, turn)) : refuse(request, turn);
  }),
  listRoutes.copy.onClick((request, { dictionaryId }) => {
    const { respond, language, link } = request;
    const names = { of: (list: Dictionary) => listName(request, list), first: dicoTexts[language].firstName };
    return changeInBulk(
      request,
      (context) => copyList(context, visitorOf(request), dictionaryId, names),
      (result) => {
        if (result.kind !== 'copied') return refuse(request, result);
        const lines = [
          nameLine(request, result.dictionary),
          listTexts[language].copied(link),
          sizeLine(request, result.dictionary),
        ];
        return respond.inPlace(card('good', text(...lines)));
      },
    );
  }),
];

function asPublisher(request: Request, act: (publisher: Publisher) => Promise<void>): Promise<void> {
  const { interaction, memberId, respond, language } = request;
  const serverId = serverOf(request);
  if (serverId === undefined) return respond.refuse(listTexts[language].needsAServer);
  return act({ memberId, serverId, name: authorOf(interaction).name, isManager: managesServer(interaction) });
}

function fallbackNameOf({ language }: Request, { name }: Publisher): string {
  return clip(listTexts[language].fallbackName(name), NAME_LIMIT);
}

async function cardOf({ context }: Request, publisher: Publisher, dictionary: Dictionary): Promise<ListCard> {
  const firstWords = await entriesBySlot(context.db, dictionary, 0, FIRST_WORDS);
  return { dictionary, authorName: publisher.name, firstWords };
}

async function preview(
  request: Request,
  publisher: Publisher,
  dictionary: Dictionary,
  hasChanged = false,
): Promise<void> {
  const { db } = request.context;
  const refusal = await publicationRefusal(db, publisher, dictionary);
  if (refusal) return refuse(request, refusal);
  const name = dictionary.name ?? fallbackNameOf(request, publisher);
  const postedAt = await lastPostedAt(db, { dictionary_id: dictionary.id, realm_id: publisher.serverId });
  const shown = { ...(await cardOf(request, publisher, dictionary)), name, postedAt, hasChanged };
  return request.respond.inPlace(previewView(request, shown));
}

const publishAction = listRoutes.publish.onClick((request, { dictionaryId, shown, postedAt }) => {
  const announce = request.respond.reservePublic();
  return asPublisher(request, async (publisher) => {
    const target = { dictionaryId, postedAt, fallbackName: fallbackNameOf(request, publisher) };
    const result = await publish(request.context, publisher, target, (now) => digestOfPreview(now) === shown);
    if (result.kind === 'unconfirmed') return preview(request, publisher, result.dictionary, true);
    if (result.kind !== 'published') return refuse(request, result);
    await announce(cardView(request, await cardOf(request, publisher, result.dictionary)));
  });
});

const withdrawal = confirmable({
  route: listRoutes.withdraw,
  question: (request, dictionary: Dictionary) => ({
    lines: [listTexts[request.language].confirmWithdrawal(bold(listName(request, dictionary)))],
  }),
  run: (request, { dictionaryId }, { isConfirmed, askAgain }) =>
    asPublisher(request, async (publisher) => {
      const { context, respond, language } = request;
      const result = await withdraw(context, publisher, dictionaryId, isConfirmed);
      if (result.kind === 'unconfirmed') return askAgain(result.dictionary);
      if (result.kind !== 'withdrawn') return refuse(request, result);
      return respond.inPlace(
        card('good', text(listTexts[language].withdrawn(bold(listName(request, result.dictionary))))),
      );
    }),
});

const askWithdrawalAction = listRoutes.askWithdrawal.onClick((request, ids) =>
  asPublisher(request, async ({ serverId }) => {
    const list = await findOffered(request.context.db, serverId, ids.dictionaryId);
    return list ? withdrawal.ask(request, ids, list.dictionary) : refuse(request, { kind: 'noList' });
  }),
);

export const publishing: Subcommand = {
  definition: subcommand(
    ['publier', 'Propose ton dico ouvert aux membres de ce serveur'],
    ['publish', 'Offer your open dictionary to the members of this server'],
  ),
  run: (request) =>
    asPublisher(request, (publisher) =>
      withDictionary(request, ({ dictionary }) => preview(request, publisher, dictionary)),
    ),
  actions: [publishAction, askWithdrawalAction, withdrawal.action],
};

/** A list keeps its rank once it is followed, so that turning a page skips none. */
async function showShelf(request: Request, page: number): Promise<void> {
  const { context, memberId, respond } = request;
  await installStarters(context);
  const serverId = serverOf(request);
  const followed = await followedLists(context.db, memberId);
  const here = serverId === undefined ? [] : await publishedLists(context.db, serverId);
  const elsewhere = followed.filter(({ dictionary }) => !isStarter(dictionary));
  const byId = new Map(
    [...here, ...elsewhere, ...STARTER_LISTS, ...followed].map((list) => [list.dictionary.id, list]),
  );
  const notice = await lostListsNotice(request);
  return respond.inPlace(shelfView(request, { lists: [...byId.values()], page, memberId, notice }));
}

export const listes: SlashCommand = {
  definition: slash(
    'anywhere',
    ['listes', 'Les listes de mots à suivre : celles du serveur, et des listes toutes prêtes'],
    ['lists', "Word lists to follow: the server's, and ready-made ones"],
  ),
  run: (request) => showShelf(request, 0),
  actions: [
    listRoutes.shelf.onClick((request, { page }) => showShelf(request, page)),
    ...followingActions,
    ...sheetActions,
  ],
};

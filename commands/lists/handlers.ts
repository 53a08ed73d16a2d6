// /dico publier, which offers a dictionary to a server, and /listes, where members browse, follow and copy lists.

import { slash, subcommand, type SlashCommand, type Subcommand } from '../../src/core/discord/command.ts';
import { confirmable } from '../../src/core/discord/confirm.ts';
import { bold, small } from '../../src/core/discord/markdown.ts';
import { authorOf, managesServer, type Request } from '../../src/core/discord/request.ts';
import {
  button,
  card,
  form,
  formFieldValue,
  row,
  selectedValue,
  text,
  type View,
} from '../../src/core/discord/view.ts';
import { clip } from '../../src/core/text.ts';
import { dueChapters, publicViewOf } from '../../src/dictionary/chapters.ts';
import { DICTIONARY_NAME_LIMIT, KEY_LIMIT } from '../../src/dictionary/limits.ts';
import type { Dictionary } from '../../src/dictionary/rules.ts';
import { listEntries } from '../../src/dictionary/search.ts';
import { firstEntries } from '../../src/dictionary/store.ts';
import { firstWithNote, tableOfContents } from '../../src/lists/contents.ts';
import {
  findOfferedList,
  findReadableList,
  findWithdrawable,
  followedLists,
  lastPostedAt,
  publicationRefusal,
  publishedLists,
  publishList,
  unfollow,
  withdrawList,
  type Publisher,
} from '../../src/lists/service.ts';
import { installStarters, STARTER_LISTS } from '../../src/lists/starters.ts';
import { isStarter, type List } from '../../src/lists/store.ts';
import { loadEconomy } from '../../src/settings/settings.ts';
import { studyDayOf } from '../../src/study/learners.ts';
import { followAndStart, type StudyTurn } from '../../src/study/session.ts';
import { copyList } from '../../src/study/transfer.ts';
import { changeInBulk, serverOf, visitorOf, withReadableList } from '../dictionary/access.ts';
import { showSearchResults } from '../dictionary/browse.ts';
import { dicoTexts } from '../dictionary/texts.ts';
import { listName, nameLine, refuseDico } from '../dictionary/views.ts';
import { abilitiesOf } from '../settings/abilities.ts';
import { startInNewMessage } from '../study/handlers.ts';
import { sessionView } from '../study/views.ts';
import { completeOwn, lostListsNotice, ownListOption, withOwnNamed } from './picker.ts';
import { listTexts } from './texts.ts';
import {
  chapterView,
  contentsPage,
  deletedListView,
  digestOfPreview,
  listCardView,
  listCatalogView,
  listPageView,
  listPreviewView,
  listRoutes,
  type ListCard,
} from './views.ts';

// /dico publier

const withdrawal = confirmable({
  route: listRoutes.withdraw,
  question: (request, dictionary: Dictionary) => ({
    lines: [listTexts[request.language].confirmWithdrawal(bold(listName(request, dictionary)))],
  }),
  run: (request, { dictionaryId }, { isConfirmed, askAgain }) =>
    asPublisher(request, async (publisher) => {
      const result = await withdrawList(request.context, publisher, dictionaryId, isConfirmed);
      if (result.kind === 'unconfirmed') return askAgain(result.dictionary);
      if (result.kind !== 'withdrawn') return refuseDico(request, result);
      const line = listTexts[request.language].withdrawn(bold(listName(request, result.dictionary)));
      return request.respond.inPlace(card('good', text(line)));
    }),
});

export const publishCommand: Subcommand = {
  definition: subcommand(
    ['publier', 'Propose un de tes dicos aux membres de ce serveur'],
    ['publish', 'Offer one of your dictionaries to the members of this server'],
  ).addStringOption(ownListOption),
  complete: completeOwn,
  run: (request) =>
    asPublisher(request, (publisher) =>
      withOwnNamed(request, (dictionary) => showPreview(request, publisher, dictionary)),
    ),
  actions: [
    listRoutes.publish.onClick((request, { dictionaryId, shown, postedAt }) => {
      const announce = request.respond.reservePublic();
      return asPublisher(request, async (publisher) => {
        const result = await publishList(request.context, publisher, {
          dictionaryId,
          postedAt,
          fallbackName: fallbackNameOf(request, publisher),
          isAsPreviewed: (dictionary) => digestOfPreview(dictionary) === shown,
        });
        if (result.kind === 'unconfirmed') return showPreview(request, publisher, result.dictionary, true);
        if (result.kind !== 'published') return refuseDico(request, result);
        await announce(listCardView(request, await loadListCard(request, publisher, result.dictionary)));
      });
    }),
    listRoutes.askWithdrawal.onClick((request, ids) =>
      asPublisher(request, async ({ serverId }) => {
        const dictionary = await findWithdrawable(request.context.db, serverId, ids.dictionaryId);
        return dictionary ? withdrawal.ask(request, ids, dictionary) : refuseDico(request, { kind: 'noList' });
      }),
    ),
    withdrawal.action,
  ],
};

function asPublisher(request: Request, act: (publisher: Publisher) => Promise<void>): Promise<void> {
  const { interaction, memberId, respond, language } = request;
  const serverId = serverOf(request);
  if (serverId === undefined) return respond.refuse(listTexts[language].needsAServer);
  return act({ memberId, serverId, name: authorOf(interaction).name, isManager: managesServer(interaction) });
}

async function showPreview(
  request: Request,
  publisher: Publisher,
  dictionary: Dictionary,
  hasChanged = false,
): Promise<void> {
  const { db } = request.context;
  const refusal = await publicationRefusal(db, publisher, dictionary);
  if (refusal) return refuseDico(request, refusal);
  const name = dictionary.name ?? fallbackNameOf(request, publisher);
  const postedAt = await lastPostedAt(db, { dictionary_id: dictionary.id, realm_id: publisher.serverId });
  const listCard = await loadListCard(request, publisher, dictionary);
  const noted = await firstWithNote(db, listCard.dictionary);
  const hasHidden = listCard.dictionary.size < dictionary.size;
  return request.respond.inPlace(
    listPreviewView(request, { ...listCard, name, postedAt, hasChanged, hasHidden, noted }),
  );
}

function fallbackNameOf({ language }: Request, { name }: Publisher): string {
  return clip(listTexts[language].fallbackName(name), DICTIONARY_NAME_LIMIT);
}

const WORDS_ON_CARD = 5;

async function loadListCard({ context }: Request, { name }: Publisher, own: Dictionary): Promise<ListCard> {
  const dictionary = await publicViewOf(context.db, own);
  return { dictionary, authorName: name, firstWords: await firstEntries(context.db, dictionary, WORDS_ON_CARD) };
}

// /listes

export const listsCommand: SlashCommand = {
  definition: slash(
    'anywhere',
    ['listes', 'Les listes de mots à suivre : celles du serveur, et des listes toutes prêtes'],
    ['lists', "Word lists to follow: the server's, and ready-made ones"],
  ),
  run: (request) => showCatalog(request, 0),
  actions: [
    listRoutes.catalog.onClick((request, { page }) => showCatalog(request, page)),
    listRoutes.browse.onClick(async (request, { dictionaryId }) => {
      const { context, interaction, respond } = request;
      const list = await findReadableList(context.db, visitorOf(request), dictionaryId);
      if (list) return respond.privately(await listPage(request, list, 0));
      const serverId = managesServer(interaction) && serverOf(request);
      const deleted = serverId && (await findWithdrawable(context.db, serverId, dictionaryId));
      return deleted ? respond.privately(deletedListView(request, deleted)) : refuseDico(request, { kind: 'noList' });
    }),
    listRoutes.page.onClick((request, { dictionaryId, page }) =>
      withReadableList(request, dictionaryId, async (list) =>
        request.respond.inPlace(await listPage(request, list, page)),
      ),
    ),
    listRoutes.pickChapter.onClick((request, ids) =>
      showChapter(request, { ...ids, chapterId: selectedValue(request.interaction), page: 0 }),
    ),
    listRoutes.chapter.onClick(showChapter),
    listRoutes.askSearch.onClick((request, ids) =>
      withReadableList(request, ids.dictionaryId, () => {
        const t = listTexts[request.language];
        const field = { id: 'texte', label: t.searchField, maxLength: KEY_LIMIT };
        return request.respond.openForm(form(listRoutes.search.id(ids), t.search, field));
      }),
    ),
    listRoutes.search.onSubmit((request, { dictionaryId }) =>
      withReadableList(request, dictionaryId, ({ dictionary }) =>
        showSearchResults(request, dictionary, { wanted: formFieldValue(request.interaction, 'texte'), page: 0 }),
      ),
    ),
    listRoutes.follow.onClick(async (request, { dictionaryId, following }) => {
      const follower = { ...visitorOf(request), name: authorOf(request.interaction).name };
      const turn = await followAndStart(request.context, follower, dictionaryId, following);
      if (!('state' in turn)) return refuseDico(request, turn);
      return request.respond.privately(sessionView(request, turn, await followNotice(request, turn)));
    }),
    listRoutes.revise.onClick((request, { dictionaryId }) => startInNewMessage(request, { dictionaryId })),
    listRoutes.unfollow.onClick(async (request, { dictionaryId, page }) => {
      const { context, memberId, respond, language } = request;
      await unfollow(context, memberId, dictionaryId);
      const list = await findReadableList(context.db, visitorOf(request), dictionaryId);
      const { unfollowed } = listTexts[language];
      return respond.inPlace(list ? await listPage(request, list, page, unfollowed) : card('quiet', text(unfollowed)));
    }),
    listRoutes.copy.onClick((request, { dictionaryId }) => makeCopy(request, dictionaryId)),
  ],
};

async function showCatalog(request: Request, page: number): Promise<void> {
  const { context, memberId, interaction, respond } = request;
  await installStarters(context);
  const serverId = serverOf(request);
  const followed = await followedLists(context.db, memberId);
  // A manager also sees the lists that others have just deleted, so as to withdraw one before it comes back.
  const all = serverId === undefined ? [] : await publishedLists(context.db, serverId, managesServer(interaction));
  const here = all.filter(({ dictionary }) => dictionary.deleted_at === null || dictionary.owner_id !== memberId);
  const elsewhere = followed.filter(({ dictionary }) => !isStarter(dictionary));
  // A Map keeps each list at its first position, so following one does not move it and turning a page skips none.
  const byId = new Map(
    [...here, ...elsewhere, ...STARTER_LISTS, ...followed].map((each) => [each.dictionary.id, each]),
  );
  const lists = [...byId.values()];
  const { today } = await studyDayOf(context.db, context, memberId);
  const due = await dueChapters(
    context.db,
    lists.map(({ dictionary }) => dictionary),
    today,
  );
  const extras = { notice: await lostListsNotice(request), mayPublish: (await abilitiesOf(request)).publish };
  return respond.inPlace(listCatalogView(request, lists, due, page, extras));
}

/** A page of the list's chapters or, if it has none, of its words. */
async function listPage(request: Request, list: List, page: number, notice?: string): Promise<View> {
  const { context, interaction, memberId } = request;
  const { dictionary, authorName = authorOf(interaction).name } = list;
  const isOwn = dictionary.owner_id === memberId;
  const mayWithdraw = !isStarter(dictionary) && (isOwn || managesServer(interaction));
  const canWithdraw =
    mayWithdraw && (await findOfferedList(context.db, serverOf(request), dictionary.id)) !== undefined;
  const chapters = await tableOfContents(context.db, dictionary);
  const listing =
    chapters.length > 0 ? contentsPage(chapters, page) : await listEntries(context.db, dictionary, 'slots', page);
  return listPageView(request, { ...list, authorName }, listing, { isOwn, canWithdraw, notice });
}

function showChapter(
  request: Request,
  { dictionaryId, chapterId, page }: { dictionaryId: string; chapterId: string; page: number },
): Promise<void> {
  const { context, memberId, respond, language } = request;
  return withReadableList(request, dictionaryId, async (list) => {
    const { dictionary, following } = list;
    const chapters = await tableOfContents(context.db, dictionary);
    const position = chapters.findIndex(({ id }) => id === chapterId);
    const chapter = chapters[position];
    if (!chapter) return respond.inPlace(await listPage(request, list, 0, listTexts[language].chapterGone));
    const listing = await listEntries(context.db, dictionary, 'slots', page, chapter);
    const isStudied = following !== undefined || dictionary.owner_id === memberId;
    return respond.inPlace(chapterView(request, dictionary, { chapter, position, listing, isStudied }));
  });
}

/** Tells a new follower who sees their progress, and what it earns. */
async function followNotice(
  { context, language, link }: Request,
  { list, state }: StudyTurn & { list: List },
): Promise<string | undefined> {
  const { dictionary, following, paysIn, authorName = '' } = list;
  const t = listTexts[language].now;
  if (!following) return undefined;
  if (isStarter(dictionary)) return `${t.starter}\n${small(t.modes(link))}`;
  if (paysIn === undefined) return `${t.private}\n${small(t.modes(link))}`;
  if (state.mode === 'cards') return `${t.open(bold(authorName))}\n${small(`${t.cards} ${t.modes(link)}`)}`;
  const { studyGold } = (await loadEconomy(context.db, { id: paysIn, isServer: true })).settings;
  return `${t.open(bold(authorName))}\n${small(studyGold > 0 ? t.pays(studyGold) : t.modes(link))}`;
}

function makeCopy(request: Request, dictionaryId: string): Promise<void> {
  const { respond, language } = request;
  const t = listTexts[language];
  const names = { of: (list: Dictionary) => listName(request, list), first: dicoTexts[language].firstName };
  return changeInBulk(
    request,
    (context) => copyList(context, visitorOf(request), dictionaryId, names),
    (result) => {
      if (result.kind !== 'copied') return refuseDico(request, result);
      const { dictionary, followsOriginal } = result;
      const said = text(nameLine(request, dictionary), t.copied, followsOriginal && t.stillFollowed);
      const stop = button(t.unfollow, listRoutes.unfollow.id({ dictionaryId, page: 0 }));
      return respond.inPlace(card('good', said, row(followsOriginal && stop)));
    },
  );
}

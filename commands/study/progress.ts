// /dico progres, which shows a learner how far they have got, and /dico suivi, which shows an author their followers.
// The figures come from src/study/progress.ts.

import * as z from 'zod';
import { pagingOf } from '../../src/core/db/queries.ts';
import { subcommand, type Subcommand } from '../../src/core/discord/command.ts';
import { bold, escapeCut, small } from '../../src/core/discord/markdown.ts';
import type { Request } from '../../src/core/discord/request.ts';
import { ID, NUMBER, route } from '../../src/core/discord/route.ts';
import {
  button,
  card,
  menu,
  pager,
  row,
  selectedValue,
  text,
  withFiles,
  type Part,
} from '../../src/core/discord/view.ts';
import type { I18n } from '../../src/core/i18n/language.ts';
import type { Dictionary } from '../../src/dictionary/rules.ts';
import { csvFile } from '../../src/files/csv.ts';
import type { List } from '../../src/lists/store.ts';
import type { ProgressPicture } from '../../src/pictures/picture.ts';
import { bringBack } from '../../src/study/cards.ts';
import {
  bringAllBack,
  followerReportOf,
  hardestCards,
  listsInProgress,
  progressOf,
  sumAnswers,
  type FollowerReport,
  type ListProgress,
  type MissedWord,
  type ProgressFigures,
} from '../../src/study/progress.ts';
import { onDictionaryClick, serverOf } from '../dictionary/access.ts';
import { keyText, listName, nameLine, refuseDico } from '../dictionary/views.ts';
import { completeOwn, completeStudied, listOption, ownListOption, withOwnNamed, withStudied } from '../lists/picker.ts';
import { listTexts } from '../lists/texts.ts';
import { paintView, type IllustratedView, type Painting } from '../pictures.ts';
import { startInPlace } from './handlers.ts';
import { progressTexts } from './texts.ts';
import { emptyListText } from './views.ts';

const WORD_ROOM = 50;
const SET_ASIDE_NAMED = 10;
const LISTS_NAMED = 10;
const FOLLOWERS_PER_PAGE = 10;

/** The list that the message shows, or empty if it adds up all the member's lists. */
const SHOWN = { dictionaryId: ID.or(z.literal('')) };

const progressRoutes = {
  reviseHardest: route('dico-hardest', SHOWN),
  bringOneBack: route('dico-resume-word', SHOWN),
  bringAllBack: route('dico-resume-all', SHOWN),
  followersPage: route('dico-report', { dictionaryId: ID, page: NUMBER }),
};

// /dico progres

interface ProgressNotices {
  /** Shown at the top. */
  readonly notice?: string;
  /** Shown beside the words that are still set aside. */
  readonly broughtBack?: string;
}

export function progressCommand(painting: Painting): Subcommand {
  async function showProgress(request: Request, lists: readonly List[], notices: ProgressNotices): Promise<void> {
    if (lists.length === 0) return refuseDico(request, { kind: 'noList' });
    const figures = await progressOf(request.context, request.memberId, lists);
    return request.respond.inPlace(await paintView(painting, progressMessage(request, figures, notices)));
  }
  return {
    definition: subcommand(
      ['progres', 'Tes mots sus, ta série de jours et tes mots difficiles'],
      ['progress', 'The words that you know, your streak and your hardest words'],
    ).addStringOption(listOption),
    complete: completeStudied,
    run: (request) =>
      withStudied(request, async (list, notice) => {
        const isNamed = request.interaction.options.getString('dico') !== null;
        const lists = isNamed ? [list] : await listsInProgress(request.context.db, request.memberId);
        if (lists.some(({ dictionary }) => dictionary.size > 0)) return showProgress(request, lists, { notice });
        const heading = [notice, nameLine(request, list.dictionary), progressTexts[request.language].title];
        return request.respond.inPlace(card('quiet', text(...heading, emptyListText(request, list))));
      }),
    actions: [
      progressRoutes.reviseHardest.onClick(async (request, { dictionaryId }) => {
        const { context, memberId, respond, language } = request;
        const lists = await listsInProgress(context.db, memberId, dictionaryId);
        if (lists.length === 0) return refuseDico(request, { kind: 'noList' });
        const hardest = await hardestCards(context.db, memberId, lists);
        if (hardest.length === 0) return respond.refuse(progressTexts[language].noHardest);
        const cards = hardest.map((each) => ({
          dictionaryId: each.dictionaryId,
          entryId: each.entryId,
          side: each.side,
        }));
        return startInPlace(request, { dictionaryId: dictionaryId || undefined, cards });
      }),
      progressRoutes.bringOneBack.onClick(async (request, shown) => {
        const { context, memberId, interaction, language } = request;
        const [dictionaryId = '', entryId = ''] = selectedValue(interaction).split(':');
        const result = await bringBack(context, { learnerId: memberId, dictionaryId }, entryId);
        if (result.kind !== 'broughtBack') return refuseDico(request, result);
        const broughtBack = progressTexts[language].broughtBack(keyText(result.entry.key));
        return showProgress(request, await listsInProgress(context.db, memberId, shown.dictionaryId), { broughtBack });
      }),
      progressRoutes.bringAllBack.onClick(async (request, { dictionaryId }) => {
        const lists = await bringAllBack(request.context, request.memberId, dictionaryId);
        return showProgress(request, lists, { broughtBack: progressTexts[request.language].allBroughtBack });
      }),
    ],
  };
}

/** The text repeats every figure of the picture, which may be missing. */
function progressMessage(
  i18n: I18n,
  figures: ProgressFigures,
  { notice, broughtBack }: ProgressNotices,
): IllustratedView {
  const t = progressTexts[i18n.language];
  const { lists, words, streak, weeks, coming, hardest } = figures;
  const only = lists.length === 1 ? lists[0]?.dictionary : undefined;
  const dictionaryId = only?.id ?? '';
  const { total, missed } = sumAnswers(weeks);
  const headlines = [
    t.words([t.known(words.known), t.learning(words.learning), t.fresh(words.fresh)]),
    streak > 0 ? t.streak(streak) : t.noStreak,
    total > 0 && t.share(Math.round((100 * (total - missed)) / total)),
  ];
  const weekLines = weeks.map((week) => small(t.week(t.date(week.day), week.total, week.missed)));
  const days = coming.map(({ day, due }, index) => `${index === 0 ? t.today : t.weekday(day)}\u00a0${due}`);
  const reviseId = progressRoutes.reviseHardest.id({ dictionaryId });
  return {
    picture: progressPicture(i18n, figures),
    description: t.description,
    view: (picture) =>
      card(
        'plain',
        text(notice, only && nameLine(i18n, only), t.title, ...headlines),
        !only && text(`**${t.lists}**`, ...listLines(i18n, lists)),
        picture,
        text(`**${t.past}**`, ...weekLines, `**${t.coming}**`, small(days.join(' · '))),
        ...setAsideParts(i18n, figures, dictionaryId, broughtBack),
        text(`**${t.hardest}**`, ...missedLines(i18n, hardest), hardest.length === 0 && t.noHardest),
        row(hardest.length > 0 && button(t.reviseHardest, reviseId, 'primary')),
      ),
  };
}

/** The lists with the most cards due today come first. */
function listLines(i18n: I18n, lists: readonly ListProgress[]): string[] {
  const t = progressTexts[i18n.language];
  const rows = lists
    .map((list) => ({ ...list, name: listName(i18n, list.dictionary), today: list.due[0] ?? 0 }))
    .toSorted((a, b) => b.today - a.today);
  const lines = rows.slice(0, LISTS_NAMED).map(({ name, authorName, dictionary, words, today }) => {
    const hasNamesake = rows.filter((other) => other.name === name).length > 1;
    const label = escapeCut(hasNamesake && authorName ? `${name} (${authorName})` : name, WORD_ROOM);
    return t.list(label, words.known, dictionary.size, today);
  });
  const rest = rows.slice(LISTS_NAMED);
  const restDue = rest.reduce((sum, { today }) => sum + today, 0);
  return rest.length > 0 ? [...lines, small(t.moreLists(rest.length, restDue))] : lines;
}

function progressPicture({ language }: I18n, { words, weeks, coming }: ProgressFigures): ProgressPicture {
  const t = progressTexts[language];
  return {
    kind: 'progress',
    shares: {
      known: { count: words.known, caption: t.known(words.known) },
      learning: { count: words.learning, caption: t.learning(words.learning) },
      fresh: { count: words.fresh, caption: t.fresh(words.fresh) },
    },
    past: { title: t.past, columns: weeks.map((week) => ({ ...week, label: t.date(week.day) })) },
    coming: { title: t.coming, columns: coming.map(({ day, due }) => ({ label: t.initial(day), total: due })) },
    words: t.legend,
  };
}

function setAsideParts(
  i18n: I18n,
  { words, setAside }: ProgressFigures,
  dictionaryId: string,
  notice?: string,
): Part[] {
  const t = progressTexts[i18n.language];
  if (words.setAside === 0) return [notice !== undefined && text(notice)];
  const named = setAside.slice(0, SET_ASIDE_NAMED).map(({ key }) => escapeCut(key, WORD_ROOM));
  if (words.setAside > named.length) named.push('…');
  const options = setAside.map((word) => ({ label: word.key, value: `${word.dictionaryId}:${word.id}` }));
  return [
    text(notice, `**${t.setAside(words.setAside)}**`, named.join(' · ')),
    menu(progressRoutes.bringOneBack.id({ dictionaryId }), t.pickOne, options),
    row(button(t.bringAllBack, progressRoutes.bringAllBack.id({ dictionaryId }))),
  ];
}

function missedLines({ language }: I18n, words: readonly MissedWord[]): string[] {
  return words.map(
    ({ key, value, misses }) =>
      `**${escapeCut(key, WORD_ROOM)}** : ${escapeCut(value, WORD_ROOM)} · ${progressTexts[language].missed(misses)}`,
  );
}

// /dico suivi

export function followersCommand(painting: Painting): Subcommand {
  async function showFollowers(request: Request, dictionary: Dictionary, page: number): Promise<void> {
    const { context, respond, language, link } = request;
    const t = progressTexts[language].report;
    const serverId = serverOf(request);
    if (serverId === undefined) return respond.refuse(listTexts[language].needsAServer);
    const report = await followerReportOf(context.db, dictionary, serverId);
    if (!report) return respond.refuse(nameLine(request, dictionary), t.notPublished(link));
    const view = await paintView(painting, followersMessage(request, dictionary, report, page));
    if (report.followers.length === 0) return respond.inPlace(view);
    // The spreadsheet has every open follower, whichever page is shown.
    const rows = report.followers.map(({ name, seen, known, lastDay = '' }) => [name, `${seen}`, `${known}`, lastDay]);
    return respond.inPlace(withFiles(view, [{ name: t.file, bytes: csvFile([t.columns, ...rows]) }]));
  }
  return {
    definition: subcommand(
      ['suivi', 'Qui suit ton dico dans ce serveur, et où chacun en est'],
      ['followers', 'Who follows your dictionary in this server, and how far each has got'],
    ).addStringOption(ownListOption),
    complete: completeOwn,
    run: (request) => withOwnNamed(request, (dictionary) => showFollowers(request, dictionary, 0)),
    actions: [
      onDictionaryClick(progressRoutes.followersPage, (request, dictionary, { page }) =>
        showFollowers(request, dictionary, page),
      ),
    ],
  };
}

function followersMessage(i18n: I18n, dictionary: Dictionary, report: FollowerReport, page: number): IllustratedView {
  const t = progressTexts[i18n.language].report;
  const { count, followers, mostMissed } = report;
  const paging = pagingOf(followers.length, FOLLOWERS_PER_PAGE, page);
  const shown = followers.slice(paging.offset, paging.offset + FOLLOWERS_PER_PAGE);
  const lines = shown.map(
    ({ name, seen, known, lastDay }) =>
      `${bold(name)} · ${lastDay ? t.follower(seen, known, t.day(lastDay)) : t.notStarted}`,
  );
  const headline = count === 0 ? t.nobody(i18n.link) : t.count(count);
  return {
    picture: shown.length > 0 ? { kind: 'class', words: t.legend, size: dictionary.size, followers: shown } : undefined,
    description: t.description,
    view: (picture) =>
      card(
        'plain',
        text(nameLine(i18n, dictionary), t.title, headline, count > followers.length && small(t.privacy)),
        mostMissed.length > 0 && text(`**${t.mostMissed}**`, ...missedLines(i18n, mostMissed)),
        shown.length > 0 && text(`**${t.followers}**`),
        picture,
        shown.length > 0 && text(...lines),
        pager(paging, (target) => progressRoutes.followersPage.id({ dictionaryId: dictionary.id, page: target })),
      ),
  };
}

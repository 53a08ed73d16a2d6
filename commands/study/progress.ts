// /dico progres, which shows a learner how far they have got. The figures come from src/study/progress.ts, and
// scores.ts adds the part on followed lists.

import * as z from 'zod';
import { subcommand, type Subcommand } from '../../src/core/discord/command.ts';
import { escapeCut, small } from '../../src/core/discord/markdown.ts';
import type { Request } from '../../src/core/discord/request.ts';
import { ID, NUMBER, route } from '../../src/core/discord/route.ts';
import { button, card, menu, row, selectedValue, text, type Part } from '../../src/core/discord/view.ts';
import type { I18n } from '../../src/core/i18n/language.ts';
import type { Dictionary } from '../../src/dictionary/rules.ts';
import type { List } from '../../src/lists/store.ts';
import type { ProgressPicture } from '../../src/pictures/picture.ts';
import { bringBack } from '../../src/study/cards.ts';
import {
  bringAllBack,
  hardestCards,
  listsInProgress,
  progressOf,
  sumAnswers,
  type ListProgress,
  type MissedWord,
  type ProgressFigures,
} from '../../src/study/progress.ts';
import { keyText, listName, nameLine, refuseDico } from '../dictionary/views.ts';
import { completeStudied, listOption, withStudied } from '../lists/picker.ts';
import { paintView, type IllustratedView, type Painting } from '../pictures.ts';
import { startInPlace } from './handlers.ts';
import { scoreParts, testAction } from './scores.ts';
import { progressTexts } from './texts.ts';
import { emptyListText } from './views.ts';

const WORD_ROOM = 40;
const SET_ASIDE_NAMED = 10;
const LISTS_NAMED = 10;

/** The list that the message shows, or empty if it adds up all the member's lists. */
const SHOWN = { dictionaryId: ID.or(z.literal('')) };

const progressRoutes = {
  reviseHardest: route('dico-hardest', SHOWN),
  bringOneBack: route('dico-resume-word', SHOWN),
  bringAllBack: route('dico-resume-all', SHOWN),
  scoresPage: route('dico-scores', { ...SHOWN, page: NUMBER }),
};

interface ProgressNotices {
  /** Shown at the top. */
  readonly notice?: string;
  /** Shown beside the words that are still set aside. */
  readonly broughtBack?: string;
}

export function progressCommand(painting: Painting): Subcommand {
  async function showProgress(
    request: Request,
    lists: readonly List[],
    notices: ProgressNotices,
    page?: number,
  ): Promise<void> {
    if (lists.length === 0) return refuseDico(request, { kind: 'noList' });
    const figures = await progressOf(request.context, request.memberId, lists);
    const dictionaryId = onlyOf(lists)?.id ?? '';
    const scores = await scoreParts(
      request,
      lists,
      (target) => progressRoutes.scoresPage.id({ dictionaryId, page: target }),
      page,
    );
    return request.respond.inPlace(await paintView(painting, progressMessage(request, figures, scores, notices)));
  }
  return {
    definition: subcommand(
      ['progres', 'Tes mots acquis, ta série de jours et tes mots les plus ratés'],
      ['progress', 'The words that you have learnt, your streak and your most missed words'],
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
      testAction,
      progressRoutes.scoresPage.onClick(async (request, { dictionaryId, page }) =>
        showProgress(request, await listsInProgress(request.context.db, request.memberId, dictionaryId), {}, page),
      ),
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

function onlyOf(lists: readonly List[]): Dictionary | undefined {
  return lists.length === 1 ? lists[0]?.dictionary : undefined;
}

/** The charts' figures are the picture's alternative text, and take its place if it is missing. */
function progressMessage(
  i18n: I18n,
  figures: ProgressFigures,
  scores: readonly Part[],
  { notice, broughtBack }: ProgressNotices,
): IllustratedView {
  const t = progressTexts[i18n.language];
  const { lists, words, streak, weeks, coming, hardest } = figures;
  const only = onlyOf(lists);
  const dictionaryId = only?.id ?? '';
  const { total, missed } = sumAnswers(weeks);
  const headlines = [
    t.words([t.known(words.known), t.learning(words.learning), t.fresh(words.fresh)]),
    small(t.knownMeans),
    streak > 0 ? t.streak(streak) : t.noStreak,
    total > 0 && t.share(Math.round((100 * (total - missed)) / total)),
  ];
  const weekLines = weeks.map((week) => t.week(t.date(week.day), week.total, week.missed));
  const days = coming.map(({ day, due }, index) => `${index === 0 ? t.today : t.weekday(day)}\u00a0${due}`);
  const reviseId = progressRoutes.reviseHardest.id({ dictionaryId });
  return {
    picture: progressPicture(i18n, figures),
    description: [t.past, ...weekLines, t.coming, days.join(' · ')].join('\n'),
    view: (picture) =>
      card(
        'plain',
        text(notice, only && nameLine(i18n, only), t.title, ...headlines),
        !only && text(`**${t.lists}**`, ...listLines(i18n, lists)),
        picture || text(`**${t.past}**`, ...weekLines.map(small), `**${t.coming}**`, small(days.join(' · '))),
        ...setAsideParts(i18n, figures, dictionaryId, broughtBack),
        hardest.length > 0 && text(`**${t.hardest}**`, ...missedLines(i18n, hardest)),
        row(hardest.length > 0 && button(t.reviseHardest, reviseId, 'primary')),
        // A phone shows the bottom of a long message first.
        ...scores,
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

export function missedLines({ language }: I18n, words: readonly MissedWord[]): string[] {
  return words.map(
    ({ key, value, misses }) =>
      `**${escapeCut(key, WORD_ROOM)}** : ${escapeCut(value, WORD_ROOM)} · ${progressTexts[language].missed(misses)}`,
  );
}

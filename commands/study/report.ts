// /dico suivi, which shows an author how far their followers have got. The figures come from src/study/report.ts.

import * as z from 'zod';
import { pagingOf } from '../../src/core/db/queries.ts';
import { subcommand, type Subcommand } from '../../src/core/discord/command.ts';
import { bold, small } from '../../src/core/discord/markdown.ts';
import type { Request } from '../../src/core/discord/request.ts';
import { ID, NUMBER, route } from '../../src/core/discord/route.ts';
import { card, pager, text, withFiles, type OutgoingFile } from '../../src/core/discord/view.ts';
import type { I18n } from '../../src/core/i18n/language.ts';
import { findChapter, type Chapter } from '../../src/dictionary/chapters.ts';
import type { Dictionary } from '../../src/dictionary/rules.ts';
import { csvFile } from '../../src/files/csv.ts';
import { addTallies, followerReportOf, type FollowerReport } from '../../src/study/report.ts';
import { onDictionaryClick, serverOf } from '../dictionary/access.ts';
import { chapterChoices, chapterOption, withChapter } from '../dictionary/chapters.ts';
import { chapterHeading, nameLine, refuseDico } from '../dictionary/views.ts';
import { completeOwn, ownListOption, ownNamedSoFar, withOwnNamed } from '../lists/picker.ts';
import { listTexts } from '../lists/texts.ts';
import { paintView, type IllustratedView, type Painting } from '../pictures.ts';
import { missedLines } from './progress.ts';
import { abilitiesOf } from '../settings/abilities.ts';
import { progressTexts } from './texts.ts';

const FOLLOWERS_PER_PAGE = 10;

/** `chapterId` is empty for the whole list. */
const pageRoute = route('dico-report', { dictionaryId: ID, chapterId: ID.or(z.literal('')), page: NUMBER });

interface ReportPage {
  readonly dictionary: Dictionary;
  readonly chapter?: Chapter;
  readonly page: number;
}

export function reportCommand(painting: Painting): Subcommand {
  async function showReport(request: Request, wanted: ReportPage): Promise<void> {
    const { context, respond, language, link } = request;
    const { dictionary, chapter } = wanted;
    const serverId = serverOf(request);
    if (serverId === undefined) return respond.refuse(listTexts[language].needsAServer);
    const report = await followerReportOf(context, dictionary, serverId, chapter?.id);
    const t = progressTexts[language].report;
    if (!report && !(await abilitiesOf(request)).publish) return respond.refuse(t.cannotPublish(link));
    if (!report) return respond.refuse(nameLine(request, dictionary), t.notPublished(link));
    const view = await paintView(painting, reportMessage(request, report, wanted));
    return respond.inPlace(report.followers.length > 0 ? withFiles(view, [spreadsheetOf(request, report)]) : view);
  }
  return {
    definition: subcommand(
      ['suivi', 'Qui suit ton dico dans ce serveur, et où chacun en est'],
      ['followers', 'Who follows your dictionary in this server, and how far each has got'],
    )
      .addStringOption(chapterOption())
      .addStringOption(ownListOption),
    complete: async (request) =>
      request.interaction.options.getFocused(true).name === 'dico'
        ? completeOwn(request)
        : chapterChoices(request, await ownNamedSoFar(request)),
    run: (request) =>
      withOwnNamed(request, (dictionary) =>
        withChapter(request, dictionary, (chapter) => showReport(request, { dictionary, chapter, page: 0 })),
      ),
    actions: [
      onDictionaryClick(pageRoute, async (request, dictionary, { chapterId, page }) => {
        const chapter = await findChapter(request.context.db, dictionary, chapterId);
        if (chapterId && !chapter) return refuseDico(request, { kind: 'chapterGone' });
        return showReport(request, { dictionary, chapter, page });
      }),
    ],
  };
}

function reportMessage(i18n: I18n, report: FollowerReport, { dictionary, chapter, page }: ReportPage): IllustratedView {
  const { report: t, score } = progressTexts[i18n.language];
  const { count, idle, followers, chapters, mostMissed } = report;
  const paging = pagingOf(followers.length, FOLLOWERS_PER_PAGE, page);
  const shown = followers.slice(paging.offset, paging.offset + FOLLOWERS_PER_PAGE);
  const lines = shown.map(({ name, seen, passed, misses, lastDay }) => {
    const figures = lastDay
      ? [score(seen, passed), t.lastDay(lastDay), misses > 0 && t.misses(misses)]
      : [t.notStarted];
    return [bold(name), ...figures].filter(Boolean).join(' · ');
  });
  // Chapters that were never opened would make every bar look short.
  const unopened = chapters.filter(({ id, hidden }) => hidden && !followers.some(({ scores }) => scores.has(id)));
  const size = chapter?.size ?? unopened.reduce((left, each) => left - each.size, dictionary.size);
  const ids = { dictionaryId: dictionary.id, chapterId: chapter?.id ?? '' };
  return {
    picture: shown.length > 0 ? { kind: 'class', words: t.legend, size, followers: shown } : undefined,
    description: t.description,
    view: (picture) =>
      card(
        'plain',
        text(
          nameLine(i18n, dictionary),
          t.title,
          chapter && chapterHeading(i18n, chapter),
          count === 0 ? t.nobody(i18n.link) : t.count(count),
          count > followers.length + idle && small(t.privacy(count - followers.length - idle)),
          idle > 0 && small(t.idle(idle)),
        ),
        picture,
        shown.length > 0 && text(...lines, small(t.passedMeans)),
        pager(paging, (target) => pageRoute.id({ ...ids, page: target })),
        mostMissed.length > 0 && text(`**${t.mostMissed}**`, ...missedLines(i18n, mostMissed)),
      ),
  };
}

/**
 * It has every follower and every chapter, whatever the message shows. A cell is one number, because a spreadsheet
 * would take 12/25 for a date.
 */
function spreadsheetOf({ language }: I18n, { followers, chapters }: FollowerReport): OutgoingFile {
  const t = progressTexts[language].report;
  const header = [
    ...t.columns,
    ...chapters.map(({ name, size }) => t.chapterColumn(name || listTexts[language].noChapter, size)),
  ];
  const rows = followers.map(({ name, lastDay, scores }) => {
    const { seen, passed, misses } = addTallies([...scores.values()]);
    return [name, seen, passed, lastDay, misses, ...chapters.map(({ id }) => scores.get(id)?.passed ?? 0)].map(String);
  });
  return { name: t.file, bytes: csvFile([header, ...rows]) };
}

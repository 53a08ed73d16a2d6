import type { Dictionary } from '../../src/dictionary/dictionary-rules.ts';
import { subcommand, type Subcommand } from '../../src/discord/command.ts';
import { bold, small } from '../../src/discord/markdown.ts';
import { pager } from '../../src/discord/pager.ts';
import type { Request } from '../../src/discord/request.ts';
import { ID, NUMBER, route } from '../../src/discord/route.ts';
import { card, text, withFiles, type Attachment, type View } from '../../src/discord/view.ts';
import type { I18n } from '../../src/i18n/index.ts';
import { reportOn, type Follower, type Report } from '../../src/learning/report-service.ts';
import { csvFile } from '../../src/spreadsheet/csv.ts';
import { pagingOf } from '../../src/storage/page.ts';
import { serverOf, withDictionary } from './access.ts';
import type { Painting } from '../pictures.ts';
import { painted, type Illustrated } from './illustration.ts';
import { nameLine } from './lines.ts';
import { missedLines } from './progress-views.ts';

const FOLLOWERS_PER_PAGE = 10;

const turn = route('dico-report', { dictionaryId: ID, page: NUMBER });

function followerLine({ t }: I18n, { name, seen, known, lastDay }: Follower): string {
  const { report } = t.progress;
  return `${bold(name)} · ${lastDay ? report.follower(seen, known, report.day(lastDay)) : report.notStarted}`;
}

export function reportMessage(
  i18n: I18n,
  dictionary: Dictionary,
  { count, followers, mostMissed }: Report,
  wanted: number,
): Illustrated {
  const { report } = i18n.t.progress;
  const paging = pagingOf(followers.length, FOLLOWERS_PER_PAGE, wanted);
  const shown = followers.slice(paging.offset, paging.offset + FOLLOWERS_PER_PAGE);
  return {
    picture:
      shown.length > 0 ? { kind: 'class', words: report.legend, size: dictionary.size, followers: shown } : undefined,
    description: report.description,
    view: (picture) =>
      card(
        'plain',
        text(
          nameLine(i18n, dictionary),
          report.title,
          count === 0 ? report.nobody(i18n.link) : report.count(count),
          count > followers.length && small(report.privacy),
        ),
        mostMissed.length > 0 && text(`**${report.mostMissed}**`, ...missedLines(i18n, mostMissed)),
        shown.length > 0 && text(`**${report.followers}**`),
        picture,
        shown.length > 0 && text(...shown.map((follower) => followerLine(i18n, follower))),
        pager(paging, (page) => turn.id({ dictionaryId: dictionary.id, page })),
      ),
  };
}

/** With every open follower, whichever page is shown. */
export function withSpreadsheet({ t }: I18n, view: View, { followers }: Report): View {
  if (followers.length === 0) return view;
  const { file, columns } = t.progress.report;
  const rows = followers.map(({ name, seen, known, lastDay = '' }) => [name, String(seen), String(known), lastDay]);
  const spreadsheet: Attachment = { name: file, bytes: csvFile([columns, ...rows]) };
  return withFiles(view, [spreadsheet]);
}

export function followerReport(painting: Painting): Subcommand {
  function show(request: Request, page: number, dictionaryId?: string): Promise<void> {
    const { respond, t, link } = request;
    const serverId = serverOf(request);
    if (serverId === undefined) return respond.refuse(t.lists.needsAServer);
    return withDictionary(
      request,
      async ({ db, dictionary }) => {
        const report = await reportOn(db, dictionary, serverId);
        if (!report) return respond.refuse(nameLine(request, dictionary), t.progress.report.notPublished(link));
        const view = await painted(painting, reportMessage(request, dictionary, report, page));
        return respond.inPlace(withSpreadsheet(request, view, report));
      },
      dictionaryId,
    );
  }
  return {
    definition: subcommand(
      ['suivi', 'Qui suit ton dico dans ce serveur, et où chacun en est'],
      ['followers', 'Who follows your dictionary in this server, and how far each has got'],
    ),
    run: (request) => show(request, 0),
    actions: [turn.onClick((request, { dictionaryId, page }) => show(request, page, dictionaryId))],
  };
}

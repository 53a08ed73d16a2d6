import { pagingOf } from '../../src/core/db/queries.ts';
import { subcommand, type Subcommand } from '../../src/core/discord/command.ts';
import { bold, escapeCut, small } from '../../src/core/discord/markdown.ts';
import type { ClickRequest, Request } from '../../src/core/discord/request.ts';
import { ID, NUMBER, route } from '../../src/core/discord/route.ts';
import {
  button,
  card,
  chosenIn,
  menu,
  pager,
  row,
  text,
  withFiles,
  type Maybe,
  type OutgoingFile,
  type Part,
  type View,
} from '../../src/core/discord/view.ts';
import type { I18n } from '../../src/core/i18n/language.ts';
import type { Dictionary, Entry } from '../../src/dictionary/rules.ts';
import { csvFile } from '../../src/files/csv.ts';
import { findStudied } from '../../src/lists/service.ts';
import type { List } from '../../src/lists/store.ts';
import type { ProgressPicture } from '../../src/pictures/picture.ts';
import {
  figuresOf,
  hardestCards,
  reportOn,
  totalOf,
  type Figures,
  type Follower,
  type Report,
} from '../../src/study/progress.ts';
import { bringAllBack, bringBack } from '../../src/study/session.ts';
import { serverOf, withDictionary } from '../dictionary/access.ts';
import { painted, type Illustrated } from '../dictionary/browse.ts';
import { keyText, nameLine, refuse } from '../dictionary/views.ts';
import type { Painting } from '../feature.ts';
import { completeStudied, listOption, withStudied } from '../lists/picker.ts';
import { listTexts } from '../lists/texts.ts';
import { sit } from './handlers.ts';
import { progressTexts, revisionTexts } from './texts.ts';

const progressRoutes = {
  reviseHardest: route('dico-hardest', { dictionaryId: ID }),
  bringOneBack: route('dico-resume-one', { dictionaryId: ID }),
  bringAllBack: route('dico-resume-all', { dictionaryId: ID }),
};

const WORD_ROOM = 50;
const SET_ASIDE_NAMED = 10;

function missedLines({ language }: I18n, words: readonly (Entry & { readonly misses: number })[]): string[] {
  return words.map(
    ({ key, value, misses }) =>
      `**${escapeCut(key, WORD_ROOM)}** : ${escapeCut(value, WORD_ROOM)} · ${progressTexts[language].missed(misses)}`,
  );
}

function pictureOf({ language }: I18n, { words, weeks, coming }: Figures): ProgressPicture {
  const progress = progressTexts[language];
  return {
    kind: 'progress',
    shares: {
      known: { count: words.known, caption: progress.known(words.known) },
      learning: { count: words.learning, caption: progress.learning(words.learning) },
      fresh: { count: words.fresh, caption: progress.fresh(words.fresh) },
    },
    past: { title: progress.past, columns: weeks.map((week) => ({ ...week, label: progress.date(week.day) })) },
    coming: {
      title: progress.coming,
      columns: coming.map(({ day, due }) => ({ label: progress.initial(day), total: due })),
    },
    words: progress.legend,
  };
}

function headlines({ language }: I18n, { words, streak, weeks }: Figures): Maybe<string>[] {
  const progress = progressTexts[language];
  const { total, missed } = totalOf(weeks);
  return [
    progress.words([progress.known(words.known), progress.learning(words.learning), progress.fresh(words.fresh)]),
    streak > 0 ? progress.streak(streak) : progress.noStreak,
    total > 0 && progress.share(Math.round((100 * (total - missed)) / total)),
  ];
}

function chartLines({ language }: I18n, { weeks, coming }: Figures): string[] {
  const progress = progressTexts[language];
  const days = coming.map(
    ({ day, due }, index) => `${index === 0 ? progress.today : progress.weekday(day)}\u00a0${due}`,
  );
  return [
    `**${progress.past}**`,
    ...weeks.map(({ day, total, missed }) => small(progress.week(progress.date(day), total, missed))),
    `**${progress.coming}**`,
    small(days.join(' · ')),
  ];
}

function setAsideParts(
  { language }: I18n,
  { words, setAside }: Figures,
  dictionaryId: string,
  notice?: string,
): Part[] {
  const progress = progressTexts[language];
  if (words.setAside === 0) return [notice !== undefined && text(notice)];
  const named = setAside.slice(0, SET_ASIDE_NAMED).map(({ key }) => escapeCut(key, WORD_ROOM));
  const options = setAside.map(({ id, key }) => ({ label: key, value: id }));
  return [
    text(
      notice,
      `**${progress.setAside(words.setAside)}**`,
      [...named, ...(words.setAside > named.length ? ['…'] : [])].join(' · '),
    ),
    menu(progressRoutes.bringOneBack.id({ dictionaryId }), progress.pickOne, options),
    row(button(progress.bringAllBack, progressRoutes.bringAllBack.id({ dictionaryId }))),
  ];
}

function noProgressView(i18n: I18n, { dictionary, following }: List): View {
  const { language, link } = i18n;
  const wayOut = following ? listTexts[language].isEmpty : revisionTexts[language].nothingYet(link);
  return card('quiet', text(nameLine(i18n, dictionary), progressTexts[language].title, wayOut));
}

interface Notices {
  /** Above everything. */
  readonly notice?: string;
  /** Beside the words that are still set aside. */
  readonly broughtBack?: string;
}

function progressMessage(
  i18n: I18n,
  dictionary: Dictionary,
  figures: Figures,
  { notice, broughtBack }: Notices,
): Illustrated {
  const progress = progressTexts[i18n.language];
  const { hardest } = figures;
  const revise = button(
    progress.reviseHardest,
    progressRoutes.reviseHardest.id({ dictionaryId: dictionary.id }),
    'primary',
  );
  return {
    picture: pictureOf(i18n, figures),
    description: progress.description,
    view: (picture) =>
      card(
        'plain',
        text(notice, nameLine(i18n, dictionary), progress.title, ...headlines(i18n, figures)),
        picture,
        text(...chartLines(i18n, figures)),
        ...setAsideParts(i18n, figures, dictionary.id, broughtBack),
        text(`**${progress.hardest}**`, ...missedLines(i18n, hardest), hardest.length === 0 && progress.noHardest),
        row(hardest.length > 0 && revise),
      ),
  };
}

async function reviseHardest(request: ClickRequest, dictionaryId: string): Promise<void> {
  const { context, memberId, respond, language } = request;
  if (!(await findStudied(context.db, memberId, dictionaryId))) return refuse(request, { kind: 'noList' });
  const cards = await hardestCards(context.db, { learnerId: memberId, dictionaryId });
  const [hardest] = cards;
  if (!hardest) return respond.refuse(progressTexts[language].noHardest);
  return sit(request, dictionaryId, { side: hardest.side, cards: cards.map(({ id }) => id) });
}

export function progress(painting: Painting): Subcommand {
  async function show(request: Request, dictionary: Dictionary, notices: Notices): Promise<void> {
    const figures = await figuresOf(request.context, request.memberId, dictionary);
    const message = progressMessage(request, dictionary, figures, notices);
    return request.respond.inPlace(await painted(painting, message));
  }
  return {
    definition: subcommand(
      ['progres', 'Tes mots sus, ta série de jours et tes mots difficiles'],
      ['progress', 'The words that you know, your streak and your hardest words'],
    ).addStringOption(listOption),
    complete: completeStudied,
    run: (request) =>
      withStudied(request, (list, notice) =>
        list.dictionary.size > 0
          ? show(request, list.dictionary, { notice })
          : request.respond.inPlace(noProgressView(request, list)),
      ),
    actions: [
      progressRoutes.reviseHardest.onClick((request, { dictionaryId }) => reviseHardest(request, dictionaryId)),
      progressRoutes.bringOneBack.onClick(async (request, { dictionaryId }) => {
        const study = { learnerId: request.memberId, dictionaryId };
        const result = await bringBack(request.context, study, chosenIn(request.interaction) ?? '');
        if (result.kind !== 'broughtBack') return refuse(request, result);
        return show(request, result.dictionary, {
          broughtBack: progressTexts[request.language].broughtBack(keyText(result.entry.key)),
        });
      }),
      progressRoutes.bringAllBack.onClick(async (request, { dictionaryId }) => {
        const result = await bringAllBack(request.context, { learnerId: request.memberId, dictionaryId });
        if (result.kind !== 'broughtBack') return refuse(request, result);
        return show(request, result.dictionary, { broughtBack: progressTexts[request.language].allBroughtBack });
      }),
    ],
  };
}

const FOLLOWERS_PER_PAGE = 10;

const turn = route('dico-report', { dictionaryId: ID, page: NUMBER });

function followerLine({ language }: I18n, { name, seen, known, lastDay }: Follower): string {
  const { report } = progressTexts[language];
  return `${bold(name)} · ${lastDay ? report.follower(seen, known, report.day(lastDay)) : report.notStarted}`;
}

function reportMessage(
  i18n: I18n,
  dictionary: Dictionary,
  { count, followers, mostMissed }: Report,
  wanted: number,
): Illustrated {
  const { report } = progressTexts[i18n.language];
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
function withSpreadsheet({ language }: I18n, view: View, { followers }: Report): View {
  if (followers.length === 0) return view;
  const { file, columns } = progressTexts[language].report;
  const rows = followers.map(({ name, seen, known, lastDay = '' }) => [name, String(seen), String(known), lastDay]);
  const spreadsheet: OutgoingFile = { name: file, bytes: csvFile([columns, ...rows]) };
  return withFiles(view, [spreadsheet]);
}

export function followerReport(painting: Painting): Subcommand {
  function show(request: Request, page: number, dictionaryId?: string): Promise<void> {
    const { respond, language, link } = request;
    const serverId = serverOf(request);
    if (serverId === undefined) return respond.refuse(listTexts[language].needsAServer);
    return withDictionary(
      request,
      async ({ db, dictionary }) => {
        const report = await reportOn(db, dictionary, serverId);
        if (!report)
          return respond.refuse(nameLine(request, dictionary), progressTexts[language].report.notPublished(link));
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

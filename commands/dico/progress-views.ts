import type { Dictionary } from '../../src/dictionary/dictionary-rules.ts';
import type { Entry } from '../../src/dictionary/entry-rules.ts';
import { escapeCut, small } from '../../src/discord/markdown.ts';
import { ID, route } from '../../src/discord/route.ts';
import { button, card, menu, row, text, type Maybe, type Part, type View } from '../../src/discord/view.ts';
import type { I18n } from '../../src/i18n/index.ts';
import { totalOf } from '../../src/learning/figures-rules.ts';
import type { Figures } from '../../src/learning/figures-service.ts';
import type { List } from '../../src/lists/list-rules.ts';
import type { ProgressPicture } from '../../src/pictures/study-picture.ts';
import type { Illustrated } from './illustration.ts';
import { nameLine } from './lines.ts';

export const progressRoutes = {
  reviseHardest: route('dico-hardest', { dictionaryId: ID }),
  bringOneBack: route('dico-resume-one', { dictionaryId: ID }),
  bringAllBack: route('dico-resume-all', { dictionaryId: ID }),
};

const WORD_ROOM = 50;
const SET_ASIDE_NAMED = 10;

export function missedLines({ t }: I18n, words: readonly (Entry & { readonly misses: number })[]): string[] {
  return words.map(
    ({ key, value, misses }) =>
      `**${escapeCut(key, WORD_ROOM)}** : ${escapeCut(value, WORD_ROOM)} · ${t.progress.missed(misses)}`,
  );
}

function pictureOf({ t: { progress } }: I18n, { words, weeks, coming }: Figures): ProgressPicture {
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

function headlines({ t: { progress } }: I18n, { words, streak, weeks }: Figures): Maybe<string>[] {
  const { total, missed } = totalOf(weeks);
  return [
    progress.words([progress.known(words.known), progress.learning(words.learning), progress.fresh(words.fresh)]),
    streak > 0 ? progress.streak(streak) : progress.noStreak,
    total > 0 && progress.share(Math.round((100 * (total - missed)) / total)),
  ];
}

function chartLines({ t: { progress } }: I18n, { weeks, coming }: Figures): string[] {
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
  { t: { progress } }: I18n,
  { words, setAside }: Figures,
  dictionaryId: string,
  notice?: string,
): Part[] {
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

export function noProgressView(i18n: I18n, { dictionary, following }: List): View {
  const { t, link } = i18n;
  const wayOut = following ? t.lists.isEmpty : t.revision.nothingYet(link);
  return card('quiet', text(nameLine(i18n, dictionary), t.progress.title, wayOut));
}

export interface Notices {
  /** Above everything. */
  readonly notice?: string;
  /** Beside the words that are still set aside. */
  readonly broughtBack?: string;
}

export function progressMessage(
  i18n: I18n,
  dictionary: Dictionary,
  figures: Figures,
  { notice, broughtBack }: Notices,
): Illustrated {
  const { progress } = i18n.t;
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

import type { Dictionary } from '../dictionary/dictionary-rules.ts';
import type { Entry } from '../dictionary/entry-rules.ts';
import { HARDEST_WORDS } from '../limits/learning.ts';
import { DAYS_FORESEEN, SET_ASIDE_LISTED } from '../limits/progress.ts';
import { nextTurn } from '../storage/batches.ts';
import type { Context } from '../storage/context.ts';
import type { Reader } from '../storage/store.ts';
import type { Calendar } from '../time/calendar.ts';
import { byWeek, firstDayShown, streakOf, type Answers } from './figures-rules.ts';
import {
  answersByDay,
  countDueBetween,
  countWords,
  daysLogged,
  entriesSetAside,
  type Studied,
} from './figures-store.ts';
import { calendarOf, loadLearner } from './learner-store.ts';
import { mostForgotten, mostMissed, type MissedCard } from './miss-store.ts';

export interface Figures {
  /** Each word of the list is in one of these. */
  readonly words: Readonly<Record<'fresh' | 'learning' | 'known' | 'setAside', number>>;
  /** Days in a row with an answer, on any list. */
  readonly streak: number;
  readonly weeks: readonly Answers[];
  /** Today, with what is overdue, and the days after. */
  readonly coming: readonly { readonly day: string; readonly due: number }[];
  readonly hardest: readonly MissedCard[];
  /** The first few. */
  readonly setAside: readonly (Entry & { readonly id: string })[];
}

/** Others get a turn between queries that can each read every card of the list. */
function inTurn<Result>(read: () => Promise<Result>): Promise<Result> {
  return nextTurn().then(read);
}

/** The most missed first. A sitting has one direction, so they are those of the hardest card's. */
export async function hardestCards(db: Reader, studied: Studied): Promise<MissedCard[]> {
  const missed = await inTurn(() => mostMissed(db, studied, 2 * HARDEST_WORDS));
  const forgotten = await inTurn(() => mostForgotten(db, studied, 2 * HARDEST_WORDS));
  const ranked = [...missed, ...forgotten].toSorted((a, b) => b.misses - a.misses);
  const cards = ranked.filter(({ side }) => side === ranked[0]?.side);
  return cards.filter(({ id }, rank) => cards.findIndex((card) => card.id === id) === rank).slice(0, HARDEST_WORDS);
}

async function comingDue(db: Reader, studied: Studied, calendar: Calendar, now: number): Promise<Figures['coming']> {
  const coming = [];
  for (let start = now; coming.length < DAYS_FORESEEN;) {
    const end = calendar.nextDayAfter(start);
    const due = await countDueBetween(db, studied, start === now ? Number.MIN_SAFE_INTEGER : start, end);
    coming.push({ day: calendar.dayOf(start), due });
    start = end;
  }
  return coming;
}

export async function figuresOf(context: Context, learnerId: string, dictionary: Dictionary): Promise<Figures> {
  const { db, now } = context;
  const studied = { learnerId, dictionaryId: dictionary.id };
  const calendar = calendarOf(await loadLearner(db, learnerId), context.calendar);
  const today = calendar.dayOf(now);
  const [words, days, answers, coming, hardest] = await Promise.all([
    inTurn(() => countWords(db, studied)),
    inTurn(() => daysLogged(db, learnerId)),
    inTurn(() => answersByDay(db, studied, firstDayShown(today))),
    inTurn(() => comingDue(db, studied, calendar, now)),
    hardestCards(db, studied),
  ]);
  return {
    words: { ...words, fresh: Math.max(0, dictionary.size - words.known - words.learning - words.setAside) },
    streak: streakOf(new Set(days), today),
    weeks: byWeek(answers, today),
    coming,
    hardest,
    setAside: words.setAside > 0 ? await entriesSetAside(db, studied, SET_ASIDE_LISTED) : [],
  };
}

import type { Dictionary } from '../dictionary/dictionary-rules.ts';
import { studiedLists } from '../lists/access-service.ts';
import type { Context } from '../storage/context.ts';
import type { Reader } from '../storage/store.ts';
import { calendarOf, loadLearner, type Learner } from './learner-store.ts';
import { countCards, countStartedOn, SIDES, type Deck, type Direction } from './progress-store.ts';

type Moment = Pick<Context, 'now' | 'calendar'>;

/** A learner's day, in their own time zone. */
export interface StudyDay {
  readonly learner: Learner;
  readonly today: string;
  readonly endsAt: number;
}

export async function studyDayOf(db: Reader, { now, calendar }: Moment, learnerId: string): Promise<StudyDay> {
  const learner = await loadLearner(db, learnerId);
  const own = calendarOf(learner, calendar);
  return { learner, today: own.dayOf(now), endsAt: own.nextDayAfter(now) };
}

export interface Workload {
  readonly due: number;
  /** New cards that can still be started today. */
  readonly fresh: number;
  /** All the new cards. */
  readonly unseen: number;
  readonly setAside: number;
  /** When there will next be something to do; undefined if the dictionary is empty, or all set aside. */
  readonly nextAt?: number;
}

export async function workloadOf(
  db: Reader,
  day: StudyDay,
  dictionary: Dictionary,
  side: Direction,
): Promise<Workload> {
  const { learner, today, endsAt } = day;
  const deck = { learnerId: learner.id, dictionaryId: dictionary.id, side };
  const { started, due, setAside, soonest } = await countCards(db, deck, endsAt);
  const unseen = dictionary.size - started;
  const fresh = Math.min(unseen, Math.max(0, learner.new_per_day - (await countStartedOn(db, deck, today))));
  const nextAt = unseen > 0 && learner.new_per_day > 0 ? endsAt : (soonest ?? undefined);
  return { due, fresh, unseen, setAside, nextAt };
}

export interface DueDeck extends Omit<Deck, 'learnerId'> {
  readonly dictionary: Dictionary;
  readonly due: number;
}

/** Of all that the learner studies, what has cards due today, the most first. */
export async function dueDecks(db: Reader, { learner, endsAt }: StudyDay): Promise<DueDeck[]> {
  const decks: DueDeck[] = [];
  for (const { dictionary } of await studiedLists(db, learner.id)) {
    for (const side of SIDES) {
      const deck = { dictionaryId: dictionary.id, side };
      const { due } = await countCards(db, { ...deck, learnerId: learner.id }, endsAt);
      if (due > 0) decks.push({ ...deck, dictionary, due });
    }
  }
  return decks.toSorted((a, b) => b.due - a.due);
}

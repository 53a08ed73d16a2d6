import { prepared } from '../core/db/queries.ts';
import type { Context, Reader, Transaction } from '../core/db/store.ts';
import { Calendar } from '../core/time.ts';
import type { Dictionary } from '../dictionary/rules.ts';
import { studiedLists } from '../lists/service.ts';
import { countCards, countStartedOn, SIDES, type Deck, type Direction } from './cards.ts';

const NEW_CARDS_PER_DAY = 20;
/** What « Encore 10 » adds to them. */
export const EXTRA_NEW_CARDS = 10;
export const SESSION_DAYS = 7;
export const HARDEST_WORDS = 10;
export const RIGHT_ANSWERS_PER_COIN = 10;

/** How one member revises. One who has changed nothing has no row. */
export interface LearnerRow {
  id: string;
  mode: 'cards' | 'choice' | 'typed';
  new_per_day: number;
  /** Null for the host's. */
  time_zone: string | null;
}

declare module '../core/db/store.ts' {
  interface Schema {
    learners: LearnerRow;
  }
}

export type Learner = Readonly<LearnerRow>;
export type Mode = Learner['mode'];

const selectLearner = prepared((db: Reader, { id }: { id: string }) =>
  db.selectFrom('learners').selectAll().where('id', '=', id),
);

export async function findLearner(db: Reader, id: string): Promise<Learner | undefined> {
  return (await selectLearner(db, { id })).rows[0];
}

export async function loadLearner(db: Reader, id: string): Promise<Learner> {
  return (await findLearner(db, id)) ?? { id, mode: 'cards', new_per_day: NEW_CARDS_PER_DAY, time_zone: null };
}

export async function saveLearner(tx: Transaction, { id, ...changing }: Learner): Promise<void> {
  await tx
    .insertInto('learners')
    .values({ id, ...changing })
    .onConflict((conflict) => conflict.column('id').doUpdateSet(changing))
    .execute();
}

const calendars = new Map<string, Calendar>();

/** The learner's days of study. Gold keeps the host's. */
export function calendarOf({ time_zone }: Pick<Learner, 'time_zone'>, host: Calendar): Calendar {
  if (time_zone === null) return host;
  const calendar = calendars.get(time_zone) ?? new Calendar(time_zone);
  calendars.set(time_zone, calendar);
  return calendar;
}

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

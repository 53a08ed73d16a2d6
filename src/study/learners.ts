// A learner's preferences, the current day in their time zone, and how many cards they have to study today.

import { prepared } from '../core/db/queries.ts';
import type { Context, Reader, Transaction } from '../core/db/store.ts';
import { Calendar } from '../core/time.ts';
import type { Chapter } from '../dictionary/chapters.ts';
import type { Dictionary } from '../dictionary/rules.ts';
import { countCards, countStartedOn, type Direction } from './cards.ts';

const DEFAULT_NEW_PER_DAY = 20;

export const STUDY_MODES = ['cards', 'choice', 'typed'] as const;
export type StudyMode = (typeof STUDY_MODES)[number];

/** How one member studies. A member who has changed nothing has no row. */
export interface Learner {
  readonly id: string;
  readonly mode: StudyMode;
  readonly new_per_day: number;
  /** Null means the host's time zone. */
  readonly time_zone: string | null;
}

declare module '../core/db/store.ts' {
  interface Schema {
    learners: Learner;
  }
}

const selectLearner = prepared((db: Reader, { id }: { id: string }) =>
  db.selectFrom('learners').selectAll().where('id', '=', id),
);

export async function findLearner(db: Reader, id: string): Promise<Learner | undefined> {
  return (await selectLearner(db, { id })).rows[0];
}

export async function loadLearner(db: Reader, id: string): Promise<Learner> {
  return (await findLearner(db, id)) ?? { id, mode: 'cards', new_per_day: DEFAULT_NEW_PER_DAY, time_zone: null };
}

export async function saveLearner(tx: Transaction, { id, ...changing }: Learner): Promise<void> {
  await tx
    .insertInto('learners')
    .values({ id, ...changing })
    .onConflict((conflict) => conflict.column('id').doUpdateSet(changing))
    .execute();
}

/** Someone who revises past midnight is still finishing their day. */
export const STUDY_DAY_STARTS_AT = 4;

const calendars = new Map<string, Calendar>();

/** Study days use the learner's time zone. Daily gold limits always use the bot host's, from midnight. */
export function calendarOf({ time_zone }: Learner, host: Calendar): Calendar {
  const zone = time_zone ?? host.timeZone;
  const calendar = calendars.get(zone) ?? new Calendar(zone, STUDY_DAY_STARTS_AT);
  calendars.set(zone, calendar);
  return calendar;
}

export interface StudyDay {
  readonly learner: Learner;
  readonly today: string;
  readonly endsAt: number;
}

export async function studyDayOf(db: Reader, at: Pick<Context, 'now' | 'calendar'>, id: string): Promise<StudyDay> {
  const learner = await loadLearner(db, id);
  const calendar = calendarOf(learner, at.calendar);
  return { learner, today: calendar.dayOf(at.now), endsAt: calendar.nextDayAfter(at.now) };
}

export interface Workload {
  readonly due: number;
  /** All the new cards. */
  readonly unseen: number;
  /** The new cards that can still be started today. */
  readonly fresh: number;
  readonly startedToday: number;
  readonly setAside: number;
  /** When there will next be something to do. Undefined if the dictionary is empty, or all set aside. */
  readonly nextAt?: number;
}

/** With a chapter, counts only its cards. The daily limit of new ones is still the whole list's. */
export async function workloadOf(
  db: Reader,
  day: StudyDay,
  dictionary: Dictionary,
  side: Direction,
  chapter?: Chapter,
): Promise<Workload> {
  const { learner, today, endsAt } = day;
  const deck = { learnerId: learner.id, dictionaryId: dictionary.id, side, chapterId: chapter?.id };
  const { started, due, setAside, soonest } = await countCards(db, deck, endsAt);
  const startedToday = await countStartedOn(db, deck, today);
  const unseen = (chapter ?? dictionary).size - started;
  const fresh = Math.min(unseen, Math.max(0, learner.new_per_day - startedToday));
  const nextAt = unseen > 0 && learner.new_per_day > 0 ? endsAt : (soonest ?? undefined);
  return { due, unseen, fresh, startedToday, setAside, nextAt };
}

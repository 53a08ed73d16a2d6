// A learner's preferences, and the current day of study in their time zone.

import { prepared } from '../core/db/queries.ts';
import type { Context, Reader, Transaction } from '../core/db/store.ts';
import { Calendar } from '../core/time.ts';

const DEFAULT_NEW_PER_DAY = 20;

export const STUDY_MODES = ['cards', 'choice', 'typed'] as const;
export type StudyMode = (typeof STUDY_MODES)[number];

/** How one member studies. A member who has changed nothing has no row. */
export interface Learner {
  readonly id: string;
  readonly mode: StudyMode;
  /** 1 once they have picked a mode themselves. */
  readonly mode_chosen: number;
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
  return (
    (await findLearner(db, id)) ?? {
      id,
      mode: 'cards',
      mode_chosen: 0,
      new_per_day: DEFAULT_NEW_PER_DAY,
      time_zone: null,
    }
  );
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
  readonly calendar: Calendar;
  readonly today: string;
  readonly endsAt: number;
}

export async function studyDayOf(db: Reader, at: Pick<Context, 'now' | 'calendar'>, id: string): Promise<StudyDay> {
  const learner = await loadLearner(db, id);
  const calendar = calendarOf(learner, at.calendar);
  return { learner, calendar, today: calendar.dayOf(at.now), endsAt: calendar.nextDayAfter(at.now) };
}

import { WEEKS_SHOWN } from '../limits/progress.ts';
import { daysAfter } from '../time/calendar.ts';

export interface Answers {
  /** The day, or the first day of the week. */
  readonly day: string;
  readonly total: number;
  readonly missed: number;
}

/** A streak that reaches yesterday still stands: today is not over. */
export function streakOf(days: ReadonlySet<string>, today: string): number {
  const last = days.has(today) ? today : daysAfter(today, -1);
  let streak = 0;
  while (days.has(daysAfter(last, -streak))) streak++;
  return streak;
}

export function firstDayShown(today: string): string {
  return daysAfter(today, 1 - 7 * WEEKS_SHOWN);
}

/** Weeks of seven days, the last of which ends today. A later day, left by a change of time zone, joins that one. */
export function byWeek(days: readonly Answers[], today: string): Answers[] {
  const starts = Array.from({ length: WEEKS_SHOWN }, (_, week) => daysAfter(firstDayShown(today), 7 * week));
  return starts.map((start) => ({
    day: start,
    ...totalOf(days.filter(({ day }) => starts.findLast((each) => each <= day) === start)),
  }));
}

export function totalOf(answers: readonly Answers[]): Omit<Answers, 'day'> {
  return {
    total: answers.reduce((sum, { total }) => sum + total, 0),
    missed: answers.reduce((sum, { missed }) => sum + missed, 0),
  };
}

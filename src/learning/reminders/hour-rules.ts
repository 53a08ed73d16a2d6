import { DateTime } from 'luxon';
import { daysAfter, isoDate, MINUTE_MS, timeAt } from '../../time/calendar.ts';

/** When one day's reminder is due. */
export interface Occasion {
  readonly day: string;
  readonly at: number;
}

/** What the clocks of a zone show, as if that were UTC. */
export function wallTimeIn(zone: string, time: number): number {
  return time + DateTime.fromMillis(time, { zone }).offset * MINUTE_MS;
}

/** The first reminder after `time`. Each day has exactly one, even when the clocks change. */
export function nextOccasion(zone: string, hour: number, time: number): Occasion {
  const today = isoDate(wallTimeIn(zone, time)).slice(0, 10);
  const day = timeAt(zone, today, hour) > time ? today : daysAfter(today, 1);
  return { day, at: timeAt(zone, day, hour) };
}

import { HOUR_MS, MINUTE_MS, DAY_MS, isoDate } from '../../time/calendar.ts';

/** When one day's reminder is due. */
export interface Occasion {
  readonly day: string;
  readonly at: number;
}

const clocks = new Map<string, Intl.DateTimeFormat>();

/** What the clocks of a zone show, as if that were UTC. */
export function wallTimeIn(timeZone: string, time: number): number {
  // Swedish writes a date and a time as ISO 8601 does.
  const clock =
    clocks.get(timeZone) ?? new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short', timeStyle: 'short' });
  clocks.set(timeZone, clock);
  return Date.parse(`${clock.format(time).replace(' ', 'T')}Z`);
}

/** The first moment after `time` at which the clocks reach that hour: once if they repeat it, and at the jump if they skip it. */
export function nextOccasion(timeZone: string, hour: number, time: number): Occasion {
  const dayReached = (minute: number): number =>
    Math.floor((wallTimeIn(timeZone, minute * MINUTE_MS) - hour * HOUR_MS) / DAY_MS);
  let before = Math.floor(time / MINUTE_MS);
  let after = before + 27 * 60;
  const lastDay = dayReached(before);
  while (after - before > 1) {
    const middle = Math.floor((before + after) / 2);
    if (dayReached(middle) > lastDay) after = middle;
    else before = middle;
  }
  return { day: isoDate(dayReached(after) * DAY_MS).slice(0, 10), at: after * MINUTE_MS };
}

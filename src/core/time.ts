// Durations, timeouts, and days in a time zone. A day is written YYYY-MM-DD, so days sort as text.

import { DateTime } from 'luxon';

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

export function isoDate(time: number): string {
  return new Date(time).toISOString();
}

export function daysAfter(day: string, days: number): string {
  return isoDate(Date.parse(day) + days * DAY_MS).slice(0, day.length);
}

/** The timestamp of a local hour. If a clock change repeats that hour, the first; if it skips it, the time after. */
export function timeAt(zone: string, day: string, hour: number): number {
  const local = DateTime.fromMillis(Date.parse(day) + hour * HOUR_MS, { zone: 'utc' });
  const times = local.setZone(zone, { keepLocalTime: true }).getPossibleOffsets();
  return Math.min(...times.map((time) => time.toMillis()));
}

/** Calendar days in one time zone. */
export class Calendar {
  readonly timeZone: string;
  readonly #format: Intl.DateTimeFormat;

  constructor(timeZone: string) {
    this.timeZone = timeZone;
    // Swedish writes dates as YYYY-MM-DD. Most commands ask for the day, and this is several times faster than luxon.
    this.#format = new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short' });
  }

  dayOf(time: number): string {
    return this.#format.format(time);
  }

  /** The next midnight. */
  nextDayAfter(time: number): number {
    return timeAt(this.timeZone, daysAfter(this.dayOf(time), 1), 0);
  }
}

/** A context's `now` is fixed when its work begins. The function returned gives that context with `now` updated. */
export function withRunningClock<Timed extends { readonly now: number }>(context: Timed): () => Timed {
  const startedAt = performance.now();
  return () => ({ ...context, now: context.now + Math.floor(performance.now() - startedAt) });
}

/** Rejects with `late` if the work takes too long. The work itself goes on. */
export async function withTimeout<Result>(milliseconds: number, work: Promise<Result>, late: Error): Promise<Result> {
  let timer: NodeJS.Timeout | undefined;
  const deadline = new Promise<never>((_resolve, reject) => {
    timer = setTimeout(reject, milliseconds, late);
  });
  return Promise.race([work, deadline]).finally(() => clearTimeout(timer));
}

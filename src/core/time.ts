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

export function mondayOf(day: string): string {
  return daysAfter(day, -((new Date(day).getUTCDay() + 6) % 7));
}

/** The timestamp of a local hour. If a clock change repeats that hour, the first; if it skips it, the time after. */
export function timeAt(zone: string, day: string, hour: number): number {
  const local = DateTime.fromMillis(Date.parse(day) + hour * HOUR_MS, { zone: 'utc' });
  const times = local.setZone(zone, { keepLocalTime: true }).getPossibleOffsets();
  return Math.min(...times.map((time) => time.toMillis()));
}

/** Days in one time zone, which turn at midnight unless another hour is given. */
export class Calendar {
  readonly timeZone: string;
  readonly #firstHour: number;
  readonly #format: Intl.DateTimeFormat;

  constructor(timeZone: string, firstHour = 0) {
    this.timeZone = timeZone;
    this.#firstHour = firstHour;
    // Swedish writes YYYY-MM-DD HH:MM. Most commands ask for the day, and this is several times faster than luxon.
    this.#format = new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short', timeStyle: 'short' });
  }

  dayOf(time: number): string {
    const [day = '', hour] = this.#format.format(time).split(/[ :]/);
    return Number(hour) < this.#firstHour ? daysAfter(day, -1) : day;
  }

  startOf(day: string): number {
    return timeAt(this.timeZone, day, this.#firstHour);
  }

  /** When the next day starts. */
  nextDayAfter(time: number): number {
    return this.startOf(daysAfter(this.dayOf(time), 1));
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

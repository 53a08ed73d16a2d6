export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

export function isoDate(time: number): string {
  return new Date(time).toISOString();
}

/** Calendar days in the host's chosen time zone. */
export class Calendar {
  readonly timeZone: string;
  readonly #format: Intl.DateTimeFormat;

  constructor(timeZone: string) {
    this.timeZone = timeZone;
    // Swedish writes dates as YYYY-MM-DD, which sorts.
    this.#format = new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short' });
  }

  dayOf(time: number): string {
    return this.#format.format(time);
  }

  /** The next midnight. It is searched for because a day lasts 23 or 25 hours when the clocks change. */
  nextDayAfter(time: number): number {
    const today = this.dayOf(time);
    let before = Math.floor(time / MINUTE_MS);
    let after = before + 26 * 60;
    while (after - before > 1) {
      const middle = Math.floor((before + after) / 2);
      if (this.dayOf(middle * MINUTE_MS) === today) before = middle;
      else after = middle;
    }
    return after * MINUTE_MS;
  }
}

// When to try again what Discord did not take. The outbox and the redraws both store when a row began to fail, so
// the delay and the day start over only when what it shows has changed.

import { DAY_MS, HOUR_MS, MINUTE_MS } from '../time.ts';

const DELAYS = {
  /** An outage or a block, which ends by itself. */
  passing: { shortest: 2000, longest: 5 * MINUTE_MS },
  /** A refusal that someone may lift, by giving a permission back or reopening a thread. */
  refused: { shortest: MINUTE_MS, longest: HOUR_MS },
};

/** Waits as long as it has been failing, which doubles the delay each time. Returns null after a day: give up. */
export function nextTryAt(cause: keyof typeof DELAYS, failingSince: number, now: number): number | null {
  const { shortest, longest } = DELAYS[cause];
  const failingMs = now - failingSince;
  return failingMs >= DAY_MS ? null : now + Math.min(Math.max(failingMs, shortest), longest, DAY_MS - failingMs);
}

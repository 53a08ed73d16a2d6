import { MINUTE_MS } from '../time/calendar.ts';

const FIRST_RETRY_MS = 2000;
const LONGEST_RETRY_MS = 5 * MINUTE_MS;

/** Remembers which tasks failed, and makes each wait twice as long as the time before. */
export class Backoff {
  readonly #failed = new Map<string, { readonly failures: number; readonly retryAt: number }>();

  get size(): number {
    return this.#failed.size;
  }

  isWaiting(id: string, now: number): boolean {
    return (this.#failed.get(id)?.retryAt ?? now) > now;
  }

  noteFailure(id: string, now: number): void {
    const failures = this.#failed.get(id)?.failures ?? 0;
    const wait = Math.min(FIRST_RETRY_MS * 2 ** failures, LONGEST_RETRY_MS);
    this.#failed.set(id, { failures: failures + 1, retryAt: now + wait });
  }

  forget(id: string): void {
    this.#failed.delete(id);
  }

  keepOnly(ids: ReadonlySet<string>): void {
    for (const id of this.#failed.keys()) if (!ids.has(id)) this.#failed.delete(id);
  }
}

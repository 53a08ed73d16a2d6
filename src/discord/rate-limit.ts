import { MINUTE_MS } from '../time/calendar.ts';

interface Window {
  readonly endsAt: number;
  actions: number;
}

/** Counts each member's actions over a minute that starts with their first. */
export class RateLimit {
  readonly #perMinute: number;
  readonly #windows = new Map<string, Window>();
  #nextCleanUp = 0;

  constructor(perMinute: number) {
    this.#perMinute = perMinute;
  }

  /** Counts one action. If it is one too many, gives the time at which the member may act again. */
  blockedUntil(memberId: string, now: number): number | undefined {
    if (now >= this.#nextCleanUp) this.#cleanUp(now);
    const known = this.#windows.get(memberId);
    const window = known && known.endsAt > now ? known : { endsAt: now + MINUTE_MS, actions: 0 };
    this.#windows.set(memberId, window);
    return ++window.actions > this.#perMinute ? window.endsAt : undefined;
  }

  #cleanUp(now: number): void {
    for (const [memberId, { endsAt }] of this.#windows) if (endsAt <= now) this.#windows.delete(memberId);
    this.#nextCleanUp = now + MINUTE_MS;
  }
}

// Discord bans an address that gets 10,000 answers of 401, 403 or 429 in ten minutes. Backing off each message is not
// enough when thousands are waiting, so the process has one allowance of such answers. While it is spent, the outbox
// and the redraws pause, and no call waits out a rate limit.

import { RESTEvents, type REST } from 'discord.js';

const EARNED_PER_SECOND = 3;
/** Enough that one server's refusals do not pause the others. With what is earned, 2,800 in ten minutes. */
const MOST_SAVED = 1000;
/** Small, so that a process that keeps restarting does not get a full allowance each time. */
const AT_START = 25;
/** Answers to members and calls in flight can overdraw it. It is positive again within a minute of the fault's end. */
const MOST_OWED = 60 * EARNED_PER_SECOND;

export class BanGuard {
  readonly #clock: () => number;
  #allowance = AT_START;
  #readAt: { readonly wall: number; readonly steady: number };

  constructor(clients: readonly REST[], clock: () => number) {
    this.#clock = clock;
    this.#readAt = { wall: clock(), steady: performance.now() };
    for (const rest of clients) {
      rest.options.invalidRequestWarningInterval = 1;
      rest.on(RESTEvents.InvalidRequestWarning, () => (this.#allowance = Math.max(-MOST_OWED, this.#read() - 1)));
      // discord.js retries a 429 for ever, and at once if it names no delay.
      rest.options.rejectOnRateLimit = ({ retryAfter }) => !(retryAfter > 0) || this.isSpent();
    }
  }

  isSpent(): boolean {
    return this.#read() <= 0;
  }

  #read(): number {
    const now = { wall: this.#clock(), steady: performance.now() };
    // The host's clock can be set back, and the steady one stops while the machine sleeps.
    const elapsedMs = Math.max(now.wall - this.#readAt.wall, now.steady - this.#readAt.steady);
    this.#readAt = now;
    return (this.#allowance = Math.min(MOST_SAVED, this.#allowance + (elapsedMs / 1000) * EARNED_PER_SECOND));
  }
}

// Discord bans an address that gets 10,000 answers of 401, 403 or 429 in ten minutes. Backing off each message is not
// enough when thousands are waiting, so the process has one allowance of such answers. While it is low, the outbox and
// the redraws each make one call a second for each server, which is less than is earned, so one server cannot spend it.
// While it is spent, they pause.

import { RESTEvents, type REST } from 'discord.js';

const EARNED_PER_SECOND = 3;
/** With what is earned, 2,800 in ten minutes. */
const MOST_SAVED = 1000;
/** Small, so that a process that keeps restarting does not get a full allowance each time. */
const AT_START = 50;
/** The allowance is low for a server when its calls in flight could leave less than this. */
const RESERVE = 30;
/** Answers to members and calls in flight can overdraw it. It is positive again within a minute of the fault's end. */
const MOST_OWED = 60 * EARNED_PER_SECOND;
/** A little under the second between two polls, which may come early. */
const TURN_MS = 900;

export class BanGuard {
  readonly #clock: () => number;
  #allowance = AT_START;
  #readAt: { readonly wall: number; readonly steady: number };
  /** How many calls each job has made for each server, since this was emptied `#admittedForMs` ago. */
  readonly #admitted = new Map<string, number>();
  #admittedForMs = 0;

  constructor(asBot: REST, byToken: REST, clock: () => number) {
    this.#clock = clock;
    this.#readAt = { wall: clock(), steady: performance.now() };
    for (const rest of [asBot, byToken]) {
      rest.options.invalidRequestWarningInterval = 1;
      rest.on(RESTEvents.InvalidRequestWarning, () => (this.#allowance = Math.max(-MOST_OWED, this.#read() - 1)));
    }
    // discord.js retries a 429 for ever, and at once if it names no delay. A member's own answer is always waited for.
    asBot.options.rejectOnRateLimit = ({ retryAfter }) => !(retryAfter > 0) || this.isSpent();
    byToken.options.rejectOnRateLimit = ({ retryAfter }) => !(retryAfter > 0);
  }

  isSpent(): boolean {
    return this.#read() <= 0;
  }

  /** Whether this job may call Discord for this server now. If not, its task must do nothing, and stay due. */
  admits(job: string, shardKey: number): boolean {
    if (this.isSpent()) return false;
    if (this.#admittedForMs >= TURN_MS) {
      this.#admitted.clear();
      this.#admittedForMs = 0;
    }
    const key = `${job} ${shardKey}`;
    const calls = this.#admitted.get(key) ?? 0;
    // Its calls of this turn may still be in flight, and may all be refused.
    if (calls > 0 && this.#allowance - calls < RESERVE) return false;
    this.#admitted.set(key, calls + 1);
    return true;
  }

  #read(): number {
    const now = { wall: this.#clock(), steady: performance.now() };
    // The host's clock can be set back, and the steady one stops while the machine sleeps.
    const elapsedMs = Math.max(now.wall - this.#readAt.wall, now.steady - this.#readAt.steady);
    this.#readAt = now;
    this.#admittedForMs += elapsedMs;
    return (this.#allowance = Math.min(MOST_SAVED, this.#allowance + (elapsedMs / 1000) * EARNED_PER_SECOND));
  }
}

import { setTimeout as sleep } from 'node:timers/promises';
import { RequestMethod, Routes, type REST } from 'discord.js';
import { ANSWER_WINDOW_MS } from './answer-deadline.ts';
import { deliver } from './delivery.ts';

/** More than two quartz clocks drift apart, in milliseconds per millisecond. */
const DRIFT = 0.0001;
/** A Date header gives whole seconds, so readings spread over one second narrow it down. */
const READINGS = 4;
const SECOND_MS = 1000;
/** After this many wrong verdicts in a row, the headers come from a proxy whose clock is wrong. */
const MISTAKES = 3;
/** The estimate errs on the old side, so a younger interaction that Discord still takes proves nothing. */
const SURELY_LATE_MS = 5000;

/**
 * Discord's own time, by which an interaction is late. The host's may be wrong by days, and nothing else reads this one.
 * All of "our" times are those of `performance.now()`.
 */
export class DiscordClock {
  /** Discord's time minus ours, erring on the side that makes an interaction look older. */
  #offset: number | undefined;
  #offsetAt = 0;
  #mistakes = 0;

  async read(rest: REST, signal?: AbortSignal): Promise<void> {
    const sentAt = performance.now();
    const response = await rest.queueRequest({ fullRoute: Routes.user(), method: RequestMethod.Get, signal });
    this.noteDate(Date.parse(response.headers.get('date') ?? ''), sentAt, performance.now());
    await response.arrayBuffer();
  }

  async calibrate(rest: REST, signal: AbortSignal): Promise<void> {
    for (let reading = 0; reading < READINGS; reading++) {
      await sleep(SECOND_MS / READINGS, undefined, { signal });
      await deliver(this.read(rest, signal));
    }
  }

  /** Discord's clock showed that second at some time between the request and its answer. */
  noteDate(date: number, sentAt: number, answeredAt: number): void {
    if (Number.isNaN(date) || this.#mistakes >= MISTAKES) return;
    const atMost = Math.min(this.#offsetNow(answeredAt) ?? Infinity, date + SECOND_MS - sentAt);
    this.#set(Math.max(atMost, date - answeredAt), answeredAt);
  }

  /** How old an interaction is when it arrives. It cannot come from the future, which corrects the estimate too. */
  ageOf(createdAt: number, arrivedAt: number): number {
    const offset = Math.max(this.#offsetNow(arrivedAt) ?? -Infinity, createdAt - arrivedAt);
    this.#set(offset, arrivedAt);
    const age = arrivedAt + offset - createdAt;
    if (age <= ANSWER_WINDOW_MS && this.#mistakes < MISTAKES) this.#mistakes = 0;
    return age;
  }

  /** Discord took the answer to an interaction that looked too old. */
  noteMistake(age: number): void {
    if (age > SURELY_LATE_MS && ++this.#mistakes >= MISTAKES) this.#offset = undefined;
  }

  /** With no header to bring it back down, the estimate must sink rather than rise. */
  #offsetNow(now: number): number | undefined {
    const drift = (now - this.#offsetAt) * (this.#mistakes < MISTAKES ? DRIFT : -DRIFT);
    return this.#offset === undefined ? undefined : this.#offset + drift;
  }

  #set(offset: number, now: number): void {
    this.#offset = offset;
    this.#offsetAt = now;
  }
}

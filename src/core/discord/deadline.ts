import { setTimeout as sleep } from 'node:timers/promises';
import { RequestMethod, Routes, type REST } from 'discord.js';
import { DeadlinePassed, storageFaultOf } from '../db/faults.ts';
import { LONGEST_DEADLINE_MS, type Deadline, type Write } from '../db/store.ts';
import { deliver } from './api.ts';
import type { Responder } from './responder.ts';

// All counted from when Discord created the interaction.

/** Discord tells the member that an interaction failed if it has no answer by then. */
export const ANSWER_WINDOW_MS = 3000;
export const DEFER_AT_MS = 1500;
const COMMIT_BY_MS = 2200;
/** What a commit that left just in time is given to come back. */
const COMMIT_MS = 300;

/** Keeps an interaction and its writes in step: either they commit in time to say so, or the member is told. */
export class AnswerDeadline implements Deadline {
  /** `unknown` from when COMMIT leaves until it is answered. */
  outcome: 'nothingSaved' | 'unknown' | 'saved' = 'nothingSaved';
  /** Called if the router gives up on the handler. */
  onMissed: (() => void) | undefined;
  readonly #respond: Responder;
  readonly #createdAt: number;
  #state: 'running' | 'lifted' | 'missed' = 'running';

  /** `createdAt` is on the clock of `performance.now()`. */
  constructor(respond: Responder, createdAt: number) {
    this.#respond = respond;
    this.#createdAt = createdAt;
  }

  remainingMs(): number {
    if (this.#state === 'missed') return 0;
    return (this.#respond.isAcknowledged ? LONGEST_DEADLINE_MS : COMMIT_BY_MS) - this.#age();
  }

  /** For bulk work, once it is acknowledged: it takes as long as it takes. */
  lift(): void {
    if (this.#state === 'missed') throw new DeadlinePassed();
    this.#state = 'lifted';
  }

  /** The same writes, bound by this deadline. */
  bind(write: Write): Write {
    return async (locks, work, options) => {
      if (this.#age() >= DEFER_AT_MS) await this.#respond.deferIfAllowed();
      const onCommit = (): void => {
        if (this.outcome === 'nothingSaved') this.outcome = 'unknown';
      };
      try {
        const result = await write(locks, work, { ...options, deadline: options?.bulk ? undefined : this, onCommit });
        this.outcome = 'saved';
        return result;
      } catch (error) {
        // Only a lost connection leaves a COMMIT without a verdict.
        if (this.outcome === 'unknown' && storageFaultOf(error) !== 'unreachable') this.outcome = 'nothingSaved';
        throw error;
      }
    };
  }

  /** Settles as the handler does, or rejects while there is still time to tell the member that it is stuck. */
  watch(handling: Promise<void>): Promise<void> {
    return new Promise((resolve, reject) => {
      let timer: NodeJS.Timeout;
      const at = (age: number, act: () => void): void => {
        timer = setTimeout(
          () => this.#state === 'running' && !this.#respond.hasBegun && act(),
          Math.max(0, age - this.#age()),
        );
      };
      const miss = (): void => {
        this.#state = 'missed';
        this.onMissed?.();
        reject(new DeadlinePassed());
      };
      at(DEFER_AT_MS, () => {
        void this.#respond.deferIfAllowed();
        if (!this.#respond.isDeferring) at(COMMIT_BY_MS + COMMIT_MS, miss);
        // Once all is saved, a deferred answer has minutes left.
        else at(LONGEST_DEADLINE_MS + COMMIT_MS, () => this.outcome !== 'saved' && miss());
      });
      handling.finally(() => clearTimeout(timer)).then(resolve, reject);
    });
  }

  #age(): number {
    return performance.now() - this.#createdAt;
  }
}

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

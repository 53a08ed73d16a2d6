// Answering in time. After 3 seconds without an answer, Discord tells the member that the interaction failed, and
// nothing may be saved after that. So the bot defers when it can, and otherwise stops its writes and says so. Two cases
// are not covered. After a crash between a deferral and the first write, the member sees "thinking…" until Discord
// gives up. And a write that committed in time stays saved even if its answer then fails to reach Discord.

import { setTimeout as sleep } from 'node:timers/promises';
import { RequestMethod, Routes, type REST } from 'discord.js';
import { DeadlinePassed, hasStalledSince, storageFaultOf } from '../db/faults.ts';
import { LONGEST_DEADLINE_MS, type Deadline, type Write } from '../db/store.ts';
import { deliver } from './api.ts';
import type { Responder } from './responder.ts';

// The timeline, counted from when Discord created the interaction.

/** The router defers, unless this is an autocomplete or the handler called `respond.reservePublic()`. */
export const DEFER_AT_MS = 1500;
/** Without a deferral, no write commits after this. With one, the limit is LONGEST_DEADLINE_MS (10 seconds). */
const COMMIT_BY_MS = 2200;
/** This long after the limit, the router answers that nothing was saved or, if COMMIT was sent, that it is pending. */
const COMMIT_GRACE_MS = 300;
/** Discord gives up. An interaction that arrives only now is not carried out. */
export const ANSWER_WINDOW_MS = 3000;

/** One interaction's deadline. Its writes commit while it can still be answered, or the member is told they failed. */
export class AnswerDeadline implements Deadline {
  /** It is `unknown` from when COMMIT is sent until the database answers. */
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

  /** A missed deadline is an outage only if storage stalled meanwhile. Otherwise the bot was busy, or the member was. */
  isOutage(error: unknown): boolean {
    return error instanceof DeadlinePassed ? hasStalledSince(this.#createdAt) : storageFaultOf(error) !== undefined;
  }

  /** Removes the deadline, for bulk work that has been deferred. */
  lift(): void {
    if (this.#state === 'missed') throw new DeadlinePassed();
    this.#state = 'lifted';
  }

  /** Wraps `write` so that it obeys this deadline, and records whether anything was saved. */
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
        // A COMMIT that failed saved nothing, unless the connection was lost: then nobody knows.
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
        if (!this.#respond.isDeferring) at(COMMIT_BY_MS + COMMIT_GRACE_MS, miss);
        // Once its write is saved, a deferred handler may take its time: Discord waits for minutes.
        else at(LONGEST_DEADLINE_MS + COMMIT_GRACE_MS, () => this.outcome !== 'saved' && miss());
      });
      handling.finally(() => clearTimeout(timer)).then(resolve, reject);
    });
  }

  #age(): number {
    return performance.now() - this.#createdAt;
  }
}

// Discord's clock

/** The most that two clocks drift apart, in milliseconds per millisecond. */
const DRIFT = 0.0001;
/** A Date header only gives whole seconds. Several readings spread over one second narrow the time down. */
const READINGS = 4;
const SECOND_MS = 1000;
/** After this many wrong estimates in a row, the headers are ignored: a proxy with a wrong clock must be at fault. */
const WRONG_ESTIMATE_LIMIT = 3;
/** Ages are overestimated on purpose, so an estimate only counts as wrong if it was above this. */
const SURELY_LATE_MS = 5000;

/**
 * Estimates Discord's time from the Date headers of its responses, to tell how old an interaction is even if the host's
 * clock is wrong by days. Only the deadline uses it: days, timeouts and jobs keep the host's clock. Local times here
 * are those of `performance.now()`.
 */
export class DiscordClock {
  /** Discord's time minus the local time, erring on the side that makes an interaction look older. */
  #offset: number | undefined;
  #offsetAt = 0;
  #wrongEstimates = 0;

  /** Takes one reading, as the bot does at start. */
  async read(rest: REST, signal?: AbortSignal): Promise<void> {
    const sentAt = performance.now();
    const response = await rest.queueRequest({ fullRoute: Routes.user(), method: RequestMethod.Get, signal });
    this.noteDate(Date.parse(response.headers.get('date') ?? ''), sentAt, performance.now());
    await response.arrayBuffer();
  }

  /** Takes several readings, as the bot does every ten minutes. */
  async calibrate(rest: REST, signal: AbortSignal): Promise<void> {
    for (let reading = 0; reading < READINGS; reading++) {
      await sleep(SECOND_MS / READINGS, undefined, { signal });
      await deliver(this.read(rest, signal));
    }
  }

  /** Narrows the offset down: Discord's clock showed `date` at some time between the request and its answer. */
  noteDate(date: number, sentAt: number, answeredAt: number): void {
    if (Number.isNaN(date) || this.#wrongEstimates >= WRONG_ESTIMATE_LIMIT) return;
    const atMost = Math.min(this.#offsetNow(answeredAt) ?? Infinity, date + SECOND_MS - sentAt);
    this.#set(Math.max(atMost, date - answeredAt), answeredAt);
  }

  /** How old an interaction is on arrival. One that seems to come from the future corrects the offset. */
  ageOf(createdAt: number, arrivedAt: number): number {
    const offset = Math.max(this.#offsetNow(arrivedAt) ?? -Infinity, createdAt - arrivedAt);
    this.#set(offset, arrivedAt);
    const age = arrivedAt + offset - createdAt;
    if (age <= ANSWER_WINDOW_MS && this.#wrongEstimates < WRONG_ESTIMATE_LIMIT) this.#wrongEstimates = 0;
    return age;
  }

  /** Counts a wrong estimate: Discord accepted the answer to an interaction that seemed too old to be answered. */
  noteMistake(age: number): void {
    if (age > SURELY_LATE_MS && ++this.#wrongEstimates >= WRONG_ESTIMATE_LIMIT) this.#offset = undefined;
  }

  /** Adds the worst-case drift since the offset was set, so ages err high. If headers are ignored, subtracts it. */
  #offsetNow(now: number): number | undefined {
    const drift = (now - this.#offsetAt) * (this.#wrongEstimates < WRONG_ESTIMATE_LIMIT ? DRIFT : -DRIFT);
    return this.#offset === undefined ? undefined : this.#offset + drift;
  }

  #set(offset: number, now: number): void {
    this.#offset = offset;
    this.#offsetAt = now;
  }
}

import { DeadlinePassed, storageFaultOf } from '../storage/faults.ts';
import { LONGEST_DEADLINE_MS, type Deadline, type Write } from '../storage/store.ts';
import { Responder } from './responder.ts';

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

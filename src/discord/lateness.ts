/** Discord tells the member that an interaction failed if it has no answer by then. */
const ANSWER_WITHIN_MS = 3000;
/** More than two clocks drift apart, in milliseconds per millisecond. */
const DRIFT = 0.001;

/** Spots interactions that arrive too late. The host's clock may be wrong, so each is compared with the promptest. */
export class Lateness {
  #shortestDelay = Infinity;
  #lastArrival = 0;

  /** `createdAt` is on Discord's clock, and `arrivedAt` on a steady one of ours. */
  isTooLate(createdAt: number, arrivedAt: number): boolean {
    const delay = arrivedAt - createdAt;
    this.#shortestDelay = Math.min(delay, this.#shortestDelay + (arrivedAt - this.#lastArrival) * DRIFT);
    this.#lastArrival = arrivedAt;
    return delay - this.#shortestDelay > ANSWER_WITHIN_MS;
  }

  /** For when Discord proves an estimate wrong. */
  forget(): void {
    this.#shortestDelay = Infinity;
  }
}

/** A job that runs again and again, and never twice at once. */
export class Chore {
  readonly #work: () => Promise<void>;
  readonly #onFailure: (error: unknown) => void;
  #latest: Promise<void> = Promise.resolve();
  #pending = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(work: () => Promise<void>, onFailure: (error: unknown) => void) {
    this.#work = work;
    this.#onFailure = onFailure;
  }

  /** Runs it once, after the run under way. Never rejects. */
  run(): Promise<void> {
    this.#pending++;
    this.#latest = this.#latest
      .then(this.#work)
      .catch(this.#onFailure)
      .finally(() => this.#pending--);
    return this.#latest;
  }

  repeatEvery(milliseconds: number): void {
    this.#timer = setInterval(() => {
      if (this.#pending === 0) void this.run();
    }, milliseconds);
  }

  stop(): Promise<void> {
    clearInterval(this.#timer);
    return this.#latest;
  }
}

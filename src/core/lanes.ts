// One queue for each key, so that a task waits only for those with the same key. An idle queue is dropped.

import PQueue from 'p-queue';

export class Lanes {
  readonly #queues = new Map<string, PQueue>();
  readonly #concurrency: number;

  constructor(concurrency = 1) {
    this.#concurrency = concurrency;
  }

  add<Result>(key: string, task: () => Promise<Result>): Promise<Result> {
    const queue =
      this.#queues.get(key) ??
      new PQueue({ concurrency: this.#concurrency }).on('idle', () => this.#queues.delete(key));
    this.#queues.set(key, queue);
    return queue.add(task);
  }

  isBusy(key: string): boolean {
    return this.#queues.has(key);
  }

  async onIdle(key: string): Promise<void> {
    await this.#queues.get(key)?.onIdle();
  }
}

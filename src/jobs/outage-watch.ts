import type { Shards } from '../storage/shards.ts';
import type { Reader, Write } from '../storage/store.ts';
import type { Task } from './job.ts';

/** A longer silence means that the machine was asleep, or the process frozen. */
const LONGEST_PAUSE_MS = 10_000;
/** Members' answers would have been late. */
const SLOWEST_DATABASE_MS = 2000;

/** Tells when members could not reach the bot: it was stopped, cut from Discord, or without its database. */
export class OutageWatch {
  #served: readonly number[] = [];
  #servedAt = 0;
  #count = 0;

  /** Rises with each outage, as soon as it is known. */
  get count(): number {
    return this.#count;
  }

  noteFailure(): void {
    this.#served = [];
    this.#count++;
  }

  /** Gives the shards that are served again since the last check. Rejects if the database is still away. */
  async check(db: Reader, connected: () => Shards): Promise<number[]> {
    // The wall clock, since the steady one stops while a machine sleeps.
    const askedAt = Date.now();
    await db.selectNoFrom((is) => is.lit(1).as('one')).execute();
    const now = Date.now();
    const wasAway = now - askedAt > SLOWEST_DATABASE_MS || now - this.#servedAt > LONGEST_PAUSE_MS;
    const { ids } = connected();
    const returning = ids.filter((id) => wasAway || !this.#served.includes(id));
    if (returning.length > 0) this.#count++;
    this.#served = ids;
    this.#servedAt = now;
    return returning;
  }
}

export class Interrupted extends Error {}

/** A task may wait for its lock all through an outage, and must then leave the job to deal with that first. */
export function untilOutage({ id, run }: Task, hasBegun: () => boolean): Task {
  function guarded(write: Write): Write {
    return (locks, work, options) =>
      write(
        locks,
        (tx) => work(tx).then((result) => (hasBegun() ? Promise.reject(new Interrupted()) : result)),
        options,
      );
  }
  return { id, run: (context) => run({ ...context, write: guarded(context.write) }) };
}

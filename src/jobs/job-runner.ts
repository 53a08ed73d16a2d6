import PQueue from 'p-queue';
import { Backoff } from './backoff.ts';
import type { Job, JobContext, Task } from './job.ts';
import { Interrupted, OutageWatch, untilOutage } from './outage-watch.ts';

const TASKS_PER_POLL = 200;
const SHORTEST_WAKE_MS = 100;

export interface RunnerParts {
  readonly contextNow: () => JobContext;
  readonly outages: Pick<OutageWatch, 'count'>;
  /** Asks for a turn before the next regular one. */
  readonly wakeIn: (milliseconds: number) => void;
  readonly onFailure: (error: unknown, job: string, task?: string) => void;
}

/** Runs one job's tasks, apart from every other job's. A task that is slow or fails holds up no other. */
export class JobRunner {
  readonly job: Job;
  readonly #parts: RunnerParts;
  readonly #backoff = new Backoff();
  readonly #queue: PQueue;
  /** The shards whose outage the job has yet to hear of. */
  readonly #interrupted = new Set<number>();
  #polling: Promise<void> | undefined;
  #nextPollAt = 0;

  constructor(job: Job, parts: RunnerParts) {
    this.job = job;
    this.#parts = parts;
    this.#queue = new PQueue({ concurrency: job.atOnce ?? 1 });
  }

  noteOutage(shardIds: readonly number[]): void {
    if (this.job.afterOutage === 'catchUp') return;
    for (const id of shardIds) this.#interrupted.add(id);
  }

  /** `slackMs` keeps a timer that fires a little early from skipping a turn. */
  isDue(slackMs: number): boolean {
    return performance.now() + slackMs >= this.#nextPollAt;
  }

  /** Looks for due tasks, and starts them without waiting. Never rejects. */
  poll(): Promise<void> {
    return (this.#polling ??= this.#findTasks()
      .catch((error: unknown) => this.#parts.onFailure(error, this.job.name))
      .finally(() => (this.#polling = undefined)));
  }

  async idle(): Promise<void> {
    await this.#polling;
    await this.#queue.onIdle();
  }

  async #findTasks(): Promise<void> {
    const { job } = this;
    this.#nextPollAt = performance.now() + job.everyMs;
    const context = this.#parts.contextNow();
    const { outages } = this.#parts;
    const outagesSoFar = outages.count;
    const returning = context.shards.ids.filter((id) => this.#interrupted.delete(id));
    if (returning.length > 0 && job.afterOutage !== 'catchUp') {
      await job.afterOutage({ ...context, shards: { ...context.shards, ids: returning } }).catch((error: unknown) => {
        this.noteOutage(returning);
        throw error;
      });
    }
    const busy = new Set(this.#runningIds());
    const limit = (job.pace ?? TASKS_PER_POLL) + this.#backoff.size + busy.size;
    const due = await job.due(context, limit);
    if (due.length < limit) this.#backoff.keepOnly(new Set(due.map(({ id }) => id)));
    else if (job.pace === undefined) this.#nextPollAt = 0;
    const waits = due.map(({ notBefore = 0 }) => notBefore - context.now).filter((wait) => wait > 0);
    if (waits.length > 0) {
      this.#nextPollAt = 0;
      this.#parts.wakeIn(Math.max(SHORTEST_WAKE_MS, Math.min(...waits)));
    }
    // A task that ran at any time during the search may be listed as due although it is done.
    for (const id of this.#runningIds()) busy.add(id);
    const startable = due.filter(
      ({ id, notBefore = 0 }) => notBefore <= context.now && !busy.has(id) && !this.#backoff.isWaiting(id, context.now),
    );
    // What still waits from the last search is in this one too, if it is still due.
    this.#queue.clear();
    for (const task of startable.slice(0, job.pace)) {
      const guarded = job.afterOutage === 'catchUp' ? task : untilOutage(task, () => outages.count > outagesSoFar);
      void this.#queue.add(() => this.#run(guarded), { id: task.id });
    }
  }

  #runningIds(): (string | undefined)[] {
    return this.#queue.runningTasks.map(({ id }) => id);
  }

  async #run(task: Task): Promise<void> {
    const context = this.#parts.contextNow();
    if (context.signal.aborted) return;
    try {
      await task.run(context);
      this.#backoff.forget(task.id);
    } catch (error) {
      if (context.signal.aborted || error instanceof Interrupted) return;
      this.#backoff.noteFailure(task.id, context.now);
      this.#parts.onFailure(error, this.job.name, task.id);
    }
  }
}

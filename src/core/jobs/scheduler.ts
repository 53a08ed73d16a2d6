// Runs the jobs (see job.ts). Every second it checks for an outage, then polls each job whose turn has come. A task
// that fails waits 2 seconds, then twice as long each time, up to 5 minutes, and holds up no other. A check or a
// poll that hangs is abandoned and made again.

import PQueue from 'p-queue';
import { hasStalledSince, storageFaultOf } from '../db/faults.ts';
import type { Reader, Write } from '../db/store.ts';
import { DeliveryError } from '../discord/api.ts';
import type { Shards } from '../economy.ts';
import type { Logger } from '../log.ts';
import { MINUTE_MS, withTimeout } from '../time.ts';
import type { Job, JobContext, Task } from './job.ts';

const TICK_MS = 1000;
const SHORTEST_WAKE_MS = 100;
const TASKS_PER_POLL = 200;
const FIRST_RETRY_MS = 2000;
const LONGEST_RETRY_MS = 5 * MINUTE_MS;
/** A longer gap between two checks is an outage: the machine was asleep, or the process frozen. */
const LONGEST_PAUSE_MS = 10_000;
/** A slower database is an outage, because members' answers would have been late. */
const SLOWEST_DATABASE_MS = 2000;
/** How long a task that calls Discord counts towards its job's `atOnce`. */
const PLACE_HELD_MS = 250;
/** Longer than PostgreSQL's limit on a query, which drops the silent connection and names the fault. */
const LONGEST_CHECK_MS = 15_000;
/** Longer than a check, because it includes `afterOutage`, which writes to every open game. */
const LONGEST_POLL_MS = 30_000;
/** Longer than either, so that one hung query is no stall if the next try works. */
const STALLED_MS = 45_000;

export class Scheduler {
  readonly #runners: readonly JobRunner[];
  readonly #contextNow: () => JobContext;
  readonly #log: Logger;
  readonly #outages = new OutageWatch();
  readonly #stopping = new AbortController();
  #checking: Promise<boolean> | undefined;
  /** When the first check began of those that have not succeeded. */
  #uncheckedSince: number | undefined;
  #timer: NodeJS.Timeout | undefined;
  #alarm: NodeJS.Timeout | undefined;

  constructor(jobs: readonly Job[], contextNow: () => Omit<JobContext, 'log' | 'signal'>, log: Logger) {
    this.#contextNow = () => ({ ...contextNow(), log, signal: this.#stopping.signal });
    this.#log = log;
    const parts = {
      contextNow: this.#contextNow,
      outages: this.#outages,
      wakeIn: this.#wakeIn.bind(this),
      onFailure: this.#report.bind(this),
    };
    this.#runners = jobs.map((job) => new JobRunner(job, parts));
  }

  /** Resolves once every job has dealt with the time that the bot was stopped. */
  async start(): Promise<void> {
    this.#timer = setInterval(() => void (this.#checking ?? this.#tick()), TICK_MS);
    await this.#tick();
  }

  /** Called when an interaction has failed because of the database. */
  noteOutage(): void {
    this.#outages.noteFailure();
  }

  /** Whether the check or a job's poll has not got through for too long. A task that waits is no stall. */
  isStalled(): boolean {
    return [this.#uncheckedSince, ...this.#runners.map(({ unpolledSince }) => unpolledSince)].some(
      (since) => since !== undefined && performance.now() - since > STALLED_MS,
    );
  }

  /** Runs the chosen jobs now, one after another and to the end of their tasks. */
  async runNow(isChosen: (job: Job) => boolean): Promise<void> {
    await this.#checking;
    if (!(await this.#check())) return;
    for (const runner of this.#runners.filter(({ job }) => isChosen(job))) {
      await runner.idle();
      await runner.poll();
      await runner.idle();
    }
  }

  /** Starts no more tasks. */
  close(): void {
    clearInterval(this.#timer);
    this.#stopping.abort();
  }

  async stop(): Promise<void> {
    this.close();
    await this.#checking;
    await Promise.all(this.#runners.map((runner) => runner.idle()));
    for (const { job } of this.#runners) {
      await job.onStop?.(this.#contextNow()).catch((error: unknown) => this.#report(error, job.name));
    }
  }

  /** Adds a tick before the next regular one. */
  #wakeIn(milliseconds: number): void {
    clearTimeout(this.#alarm);
    const wake = (): void => void (this.#stopping.signal.aborted || (this.#checking ?? this.#tick()));
    this.#alarm = setTimeout(wake, milliseconds).unref();
  }

  async #tick(): Promise<void> {
    if (!(await this.#check()) || this.#stopping.signal.aborted) return;
    await Promise.all(this.#runners.filter((runner) => runner.isDue(TICK_MS / 2)).map((runner) => runner.poll()));
  }

  /** Tells the jobs of any outage that has just ended, and returns whether the database answers. */
  #check(): Promise<boolean> {
    this.#uncheckedSince ??= performance.now();
    return (this.#checking ??= this.#outages
      .check(this.#contextNow().db, () => this.#contextNow().shards)
      .then(
        (returning) => {
          this.#uncheckedSince = undefined;
          for (const runner of this.#runners) runner.noteOutage(returning);
          return true;
        },
        (error: unknown) => {
          this.#outages.noteFailure();
          this.#report(error, 'scheduler');
          return false;
        },
      )
      .finally(() => (this.#checking = undefined)));
  }

  #report(error: unknown, job: string, task?: string): void {
    const fault = storageFaultOf(error);
    if (fault) this.#outages.noteFailure();
    if (error instanceof DeliveryError) this.#log.warn({ job, task, error: error.cause }, 'job not delivered');
    else this.#log.error({ job, task, error, fault }, 'job failed');
  }
}

const STILL_WAITING = new Error('still waiting');

/** The log gives an error's name, and not its message. */
class NoAnswer extends Error {
  override readonly name = 'NoAnswer';
}

interface RunnerParts {
  readonly contextNow: () => JobContext;
  readonly outages: Pick<OutageWatch, 'count'>;
  /** Asks for a turn before the next regular one. */
  readonly wakeIn: (milliseconds: number) => void;
  readonly onFailure: (error: unknown, job: string, task?: string) => void;
}

/** Runs one job's tasks in a queue of their own, so that a slow job holds up no other. */
class JobRunner {
  readonly job: Job;
  /** When the first poll began of those that have not finished. */
  unpolledSince: number | undefined;
  readonly #parts: RunnerParts;
  /** The tasks whose last run failed, by id. */
  readonly #failed = new Map<string, { readonly failures: number; readonly retryAt: number }>();
  /** The lanes that wait for one of the job's `atOnce` places. A task with no lane is alone in one. */
  readonly #queue: PQueue;
  /** By lane: the tasks that the last poll found and that have not started, and the one that is running. */
  readonly #waiting = new Map<string, Task[]>();
  readonly #running = new Map<string, { readonly id: string; readonly done: Promise<void> }>();
  /** The shards that had an outage which `afterOutage` has not handled yet. */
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
    return (this.#polling ??= this.#pollInTime().finally(() => (this.#polling = undefined)));
  }

  async idle(): Promise<void> {
    await this.#polling;
    do {
      await Promise.all([...this.#running.values()].map(({ done }) => done));
      await this.#queue.onIdle();
    } while (this.#running.size > 0);
  }

  async #pollInTime(): Promise<void> {
    const context = this.#parts.contextNow();
    this.unpolledSince ??= performance.now();
    let isAbandoned = false;
    const finding = this.#findTasks(context, () => isAbandoned).catch((error: unknown) =>
      this.#parts.onFailure(error, this.job.name),
    );
    try {
      await withTimeout(LONGEST_POLL_MS, finding, new NoAnswer());
      this.unpolledSince = undefined;
    } catch (error) {
      isAbandoned = true;
      // It may have hung in `afterOutage`, which must finish before any task runs.
      this.noteOutage(context.shards.ids);
      this.#nextPollAt = 0;
      this.#parts.onFailure(error, this.job.name);
    }
  }

  async #findTasks(context: JobContext, isAbandoned: () => boolean): Promise<void> {
    const { job } = this;
    const { outages, wakeIn } = this.#parts;
    this.#nextPollAt = performance.now() + job.everyMs;
    const outagesSoFar = outages.count;
    const returning = context.shards.ids.filter((id) => this.#interrupted.delete(id));
    if (returning.length > 0 && job.afterOutage !== 'catchUp') {
      await job.afterOutage({ ...context, shards: { ...context.shards, ids: returning } }).catch((error: unknown) => {
        this.noteOutage(returning);
        throw error;
      });
    }

    const busy = new Set(this.#runningIds());
    // Running and failed tasks are listed too, so they must not use up the limit.
    const limit = (job.pace ?? TASKS_PER_POLL) + this.#failed.size + busy.size;
    const due = await job.due(context, limit);
    if (isAbandoned()) return;
    if (due.length < limit) {
      // The list is complete, so a failed task that it does not hold is no longer due.
      const dueIds = new Set(due.map(({ id }) => id));
      for (const id of this.#failed.keys()) if (!dueIds.has(id)) this.#failed.delete(id);
    } else if (job.pace === undefined) {
      // More may be due, so the next tick polls again.
      this.#nextPollAt = 0;
    }
    const waits = due.map(({ notBefore = 0 }) => notBefore - context.now).filter((wait) => wait > 0);
    if (waits.length > 0) {
      this.#nextPollAt = 0;
      wakeIn(Math.max(SHORTEST_WAKE_MS, Math.min(...waits)));
    }

    // A task that ran at any time during the poll may be listed as due although it is done.
    for (const id of this.#runningIds()) busy.add(id);
    const startable = due.filter(
      ({ id, notBefore = 0 }) =>
        !busy.has(id) && Math.max(notBefore, this.#failed.get(id)?.retryAt ?? 0) <= context.now,
    );
    // Drops the tasks queued by the last poll. Those that are still due are queued again below.
    this.#queue.clear();
    this.#waiting.clear();
    for (const task of startable.slice(0, job.pace)) {
      const guarded =
        job.afterOutage === 'catchUp' ? task : rollingBackOnOutage(task, () => outages.count > outagesSoFar);
      const lane = task.lane ?? task.id;
      this.#waiting.set(lane, [...(this.#waiting.get(lane) ?? []), guarded]);
    }
    for (const lane of this.#waiting.keys()) if (!this.#running.has(lane)) this.#queueLane(lane);
  }

  #runningIds(): string[] {
    return [...this.#running.values()].map(({ id }) => id);
  }

  /** Runs the lane's next task when there is a place, then sends the lane to the back of the queue. */
  #queueLane(lane: string): void {
    void this.#queue.add(async () => {
      const task = this.#waiting.get(lane)?.shift();
      if (!task) return;
      const done = this.#run(task).finally(() => {
        this.#running.delete(lane);
        if (this.#waiting.get(lane)?.length) this.#queueLane(lane);
      });
      this.#running.set(lane, { id: task.id, done });
      await (this.job.callsDiscord ? withTimeout(PLACE_HELD_MS, done, STILL_WAITING).catch(() => {}) : done);
    });
  }

  async #run(task: Task): Promise<void> {
    const context = this.#parts.contextNow();
    if (context.signal.aborted) return;
    try {
      await task.run(context);
      this.#failed.delete(task.id);
    } catch (error) {
      if (context.signal.aborted || error instanceof Interrupted) return;
      const failures = this.#failed.get(task.id)?.failures ?? 0;
      const wait = Math.min(FIRST_RETRY_MS * 2 ** failures, LONGEST_RETRY_MS);
      this.#failed.set(task.id, { failures: failures + 1, retryAt: context.now + wait });
      this.#parts.onFailure(error, this.job.name, task.id);
    }
  }
}

// Outages

/** Detects when members could not be served: the bot was stopped, cut off from Discord, or without its database. */
class OutageWatch {
  /** Rises with each outage, as soon as it is known. */
  count = 0;
  #served: readonly number[] = [];
  #servedAt = 0;

  noteFailure(): void {
    this.#served = [];
    this.count++;
  }

  /** Returns the shards that are served again after an outage. Rejects if the database still does not answer. */
  async check(db: Reader, connected: () => Shards): Promise<number[]> {
    const askedAt = performance.now();
    await withTimeout(LONGEST_CHECK_MS, db.selectNoFrom((is) => is.lit(1).as('one')).execute(), new NoAnswer());
    // The query may also have waited for the bot's own work, or behind a member's reads.
    const wasSlow = performance.now() - askedAt > SLOWEST_DATABASE_MS && hasStalledSince(askedAt);
    // Uses the wall clock, because `performance.now()` stops while a machine sleeps.
    const now = Date.now();
    const wasAway = wasSlow || now - this.#servedAt > LONGEST_PAUSE_MS;
    const { ids } = connected();
    const returning = ids.filter((id) => wasAway || !this.#served.includes(id));
    if (returning.length > 0) this.count++;
    this.#served = ids;
    this.#servedAt = now;
    return returning;
  }
}

class Interrupted extends Error {}

/**
 * Rolls back a task's write if an outage has begun since the task was found due. The task may have waited for its lock
 * all through that outage, and must not act before the job's `afterOutage` has run.
 */
function rollingBackOnOutage({ id, run }: Task, hasBegun: () => boolean): Task {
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

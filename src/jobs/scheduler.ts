import { DeliveryError } from '../discord/delivery.ts';
import type { Logger } from '../runtime/log.ts';
import { storageFaultOf } from '../storage/faults.ts';
import type { Job, JobContext } from './job.ts';
import { JobRunner } from './job-runner.ts';
import { OutageWatch } from './outage-watch.ts';

const TICK_MS = 1000;

/** Runs every job, and tells them of outages. */
export class Scheduler {
  readonly #runners: readonly JobRunner[];
  readonly #contextNow: () => JobContext;
  readonly #log: Logger;
  readonly #outages = new OutageWatch();
  readonly #stopping = new AbortController();
  #checking: Promise<boolean> | undefined;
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

  /** For a failure of the database that a member met. */
  noteOutage(): void {
    this.#outages.noteFailure();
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

  async stop(): Promise<void> {
    clearInterval(this.#timer);
    this.#stopping.abort();
    await this.#checking;
    await Promise.all(this.#runners.map((runner) => runner.idle()));
    for (const { job } of this.#runners) {
      await job.onStop?.(this.#contextNow()).catch((error: unknown) => this.#report(error, job.name));
    }
  }

  #wakeIn(milliseconds: number): void {
    clearTimeout(this.#alarm);
    const wake = (): void => void (this.#stopping.signal.aborted || (this.#checking ?? this.#tick()));
    this.#alarm = setTimeout(wake, milliseconds).unref();
  }

  async #tick(): Promise<void> {
    if (!(await this.#check()) || this.#stopping.signal.aborted) return;
    await Promise.all(this.#runners.filter((runner) => runner.isDue(TICK_MS / 2)).map((runner) => runner.poll()));
  }

  /** Whether the database answers. */
  #check(): Promise<boolean> {
    return (this.#checking ??= this.#outages
      .check(this.#contextNow().db, () => this.#contextNow().shards)
      .then(
        (returning) => {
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

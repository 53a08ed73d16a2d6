import { setTimeout as sleep } from 'node:timers/promises';
import { percentile } from './figures.ts';
import type { Subject } from './rig.ts';
import type { Step } from './workloads.ts';

export type Figures = Readonly<Record<'processorMs' | 'perSecond' | 'p50' | 'p99' | 'longest' | 'megabytes', number>>;

/** Drives one workload, and measures each stretch of it. */
export class Driver {
  readonly #subject: Subject;
  readonly #step: Step;
  #turns = 0;

  constructor(subject: Subject, step: Step) {
    this.#subject = subject;
    this.#step = step;
  }

  /** Keeps `atOnce` interactions waiting for their answer. */
  flatOut(count: number, atOnce: number): Promise<Figures> {
    const end = this.#turns + count;
    return this.#measure(async (timed) => {
      const lane = async (): Promise<void> => {
        while (this.#turns < end) await timed(performance.now());
      };
      await Promise.all(Array.from({ length: atOnce }, lane));
    });
  }

  /** Sends on schedule, answered or not, and counts each wait from the time at which it was due. */
  paced(perSecond: number, seconds: number): Promise<Figures> {
    return this.#measure(async (timed) => {
      const start = performance.now();
      const failures: unknown[] = [];
      const sent: Promise<unknown>[] = [];
      while (sent.length < perSecond * seconds && failures.length === 0) {
        const dueAt = start + (sent.length * 1000) / perSecond;
        if (dueAt > performance.now()) await sleep(dueAt - performance.now());
        sent.push(timed(Math.min(dueAt, performance.now())).catch((error: unknown) => failures.push(error)));
      }
      await Promise.all(sent);
      if (failures.length > 0) throw failures[0];
    });
  }

  async #measure(drive: (timed: (since: number) => Promise<void>) => Promise<void>): Promise<Figures> {
    const waits: number[] = [];
    const before = await this.#subject.usage();
    const start = performance.now();
    await drive(async (since) => {
      await this.#step(this.#turns++);
      waits.push(performance.now() - since);
    });
    const seconds = (performance.now() - start) / 1000;
    const { processorMs, megabytes } = await this.#subject.usage();
    return {
      processorMs: (processorMs - before.processorMs) / waits.length,
      perSecond: waits.length / seconds,
      p50: percentile(waits, 50),
      p99: percentile(waits, 99),
      longest: percentile(waits, 100),
      megabytes,
    };
  }
}

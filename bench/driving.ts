import { setTimeout as sleep } from 'node:timers/promises';
import { percentile } from './figures.ts';
import type { Subject } from './rig.ts';
import type { Step } from './workloads.ts';

export type Figures = Readonly<Record<'processorMs' | 'perSecond' | 'p50' | 'p99' | 'longest' | 'megabytes', number>>;

/** So few that a change in the machine's pace falls on all who take turns alike. */
const TURN_SIZE = 250;

/** A measure under way. The processor time counts from its opening to its end, and the seconds while it is driven. */
interface Stretch {
  drive(send: (timed: (since: number) => Promise<void>) => Promise<void>): Promise<void>;
  end(): Promise<Figures>;
}

function keepWaiting(stretch: Stretch, count: number, atOnce: number): Promise<void> {
  let sent = 0;
  return stretch.drive(async (timed) => {
    const lane = async (): Promise<void> => {
      while (sent++ < count) await timed(performance.now());
    };
    await Promise.all(Array.from({ length: atOnce }, lane));
  });
}

/** Drives one workload, and measures each stretch of it. */
export class Driver {
  readonly #subject: Subject;
  readonly #step: Step;
  #turns = 0;

  constructor(subject: Subject, step: Step) {
    this.#subject = subject;
    this.#step = step;
  }

  /** Like `flatOut` for figures that will be compared: the drivers take short turns. */
  static async inTurns<Name>(
    drivers: ReadonlyMap<Name, Driver>,
    count: number,
    atOnce: number,
  ): Promise<Map<Name, Figures>> {
    const stretches = new Map<Name, Stretch>();
    for (const [name, driver] of drivers) stretches.set(name, await driver.#open());
    for (let left = count; left > 0; left -= TURN_SIZE)
      for (const stretch of stretches.values()) await keepWaiting(stretch, Math.min(left, TURN_SIZE), atOnce);
    const figures = new Map<Name, Figures>();
    for (const [name, stretch] of stretches) figures.set(name, await stretch.end());
    return figures;
  }

  /** Keeps `atOnce` interactions waiting for their answer. */
  async flatOut(count: number, atOnce: number): Promise<Figures> {
    const stretch = await this.#open();
    await keepWaiting(stretch, count, atOnce);
    return stretch.end();
  }

  /** Sends on schedule, answered or not, and counts each wait from the time at which it was due. */
  async paced(perSecond: number, seconds: number): Promise<Figures> {
    const stretch = await this.#open();
    await stretch.drive(async (timed) => {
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
    return stretch.end();
  }

  async #open(): Promise<Stretch> {
    const waits: number[] = [];
    const before = await this.#subject.usage();
    let seconds = 0;
    return {
      drive: async (send) => {
        const start = performance.now();
        await send(async (since) => {
          await this.#step(this.#turns++);
          waits.push(performance.now() - since);
        });
        seconds += (performance.now() - start) / 1000;
      },
      end: async () => {
        const { processorMs, megabytes } = await this.#subject.usage();
        return {
          processorMs: (processorMs - before.processorMs) / waits.length,
          perSecond: waits.length / seconds,
          p50: percentile(waits, 50),
          p99: percentile(waits, 99),
          longest: percentile(waits, 100),
          megabytes,
        };
      },
    };
  }
}

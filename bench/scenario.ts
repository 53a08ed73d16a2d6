import { Asker } from './asking.ts';
import { Driver, type Figures } from './driving.ts';
import { median } from './figures.ts';
import type { Population } from './population.ts';
import type { Rig, Subject } from './rig.ts';
import type { Workload } from './workloads.ts';

export interface Target {
  readonly name: string;
  readonly value: number;
  readonly limit: number;
  readonly unit: string;
}

export interface Plan {
  readonly rig: Rig;
  readonly runs: number;
  /** Scales counts and durations: 1 is the real measure. */
  readonly share: number;
  readonly atOnce: number;
}

/** Prints its figures, and gives those that have a target. */
export type Scenario = (plan: Plan) => Promise<Target[]>;

export async function repeated<Run>({ runs }: Plan, run: () => Promise<Run>): Promise<Run[]> {
  const results: Run[] = [];
  while (results.length < runs) results.push(await run());
  return results;
}

export async function driverOf(subject: Subject, workload: Workload, population: Population): Promise<Driver> {
  return new Driver(subject, await workload(new Asker(subject.discord), population));
}

export const COLUMNS = ['Processor, ms', 'A second', 'p50, ms', 'p99, ms', 'Memory, MB'];

/** The medians that go under `COLUMNS`. */
export function cellsOf(runs: readonly Figures[]): number[] {
  return (['processorMs', 'perSecond', 'p50', 'p99', 'megabytes'] as const).map((name) =>
    median(runs, (run) => run[name]),
  );
}

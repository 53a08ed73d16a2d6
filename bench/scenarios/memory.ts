import type { Figures } from '../driving.ts';
import { median, printTable } from '../figures.ts';
import { LARGE } from '../population.ts';
import type { Subject } from '../rig.ts';
import { driverOf, repeated, type Scenario } from '../scenario.ts';
import { mixed, ping, type Workload } from '../workloads.ts';

const INTERACTIONS = 200_000;
const READINGS = 40;
/** What counts as flat, in percent. */
const GROWTH_LIMIT = 5;

/** Memory rises and falls with each collection, so a quarter is the median of its readings. */
function quartersOf(readings: readonly Figures[]): number[] {
  const size = READINGS / 4;
  return [0, 1, 2, 3].map((quarter) =>
    median(readings.slice(quarter * size, (quarter + 1) * size), ({ megabytes }) => megabytes),
  );
}

function summaryOf(readings: readonly Figures[]): { cells: number[]; end: number; growth: number } {
  const quarters = quartersOf(readings);
  const [, second = NaN, , fourth = NaN] = quarters;
  const end = readings.at(-1)?.megabytes ?? NaN;
  const highest = Math.max(...readings.map(({ megabytes }) => megabytes));
  const pace = [median(readings, ({ processorMs }) => processorMs), median(readings, ({ perSecond }) => perSecond)];
  return { cells: [...quarters, end, highest, ...pace], end, growth: 100 * (fourth / second - 1) };
}

export const memory: Scenario = async (plan) => {
  async function measure(subject: Subject, workload: Workload): Promise<ReturnType<typeof summaryOf>> {
    const driver = await driverOf(subject, workload, LARGE);
    const readings: Figures[] = [];
    while (readings.length < READINGS)
      readings.push(await driver.flatOut((INTERACTIONS * plan.share) / READINGS, plan.atOnce));
    return summaryOf(readings);
  }

  const floor = await plan.rig.withFloor((subject) => measure(subject, ping));
  const runs = await repeated(plan, () => plan.rig.withBot(LARGE, (subject) => measure(subject, mixed)));
  printTable(
    ['Memory, MB', '1st quarter', '2nd', '3rd', '4th', 'At the end', 'Highest', 'Processor, ms', 'A second'],
    [
      ['The floor', ...floor.cells],
      ['Mixed', ...floor.cells.map((_, column) => median(runs, ({ cells }) => cells[column] ?? NaN))],
    ],
  );
  return [
    { name: 'Memory at the end', value: median(runs, ({ end }) => end), limit: 250, unit: ' MB' },
    {
      name: 'Memory, growth from the 2nd quarter to the 4th',
      value: median(runs, ({ growth }) => growth),
      limit: GROWTH_LIMIT,
      unit: '%',
    },
  ];
};

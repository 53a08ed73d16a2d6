import type { Figures } from '../driving.ts';
import { median, printTable } from '../figures.ts';
import { LARGE } from '../population.ts';
import type { Subject } from '../rig.ts';
import { cellsOf, COLUMNS, driverOf, repeated, type Scenario } from '../scenario.ts';
import { mixed, ping, type Workload } from '../workloads.ts';

const PER_SECOND = 500;
const SECONDS = 60;

export const load: Scenario = async (plan) => {
  async function measure(subject: Subject, workload: Workload): Promise<Figures & { pictured: number }> {
    const driver = await driverOf(subject, workload, LARGE);
    const moves = { all: 0, pictured: 0 };
    subject.discord.chat.onChange = ({ edited_timestamp, interaction_metadata, attachments }) => {
      if (!edited_timestamp || interaction_metadata?.name !== '/bataille') return;
      moves.all++;
      moves.pictured += attachments.length;
    };
    const figures = await driver.paced(PER_SECOND, SECONDS * plan.share);
    return { ...figures, pictured: (100 * moves.pictured) / moves.all };
  }

  const floor = await plan.rig.withFloor((subject) => measure(subject, ping));
  const runs = await repeated(plan, () => plan.rig.withBot(LARGE, (subject) => measure(subject, mixed)));
  printTable(
    [`${PER_SECOND} a second`, ...COLUMNS, 'Moves with their picture, %'],
    [
      ['The floor', ...cellsOf([floor]), ''],
      ['Mixed', ...cellsOf(runs), median(runs, ({ pictured }) => pictured)],
    ],
  );
  return [
    { name: 'Mixed load, p99', value: median(runs, ({ p99 }) => p99), limit: 100, unit: ' ms' },
    {
      name: 'Mixed load, longest wait of all runs',
      value: Math.max(...runs.map(({ longest }) => longest)),
      limit: 3000,
      unit: ' ms',
    },
  ];
};

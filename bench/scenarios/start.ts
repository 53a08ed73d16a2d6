import { median, printTable } from '../figures.ts';
import { LARGE, SERVER } from '../population.ts';
import type { Subject } from '../rig.ts';
import { repeated, type Scenario } from '../scenario.ts';

const FULL_SHARD = Array.from({ length: 2500 }, (_, index) => String(BigInt(SERVER) + (BigInt(index) << 22n)));

async function measure(subject: Subject): Promise<{ startMs: number; megabytes: number }> {
  return { startMs: subject.startMs, megabytes: (await subject.usage()).megabytes };
}

export const start: Scenario = async (plan) => {
  const rows: [string, number, number][] = [];
  const starts: number[] = [];
  for (const servers of [[SERVER], FULL_SHARD]) {
    const runs = await repeated(plan, async () => ({
      floor: await plan.rig.withFloor(measure, { servers }),
      bot: await plan.rig.withBot(LARGE, measure, { servers }),
    }));
    for (const [name, key] of [
      ['The floor', 'floor'],
      ['Besace', 'bot'],
    ] as const) {
      const where = servers === FULL_SHARD ? '2,500 servers' : 'one server';
      rows.push([
        `${name}, ${where}`,
        median(runs, (run) => run[key].startMs),
        median(runs, (run) => run[key].megabytes),
      ]);
    }
    starts.push(median(runs, ({ bot }) => bot.startMs));
  }
  printTable(['Start', 'To ready, ms', 'Memory, MB'], rows);
  return [{ name: 'Start to ready, the slower of the two', value: Math.max(...starts), limit: 2000, unit: ' ms' }];
};

import { median, printTable } from '../figures.ts';
import { measurePictures } from '../pictures.ts';
import { repeated, type Scenario } from '../scenario.ts';

const EACH_KIND = 100;

export const pictures: Scenario = async (plan) => {
  const costs = (await repeated(plan, () => measurePictures(EACH_KIND * plan.share))).flat();
  const rows = [...new Set(costs.map(({ kind }) => kind))].map((kind) => {
    const runs = costs.filter((cost) => cost.kind === kind);
    return {
      kind,
      mainThreadMs: median(runs, ({ mainThreadMs }) => mainThreadMs),
      processorMs: median(runs, ({ processorMs }) => processorMs),
      waitMs: median(runs, ({ waitMs }) => waitMs),
      kilobytes: Math.max(...runs.map(({ bytes }) => bytes / 1000)),
    };
  });
  printTable(
    ['Picture', 'Main thread, ms', 'All threads, ms', 'Wait, ms', 'Largest, kB'],
    rows.map((row) => Object.values(row)),
  );
  return [
    {
      name: 'Dearest picture, main thread',
      value: Math.max(...rows.map((row) => row.mainThreadMs)),
      limit: 5,
      unit: ' ms',
    },
    { name: 'Largest picture', value: Math.max(...rows.map((row) => row.kilobytes)), limit: 100, unit: ' kB' },
  ];
};

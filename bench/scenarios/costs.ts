import type { Figures } from '../driving.ts';
import { median, printTable } from '../figures.ts';
import { LARGE, TENTH, type Population } from '../population.ts';
import type { Subject } from '../rig.ts';
import { cellsOf, COLUMNS, driverOf, type Plan, type Target } from '../scenario.ts';
import { add, ping, purchase, purchaseByButton, ranking, trick, view, type Workload } from '../workloads.ts';

const WARM_UP = 4000;
const MEASURED = 5000;
const GROWTH_LIMIT = 1.2;

interface Cost {
  readonly name: string;
  readonly workload: Workload;
  /** In floors. */
  readonly limit?: number;
}

export const COSTS = {
  view: { name: '`/dico voir`', workload: view, limit: 2 },
  add: { name: '`/dico ajouter`', workload: add, limit: 2.5 },
  purchase: { name: 'Purchase by `/shop objet`', workload: purchase, limit: 3 },
  button: { name: 'Purchase by button', workload: purchaseByButton, limit: 3 },
  trick: { name: 'Classic trick, no picture', workload: trick, limit: 3 },
  ranking: { name: '`/classement`', workload: ranking },
} satisfies Record<string, Cost>;

/** One interaction, again and again, against the floor and on both sizes of database. */
export async function measureCosts({ rig, runs, share, atOnce }: Plan, costs: readonly Cost[]): Promise<Target[]> {
  async function measure(subject: Subject, workload: Workload, population: Population): Promise<Figures> {
    const driver = await driverOf(subject, workload, population);
    await driver.flatOut(WARM_UP * share, atOnce);
    return driver.flatOut(MEASURED * share, atOnce);
  }

  const floors: Figures[] = [];
  const results = costs.map((cost) => ({ ...cost, tenth: new Array<Figures>(), large: new Array<Figures>() }));
  // Taking turns spreads the machine's changes of pace over all of them.
  while (floors.length < runs) {
    floors.push(await rig.withFloor((floor) => measure(floor, ping, LARGE)));
    for (const { workload, tenth, large } of results) {
      tenth.push(await rig.withBot(TENTH, (bot) => measure(bot, workload, TENTH)));
      large.push(await rig.withBot(LARGE, (bot) => measure(bot, workload, LARGE)));
    }
  }

  const costOf = (figures: readonly Figures[]): number => median(figures, ({ processorMs }) => processorMs);
  printTable(
    [`${atOnce} at once`, ...COLUMNS, 'Processor with a tenth of the data, ms'],
    [
      ['The floor', ...cellsOf(floors), ''],
      ...results.map(({ name, tenth, large }) => [name, ...cellsOf(large), costOf(tenth)]),
    ],
  );
  return results.flatMap(({ name, limit, tenth, large }) => [
    ...(limit ? [{ name: `${name}, over the floor`, value: costOf(large) / costOf(floors), limit, unit: '×' }] : []),
    { name: `${name}, over a tenth of the data`, value: costOf(large) / costOf(tenth), limit: GROWTH_LIMIT, unit: '×' },
  ]);
}

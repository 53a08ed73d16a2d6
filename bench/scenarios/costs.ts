import { Asker } from '../asking.ts';
import { Driver, type Figures } from '../driving.ts';
import { median, printTable } from '../figures.ts';
import { imitating, likenessOf, type Likeness } from '../likeness.ts';
import { LARGE, TENTH } from '../population.ts';
import type { Launch, Subject } from '../rig.ts';
import { cellsOf, COLUMNS, driverOf, repeated, type Plan, type Target } from '../scenario.ts';
import { add, ping, purchase, purchaseByButton, ranking, trick, view, type Workload } from '../workloads.ts';

const WARM_UP = 4000;
const MEASURED = 5000;
const MEASURED_ALONE = 1000;
const GROWTH_LIMIT = 1.2;
/** In floors that answer a message of the same size. */
const LIMITS = { read: 1.5, write: 2.5 };

interface Cost {
  readonly name: string;
  readonly workload: Workload;
  readonly kind: keyof typeof LIMITS;
}

export const COSTS: Readonly<Record<string, Cost>> = {
  view: { name: '`/dico voir`', workload: view, kind: 'read' },
  add: { name: '`/dico ajouter`', workload: add, kind: 'write' },
  purchase: { name: 'Purchase by `/shop objet`', workload: purchase, kind: 'write' },
  button: { name: 'Purchase by button', workload: purchaseByButton, kind: 'write' },
  trick: { name: 'Classic trick, no picture', workload: trick, kind: 'write' },
  ranking: { name: '`/classement`', workload: ranking, kind: 'read' },
};

type Measured = 'besace' | 'tenth' | 'sameSize' | 'oneWord';
/** `alone` is one at a time, when a write has a commit to itself. */
type Pace = 'together' | 'alone';

interface Run extends Readonly<Record<Pace, ReadonlyMap<Measured, Figures>>> {
  readonly bytes: number;
}

/** V8 would shrink the heap of whichever process it caught waiting for its turn, which then costs a quarter more. */
const AS_IF_BUSY: Launch = { nodeFlags: ['--no-memory-reducer'] };

/** The four processes run side by side, and take turns from the warm-up on. */
function runOnce({ rig, share, atOnce }: Plan, { workload, kind }: Cost): Promise<Run> {
  const drivers = new Map<Measured, Driver>();

  async function measure({ bytes }: Likeness): Promise<Run> {
    await Driver.inTurns(drivers, WARM_UP * share, atOnce);
    const together = await Driver.inTurns(drivers, MEASURED * share, atOnce);
    drivers.delete('tenth');
    const alone =
      kind === 'write' ? await Driver.inTurns(drivers, MEASURED_ALONE * share, 1) : new Map<Measured, Figures>();
    return { together, alone, bytes };
  }

  function besideFloors(likeness: Likeness): Promise<Run> {
    const env = { FLOOR_COMPONENTS: JSON.stringify(likeness.message.components) };
    const use = async (oneWord: Subject, sameSize: Subject): Promise<Run> => {
      drivers.set('oneWord', await driverOf(oneWord, ping, LARGE));
      drivers.set('sameSize', await driverOf(sameSize, imitating(likeness), LARGE));
      return measure(likeness);
    };
    return rig.withFloor((oneWord) => rig.withFloor((same) => use(oneWord, same), { ...AS_IF_BUSY, env }), AS_IF_BUSY);
  }

  async function use(tenth: Subject, besace: Subject): Promise<Run> {
    const asker = new Asker(besace.discord);
    const driver = new Driver(besace, await workload(asker, LARGE));
    drivers.set('besace', driver).set('tenth', await driverOf(tenth, workload, TENTH));
    return besideFloors(await likenessOf(asker, driver));
  }

  return rig.withBot(TENTH, (tenth) => rig.withBot(LARGE, (besace) => use(tenth, besace), AS_IF_BUSY), AS_IF_BUSY);
}

function figuresOf(runs: readonly Run[], measured: Measured, pace: Pace): Figures[] {
  return runs.flatMap((run) => run[pace].get(measured) ?? []);
}

function costOf(runs: readonly Run[], measured: Measured, pace: Pace): number {
  return median(figuresOf(runs, measured, pace), ({ processorMs }) => processorMs);
}

/** Each ratio is of one run. */
function ratioTo(runs: readonly Run[], measured: Measured, pace: Pace): number {
  return median(runs, (run) => costOf([run], 'besace', pace) / costOf([run], measured, pace));
}

function printPace(title: string, pace: Pace, results: readonly (Cost & { runs: Run[] })[]): void {
  if (results.length === 0) return;
  const everyRun = results.flatMap(({ runs }) => runs);
  printTable(
    [title, ...COLUMNS, 'Answer, bytes', 'Same-size floor, ms', 'Over it', 'Over the one-word floor'],
    [
      ['The one-word floor', ...cellsOf(figuresOf(everyRun, 'oneWord', pace)), '', '', '', ''],
      ...results.map(({ name, runs }) => [
        name,
        ...cellsOf(figuresOf(runs, 'besace', pace)),
        median(runs, ({ bytes }) => bytes),
        costOf(runs, 'sameSize', pace),
        ratioTo(runs, 'sameSize', pace),
        ratioTo(runs, 'oneWord', pace),
      ]),
    ],
  );
}

/** One interaction, again and again, against both floors and on both sizes of database. */
export async function measureCosts(plan: Plan, costs: readonly Cost[]): Promise<Target[]> {
  const results = costs.map((cost) => ({ ...cost, runs: new Array<Run>() }));
  const writes = results.filter(({ kind }) => kind === 'write');
  await repeated(plan, async () => {
    for (const cost of results) cost.runs.push(await runOnce(plan, cost));
  });

  printPace(`${plan.atOnce} at once`, 'together', results);
  printPace('A write that comes alone', 'alone', writes);
  return results.flatMap(({ name, kind, runs }) => [
    {
      name: `${name}, over the same-size floor`,
      value: ratioTo(runs, 'sameSize', 'together'),
      limit: LIMITS[kind],
      unit: '×',
    },
    {
      name: `${name}, over a tenth of the data`,
      value: ratioTo(runs, 'tenth', 'together'),
      limit: GROWTH_LIMIT,
      unit: '×',
    },
  ]);
}

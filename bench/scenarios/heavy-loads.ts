import { postgresIsInstalled } from '../../test/support/postgres.ts';
import { claims } from '../loads/claims.ts';
import { largestFile, longCell, stackedAccents, wholeClass } from '../loads/imports.ts';
import type { Load } from '../loads/load.ts';
import { outage } from '../loads/outage.ts';
import { printLoads, summaryOf, type Series } from '../loads/report.ts';
import { trialOf } from '../loads/trial.ts';
import { repeated, type Plan, type Target } from '../scenario.ts';

export const LOADS: Readonly<Record<string, Load>> = {
  class: wholeClass,
  reimport: largestFile,
  workbook: longCell,
  accents: stackedAccents,
  frozen: outage,
  claims,
};

const USUAL = 0.1;
const GROWTH_LIMIT = 12;

type Figure = keyof ReturnType<typeof summaryOf>;

/** Each target is held against the worst of the loads. */
function targetsOf(all: readonly Series[]): Target[] {
  const worst = (name: string, values: readonly number[], limit: number, unit = ''): Target[] =>
    values.length > 0 ? [{ name: `Heavy loads, ${name}`, value: Math.max(...values), limit, unit }] : [];
  const of = (figure: Figure, among = all): number[] => among.map((series) => summaryOf(series)[figure]);
  const growthOf = (figure: Figure): number[] =>
    all.flatMap((full) =>
      all
        .filter(({ load, scale }) => load === full.load && scale < full.scale)
        .map((usual) => summaryOf(full)[figure] / summaryOf(usual)[figure]),
    );
  const onSqlite = all.filter(({ load }) => load.engine === 'sqlite');
  return [
    worst("a bystander's read on SQLite, p99", of('readP99', onSqlite), 250, ' ms'),
    worst("a bystander's gift on SQLite, p99", of('giftP99', onSqlite), 1500, ' ms'),
    worst('no answer in 3 s', of('silences'), 0),
    worst('carried out though the member was told that it failed', of('unannounced'), 0),
    worst('faults: a claim or a file not served, a duel played for the absent', of('faults'), 0),
    worst('memory with children', of('memory'), 400, ' MB'),
    worst('time at ten times the size', growthOf('seconds'), GROWTH_LIMIT, '×'),
    worst('memory at ten times the size', growthOf('memory'), GROWTH_LIMIT, '×'),
  ].flat();
}

/** What one member, a class or a slow database does to everyone else. A quick check keeps to the usual size. */
export async function measureLoads(plan: Plan, loads: readonly Load[]): Promise<Target[]> {
  const all: Series[] = [];
  for (const load of loads) {
    if (load.engine === 'postgres' && !postgresIsInstalled) {
      console.log(`PostgreSQL is not installed, so this is not measured: ${load.name}.\n`);
      continue;
    }
    try {
      for (const scale of plan.share < 1 ? [USUAL] : [USUAL, 1])
        all.push({ load, scale, trials: await repeated(plan, () => trialOf(plan.rig, load, scale)) });
    } catch (error) {
      // The other loads keep their figures.
      console.error(`${load.name}:`, error);
      process.exitCode = 1;
    }
  }
  printLoads(all);
  return targetsOf(all);
}

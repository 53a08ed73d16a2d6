import { median, percentile, printTable, shown } from '../figures.ts';
import type { Footprint } from './footprint.ts';
import type { Load } from './load.ts';
import type { Trial } from './trial.ts';

const EXAMPLES = 3;

/** The runs of one load at one size. */
export interface Series {
  readonly load: Load;
  readonly scale: number;
  readonly trials: readonly Trial[];
}

/** Times and sizes are medians, and what must never happen is summed over the runs. */
export function summaryOf({
  trials,
}: Series): Record<
  'seconds' | 'memory' | 'readP99' | 'giftP99' | 'bystanders' | 'unserved' | 'silences' | 'unannounced' | 'faults',
  number
> {
  const sum = (values: readonly number[]): number => values.reduce((total, each) => total + each, 0);
  const waits = trials.flatMap(({ waits: { reads, gifts } }) => [...reads, ...gifts]);
  return {
    seconds: median(trials, ({ phases }) => sum([...phases.values()].map(({ seconds }) => seconds))),
    memory: median(trials, ({ phases }) => Math.max(...[...phases.values()].map(({ memory }) => memory))),
    readP99: median(trials, (trial) => percentile(trial.waits.reads, 99)),
    giftP99: median(trials, (trial) => percentile(trial.waits.gifts, 99)),
    bystanders: waits.length,
    unserved: waits.filter((wait) => wait === Infinity).length,
    silences: sum(trials.map(({ silences }) => silences)),
    unannounced: sum(trials.map(({ unannounced }) => unannounced)),
    faults: sum(trials.map(({ faults }) => faults.length)),
  };
}

function nameOf({ load, scale }: Series): string {
  return scale === 1 ? load.name : `${load.name}, a tenth`;
}

function phaseRows(series: Series): (string | number)[][] {
  const { load, trials } = series;
  return [...(trials[0]?.phases.keys() ?? [])].map((phase) => {
    const of = (figure: keyof Footprint): number => median(trials, ({ phases }) => phases.get(phase)?.[figure] ?? NaN);
    return [nameOf(series), phase, of('seconds'), of('memory'), load.engine === 'sqlite' ? of('disk') : ''];
  });
}

function printDetails(series: Series): void {
  const { trials } = series;
  const notes = [...(trials[0]?.notes.keys() ?? [])].map(
    (name) => `${name}: ${shown(median(trials, (trial) => trial.notes.get(name) ?? NaN))}`,
  );
  if (notes.length > 0) console.log(`- ${nameOf(series)}: ${notes.join('; ')}`);
  for (const kind of ['faults', 'complaints'] as const) {
    const all = trials.flatMap((trial) => trial[kind]);
    if (all.length > 0) console.log(`- ${nameOf(series)}: ${all.length} ${kind}, such as`);
    for (const each of [...new Set(all)].slice(0, EXAMPLES))
      console.log(`  - ${each.replaceAll('\n', ' ').slice(0, 300)}`);
  }
}

export function printLoads(all: readonly Series[]): void {
  printTable(
    [
      'Load',
      'Seconds',
      'Memory, MB',
      'Read, p99, ms',
      'Gift, p99, ms',
      'Bystanders',
      'Of whom not served',
      'No answer in 3 s',
      'Carried out though failed',
      'Faults',
    ],
    all.map((series) => [nameOf(series), ...Object.values(summaryOf(series))]),
  );
  printTable(['Load', 'Phase', 'Seconds', 'Memory, MB', 'Disk, MB'], all.flatMap(phaseRows));
  all.forEach(printDetails);
  console.log();
}

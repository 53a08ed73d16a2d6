import { setTimeout as sleep } from 'node:timers/promises';
import { POWER_LIMIT } from '../../src/limits/dictionary.ts';
import { actorOf, Asker } from '../asking.ts';
import { Driver, type Figures } from '../driving.ts';
import { median, percentile, printTable } from '../figures.ts';
import { LARGE } from '../population.ts';
import type { Subject } from '../rig.ts';
import { cellsOf, COLUMNS, repeated, type Scenario } from '../scenario.ts';
import { entryOf } from '../words.ts';
import { add, view, type Step } from '../workloads.ts';

const ENTRIES = 2 ** POWER_LIMIT;
const QUERIES = 600;
const OTHERS_EVERY_MS = 10;
/** Someone with no dictionary yet. */
const STUDENT = actorOf(LARGE.members);

interface Import {
  readonly importMs: number;
  /** The longest waits of other members meanwhile. */
  readonly readerMs: number;
  readonly writerMs: number;
}

export async function longestWaitDuring(job: Promise<unknown>, step: Step): Promise<number> {
  const waits: number[] = [];
  const over = job.then(() => true);
  do {
    const since = performance.now();
    await step(waits.length);
    waits.push(performance.now() - since);
  } while (!(await Promise.race([over, sleep(OTHERS_EVERY_MS, false)])));
  return percentile(waits, 100);
}

async function measureImport(asker: Asker): Promise<Import> {
  await asker.run(STUDENT, 'dico capacite', { puissance: POWER_LIMIT }, 'Ton dico a maintenant');
  const lines = Array.from({ length: ENTRIES }, (_, number) => entryOf(number)).map(
    ({ key, value }) => `${key};${value}`,
  );
  const fichier = asker.discord.upload('mots.csv', lines.join('\r\n'));
  const [reading, writing] = [await view(asker, LARGE), await add(asker, LARGE)];
  const since = performance.now();
  const importing = asker.run(
    STUDENT,
    'dico importer',
    { fichier },
    `${ENTRIES.toLocaleString('fr')} entrées ajoutées`,
  );
  const [importMs, readerMs, writerMs] = await Promise.all([
    importing.then(() => performance.now() - since),
    longestWaitDuring(importing, reading),
    longestWaitDuring(importing, writing),
  ]);
  return { importMs, readerMs, writerMs };
}

/** Each turn gives what is typed and what the answer must hold. */
function queryAt(turn: number, kinds: (key: string, value: string) => [string, string][]): [string, string] {
  const { key, value } = entryOf((turn * 7919) % ENTRIES);
  const queries = kinds(key, value);
  return queries[turn % queries.length] ?? [key, key];
}

async function measure(subject: Subject, share: number): Promise<Import & Record<'completion' | 'search', Figures>> {
  const asker = new Asker(subject.discord);
  const imported = await measureImport(asker);
  const completing: Step = (turn) => {
    // The end of a key starts no other, so that one goes through the whole dictionary twice.
    const [typed, expected] = queryAt(turn, (key) => [
      [key.slice(0, 2), key.slice(0, 1)],
      [key.slice(0, -1), key],
      [key.slice(1), key],
    ]);
    return asker.complete(STUDENT, 'dico voir', 'cle', typed, expected);
  };
  const searching: Step = (turn) => {
    const [texte, expected] = queryAt(turn, (key, value) => [
      [key, key],
      [`${key.slice(0, 3)}z${key.slice(4)}`, key],
      [value.slice(10), key],
      ['se dit', 'résultats'],
    ]);
    return asker.run(STUDENT, 'dico chercher', { texte }, expected);
  };
  return {
    ...imported,
    completion: await new Driver(subject, completing).flatOut(QUERIES * share, 1),
    search: await new Driver(subject, searching).flatOut(QUERIES * share, 1),
  };
}

export const dictionary: Scenario = async (plan) => {
  const runs = await repeated(plan, () => plan.rig.withBot(LARGE, (subject) => measure(subject, plan.share)));
  printTable(
    ['16,384 entries, one at a time', ...COLUMNS],
    [
      ['Autocomplete', ...cellsOf(runs.map(({ completion }) => completion))],
      ['`/dico chercher`', ...cellsOf(runs.map(({ search }) => search))],
    ],
  );
  const unit = ' ms';
  return [
    { name: 'Autocomplete, p99', value: median(runs, ({ completion }) => completion.p99), limit: 10, unit },
    { name: 'Search, p99', value: median(runs, ({ search }) => search.p99), limit: 50, unit },
    { name: 'Import', value: median(runs, ({ importMs }) => importMs), limit: 2000, unit },
    {
      name: 'Import, longest wait of a member who reads',
      value: median(runs, ({ readerMs }) => readerMs),
      limit: 3000,
      unit,
    },
    {
      name: 'Import, longest wait of a member who writes',
      value: median(runs, ({ writerMs }) => writerMs),
      limit: 3000,
      unit,
    },
  ];
};

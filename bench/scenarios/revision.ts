import { POWER_LIMIT } from '../../src/limits/dictionary.ts';
import { actorOf, Asker } from '../asking.ts';
import { Driver, type Figures } from '../driving.ts';
import { median, percentile, printTable } from '../figures.ts';
import { SCHOOL } from '../population.ts';
import type { Subject } from '../rig.ts';
import { cellsOf, COLUMNS, type Scenario } from '../scenario.ts';
import { runsOn } from '../study/engines.ts';
import { MODES, Pupil, type Mode } from '../study/pupil.ts';
import { addHistory, addList } from '../study/records.ts';

const LEARNER = SCHOOL.members;
const STARTED_WORDS = 14_000;
const LOG = { answers: 200_000, days: 365 };
const ANSWERS = { warmUp: 50, measured: 400 };
const PROGRESS = { warmUp: 10, measured: 100 };

async function measureMode(subject: Subject, mode: Mode, share: number): Promise<Figures> {
  const pupil = await Pupil.sit(new Asker(subject.discord), LEARNER, mode);
  const waits: number[] = [];
  const driver = new Driver(subject, async () => void waits.push(await pupil.answer()));
  await driver.flatOut(ANSWERS.warmUp * share, 1);
  waits.length = 0;
  const figures = await driver.flatOut(ANSWERS.measured * share, 1);
  return { ...figures, p50: percentile(waits, 50), p99: percentile(waits, 99) };
}

async function measureProgress(subject: Subject, share: number): Promise<Figures> {
  const asker = new Asker(subject.discord);
  const pupil = await Pupil.sit(asker, LEARNER, 'choix');
  const waits: number[] = [];
  const driver = new Driver(subject, async () => {
    // An answer changes the picture, so that none comes from a cache.
    await pupil.answer();
    const since = performance.now();
    await asker.run(actorOf(LEARNER), 'dico progres', {}, 'Les mots les plus difficiles');
    waits.push(performance.now() - since);
  });
  await driver.flatOut(PROGRESS.warmUp * share, 1);
  waits.length = 0;
  const figures = await driver.flatOut(PROGRESS.measured * share, 1);
  return { ...figures, p50: percentile(waits, 50), p99: percentile(waits, 99) };
}

export const revision: Scenario = async (plan) => {
  const runs = await runsOn(plan, 'sqlite', {
    async prepare(tx) {
      const words = await addList(tx, LEARNER, 2 ** POWER_LIMIT);
      await addHistory(tx, LEARNER, words.slice(0, STARTED_WORDS), LOG);
    },
    measure: async (subject) => ({
      cartes: await measureMode(subject, 'cartes', plan.share),
      choix: await measureMode(subject, 'choix', plan.share),
      ecrit: await measureMode(subject, 'ecrit', plan.share),
      progres: await measureProgress(subject, plan.share),
    }),
  });
  const rows = [
    ...MODES.map((key) => ({ key, name: `An answer in \`${key}\``, limit: 50 })),
    { key: 'progres', name: '`/dico progres`', limit: 200 } as const,
  ];
  printTable(
    ['16,384 entries, 200,000 answers', ...COLUMNS],
    rows.map(({ key, name }) => [name, ...cellsOf(runs.map((run) => run[key]))]),
  );
  return rows.map(({ key, name, limit }) => ({
    name: `${name}, p99`,
    value: median(runs, (run) => run[key].p99),
    limit,
    unit: ' ms',
  }));
};

import type { Transaction } from '../../src/storage/store.ts';
import { actorOf, Asker } from '../asking.ts';
import { median, printTable } from '../figures.ts';
import { SCHOOL, upTo } from '../population.ts';
import type { Subject } from '../rig.ts';
import type { Scenario } from '../scenario.ts';
import { onBothEngines } from '../study/engines.ts';
import { addHistory, addPublishedList } from '../study/records.ts';
import { add, view } from '../workloads.ts';
import { longestWaitDuring } from './dictionary.ts';

const AUTHOR = SCHOOL.members;
const WORDS = 2000;
const SEEN_EACH = 100;
const HISTORY = { answers: 200, days: 30, isOpen: true };
const REPORTS = 5;

type Run = Readonly<Record<'reportMs' | 'readerMs' | 'writerMs', number>>;

async function prepare(tx: Transaction): Promise<void> {
  const words = await addPublishedList(tx, AUTHOR, WORDS, SCHOOL.members);
  for (const member of upTo(SCHOOL.members)) await addHistory(tx, member, words.slice(0, SEEN_EACH), HISTORY);
}

/** The slowest of a few reports, the first of the process included, and the longest waits of others meanwhile. */
async function measure({ discord }: Subject): Promise<Run> {
  const asker = new Asker(discord);
  const [reading, writing] = [await view(asker, SCHOOL), await add(asker, SCHOOL)];
  // Turns that the measure does not reach, so that it adds no word twice.
  for (const turn of upTo(50)) await Promise.all([reading(turn), writing(100_000 + turn)]);

  async function slowestReport(): Promise<number> {
    const waits: number[] = [];
    while (waits.length < REPORTS) {
      const since = performance.now();
      await asker.run(actorOf(AUTHOR), 'dico suivi', {}, `${SCHOOL.members} membres suivent`);
      waits.push(performance.now() - since);
    }
    return Math.max(...waits);
  }
  const reporting = slowestReport();
  const [reportMs, readerMs, writerMs] = await Promise.all([
    reporting,
    longestWaitDuring(reporting, reading),
    longestWaitDuring(reporting, writing),
  ]);
  return { reportMs, readerMs, writerMs };
}

export const report: Scenario = (plan) =>
  onBothEngines(plan, { prepare, measure }, (runs, engine) => {
    const figure = (name: keyof Run): number => median(runs, (run) => run[name]);
    printTable(
      ['`/dico suivi`, 1,000 followers', 'Slowest, ms', 'Longest wait of a reader, ms', 'Of a writer, ms'],
      [[engine, figure('reportMs'), figure('readerMs'), figure('writerMs')]],
    );
    const othersMs = Math.max(figure('readerMs'), figure('writerMs'));
    return [
      { name: `Report on 1,000 followers, ${engine}`, value: figure('reportMs'), limit: 1000, unit: ' ms' },
      { name: `Report, longest wait of another member, ${engine}`, value: othersMs, limit: 250, unit: ' ms' },
    ];
  });

import { setTimeout as sleep } from 'node:timers/promises';
import { actorOf, Asker } from '../asking.ts';
import { median, percentile, printTable } from '../figures.ts';
import { SCHOOL, upTo, userOf } from '../population.ts';
import type { Subject } from '../rig.ts';
import type { Scenario } from '../scenario.ts';
import { onBothEngines } from '../study/engines.ts';
import { Pupil } from '../study/pupil.ts';
import { addPublishedList } from '../study/records.ts';
import { entryOf } from '../words.ts';

const AUTHOR = SCHOOL.members;
const WORDS = 2000;
const FOLLOWERS = 200;
/** As for a quiz's answers. */
const WITHIN_MS = 2000;
const ROUNDS = { warmUp: 5, measured: 3 };

type Run = Readonly<Record<'processorMs' | 'p99Burst' | 'p50' | 'p99' | 'importMs', number>>;

async function measure(subject: Subject): Promise<Run> {
  const asker = new Asker(subject.discord);
  const pupils: Pupil[] = [];
  for (const member of upTo(FOLLOWERS))
    pupils.push(await Pupil.sit(asker, member, 'choix', { dico: userOf(AUTHOR).id, tout: true }));

  /** All answer within that time, and again as soon as the last has been served. */
  async function roundsWhile(withinMs: number, goesOn: (round: number) => boolean): Promise<number[]> {
    const waits: number[] = [];
    for (let round = 0; goesOn(round); round++)
      waits.push(
        ...(await Promise.all(
          pupils.map((pupil, rank) => sleep((rank / FOLLOWERS) * withinMs).then(() => pupil.answer())),
        )),
      );
    return waits;
  }

  await roundsWhile(0, (round) => round < ROUNDS.warmUp);
  const before = await subject.usage();
  const burst = await roundsWhile(0, (round) => round < ROUNDS.measured);
  const processorMs = ((await subject.usage()).processorMs - before.processorMs) / burst.length;

  const lines = upTo(WORDS)
    .map((rank) => entryOf(WORDS + rank))
    .map(({ key, value }) => `${key};${value}`);
  const fichier = subject.discord.upload('mots.csv', lines.join('\r\n'));
  const since = performance.now();
  let isImporting = true;
  const [importMs, waits] = await Promise.all([
    asker
      .run(actorOf(AUTHOR), 'dico importer', { fichier }, `${WORDS} entrées ajoutées`)
      .then(() => performance.now() - since)
      .finally(() => (isImporting = false)),
    roundsWhile(WITHIN_MS, () => isImporting),
  ]);
  return {
    processorMs,
    p99Burst: percentile(burst, 99),
    p50: percentile(waits, 50),
    p99: percentile(waits, 99),
    importMs,
  };
}

export const followers: Scenario = (plan) =>
  onBothEngines(plan, { prepare: (tx) => addPublishedList(tx, AUTHOR, WORDS, FOLLOWERS), measure }, (runs, engine) => {
    const figures = (['processorMs', 'p99Burst', 'p50', 'p99', 'importMs'] as const).map((name) =>
      median(runs, (run) => run[name]),
    );
    printTable(
      [
        '200 answers',
        'Processor, ms',
        'In one instant: p99, ms',
        'Within 2 s, during an import: p50, ms',
        'p99, ms',
        'The import, ms',
      ],
      [[engine, ...figures]],
    );
    const value = median(runs, ({ p99 }) => p99);
    return [{ name: `200 followers within 2 s, during an import, p99, ${engine}`, value, limit: 250, unit: ' ms' }];
  });

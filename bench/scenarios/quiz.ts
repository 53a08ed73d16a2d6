import { median, percentile, printTable } from '../figures.ts';
import { standBy } from '../loads/bystanders.ts';
import { Witness } from '../loads/witness.ts';
import { OTHER_SERVER, SCHOOL, SERVER, upTo } from '../population.ts';
import { Classroom } from '../quiz-room.ts';
import type { Subject } from '../rig.ts';
import { repeated, type Plan, type Scenario, type Target } from '../scenario.ts';
import { eachEngine } from '../study/engines.ts';

const RUSH = { players: 200, seconds: 5, withinMs: 2000 };
/** One pupil in each class never answers, so that every question runs to its time. */
const SCHOOL_DAY = { quizzes: 50, players: 30, seconds: 8, withinMs: 6500 };
const QUESTIONS = 2;

interface Measure {
  readonly name: string;
  readonly unit: string;
  readonly limit?: number;
}

function serverOf(index: number): string {
  return String(BigInt(SERVER) + 16n * BigInt(index + 1));
}

/** `run` gives one figure for each of the `measures`. */
async function tabulate(
  plan: Plan,
  title: string,
  measures: readonly Measure[],
  run: (subject: Subject) => Promise<number[]>,
): Promise<Target[]> {
  const { rig } = plan;
  const launch = { servers: [SERVER, OTHER_SERVER, ...upTo(SCHOOL_DAY.quizzes).map(serverOf)] };
  const medians = await eachEngine(async (engine, name) => {
    const runs = await repeated(plan, () =>
      engine === 'sqlite'
        ? rig.withBot(SCHOOL, run, launch)
        : rig.withPostgres(SCHOOL, ({ url }) => rig.withBotOn(url, run, launch)),
    );
    return { engine: name, figures: measures.map((_, at) => median(runs, (each) => each[at] ?? NaN)) };
  });
  printTable(
    [title, ...measures.map(({ name, unit }) => (unit ? `${name},${unit}` : name))],
    medians.map(({ engine, figures }) => [engine, ...figures]),
  );
  return medians.flatMap(({ engine, figures }) =>
    measures.flatMap(({ name, unit, limit }, at) =>
      limit === undefined ? [] : { name: `${title} on ${engine}, ${name}`, value: figures[at] ?? NaN, limit, unit },
    ),
  );
}

/** Nobody joined first, so the first answers also make their players, and the second remove the first's receipts. */
export const quizRush: Scenario = (plan) => {
  const players = RUSH.players * plan.share;
  const measures = [
    { name: 'an answer, p50', unit: ' ms' },
    { name: 'an answer, p99', unit: ' ms', limit: 500 },
    { name: 'answers not counted', unit: '', limit: 0 },
  ];
  return tabulate(plan, `${players} players at once`, measures, async ({ discord }) => {
    const room = await Classroom.open(discord, SERVER, 0, RUSH.seconds);
    const { waits, uncounted } = await room.play(QUESTIONS, players, RUSH.withinMs);
    return [percentile(waits, 50), percentile(waits, 99), uncounted];
  });
};

/** All start together, so their questions close together and their podiums are drawn together. */
export const quizRooms: Scenario = (plan) => {
  const { players, seconds, withinMs } = SCHOOL_DAY;
  const quizzes = SCHOOL_DAY.quizzes * plan.share;
  const measures = [
    { name: 'an answer, p99', unit: ' ms' },
    { name: 'answers not counted', unit: '', limit: 0 },
    { name: 'processor for each answer', unit: ' ms' },
    { name: 'a closing, at worst', unit: ' ms', limit: 1000 },
    { name: "a bystander's read, p99", unit: ' ms', limit: 250 },
    { name: "a bystander's gift, p99", unit: ' ms', limit: 250 },
  ];
  return tabulate(plan, `${quizzes} quizzes of ${players}`, measures, async (subject) => {
    const { discord } = subject;
    const rooms: Classroom[] = [];
    for (const index of upTo(quizzes)) {
      const room = await Classroom.open(discord, serverOf(index), index, seconds);
      await room.seat(players + 1);
      rooms.push(room);
    }
    const before = await subject.usage();
    const over = new AbortController();
    const playing = Promise.all(rooms.map((room) => room.play(QUESTIONS, players, withinMs)));
    const [played, { reads, gifts }] = await Promise.all([
      playing.finally(() => over.abort()),
      standBy(discord, new Witness(discord), over.signal),
    ]);
    return [
      percentile(
        played.flatMap(({ waits }) => waits),
        99,
      ),
      played.reduce((sum, { uncounted }) => sum + uncounted, 0),
      ((await subject.usage()).processorMs - before.processorMs) / (QUESTIONS * quizzes * players),
      Math.max(...played.flatMap(({ offsets }) => offsets.map(Math.abs))),
      percentile(reads, 99),
      percentile(gifts, 99),
    ];
  });
};

// The scenarios, one for each question that a host asks. Each gives one table of docs/performance.md.
// `scale` is 1, or a tenth with --quick.
import { setTimeout as sleep } from 'node:timers/promises';
import { addWord, buy, ping, playQuiz, prepareMix, read, readAsBystander, type Activity } from './actions.ts';
import { readMegabytes, readProcessorMs, withBareBot, withBesace, withBesaceOnPostgres, type Bot } from './bots.ts';
import { measureDictionary, measureLargest } from './dictionaries.ts';
import { addedLine, makeCsv, makeWord, Member, range } from './members.ts';
import { atMost, type Row } from './table.ts';
import { percentile, sendFlatOut, sendOnSchedule, type Action } from './timing.ts';

export const MEMBERS = 5000;
const AT_ONCE = 16;
const BYSTANDER_READS_PER_SECOND = 20;
const BYSTANDER_P99_MS = 250;

export type Scenario = (scale: number) => Promise<Row[]>;

export const SCENARIOS: Readonly<Record<string, Scenario>> = {
  costs: (scale) => withBareBot((bare) => withBesace((besace) => measureCosts(bare, besace, scale))),
  dictionary: (scale) => withBesace((bot) => measureDictionary(bot, MEMBERS, scale)),
  largest: (scale) => withBesace((bot) => measureLargest(bot, MEMBERS, scale)),
  load: (scale) => withBesace((bot) => measureLoad(bot, 500, scale)),
  // PostgreSQL takes its share of the same cores.
  postgres: (scale) => withBesaceOnPostgres((bot) => measureLoad(bot, 200, scale)),
  class: (scale) => withBesace((bot) => measureClass(bot, scale)),
  quiz: (scale) => withBesace((bot) => measureQuiz(bot, scale)),
  memory: measureMemory,
  start: measureStart,
};

interface Contender {
  readonly name: string;
  readonly bot: Bot;
  readonly action: Action;
  /** The most that it may cost, in answers of the bare bot. */
  readonly limit?: number;
  /** Processor time for each interaction, by phase. */
  readonly ms: Record<'warmUp' | 'together' | 'alone', number>;
}

/** The processor time of a read and of two writes, in a crowd and alone: writes that come together share a commit. */
async function measureCosts(bare: Bot, besace: Bot, scale: number): Promise<Row[]> {
  const contender = (name: string, bot: Bot, activity: Activity, limit?: number): Contender => ({
    name,
    bot,
    limit,
    action: activity(bot.discord, MEMBERS * scale),
    ms: { warmUp: 0, together: 0, alone: 0 },
  });
  const floor = contender('Bare discord.js, one word', bare, ping);
  const others = [
    contender('A read, `/dico voir`', besace, read, 1.5),
    contender('A word added, `/dico ajouter`', besace, addWord, 3),
    contender('A purchase, `/shop objet`', besace, buy, 3.5),
  ];

  // They take short turns, so that a change in the machine's pace falls on all alike.
  // The bare bot gets as many as Besace in all, or V8 would have optimised it less.
  const round = others.flatMap((other) => [floor, other]);
  const batch = 500 * scale;
  let sent = 0;
  for (const [phase, batches, atOnce] of [
    ['warmUp', 8, AT_ONCE],
    ['together', 10, AT_ONCE],
    ['alone', 4, 1],
  ] as const) {
    for (let done = 0; done < batches; done++, sent += batch) {
      for (const { bot, action, ms } of round) {
        const before = readProcessorMs(bot);
        await sendFlatOut(action, batch, atOnce, sent);
        ms[phase] += (readProcessorMs(bot) - before) / (batch * batches * (bot === bare ? others.length : 1));
      }
    }
  }
  return [floor, ...others].map(({ name, ms, limit }) => ({
    'Processor time': name,
    [`${AT_ONCE} at once, ms`]: ms.together,
    'Over bare, ×': atMost(limit, ms.together / floor.ms.together),
    'Alone, ms': ms.alone,
    'Alone over bare, ×': ms.alone / floor.ms.alone,
  }));
}

/** The mix for a minute, from a process that has just started. */
async function measureLoad(bot: Bot, fullPace: number, scale: number): Promise<Row[]> {
  const [perSecond, seconds] = [fullPace * scale, 60 * scale];
  const mix = await prepareMix(bot.discord, MEMBERS * scale);
  const before = readProcessorMs(bot);
  const { waits, figures } = await watch(bot, scale, () =>
    sendOnSchedule(mix, perSecond, (turn) => turn < perSecond * seconds),
  );
  const processorMs = (readProcessorMs(bot) - before) / (waits.length + BYSTANDER_READS_PER_SECOND * seconds);
  return [{ 'A second': perSecond, 'Processor, ms': processorMs, ...summarise(waits), ...figures }];
}

/** Every member of a class imports a large file at the same instant. */
async function measureClass(bot: Bot, scale: number): Promise<Row[]> {
  const [pupils, words] = [15, 16_000 * scale];
  const csv = makeCsv(range(words).map(makeWord));
  async function importFile(pupil: number): Promise<number> {
    const start = performance.now();
    const newcomer = new Member(bot.discord, MEMBERS + pupil);
    const fichier = bot.discord.upload('mots.csv', csv);
    await newcomer.run('dico importer', { fichier }, addedLine(words));
    return (performance.now() - start) / 1000;
  }
  const { waits, figures } = await watch(bot, scale, () => Promise.all(range(pupils).map(importFile)));
  return [
    {
      Members: pupils,
      'Words each': words,
      'First done, s': Math.min(...waits),
      'Last done, s': Math.max(...waits),
      ...figures,
    },
  ];
}

async function measureQuiz(bot: Bot, scale: number): Promise<Row[]> {
  const players = 200 * scale;
  const { waits, figures } = await watch(bot, scale, () => playQuiz(bot.discord, players));
  return [{ Players: players, ...summarise(waits), ...figures }];
}

/** Does some work while members of another server read, and notes their waits and the bot's highest memory. */
async function watch(
  bot: Bot,
  scale: number,
  work: () => Promise<number[]>,
): Promise<{ waits: number[]; figures: Row }> {
  let isWorking = true;
  let megabytes = 0;
  const sampling = setInterval(() => (megabytes = Math.max(megabytes, readMegabytes(bot))), 50);
  const [waits, reads] = await Promise.all([
    work().finally(() => (isWorking = false)),
    sendOnSchedule(readAsBystander(bot.discord, MEMBERS * scale), BYSTANDER_READS_PER_SECOND, () => isWorking),
  ]).finally(() => clearInterval(sampling));
  const slowRead = atMost(BYSTANDER_P99_MS, percentile(reads, 99));
  return { waits, figures: { "A bystander's read, p99, ms": slowRead, 'Peak memory, MB': megabytes } };
}

function summarise(waits: readonly number[]): Row {
  return { 'p50, ms': percentile(waits, 50), 'p99, ms': percentile(waits, 99), 'Longest, ms': percentile(waits, 100) };
}

/** The bare bot answers as many commands as Besace adds words. */
async function measureMemory(scale: number): Promise<Row[]> {
  const writes = 10_000 * scale;
  async function measure(bot: Bot, activity: Activity): Promise<{ atRest: number; afterWrites: number }> {
    // Leaves V8 the time to collect the garbage of the start.
    await sleep(15_000 * scale);
    const atRest = readMegabytes(bot);
    await sendFlatOut(activity(bot.discord, MEMBERS * scale), writes, AT_ONCE);
    return { atRest, afterWrites: readMegabytes(bot) };
  }
  const bare = await withBareBot((bot) => measure(bot, ping));
  const besace = await withBesace((bot) => measure(bot, addWord));
  return [
    compare('Memory, MB', 'At rest', bare.atRest, besace.atRest, 1.5),
    compare('Memory, MB', `After ${writes.toLocaleString('en')} writes`, bare.afterWrites, besace.afterWrites, 1.2),
  ];
}

/** The median of five starts of each. */
async function measureStart(scale: number): Promise<Row[]> {
  type Start = Record<'waitMs' | 'processorMs', number>;
  const measure = async (bot: Bot): Promise<Start> => ({ waitMs: bot.startMs, processorMs: readProcessorMs(bot) });
  const bare: Start[] = [];
  const besace: Start[] = [];
  while (bare.length < 5 * scale) {
    bare.push(await withBareBot(measure));
    besace.push(await withBesace(measure));
  }
  const median = (starts: Start[], figure: keyof Start): number =>
    percentile(
      starts.map((start) => start[figure]),
      50,
    );
  return [
    compare('Start, ms', 'Until ready', median(bare, 'waitMs'), median(besace, 'waitMs')),
    compare('Start, ms', 'Processor time', median(bare, 'processorMs'), median(besace, 'processorMs'), 2),
  ];
}

function compare(heading: string, name: string, bare: number, besace: number, limit?: number): Row {
  return { [heading]: name, 'Bare discord.js': bare, Besace: besace, 'Over bare, ×': atMost(limit, besace / bare) };
}

// The scenarios, one for each question that a host asks. Each prints one table, and docs/performance.md quotes the
// main figures. `scale` is 1, or a tenth with --quick.
import { setTimeout as sleep } from 'node:timers/promises';
import { postgresIsInstalled } from '../test/support/postgres.ts';
import { addWord, buy, ping, playQuiz, prepareMix, read, readAsBystander, type Activity } from './actions.ts';
import { readMegabytes, readProcessorMs, withBareBot, withBesace, withBesaceOnPostgres, type Bot } from './bots.ts';
import { measureDictionary, measureLargest } from './dictionaries.ts';
import { addedLine, makeCsv, makeWord, Member, range } from './members.ts';
import { prepareCourse } from './course.ts';
import { measureDungeon } from './dungeon.ts';
import { measureRevision } from './revision.ts';
import { atMost, type Row } from './table.ts';
import { median, percentile, sendFlatOut, sendOnSchedule } from './timing.ts';

export const MEMBERS = 5000;
const AT_ONCE = 16;
const BYSTANDER_READS_PER_SECOND = 20;
const BYSTANDER_P99_MS = 250;

export type Scenario = (scale: number) => Promise<Row[]>;

export const SCENARIOS: Readonly<Record<string, Scenario>> = {
  costs: measureCosts,
  dictionary: (scale) => withBesace((bot) => measureDictionary(bot, MEMBERS, scale)),
  revision: (scale) => onBothEngines((bot) => measureRevision(bot, MEMBERS, scale)),
  course: (scale) => onBothEngines((bot) => measureCourse(bot, scale)),
  dungeon: (scale) => onBothEngines((bot) => measureDungeon(bot, scale)),
  largest: (scale) => withBesace((bot) => measureLargest(bot, MEMBERS, scale)),
  load: (scale) => withBesace((bot) => measureLoad(bot, 500, scale)),
  // PostgreSQL takes its share of the same cores.
  postgres: (scale) => withBesaceOnPostgres((bot) => measureLoad(bot, 200, scale)),
  class: (scale) => withBesace((bot) => measureClass(bot, scale)),
  quiz: (scale) => withBesace((bot) => measureQuiz(bot, scale)),
  memory: measureMemory,
  start: measureStart,
};

async function onBothEngines(measure: (bot: Bot) => Promise<Row[]>): Promise<Row[]> {
  return [...(await withBesace(measure)), ...(postgresIsInstalled ? await withBesaceOnPostgres(measure) : [])];
}

const COSTS: readonly (readonly [name: string, activity: Activity, limit: number])[] = [
  ['A read, `/dico voir`', read, 1.5],
  ['A word added, `/dico ajouter`', addWord, 3],
  ['A purchase, `/shop objet`', buy, 3.5],
];

/** The processor time of a read and of two writes. Each gets a new Besace and a new bare bot, equally warmed up. */
async function measureCosts(scale: number): Promise<Row[]> {
  const rows: Row[] = [];
  for (const [name, activity, limit] of COSTS) {
    const [together, alone] = await withBareBot((bare) =>
      withBesace((besace) => takeTurns(bare, besace, activity, scale)),
    );
    rows.push({
      'Processor time': name,
      'Bare, ms': together.bare,
      [`${AT_ONCE} at once, ms`]: together.besace,
      'Over bare, ×': atMost(limit, together.besace / together.bare),
      'Alone, ms': alone.besace,
      'Alone over bare, ×': alone.besace / alone.bare,
    });
  }
  return rows;
}

type Pair = Record<'bare' | 'besace', number>;

/** Gives the time for each interaction, in a crowd and alone: writes that come together share a commit. */
async function takeTurns(bare: Bot, besace: Bot, activity: Activity, scale: number): Promise<[Pair, Pair]> {
  const batch = 500 * scale;
  let sent = 0;
  async function msFor(bot: Bot, act: Activity, atOnce: number): Promise<number> {
    const before = readProcessorMs(bot);
    await sendFlatOut(act(bot.discord, MEMBERS * scale), batch, atOnce, sent);
    return (readProcessorMs(bot) - before) / batch;
  }
  // The turns are short, so that a change in the machine's pace falls on both alike.
  async function phase(batches: number, atOnce: number): Promise<Pair> {
    const ms = { bare: 0, besace: 0 };
    for (let done = 0; done < batches; done++, sent += batch) {
      ms.bare += (await msFor(bare, ping, atOnce)) / batches;
      ms.besace += (await msFor(besace, activity, atOnce)) / batches;
    }
    return ms;
  }
  // A warm-up, which is not counted.
  await phase(8, AT_ONCE);
  return [await phase(36, AT_ONCE), await phase(6, 1)];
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

async function measureCourse(bot: Bot, scale: number): Promise<Row[]> {
  const { waits: row, figures } = await watch(bot, scale, await prepareCourse(bot, MEMBERS, scale));
  return [{ ...row, ...figures }];
}

async function measureQuiz(bot: Bot, scale: number): Promise<Row[]> {
  const players = 200 * scale;
  const { waits, figures } = await watch(bot, scale, () => playQuiz(bot.discord, players));
  return [{ Players: players, ...summarise(waits), ...figures }];
}

/** Does some work while members of another server read, and notes their waits and the bot's highest memory. */
async function watch<Waits>(
  bot: Bot,
  scale: number,
  work: () => Promise<Waits>,
): Promise<{ waits: Waits; figures: Row }> {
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

/**
 * The median of five runs, since malloc keeps up to 15 MB more in one process than in the next.
 * The bare bot answers as many commands as Besace adds words.
 */
async function measureMemory(scale: number): Promise<Row[]> {
  const writes = 10_000 * scale;
  const [atRest, afterWrites]: [Pair[], Pair[]] = [[], []];
  async function measure(bare: Bot, besace: Bot): Promise<void> {
    // V8 collects the garbage of the start after 8 or 16 quiet seconds.
    await sleep(20_000 * scale);
    atRest.push({ bare: readMegabytes(bare), besace: readMegabytes(besace) });
    const afterLoad = (bot: Bot, activity: Activity): Promise<number> =>
      sendFlatOut(activity(bot.discord, MEMBERS * scale), writes, AT_ONCE).then(() => readMegabytes(bot));
    afterWrites.push({ bare: await afterLoad(bare, ping), besace: await afterLoad(besace, addWord) });
  }
  while (atRest.length < 5 * scale) await withBareBot((bare) => withBesace((besace) => measure(bare, besace)));
  return [
    compare('Memory, MB', 'At rest', atRest, 1.5),
    compare('Memory, MB', `After ${writes.toLocaleString('en')} writes`, afterWrites, 1.2),
  ];
}

/** The median of five starts of each. */
async function measureStart(scale: number): Promise<Row[]> {
  const [waits, processor]: [Pair[], Pair[]] = [[], []];
  const measure = async (bot: Bot): Promise<Record<'waitMs' | 'processorMs', number>> => ({
    waitMs: bot.startMs,
    processorMs: readProcessorMs(bot),
  });
  while (waits.length < 5 * scale) {
    const [bare, besace] = [await withBareBot(measure), await withBesace(measure)];
    waits.push({ bare: bare.waitMs, besace: besace.waitMs });
    processor.push({ bare: bare.processorMs, besace: besace.processorMs });
  }
  return [compare('Start, ms', 'Until ready', waits), compare('Start, ms', 'Processor time', processor, 2)];
}

function compare(heading: string, name: string, runs: readonly Pair[], limit?: number): Row {
  const [bare, besace] = [median(runs, 'bare'), median(runs, 'besace')];
  return { [heading]: name, 'Bare discord.js': bare, Besace: besace, 'Over bare, ×': atMost(limit, besace / bare) };
}

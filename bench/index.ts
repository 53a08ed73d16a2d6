import { rmSync } from 'node:fs';
import { cpus, totalmem } from 'node:os';
import { resolve } from 'node:path';
import { Argument, Command, Option } from 'commander';
import { printTable, shown } from './figures.ts';
import { Rig } from './rig.ts';
import type { Plan, Scenario, Target } from './scenario.ts';
import { COSTS, measureCosts } from './scenarios/costs.ts';
import { dictionary } from './scenarios/dictionary.ts';
import { follow } from './scenarios/follow.ts';
import { followers } from './scenarios/followers.ts';
import { LOADS, measureLoads } from './scenarios/heavy-loads.ts';
import { load } from './scenarios/load.ts';
import { memory } from './scenarios/memory.ts';
import { pictures } from './scenarios/pictures.ts';
import { postgres } from './scenarios/postgres.ts';
import { quizRooms, quizRush } from './scenarios/quiz.ts';
import { reminders } from './scenarios/reminders.ts';
import { report } from './scenarios/report.ts';
import { revision } from './scenarios/revision.ts';
import { start } from './scenarios/start.ts';

const SCENARIOS: Readonly<Record<string, Scenario>> = {
  load,
  memory,
  start,
  dictionary,
  revision,
  reminders,
  followers,
  follow,
  report,
  pictures,
  postgres,
  'quiz-rush': quizRush,
  'quiz-rooms': quizRooms,
};
const TIME_LIMIT_MINUTES = 90;
/** On the project's disk: a temporary folder may be in memory, where a commit costs nothing. */
const FOLDER = resolve('data/bench');

const program = new Command('npm run bench --')
  .description('Measures the bot against a bare discord.js bot, and fails if a target is missed.')
  .addArgument(
    new Argument('[scenarios...]', 'all by default').choices(Object.keys({ ...COSTS, ...LOADS, ...SCENARIOS })),
  )
  .addOption(new Option('--runs <count>', 'runs of which to take the median').choices(['1', '3', '5']).default('3'))
  .addOption(new Option('--at-once <count>', 'interactions in flight').choices(['1', '4', '16', '64']).default('16'))
  .option('--quick', 'a tenth of each count and duration: a check of the benchmark, not a measure')
  .option('--keep', 'keep the databases in data/bench, for the next run to reuse')
  .option('--profile', 'write a .cpuprofile of each bot process in data/bench, and keep that folder')
  .parse();
const options = program.opts<{ runs: string; atOnce: string; quick?: true; keep?: true; profile?: true }>();

function chosenAmong<Value>(named: Readonly<Record<string, Value>>): Value[] {
  const isChosen = (name: string): boolean => program.args.length === 0 || program.args.includes(name);
  return Object.entries(named).flatMap(([name, value]) => (isChosen(name) ? [value] : []));
}

process.on('SIGINT', () => process.exit(130));
process.on('exit', () => {
  if (!options.keep && !options.profile) rmSync(FOLDER, { recursive: true, force: true });
});
setTimeout(
  () => program.error(`Stopped after ${TIME_LIMIT_MINUTES} minutes: run fewer scenarios at a time.`),
  TIME_LIMIT_MINUTES * 60_000,
).unref();

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}, ${shown(totalmem() / 1e9)} GB\n`);
const plan: Plan = {
  rig: new Rig({ folder: FOLDER, profile: options.profile ?? false }),
  runs: Number(options.runs),
  share: options.quick ? 0.1 : 1,
  atOnce: Number(options.atOnce),
};
const [costs, loads, chosen] = [chosenAmong(COSTS), chosenAmong(LOADS), chosenAmong(SCENARIOS)];
if (loads.length > 0) chosen.unshift(() => measureLoads(plan, loads));
if (costs.length > 0) chosen.unshift(() => measureCosts(plan, costs));
const targets: Target[] = [];
for (const scenario of chosen) {
  try {
    targets.push(...(await scenario(plan)));
  } catch (error) {
    // A late or wrong answer voids its scenario's figures, not those of the others.
    console.error(error);
    process.exitCode = 1;
  }
}

const isMet = ({ value, limit }: Target): boolean => value <= limit;
printTable(
  ['Measure', 'Result', 'Limit', 'Met'],
  targets.map((target) => {
    const { name, value, limit, unit } = target;
    return [name, shown(value) + unit, shown(limit) + unit, isMet(target) ? 'yes' : '**no**'];
  }),
);
if (!targets.every(isMet)) process.exitCode = 1;

// `npm run bench`: runs the chosen scenarios against the built bot, and prints a Markdown table for each.
// It exits with 1 if a target is missed, or an answer is wrong, refused or missing. docs/performance.md has the method.
import { cpus, totalmem } from 'node:os';
import { Argument, Command } from 'commander';
import { postgresIsInstalled } from '../test/support/postgres.ts';
import { prepare } from './bots.ts';
import { MEMBERS, SCENARIOS } from './scenarios.ts';
import { format, missesATarget, toMarkdown } from './table.ts';

const program = new Command('npm run bench --')
  .description('Measures the built bot, on Linux, against a bare discord.js bot.')
  .addArgument(new Argument('[scenarios...]', 'all by default').choices(Object.keys(SCENARIOS)))
  .option('--quick', 'a tenth of each size: checks the benchmark, and not its targets')
  .parse();
const scale = program.opts<{ quick?: true }>().quick ? 0.1 : 1;
if (process.platform !== 'linux') program.error('The benchmark reads /proc, so it needs Linux.');
// Exiting stops the bots and removes their databases.
process.on('SIGINT', () => process.exit(130));

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}, ${format(totalmem() / 1e9)} GB`);
await prepare(MEMBERS * scale);

for (const [name, scenario] of Object.entries(SCENARIOS)) {
  if (program.args.length > 0 && !program.args.includes(name)) continue;
  console.log(`\nScenario \`${name}\`:\n`);
  if (name === 'postgres' && !postgresIsInstalled) {
    console.log('Not measured: PostgreSQL is not installed.');
    continue;
  }
  try {
    const rows = await scenario(scale);
    console.log(toMarkdown(rows));
    if (scale === 1 && missesATarget(rows)) process.exitCode = 1;
  } catch (error) {
    // A bad answer voids its scenario, and the others still run.
    console.error(error);
    process.exitCode = 1;
  }
}

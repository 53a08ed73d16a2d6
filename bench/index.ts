// `npm run bench`: runs the chosen scenarios against the built bot, and prints a Markdown table for each.
// It exits with 1 if an answer was wrong, refused or missing. docs/performance.md explains the method.
import { cpus, totalmem } from 'node:os';
import { Argument, Command } from 'commander';
import { postgresIsInstalled } from '../test/support/postgres.ts';
import { prepare } from './bots.ts';
import { MEMBERS, SCENARIOS, type Row } from './scenarios.ts';

const program = new Command('npm run bench --')
  .description('Measures the built bot, on Linux, against a bare discord.js bot.')
  .addArgument(new Argument('[scenarios...]', 'all by default').choices(Object.keys(SCENARIOS)))
  .option('--quick', 'a tenth of each size: checks the benchmark, and measures nothing useful')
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
    printTable(await scenario(scale));
  } catch (error) {
    // A bad answer voids its scenario, and the others still run.
    console.error(error);
    process.exitCode = 1;
  }
}

function printTable(rows: readonly Row[]): void {
  const headings = Object.keys(rows[0] ?? {});
  const lines = [headings, headings.map(() => '---'), ...rows.map((row) => Object.values(row).map(format))];
  for (const cells of lines) console.log(`| ${cells.join(' | ')} |`);
}

/** Three significant digits, or all those of a large number. */
function format(cell: string | number): string {
  if (typeof cell === 'string') return cell;
  return cell.toLocaleString('en', cell < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });
}

import { gramsOf } from '../src/character/bag.ts';
import { valueOf } from '../src/war/duel/bot-gear.ts';
import { isMet, measureBalance } from './balance-targets.ts';

const DUELS = 5000;

function printTable(heading: readonly string[], rows: readonly (readonly string[])[]): void {
  for (const cells of [heading, heading.map(() => '---'), ...rows]) console.log(`| ${cells.join(' | ')} |`);
  console.log();
}

const { measures, bags } = measureBalance(DUELS);

printTable(
  ['Measure', 'Result', 'Target', 'Met'],
  measures.map((measure) => {
    const { name, value, unit, target } = measure;
    const result = `${value.toFixed(unit === '%' ? 1 : 0)}${unit}`;
    return [name, result, `${target.join(' to ')}${unit}`, isMet(measure) ? 'yes' : '**no**'];
  }),
);
printTable(
  ['Best bag', 'Items', 'po', 'kg'],
  Array.from(bags, ([owner, bag]) => [
    owner,
    bag.map(({ name }) => name).join(', '),
    String(valueOf(bag)),
    (gramsOf(bag) / 1000).toFixed(1),
  ]),
);

if (!measures.every((measure) => isMet(measure))) process.exitCode = 1;

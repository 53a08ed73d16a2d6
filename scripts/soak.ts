// Kills a busy bot again and again, and stops with an error at the first lost action or unbalanced purse.
// Usage: npm run soak -- [--kills 200] [--seed soak]

import { parseArgs } from 'node:util';
import * as z from 'zod';
import { crashes } from '../test/faults/crashes.ts';
import { FROM_BUILD } from '../test/support/process.ts';

/** The most answers before a kill: enough for quizzes and tournaments to reach their payments. */
const MOST_ANSWERS = 160;

const { values } = parseArgs({
  options: { kills: { type: 'string', default: '200' }, seed: { type: 'string', default: 'soak' } },
});
const kills = z.coerce.number().int().positive().safeParse(values.kills).data;
if (!kills) {
  console.error('--kills must be a whole number, at least 1.');
  process.exit(2);
}

const total = { kills: 0, confirmed: 0, unconfirmedButDone: 0, notDone: 0 };
for await (const { confirmed, unconfirmedButDone, notDone } of crashes(kills, values.seed, FROM_BUILD, MOST_ANSWERS)) {
  total.kills++;
  total.confirmed += confirmed;
  total.unconfirmedButDone += unconfirmedButDone;
  total.notDone += notDone;
  if (total.kills % 10 === 0) console.log(`${total.kills} / ${kills}`);
}
console.log(
  `After ${total.kills} kills, all ${total.confirmed} confirmed actions were kept, and every purse balances.`,
);
console.log(`Of the actions cut short, ${total.unconfirmedButDone} were done whole and ${total.notDone} not at all.`);
// Members cut off by the last kill are still waiting for their answer.
process.exit(0);

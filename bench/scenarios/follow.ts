import { listRoutes } from '../../commands/listes/routes.ts';
import { useComponent } from '../../playground/discord/index.ts';
import { POWER_LIMIT } from '../../src/limits/dictionary.ts';
import type { Transaction } from '../../src/storage/store.ts';
import { actorOf, Asker } from '../asking.ts';
import { median, printTable } from '../figures.ts';
import { SCHOOL, upTo, userOf } from '../population.ts';
import type { Subject } from '../rig.ts';
import type { Scenario } from '../scenario.ts';
import { onBothEngines } from '../study/engines.ts';
import { addPublishedList } from '../study/records.ts';

const SMALL = { author: SCHOOL.members, size: 20 };
const LARGE = { author: SCHOOL.members + 1, size: 2 ** POWER_LIMIT };
const PAIRS = { warmUp: 100, measured: 300 };
/** The same cost, within what a figure moves by between runs. */
const SAME = 1.25;

type Run = Readonly<Record<'small' | 'large', number>>;

async function prepare(tx: Transaction): Promise<void> {
  for (const { author, size } of [SMALL, LARGE]) await addPublishedList(tx, author, size);
}

/** The two lists take turns, so that whatever else the machine does weighs on both. */
async function measure({ discord }: Subject, share: number): Promise<Run> {
  const asker = new Asker(discord);
  const shelf = await asker.open(actorOf(0), 'listes', {}, 'Listes');
  async function follow(member: number, { author }: typeof SMALL): Promise<number> {
    const id = listRoutes.follow.id({ dictionaryId: userOf(author).id, following: 'open' });
    const since = performance.now();
    await asker.ask(useComponent(actorOf(member), shelf, id), 'Carte 1');
    return performance.now() - since;
  }
  const pairs: Run[] = [];
  for (const pair of upTo((PAIRS.warmUp + PAIRS.measured) * share))
    pairs.push({ small: await follow(2 * pair, SMALL), large: await follow(2 * pair + 1, LARGE) });
  const measured = pairs.slice(PAIRS.warmUp * share);
  return { small: median(measured, ({ small }) => small), large: median(measured, ({ large }) => large) };
}

export const follow: Scenario = (plan) =>
  onBothEngines(plan, { prepare, measure: (subject) => measure(subject, plan.share) }, (runs, engine) => {
    printTable(
      ['« Suivre » and its first card, p50', '20 entries, ms', '16,384 entries, ms'],
      [[engine, median(runs, ({ small }) => small), median(runs, ({ large }) => large)]],
    );
    const value = median(runs, ({ small, large }) => large / small);
    return [{ name: `Following 16,384 entries against 20, ${engine}`, value, limit: SAME, unit: '×' }];
  });

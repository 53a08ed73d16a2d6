import type { Pair } from '../src/war/rules/cards.ts';
import { valueOf } from '../src/war/rules/duel/bot-gear.ts';
import { OPPONENT_IDS, OPPONENTS, type OpponentId } from '../src/war/rules/duel/opponents.ts';
import { legalBags } from './balance-bags.ts';
import { NEWCOMER, type BestBag } from './balance-levels.ts';
import { playSeries, type Bag } from './balance-play.ts';
import { playAtRandom, playCarelessly, playing, playWell, punishing, type Player } from './balance-players.ts';
import type { Measure, Section } from './balance-report.ts';

/** How much easier than the one below it an opponent may be, in points. */
const UNEVENNESS = 2;

function winsAgainst(id: OpponentId, bag: Bag, player: Player, duels: number): number {
  const opponent = OPPONENTS[id];
  return playSeries([bag, opponent.gear], duels, id, [player, playing(opponent)]).wins;
}

export function ladderSection(best: BestBag, duels: number): Section {
  let below = 100;
  const rows = OPPONENT_IDS.map((id, rung) => {
    const opponent = OPPONENTS[id];
    const measure = (bag: Bag, player: Player, target?: Pair<number>): Measure => ({
      value: winsAgainst(id, bag, player, duels),
      target,
    });
    const [first, last] = [best('New character'), best('Force 20')];
    const isTop = rung === OPPONENT_IDS.length - 1;
    const random = measure(first, playAtRandom, [rung === 0 ? 80 : 0, below + UNEVENNESS]);
    below = random.value;
    const well = measure(first, playWell);
    // Reading a habit must save a fifth of the losses.
    const least = well.value + (100 - well.value) / 5;
    return [
      `${rung + 1}. ${id}`,
      random,
      well,
      opponent.habit ? measure(first, punishing(opponent), [least, 100]) : '',
      measure(last, playCarelessly, isTop ? [0, 35] : undefined),
      measure(last, playWell, isTop ? [45, 55] : undefined),
    ];
  });
  const heading = [
    'Opponent',
    'New, at random',
    'New, well',
    'New, reading the habit',
    'Best, carelessly',
    'Best, well',
  ];
  return { heading, rows };
}

/** A newcomer need not have shopped well. */
export function firstFightSection(duels: number): Section {
  const bags = legalBags(NEWCOMER).filter((bag) => valueOf(bag) >= NEWCOMER.purse * 0.75);
  const worst = Math.min(...bags.map((bag) => winsAgainst(OPPONENT_IDS[0], bag, playAtRandom, duels)));
  const row = [`The worst of ${bags.length} bags of 15 to 20 po`, { value: worst, target: [80, 100] } as const];
  return { heading: ['At random, against the first opponent', 'Wins'], rows: [row] };
}

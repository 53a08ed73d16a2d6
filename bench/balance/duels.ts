// Simulated duels: the ways of playing, a series of duels between two bags, and the search for the best bag.
// Every roll is seeded, so each machine gets the same figures.
import { EFFECT_KINDS, type Item } from '../../src/character/items.ts';
import { BAG_SLOTS, gramsOf } from '../../src/character/rules.ts';
import { Dice, otherSeat, seedDice, type Pair, type Seat } from '../../src/war/cards.ts';
import {
  isSmallBlow,
  playBot,
  playHighest,
  playLowest,
  priceOfGear,
  sightOf,
  withMana,
  type BotStyle,
  type Habit,
  type VisibleDuel,
} from '../../src/war/duel-bots.ts';
import { chooseCard, scoreOf, startDuel, strikerOf, type ChosenCard, type Duel } from '../../src/war/duel.ts';
import { healthAt, itemsWith, powersOf, type Kit } from '../../src/war/gear.ts';

export type Player = (duel: Duel, seat: Seat, dice: Dice) => Duel;

export function playing(style: BotStyle): Player {
  return (duel, seat) => playBot(duel, seat, style);
}

export const playWell = playing({});

/** Any card, with mana one time in two while it lasts. It never heals. */
export function playAtRandom(duel: Duel, seat: Seat, dice: Dice): Duel {
  const { hand, mana } = duel.fighters[seat];
  const move = { round: duel.round, index: dice.below(hand.length), mana: mana > 0 && dice.below(2) === 0 };
  const next = chooseCard(duel, seat, move);
  if ('kind' in next) throw new Error(`A random move was refused: ${next.kind}`);
  return next;
}

/** That card, with mana one time in two while it lasts. */
function withSomeMana(habit: Habit): Player {
  return (duel, seat, dice) => playBot(duel, seat, { habit: dice.below(2) === 0 ? withMana(habit) : habit });
}

export const HABITS: Readonly<Record<string, Player>> = {
  'Highest card': withSomeMana(playHighest),
  'Lowest card': withSomeMana(playLowest),
  'Mana at once': playing({ habit: withMana(playHighest) }),
};

/** The lowest card that beats this choice, with mana only for a big blow. Failing that, the lowest of all. */
function counter(sight: VisibleDuel, { index, mana }: ChosenCard): ChosenCard | undefined {
  const { gloom, own, other } = sight;
  const theirs = scoreOf(other.strengths[index] ?? 0, mana, gloom, other.powers);
  for (const spends of own.mana > 0 && !isSmallBlow(sight) ? [false, true] : [false]) {
    const winning = own.strengths.filter(
      (strength) => strikerOf(scoreOf(strength, spends, gloom, own.powers) - theirs, [own.powers, other.powers]) === 0,
    );
    if (winning.length > 0) return { index: own.strengths.indexOf(Math.min(...winning)), mana: spends };
  }
  return playLowest(sight);
}

/** Knows the other's habit, and plays as the bot does in the rounds where it says nothing. */
export function punishing({ habit }: BotStyle): Player {
  return (duel, seat) => {
    const foretold = habit?.(sightOf(duel, otherSeat(seat)));
    return playBot(duel, seat, { habit: (sight) => foretold && counter(sight, foretold) });
  };
}

export type Bag = readonly Item[];

export interface Series {
  /** Seat 0's share of the wins, in percent; a draw is half a win. */
  readonly wins: number;
  readonly medianRounds: number;
  /** The share of duels that reached the round limit, in percent. */
  readonly atLimit: number;
}

/** As at a table against the bot, seat 1 heals and chooses first. */
export function playSeries(
  kits: Pair<Kit>,
  duels: number,
  seed: string,
  [first, second]: Pair<Player> = [playWell, playWell],
): Series {
  const dice = new Dice(seedDice(seed));
  const lengths: number[] = [];
  let wins = 0;
  let atLimit = 0;
  for (let count = 0; count < duels; count++) {
    let duel = startDuel({ size: 52, order: 'queen', kits, dice: seedDice(`${seed} ${count}`) });
    while (!duel.ending) duel = first(second(duel, 1, dice), 0, dice);
    wins += duel.ending.winner === null ? 0.5 : 1 - duel.ending.winner;
    atLimit += Number(duel.ending.reason === 'rounds');
    lengths.push(duel.round);
  }
  const medianRounds = lengths.sort((a, b) => a - b)[duels >> 1] ?? 0;
  return { wins: (100 * wins) / duels, medianRounds, atLimit: (100 * atLimit) / duels };
}

export interface Means {
  readonly catalogue: readonly Item[];
  readonly force: number;
  readonly purse: number;
  /** The id of an item that the bag must hold. */
  readonly around?: string;
}

/** Every legal bag with at most one item of each effect. */
export function legalBags({ catalogue, force, purse, around }: Means): Bag[] {
  let bags: Bag[] = [[]];
  for (const kind of EFFECT_KINDS) {
    bags = bags
      .flatMap((bag) => [bag, ...itemsWith(catalogue, kind).map((item) => [...bag, item])])
      .filter((bag) => bag.length <= BAG_SLOTS && gramsOf(bag) <= force * 1000 && priceOfGear(bag) <= purse);
  }
  return around ? bags.filter((bag) => bag.some(({ id }) => id === around)) : bags;
}

/** Those that no other matches or betters in every effect. */
export function contenders(means: Means): Bag[] {
  const bags = legalBags(means);
  return bags.filter((bag) => !bags.some((other) => other !== bag && covers(other, bag)));
}

function covers(bag: Bag, lesser: Bag): boolean {
  const [more, less] = [powersOf(bag), powersOf(lesser)];
  return EFFECT_KINDS.every((kind) => more[kind] >= less[kind]);
}

/** Successive halving: in each heat, the bags left share `games`, and the half with the higher scores stays. */
export function bestOf(
  entrants: readonly Bag[],
  games: number,
  score: (bag: Bag, games: number, seed: string) => number,
): Bag {
  let bags = entrants;
  while (bags.length > 1) {
    const { length } = bags;
    bags = bags
      .map((bag) => ({ bag, score: score(bag, Math.ceil(games / length), `heat of ${length}`) }))
      .sort((a, b) => b.score - a.score)
      .slice(0, Math.ceil(length / 2))
      .map(({ bag }) => bag);
  }
  return bags[0] ?? [];
}

/** The bag that does best against the dearest one, with the health that the force gives. */
export function bestKit(means: Means, duels: number): Kit {
  const bags = contenders(means);
  const kitWith = (gear: Bag = []): Kit => ({ gear, maxHealth: healthAt(means.force) });
  const yardstick = kitWith(bags.toSorted((a, b) => priceOfGear(b) - priceOfGear(a))[0]);
  return kitWith(bestOf(bags, duels, (bag, each, seed) => playSeries([kitWith(bag), yardstick], each, seed).wins));
}

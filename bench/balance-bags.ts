import { gramsOf } from '../src/character/bag-rules.ts';
import { EFFECT_KINDS } from '../src/character/effect-rules.ts';
import type { Item } from '../src/character/item-rules.ts';
import { BAG_SLOTS } from '../src/limits/character.ts';
import { valueOf } from '../src/war/rules/duel/bot-gear.ts';
import { itemsWith, powersOf } from '../src/war/rules/duel/gear.ts';
import { playSeries, type Bag } from './balance-play.ts';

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
      .filter((bag) => bag.length <= BAG_SLOTS && gramsOf(bag) <= force * 1000 && valueOf(bag) <= purse);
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

/** Successive halving: in each heat, the bags left share `duels` against the dearest one, and the better half stays. */
export function bestBag(means: Means, duels: number): Bag {
  let bags = contenders(means);
  const [yardstick = []] = bags.toSorted((a, b) => valueOf(b) - valueOf(a));
  while (bags.length > 1) {
    const each = Math.ceil(duels / bags.length);
    bags = bags
      .map((bag) => ({ bag, wins: playSeries([bag, yardstick], each, `heat of ${bags.length}`).wins }))
      .sort((a, b) => b.wins - a.wins)
      .slice(0, Math.ceil(bags.length / 2))
      .map(({ bag }) => bag);
  }
  return bags[0] ?? [];
}

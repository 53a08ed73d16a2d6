import { BAG_SLOTS, gramsOf } from '../src/character/bag.ts';
import { EFFECT_KINDS } from '../src/character/effects.ts';
import type { Item } from '../src/character/items.ts';
import { valueOf } from '../src/war/duel/bot-gear.ts';
import { itemsWith, powersOf } from '../src/war/duel/gear.ts';
import { playSeries, type Bag } from './balance-play.ts';

export interface Means {
  readonly catalogue: readonly Item[];
  readonly force: number;
  readonly purse: number;
}

/** Every legal bag that no other legal bag matches or betters in every effect. */
export function contenders({ catalogue, force, purse }: Means): Bag[] {
  let bags: Bag[] = [[]];
  for (const kind of EFFECT_KINDS) {
    bags = bags
      .flatMap((bag) => [bag, ...itemsWith(catalogue, kind).map((item) => [...bag, item])])
      .filter((bag) => bag.length <= BAG_SLOTS && gramsOf(bag) <= force * 1000 && valueOf(bag) <= purse);
  }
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

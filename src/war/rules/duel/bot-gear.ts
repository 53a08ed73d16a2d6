import { gramsOf } from '../../../character/bag-rules.ts';
import type { Item } from '../../../character/item-rules.ts';
import { BAG_SLOTS, FORCE_LIMIT, STARTING_FORCE } from '../../../limits/character.ts';
import type { Dice } from '../dice.ts';

const ATTEMPTS = 24;

export function valueOf(gear: readonly Item[]): number {
  return gear.reduce((total, item) => total + item.price, 0);
}

/**
 * A bag worth about as much as the opponent's, and that a character strong enough for theirs could carry: the nearest
 * of a few bags packed at random, so that the bot does not always come with the same one.
 */
export function botGear(opponentGear: readonly Item[], catalogue: readonly Item[], dice: Dice): Item[] {
  const value = valueOf(opponentGear);
  const force = Math.min(FORCE_LIMIT, Math.max(STARTING_FORCE, Math.ceil(gramsOf(opponentGear) / 1000)));
  const distance = (bag: readonly Item[]): number =>
    // Where items are free, the price says nothing: their number breaks the tie.
    Math.abs(valueOf(bag) - value) * (BAG_SLOTS + 1) + Math.abs(bag.length - opponentGear.length);
  const useful = catalogue.filter((item) => item.effect);

  let best: Item[] = [];
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const bag = pack(dice.shuffled(useful), force, distance);
    if (distance(bag) < distance(best)) best = bag;
  }
  // Some bags have no equal, such as one very dear item, or items no longer on sale: the bot then wears the same.
  return Math.abs(valueOf(best) - value) <= Math.max(1, value / 10) ? best : [...opponentGear];
}

function pack(items: readonly Item[], force: number, distance: (bag: readonly Item[]) => number): Item[] {
  let bag: Item[] = [];
  for (const item of items) {
    if (bag.length === BAG_SLOTS) break;
    if (bag.some(({ effect }) => effect?.kind === item.effect?.kind)) continue;
    const fuller = [...bag, item];
    if (gramsOf(fuller) <= force * 1000 && distance(fuller) < distance(bag)) bag = fuller;
  }
  return bag;
}

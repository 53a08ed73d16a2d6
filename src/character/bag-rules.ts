import { BAG_SLOTS, FORCE_LIMIT, STARTING_FORCE } from '../limits/character.ts';
import { gearOf, type Character } from './character-rules.ts';
import type { Item } from './item-rules.ts';

export type BagRefusal = { readonly kind: 'bagFull' } | { readonly kind: 'tooHeavy'; readonly excessGrams: number };

export interface TooPoor {
  readonly kind: 'tooPoor';
  readonly missing: number;
}

export function lackOfGold({ purse }: Character, amount: number): TooPoor | undefined {
  return amount > purse ? { kind: 'tooPoor', missing: amount - purse } : undefined;
}

export function bagRefusal(character: Character, item: Item): BagRefusal | undefined {
  if (character.bag.length >= BAG_SLOTS) return { kind: 'bagFull' };
  const excessGrams = gramsOf([...gearOf(character), item]) - character.force * 1000;
  return excessGrams > 0 ? { kind: 'tooHeavy', excessGrams } : undefined;
}

/** Puts the item in the first free slot. */
export function withItem(character: Character, item: Item, id: string): Character {
  const gap = character.bag.findIndex(({ slot }, index) => slot !== index);
  const slot = gap === -1 ? character.bag.length : gap;
  return { ...character, bag: character.bag.toSpliced(slot, 0, { id, slot, item }) };
}

export function withoutItem(character: Character, possessionId: string): Character {
  return { ...character, bag: character.bag.filter(({ id }) => id !== possessionId) };
}

/** Half of what was paid, since the bag keeps the item as it was then. */
export function resalePrice({ price }: Item): number {
  return Math.floor(price / 2);
}

/** 5 po for the first point, then 3 more for each; undefined at the limit. */
export function trainingPrice({ force }: Character): number | undefined {
  return force < FORCE_LIMIT ? 5 + 3 * (force - STARTING_FORCE) : undefined;
}

export function gramsOf(items: readonly Item[]): number {
  return items.reduce((total, item) => total + item.grams, 0);
}

import type { Item } from './items.ts';

export const BAG_SLOTS = 5;
export const STARTING_FORCE = 10;
export const FORCE_LIMIT = 20;
export const DEFAULT_PURSE = 20;

export function gramsOf(items: readonly Item[]): number {
  return items.reduce((total, item) => total + item.grams, 0);
}

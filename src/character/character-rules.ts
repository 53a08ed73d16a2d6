import { z } from 'zod';
import { STARTING_FORCE } from '../limits/character.ts';
import { NEW_ADVENTURE, type Adventure } from './adventure-rules.ts';
import { itemSchema, type Item } from './item-rules.ts';
import type { Rating } from './rating-rules.ts';

/** An item in a bag, as it was when bought. Its own id lets a button sell this one and never its twin. */
export const possessionSchema = z.object({ id: z.string(), slot: z.int(), item: itemSchema }).readonly();
export type Possession = z.infer<typeof possessionSchema>;

/** Someone who may not have a character yet, and the name that it would take. */
export interface Member {
  readonly id: string;
  readonly name: string;
}

export interface Character {
  readonly realmId: string;
  readonly memberId: string;
  readonly name: string;
  readonly force: number;
  /** Changed by `moveGold` alone, which writes the ledger. */
  readonly purse: number;
  /** In slot order. */
  readonly bag: readonly Possession[];
  /** Tells a bag from the one that it was before an item came and went. `saveCharacter` counts. */
  readonly bagChanges: number;
  readonly wins: number;
  readonly losses: number;
  readonly draws: number;
  readonly adventure: Adventure;
  /** Absent until the first rated duel. */
  readonly rating?: Rating;
  /** The last day on which the daily gold was paid, and how many days in a row that made. */
  readonly dailyDay: string;
  readonly dailyStreak: number;
  /** What games paid on the last day that they did. */
  readonly rewards: { readonly day: string; readonly total: number; readonly byBot: number };
}

/** With an empty purse: the starting gold is a movement like any other. */
export function blankCharacter(realmId: string, { id, name }: Member): Character {
  const rewards = { day: '', total: 0, byBot: 0 };
  return {
    realmId,
    memberId: id,
    name,
    force: STARTING_FORCE,
    purse: 0,
    bag: [],
    bagChanges: 0,
    wins: 0,
    losses: 0,
    draws: 0,
    adventure: NEW_ADVENTURE,
    dailyDay: '',
    dailyStreak: 0,
    rewards,
  };
}

export function gearOf({ bag }: Character): Item[] {
  return bag.map(({ item }) => item);
}

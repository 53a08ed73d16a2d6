import { z } from 'zod';
import { STARTING_FORCE } from './bag.ts';
import { itemSchema, type Item } from './items.ts';

export const CHARACTER_NAME_LIMIT = 32;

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
  readonly wins: number;
  readonly losses: number;
  readonly draws: number;
  /** The last day on which the daily gold was paid. */
  readonly dailyDay: string;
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
    wins: 0,
    losses: 0,
    draws: 0,
    dailyDay: '',
    rewards,
  };
}

export function gearOf({ bag }: Character): Item[] {
  return bag.map(({ item }) => item);
}

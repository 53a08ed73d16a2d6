// Builds a duel and plays chosen cards in it, with no Discord and no database.

import { DEFAULT_CATALOGUE, readEffect, type Item } from '../../src/character/items.ts';
import { seedDice, type Seat } from '../../src/war/cards.ts';
import { chooseCard, startDuel, withFighter, type Duel, type Fighter } from '../../src/war/duel.ts';
import { healthAt } from '../../src/war/gear.ts';

export const item = (id: string) => DEFAULT_CATALOGUE.find((each) => each.id === id)!;
export const custom = (caption: string): Item => ({
  ...item('quiver'),
  id: caption,
  caption,
  effect: readEffect(caption),
});
export const bag = (...ids: string[]) => ids.map(item);
export const kit = (gear: readonly Item[], force = 10) => ({ gear, maxHealth: healthAt(force) });

export function start(first: Item[] = [], second: Item[] = [], seed = 0, size: 32 | 52 = 52): Duel {
  const duel = startDuel({ size, order: 'queen', kits: [kit(first), kit(second)], dice: seedDice(seed) });
  return { ...duel, blow: 10, gloom: false };
}

export function accepted(result: Duel | { kind: string }): Duel {
  if ('kind' in result) throw new Error(result.kind);
  return result;
}

export const alter = (duel: Duel, seat: Seat, changes: Partial<Fighter>) =>
  withFighter(duel, seat, { ...duel.fighters[seat], ...changes });

/** Makes the first card of the hand this rank, and chooses it. */
export function lay(duel: Duel, seat: Seat, rank: number, mana = false): Duel {
  const hand = duel.fighters[seat].hand.with(0, { rank, suit: seat ? 'hearts' : 'spades' });
  return accepted(chooseCard(alter(duel, seat, { hand }), seat, { round: duel.round, index: 0, mana }));
}

export const play = (duel: Duel, first: number, second: number, mana = false) =>
  lay(lay(duel, 0, first, mana), 1, second);

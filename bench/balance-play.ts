import type { Item } from '../src/character/item-rules.ts';
import type { Pair } from '../src/war/rules/cards.ts';
import { Dice, seedDice } from '../src/war/rules/dice.ts';
import { startDuel } from '../src/war/rules/duel/moves.ts';
import { playWell, type Player } from './balance-players.ts';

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
  gear: Pair<Bag>,
  duels: number,
  seed: string,
  [first, second]: Pair<Player> = [playWell, playWell],
): Series {
  const dice = new Dice(seedDice(seed));
  const lengths: number[] = [];
  let wins = 0;
  let atLimit = 0;
  for (let count = 0; count < duels; count++) {
    let duel = startDuel({ size: 52, order: 'queen', gear, dice: seedDice(`${seed} ${count}`) });
    while (!duel.ending) duel = first(second(duel, 1, dice), 0, dice);
    wins += duel.ending.winner === null ? 0.5 : 1 - duel.ending.winner;
    atLimit += Number(duel.ending.reason === 'rounds');
    lengths.push(duel.round);
  }
  const medianRounds = lengths.sort((a, b) => a - b)[duels >> 1] ?? 0;
  return { wins: (100 * wins) / duels, medianRounds, atLimit: (100 * atLimit) / duels };
}

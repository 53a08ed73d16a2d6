import type { Item } from '../src/character/items.ts';
import { SEATS, type Pair, type Seat } from '../src/war/cards.ts';
import { Dice, seedDice } from '../src/war/dice.ts';
import { playBot } from '../src/war/duel/bot.ts';
import { choose, startDuel } from '../src/war/duel/rules.ts';
import type { Duel } from '../src/war/duel/state.ts';

export type Bag = readonly Item[];
type Player = (duel: Duel, seat: Seat, dice: Dice) => Duel;

export interface Series {
  /** Seat 0's share of the wins, in percent; a draw is half a win. */
  readonly wins: number;
  readonly medianRounds: number;
}

/** Any card, with mana one time in two while it lasts. */
export function playAtRandom(duel: Duel, seat: Seat, dice: Dice): Duel {
  const { hand, mana } = duel.fighters[seat];
  const move = { round: duel.round, index: dice.below(hand.length), mana: mana > 0 && dice.below(2) === 0 };
  const next = choose(duel, seat, move);
  if ('kind' in next) throw new Error(`A random move was refused: ${next.kind}`);
  return next;
}

/** The bot, in seat 0, against `opponent`. */
export function playSeries(gear: Pair<Bag>, duels: number, seed: string, opponent: Player = playBot): Series {
  const dice = new Dice(seedDice(seed));
  const players: Pair<Player> = [playBot, opponent];
  const lengths: number[] = [];
  let wins = 0;
  for (let count = 0; count < duels; count++) {
    let duel = startDuel({ size: 52, order: 'queen', gear, dice: seedDice(`${seed} ${count}`) });
    while (!duel.ending) {
      for (const seat of SEATS) duel = players[seat](duel, seat, dice);
    }
    wins += duel.ending.winner === null ? 0.5 : 1 - duel.ending.winner;
    lengths.push(duel.round);
  }
  return { wins: (100 * wins) / duels, medianRounds: lengths.sort((a, b) => a - b)[duels >> 1] ?? 0 };
}

import { ROUND_LIMIT } from '../../../limits/war.ts';
import { otherSeat, strengthOf, type Seat } from '../cards.ts';
import { powersOf, type Powers } from './gear.ts';
import type { Scale } from './scale.ts';
import type { Duel } from './state.ts';

export interface FighterInSight {
  readonly health: number;
  readonly mana: number;
  /** Of each card in hand. */
  readonly strengths: readonly number[];
  readonly powers: Powers;
  readonly healed: boolean;
}

/** What a member sees of a duel, and all that the bot decides from: no secret choice, no pile, no dice. */
export interface Sight {
  readonly scale: Scale;
  readonly round: number;
  readonly blow: number;
  readonly gloom: boolean;
  /** Whether this fighter lost the last round. */
  readonly wasStruck: boolean;
  /** At most, after this one. */
  readonly roundsLeft: number;
  readonly own: FighterInSight;
  readonly other: FighterInSight;
}

export function sightOf({ scale, blow, gloom, round, order, fighters, last }: Duel, seat: Seat): Sight {
  const inSight = (each: Seat): FighterInSight => {
    const { health, mana, hand, gear, healed } = fighters[each];
    const strengths = hand.map((card) => strengthOf(card, order));
    return { health, mana, strengths, powers: powersOf(gear), healed: healed !== undefined };
  };
  const cardsLeft = fighters[seat].hand.length + fighters[seat].pile.length - 1;
  const roundsLeft = Math.min(ROUND_LIMIT - round, cardsLeft);
  const wasStruck = last?.striker === otherSeat(seat);
  return { scale, round, blow, gloom, wasStruck, roundsLeft, own: inSight(seat), other: inSight(otherSeat(seat)) };
}

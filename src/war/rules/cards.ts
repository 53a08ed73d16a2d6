import { z } from 'zod';
import type { Dice } from './dice.ts';

export const SUITS = ['spades', 'diamonds', 'hearts', 'clubs'] as const;
export type Suit = (typeof SUITS)[number];

export const JACK = 11;
export const KING = 12;
export const QUEEN = 13;
export const ACE = 14;

const RANKS: readonly number[] = Array.from({ length: ACE - 1 }, (_, index) => ACE - index);

export const cardSchema = z.object({ rank: z.literal(RANKS), suit: z.enum(SUITS) });
export type Card = Readonly<z.infer<typeof cardSchema>>;

/** The face card that comes right under the ace. */
export const orderSchema = z.enum(['queen', 'king']);
export type Order = z.infer<typeof orderSchema>;

export type DeckSize = 32 | 52;

/** Seat 0 opened the table. */
export const seatSchema = z.literal([0, 1]);
export type Seat = z.infer<typeof seatSchema>;
export const SEATS = [0, 1] as const;

/** One value for each seat. */
export type Pair<Value> = readonly [Value, Value];

export function otherSeat(seat: Seat): Seat {
  return seat === 0 ? 1 : 0;
}

export function bySeat<Value>(valueFor: (seat: Seat) => Value): [Value, Value] {
  return [valueFor(0), valueFor(1)];
}

/** The seat with the higher number; null for a tie. */
export function higher(first: number, second: number): Seat | null {
  if (first === second) return null;
  return first > second ? 0 : 1;
}

export function pairSchema<Value>(schema: z.ZodType<Value>): z.ZodType<Pair<Value>> {
  return z.tuple([schema, schema]);
}

export function strengthOf({ rank }: Card, order: Order): number {
  const swapped = order === 'king' && (rank === KING || rank === QUEEN);
  return swapped ? KING + QUEEN - rank : rank;
}

export function fullDeck(size: DeckSize): Card[] {
  const ranks = RANKS.slice(0, size / SUITS.length);
  return SUITS.flatMap((suit) => ranks.map((rank) => ({ rank, suit })));
}

/** A shuffled deck dealt alternately. The top of a pile is its first card. */
export function deal(size: DeckSize, dice: Dice): [Card[], Card[]] {
  const deck = dice.shuffled(fullDeck(size));
  return bySeat((seat) => deck.filter((_, position) => position % 2 === seat));
}

// What both games are made of: two seats, a deck of cards, and seeded dice that make every game repeatable.

import { createHash } from 'node:crypto';
import * as z from 'zod';

// Seats

export const seatSchema = z.literal([0, 1]);
export type Seat = z.infer<typeof seatSchema>;
export const SEATS = [0, 1] as const;

/** One value for each seat. */
export type Pair<Value> = readonly [Value, Value];

export function pairSchema<Value>(schema: z.ZodType<Value>): z.ZodType<Pair<Value>> {
  return z.tuple([schema, schema]);
}

export function otherSeat(seat: Seat): Seat {
  return seat === 0 ? 1 : 0;
}

export function bySeat<Value>(valueFor: (seat: Seat) => Value): [Value, Value] {
  return [valueFor(0), valueFor(1)];
}

export function withSeat<Value>(pair: Pair<Value>, seat: Seat, value: Value): Pair<Value> {
  return bySeat((each) => (each === seat ? value : pair[each]));
}

/** Compares a value of seat 0 with one of seat 1. Returns the seat that has the higher, or null for a tie. */
export function higherSeat(first: number, second: number): Seat | null {
  if (first === second) return null;
  return first > second ? 0 : 1;
}

// Cards

const SUITS = ['spades', 'diamonds', 'hearts', 'clubs'] as const;

export const JACK = 11;
export const KING = 12;
export const QUEEN = 13;
export const ACE = 14;

const CARD_RANKS: readonly number[] = Array.from({ length: ACE - 1 }, (_, index) => ACE - index);

export const playingCardSchema = z.object({ rank: z.literal(CARD_RANKS), suit: z.enum(SUITS) });
export type PlayingCard = Readonly<z.infer<typeof playingCardSchema>>;

/** Which face card is the strongest after the ace. */
export const orderSchema = z.enum(['queen', 'king']);
export type FaceOrder = z.infer<typeof orderSchema>;

export type DeckSize = 32 | 52;

export function strengthOf({ rank }: PlayingCard, order: FaceOrder): number {
  const swapped = order === 'king' && (rank === KING || rank === QUEEN);
  return swapped ? KING + QUEEN - rank : rank;
}

export function fullDeck(size: DeckSize): PlayingCard[] {
  const ranks = CARD_RANKS.slice(0, size / SUITS.length);
  return SUITS.flatMap((suit) => ranks.map((rank) => ({ rank, suit })));
}

/** Shuffles a deck and deals it alternately. The top of a pile is its first card. */
export function deal(size: DeckSize, dice: Dice): [PlayingCard[], PlayingCard[]] {
  const deck = dice.shuffled(fullDeck(size));
  return bySeat((seat) => deck.filter((_, position) => position % 2 === seat));
}

// Dice

export const diceStateSchema = z.tuple([z.int(), z.int(), z.int(), z.int()]).readonly();
export type DiceState = z.infer<typeof diceStateSchema>;

export function seedDice(seed: string | number): DiceState {
  const digest = createHash('sha256').update(String(seed)).digest();
  return [digest.readInt32LE(0), digest.readInt32LE(4), digest.readInt32LE(8), digest.readInt32LE(12)];
}

/** A random generator whose state is saved with a game (Chris Doty-Humphrey's SFC32). */
export class Dice {
  #a: number;
  #b: number;
  #c: number;
  #counter: number;

  constructor(state: DiceState) {
    [this.#a, this.#b, this.#c, this.#counter] = state;
  }

  get state(): DiceState {
    return [this.#a, this.#b, this.#c, this.#counter];
  }

  /** Returns a number from 0, included, to 1, excluded. */
  fraction(): number {
    const output = (this.#a + this.#b + this.#counter) | 0;
    this.#counter = (this.#counter + 1) | 0;
    this.#a = this.#b ^ (this.#b >>> 9);
    this.#b = (this.#c + (this.#c << 3)) | 0;
    this.#c = (((this.#c << 21) | (this.#c >>> 11)) + output) | 0;
    return (output >>> 0) / 2 ** 32;
  }

  below(limit: number): number {
    return Math.floor(this.fraction() * limit);
  }

  shuffled<Value>(values: readonly Value[]): Value[] {
    const shuffled: Value[] = [];
    for (const value of values) shuffled.splice(this.below(shuffled.length + 1), 0, value);
    return shuffled;
  }
}

// The pure rules of classic War: each player turns a card, and the higher one takes both. On a tie, called a bataille,
// each lays one card face down and another face up.

import * as z from 'zod';
import {
  bySeat,
  deal,
  Dice,
  diceStateSchema,
  higherSeat,
  orderSchema,
  pairSchema,
  playingCardSchema,
  seatSchema,
  strengthOf,
  type DeckSize,
  type DiceState,
  type FaceOrder,
  type Pair,
  type PlayingCard,
} from './cards.ts';

/** After this many tricks, the larger pile wins. */
export const TRICK_LIMIT = 1000;

const pilesSchema = pairSchema(z.array(playingCardSchema).readonly());

/** The cards in `laid` are alternately face up and face down. */
const trickSchema = z.object({ laid: pilesSchema, batailles: z.int(), winner: seatSchema.nullable() }).readonly();
type Trick = z.infer<typeof trickSchema>;

export const classicSchema = z
  .object({
    order: orderSchema,
    dice: diceStateSchema,
    piles: pilesSchema,
    tricks: z.int(),
    last: trickSchema.optional(),
    ending: z
      .object({ winner: seatSchema.nullable(), reason: z.enum(['allCards', 'ranOut', 'trickLimit', 'unplayed']) })
      .optional(),
  })
  .readonly();
export type Classic = z.infer<typeof classicSchema>;

export function startClassic(size: DeckSize, order: FaceOrder, seed: DiceState): Classic {
  const dice = new Dice(seed);
  const piles = deal(size, dice);
  return { order, dice: dice.state, piles, tricks: 0 };
}

interface PlayOptions {
  readonly trickLimit?: number;
  readonly afterTrick?: (trick: Trick, piles: Pair<readonly PlayingCard[]>) => void;
}

/** Plays until the game's total of tricks reaches `tricks`, or the game ends. */
export function playUntil(
  game: Classic,
  tricks: number,
  { trickLimit = TRICK_LIMIT, afterTrick }: PlayOptions = {},
): Classic {
  const dice = new Dice(game.dice);
  const piles = bySeat((seat) => [...game.piles[seat]]);
  let { tricks: played, last, ending } = game;
  while (!ending && played < tricks) {
    const { laid, batailles, winner, ranOut } = layTrick(piles, game.order);
    if (winner === null) bySeat((seat) => piles[seat].push(...laid[seat]));
    // The won cards are shuffled: picked up in a fixed order, about 42% of deals would loop for ever.
    else piles[winner].push(...dice.shuffled([...laid[0], ...laid[1]]));
    played++;
    last = { laid, batailles, winner };
    afterTrick?.(last, piles);
    if (ranOut) ending = { winner, reason: 'ranOut' };
    else if (piles[0].length === 0 || piles[1].length === 0) ending = { winner, reason: 'allCards' };
    else if (played >= trickLimit)
      ending = { winner: higherSeat(piles[0].length, piles[1].length), reason: 'trickLimit' };
  }
  return { order: game.order, dice: dice.state, piles, tricks: played, last, ending };
}

/** Takes cards off the piles until one face-up card is higher, or someone has none to lay. */
function layTrick(piles: Pair<PlayingCard[]>, order: FaceOrder): Trick & { ranOut: boolean } {
  const laid = bySeat((): PlayingCard[] => []);
  for (let faceUp = true; ; faceUp = !faceUp) {
    const batailles = Math.ceil(laid[0].length / 2);
    const first = piles[0][0];
    const second = piles[1][0];
    if (!first || !second)
      return { laid, batailles, winner: higherSeat(piles[0].length, piles[1].length), ranOut: true };
    laid[0].push(first);
    laid[1].push(second);
    piles[0].shift();
    piles[1].shift();
    const winner = faceUp ? higherSeat(strengthOf(first, order), strengthOf(second, order)) : null;
    if (winner !== null) return { laid, batailles, winner, ranOut: false };
  }
}

interface ClassicHistory {
  /** The size of both piles after the deal, then after each trick. */
  readonly piles: readonly Pair<number>[];
  /** The tricks that had a bataille, counted from 1. */
  readonly batailles: readonly number[];
}

/** Replays a game from its start, so that its history need not be stored. */
export function historyOf(start: Classic, tricks: number): ClassicHistory {
  const piles = [bySeat((seat) => start.piles[seat].length)];
  const batailles: number[] = [];
  playUntil(start, tricks, {
    afterTrick(trick, after) {
      if (trick.batailles > 0) batailles.push(piles.length);
      piles.push(bySeat((seat) => after[seat].length));
    },
  });
  return { piles, batailles };
}

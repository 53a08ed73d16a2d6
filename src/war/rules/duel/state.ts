import { z } from 'zod';
import { itemSchema } from '../../../character/item-rules.ts';
import { bySeat, cardSchema, orderSchema, pairSchema, seatSchema, type Seat } from '../cards.ts';
import { diceStateSchema } from '../dice.ts';
import { scaleSchema } from './scale.ts';

/** A position in the hand, and whether one mana goes with that card. */
const choiceSchema = z.object({ index: z.int(), mana: z.boolean() }).readonly();
export type ChosenCard = z.infer<typeof choiceSchema>;

const fighterSchema = z
  .object({
    health: z.int(),
    mana: z.int(),
    hand: z.array(cardSchema).readonly(),
    pile: z.array(cardSchema).readonly(),
    gear: z.array(itemSchema).readonly(),
    /** Secret until both are in: the hand and the mana do not change before then. */
    choice: choiceSchema.optional(),
    /** The duel's one healing, once used. `isSecond` if the opponent's came before it. */
    healed: z
      .object({ item: itemSchema, points: z.int(), round: z.int(), isSecond: z.boolean() })
      .readonly()
      .optional(),
    /** Rounds in a row whose card was chosen for this fighter. */
    missed: z.int(),
    /** Whether they ever chose a card themselves. */
    played: z.boolean(),
  })
  .readonly();
export type Fighter = z.infer<typeof fighterSchema>;

const playSchema = z
  .object({
    card: cardSchema,
    mana: z.boolean(),
    /** What the card counted for, mana and gloom included. */
    score: z.int(),
    /** The card was chosen for an absent fighter. */
    absent: z.boolean(),
  })
  .readonly();
export type Play = z.infer<typeof playSchema>;

const reportSchema = z
  .object({
    round: z.int(),
    blow: z.int(),
    gloom: z.boolean(),
    plays: pairSchema(playSchema),
    /** Who dealt the blow; null for a bataille. */
    striker: seatSchema.nullable(),
    /** After attack and armour, and 0 if dodged. It may exceed the health that was left. */
    damage: z.int(),
    dodged: z.boolean(),
    /** The items without which the striker or the damage would have been different, with their owners. */
    mattered: z.array(z.object({ seat: seatSchema, item: itemSchema }).readonly()).readonly(),
  })
  .readonly();
export type RoundReport = z.infer<typeof reportSchema>;

const endingSchema = z
  .object({ winner: seatSchema.nullable(), reason: z.enum(['knockout', 'rounds', 'cards', 'absence']) })
  .readonly();
export type DuelEnding = z.infer<typeof endingSchema>;

export const duelSchema = z
  .object({
    dice: diceStateSchema,
    order: orderSchema,
    /** Fixed at the start. */
    scale: scaleSchema,
    /** From 1. Once the duel has ended, the last round played. */
    round: z.int(),
    /** All that is at stake this round, `carried` included. */
    blow: z.int(),
    /** The part of the blow that comes from batailles. */
    carried: z.int(),
    gloom: z.boolean(),
    fighters: pairSchema(fighterSchema),
    last: reportSchema.optional(),
    ending: endingSchema.optional(),
  })
  .readonly();
export type Duel = z.infer<typeof duelSchema>;

export function withFighter(duel: Duel, seat: Seat, fighter: Fighter): Duel {
  return { ...duel, fighters: bySeat((each) => (each === seat ? fighter : duel.fighters[each])) };
}

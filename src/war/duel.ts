// The pure rules of the duel. Each round announces a blow, both fighters choose a card in secret, and the higher card
// deals the blow. Mana adds to a card, gloom takes from it, and gear changes both the cards and the damage.
// The dice are saved with the duel, so the order of their rolls must not change, or a seed would give another game.

import * as z from 'zod';
import { itemSchema, type Item } from '../character/items.ts';
import {
  bySeat,
  deal,
  Dice,
  diceStateSchema,
  higherSeat,
  orderSchema,
  otherSeat,
  pairSchema,
  playingCardSchema,
  SEATS,
  seatSchema,
  strengthOf,
  withSeat,
  type DeckSize,
  type DiceState,
  type FaceOrder,
  type Pair,
  type Seat,
} from './cards.ts';
import { amountOf, itemsWith, kitSchema, powersOf, powersSchema, type Kit, type Powers } from './gear.ts';

export const HAND_SIZE = 3;
export const LIGHTEST_BLOW = 4;
export const HEAVIEST_BLOW = 14;
/** One round in this many is played in the gloom. */
export const GLOOM_ODDS = 4;
export const GLOOM_PENALTY = 2;
export const MANA_BONUS = 3;
/** No armour brings a blow below this. */
export const LEAST_DAMAGE = 1;
export const ROUND_LIMIT = 20;
/** Missing this many rounds in a row loses the duel. */
export const ABSENCE_LIMIT = 2;

// The state of a duel, as it is stored

/** How the dungeon's rule of the day can change a round: every one is in the gloom, none is, or a tie doubles the blow. */
const twistSchema = z.enum(['darkness', 'daylight', 'doubleTies']);
export type Twist = z.infer<typeof twistSchema>;

/** A position in the hand, and whether one mana goes with that card. */
const choiceSchema = z.object({ index: z.int(), mana: z.boolean() }).readonly();
export type ChosenCard = z.infer<typeof choiceSchema>;

const fighterSchema = z
  .object({
    ...kitSchema.shape,
    powers: powersSchema,
    health: z.int(),
    mana: z.int(),
    hand: z.array(playingCardSchema).readonly(),
    pile: z.array(playingCardSchema).readonly(),
    /** The choice is secret until both have chosen, so the hand and the mana do not change before then. */
    choice: choiceSchema.optional(),
    /** The fighter's one healing, once used. `isSecond` is true if the opponent had healed before. */
    healed: z
      .object({ item: itemSchema, points: z.int(), round: z.int(), isSecond: z.boolean() })
      .readonly()
      .optional(),
    /** How many rounds in a row this fighter has let the deadline pass. */
    missed: z.int(),
    /** Whether they ever chose a card themselves. */
    played: z.boolean(),
  })
  .readonly();
export type Fighter = z.infer<typeof fighterSchema>;

const playSchema = z
  .object({
    card: playingCardSchema,
    mana: z.boolean(),
    /** What the card counted for, mana and gloom included. */
    score: z.int(),
    /** The card was chosen for an absent fighter. */
    absent: z.boolean(),
  })
  .readonly();
export type Play = z.infer<typeof playSchema>;

const roundReportSchema = z
  .object({
    round: z.int(),
    blow: z.int(),
    gloom: z.boolean(),
    plays: pairSchema(playSchema),
    /** Who dealt the blow; null for a bataille. */
    striker: seatSchema.nullable(),
    /** The blow after attack and armour, or 0 if it was dodged. It may exceed the health that was left. */
    damage: z.int(),
    dodged: z.boolean(),
  })
  .readonly();
type RoundReport = z.infer<typeof roundReportSchema>;

export const duelSchema = z
  .object({
    dice: diceStateSchema,
    order: orderSchema,
    twist: twistSchema.optional(),
    /** Counted from 1. Once the duel has ended, it is the last round played. */
    round: z.int(),
    /** The damage that this round's winner deals before gear, `carried` included. */
    blow: z.int(),
    /** The part of the blow that was carried over from batailles, which are tied rounds. */
    carried: z.int(),
    gloom: z.boolean(),
    fighters: pairSchema(fighterSchema),
    last: roundReportSchema.optional(),
    ending: z
      .object({ winner: seatSchema.nullable(), reason: z.enum(['knockout', 'rounds', 'cards', 'absence']) })
      .optional(),
  })
  .readonly();
export type Duel = z.infer<typeof duelSchema>;

export function withFighter(duel: Duel, seat: Seat, fighter: Fighter): Duel {
  return { ...duel, fighters: withSeat(duel.fighters, seat, fighter) };
}

// Starting

/** A fighter starts unhurt and with the powers of their gear, unless the dungeon gives others. */
export type DuelKit = Kit & Partial<Pick<Fighter, 'health' | 'powers'>>;

interface DuelTerms {
  readonly size: DeckSize;
  readonly order: FaceOrder;
  readonly twist?: Twist;
  readonly kits: Pair<DuelKit>;
  readonly dice: DiceState;
}

export function startDuel({ size, order, twist, kits, dice: seed }: DuelTerms): Duel {
  const dice = new Dice(seed);
  const piles = deal(size, dice);
  const fighters = bySeat((seat): Fighter => {
    const { gear, maxHealth, health = maxHealth, powers = powersOf(gear) } = kits[seat];
    return {
      gear,
      maxHealth,
      powers,
      health,
      mana: powers.mana,
      hand: piles[seat].slice(0, HAND_SIZE),
      pile: piles[seat].slice(HAND_SIZE),
      choice: undefined,
      healed: undefined,
      missed: 0,
      played: false,
    };
  });
  return { order, twist, round: 1, fighters, last: undefined, ...announceRound(twist, 0, dice) };
}

type Announcement = Pick<Duel, 'blow' | 'carried' | 'gloom' | 'dice'>;

function announceRound(twist: Twist | undefined, carried: number, dice: Dice): Announcement {
  const blow = carried + LIGHTEST_BLOW + dice.below(HEAVIEST_BLOW - LIGHTEST_BLOW + 1);
  const gloom = twist === 'darkness' || (twist !== 'daylight' && dice.below(GLOOM_ODDS) === 0);
  return { blow, carried, gloom, dice: dice.state };
}

// Choosing a card

/** A choice names its round, so that a late click never plays in the next one. */
export type Move = ChosenCard & { readonly round: number };

/** A move is `outdated` if its duel, its round or its card is gone. The other refusals are explained to the player. */
export type DuelRefusal =
  | { readonly kind: 'outdated' }
  | { readonly kind: 'alreadyChosen' | 'noMana' | 'alreadyHealed' | 'fullHealth' | 'nothingToHealWith' };

/** Records a secret choice, and plays the round if it is the second. */
export function chooseCard(duel: Duel, seat: Seat, { round, index, mana }: Move): Duel | DuelRefusal {
  const fighter = duel.fighters[seat];
  if (duel.ending || round !== duel.round) return { kind: 'outdated' };
  if (fighter.choice) return { kind: 'alreadyChosen' };
  if (!fighter.hand[index]) return { kind: 'outdated' };
  if (mana && fighter.mana === 0) return { kind: 'noMana' };

  const next = withFighter(duel, seat, { ...fighter, choice: { index, mana }, played: true });
  const [{ choice: first }, { choice: second }] = next.fighters;
  return first && second ? resolveRound(next, [first, second]) : next;
}

/** Plays the round when time is up: whoever has not chosen lays a random card, and keeps their mana. */
export function playForAbsent(duel: Duel): Duel {
  if (duel.ending) return duel;
  const dice = new Dice(duel.dice);
  const choices = bySeat((seat) => {
    const { choice, hand } = duel.fighters[seat];
    return choice ?? { index: dice.below(hand.length), mana: false };
  });
  return resolveRound({ ...duel, dice: dice.state }, choices);
}

// Playing the round

/** Turns both cards, deals the blow, and either announces the next round or ends the duel. */
function resolveRound(duel: Duel, choices: Pair<ChosenCard>): Duel {
  const dice = new Dice(duel.dice);
  const last = compareCards(duel, choices, dice);
  const fighters = bySeat((seat) =>
    afterRound(duel.fighters[seat], choices[seat], last.striker === otherSeat(seat) ? last.damage : 0),
  );
  const ending = endingOf(fighters, duel.round);
  if (ending) return { ...duel, dice: dice.state, fighters, last, ending };
  const carried = last.striker === null ? last.blow : 0;
  return { ...duel, ...announceRound(duel.twist, carried, dice), round: duel.round + 1, fighters, last };
}

function compareCards(duel: Duel, choices: Pair<ChosenCard>, dice: Dice): RoundReport {
  const { round, gloom, order, fighters } = duel;
  const powers = bySeat((seat) => fighters[seat].powers);
  const plays = bySeat((seat): Play => {
    const { index, mana } = choices[seat];
    const card = fighters[seat].hand[index];
    if (!card) throw new RangeError(`Seat ${seat} has no card at position ${index}`);
    const score = scoreOf(strengthOf(card, order), mana, gloom, powers[seat]);
    return { card, mana, score, absent: !fighters[seat].choice };
  });
  const lead = plays[0].score - plays[1].score;
  const blow = lead === 0 ? tiedBlow(duel) : duel.blow;
  const striker = strikerOf(lead, powers);
  let dodged = false;
  let damage = 0;
  if (striker !== null) {
    const { armour, dodge } = powers[otherSeat(striker)];
    dodged = dice.below(100) < dodge;
    damage = dodged ? 0 : damageOf(blow, powers[striker].attack, armour);
  }
  return { round, blow, gloom, plays, striker, damage, dodged };
}

/** The blow that a tie carries over, or that initiative wins. */
export function tiedBlow({ blow, twist }: Duel): number {
  return twist === 'doubleTies' ? 2 * blow : blow;
}

export function scoreOf(strength: number, mana: boolean, gloom: boolean, powers: Powers): number {
  return strength + (mana ? MANA_BONUS : 0) - (gloom && !powers.light ? GLOOM_PENALTY : 0);
}

/** The seats whose cards lose value this round, for lack of a light. */
export function seatsInGloom({ gloom, fighters }: Duel): Seat[] {
  return SEATS.filter((seat) => gloom && !fighters[seat].powers.light);
}

/** Who deals the blow when seat 0 scores `lead` more than seat 1; null for a bataille. */
export function strikerOf(lead: number, powers: Pair<Powers>): Seat | null {
  const edge = lead || powers[0].initiative - powers[1].initiative;
  if (edge === 0) return null;
  return edge > 0 ? 0 : 1;
}

export function damageOf(blow: number, attack: number, armour: number): number {
  return Math.max(LEAST_DAMAGE, blow + attack - armour);
}

function afterRound(fighter: Fighter, { index, mana }: ChosenCard, damage: number): Fighter {
  return {
    ...fighter,
    health: Math.max(0, fighter.health - damage),
    mana: fighter.mana - Number(mana),
    hand: fighter.hand.toSpliced(index, 1, ...fighter.pile.slice(0, 1)),
    pile: fighter.pile.slice(1),
    choice: undefined,
    missed: fighter.choice ? 0 : fighter.missed + 1,
  };
}

function endingOf(fighters: Pair<Fighter>, round: number): Duel['ending'] {
  // Absence is checked first, so that a player who has left cannot win on a random card. If both left, nobody wins.
  const present = bySeat((seat) => Number(fighters[seat].missed < ABSENCE_LIMIT));
  if (present.includes(0)) return { winner: higherSeat(...present), reason: 'absence' };

  const health = bySeat((seat) => fighters[seat].health);
  if (health.includes(0)) return { winner: higherSeat(...health), reason: 'knockout' };
  if (round >= ROUND_LIMIT) return { winner: higherSeat(...health), reason: 'rounds' };
  if (fighters.some(({ hand }) => hand.length === 0)) return { winner: higherSeat(...health), reason: 'cards' };
  return undefined;
}

// Healing

/** Healing costs no turn: it works before or after the round's choice. */
export function heal(duel: Duel, seat: Seat, { id }: Item): Duel | DuelRefusal {
  const refusal = healingRefusal(duel, seat);
  if (refusal) return refusal;
  const item = healingItems(duel, seat).find((carried) => carried.id === id);
  if (!item) return { kind: 'nothingToHealWith' };

  const fighter = duel.fighters[seat];
  const points = Math.min(amountOf(item), fighter.maxHealth - fighter.health);
  const healed = { item, points, round: duel.round, isSecond: duel.fighters[otherSeat(seat)].healed !== undefined };
  return withFighter(duel, seat, { ...fighter, health: fighter.health + points, healed });
}

/** Says why the fighter cannot heal now, whatever the item, or returns undefined if they can. */
export function healingRefusal(duel: Duel, seat: Seat): DuelRefusal | undefined {
  const { healed, health, maxHealth, powers } = duel.fighters[seat];
  if (duel.ending) return { kind: 'outdated' };
  if (healed) return { kind: 'alreadyHealed' };
  if (!powers.healing) return { kind: 'nothingToHealWith' };
  if (health === maxHealth) return { kind: 'fullHealth' };
  return undefined;
}

/** The healing items that the fighter came with, best first. */
export function healingItems(duel: Duel, seat: Seat): Item[] {
  return itemsWith(duel.fighters[seat].gear, 'healing');
}

// How the bot plays a duel: what it sees, how it chooses a card, and what gear it brings. The adventure's twelve
// opponents are the same bot, with fixed gear and a habit that a member can learn. docs/balance.md measures them.

import { DEFAULT_CATALOGUE, type Item } from '../character/items.ts';
import { BAG_SLOTS, FORCE_LIMIT, gramsOf, STARTING_FORCE } from '../character/rules.ts';
import { Dice, otherSeat, strengthOf, type Seat } from './cards.ts';
import {
  chooseCard,
  damageOf,
  heal,
  healingItems,
  healingRefusal,
  HEAVIEST_BLOW,
  LIGHTEST_BLOW,
  ROUND_LIMIT,
  scoreOf,
  strikerOf,
  tiedBlow,
  type ChosenCard,
  type Duel,
  type DuelRefusal,
} from './duel.ts';
import type { Kit, Powers } from './gear.ts';

interface FighterInSight {
  readonly health: number;
  readonly maxHealth: number;
  readonly mana: number;
  /** The strength of each card in hand. */
  readonly strengths: readonly number[];
  readonly powers: Powers;
  readonly healed: boolean;
}

/** What a member sees of a duel, and all that the bot decides from: no secret choice, no pile, no dice. */
export interface VisibleDuel {
  readonly round: number;
  readonly blow: number;
  readonly tiedBlow: number;
  readonly gloom: boolean;
  /** Whether this fighter lost the last round. */
  readonly wasStruck: boolean;
  /** The most rounds that can follow this one. */
  readonly roundsLeft: number;
  readonly own: FighterInSight;
  readonly other: FighterInSight;
}

/** A choice that anyone who sees the table can predict. Where it returns undefined, the bot plays its best. */
export type Habit = (sight: VisibleDuel) => ChosenCard | undefined;

/** How an opponent departs from the bot's best play. */
export interface BotStyle {
  readonly habit?: Habit;
  readonly heals?: (sight: VisibleDuel) => boolean;
}

// A turn

/** Heals if it wants to, then chooses. Changes nothing if the seat has chosen or the duel is over. */
export function playBot(duel: Duel, seat: Seat, { habit, heals = wantsHealing }: BotStyle = {}): Duel {
  if (duel.ending || duel.fighters[seat].choice) return duel;
  const healed = healIfWanted(heals, duel, seat);
  // The strategy gets one random number, not the dice themselves, so that it cannot predict later rolls.
  const dice = new Dice(duel.dice);
  const luck = dice.fraction();
  const sight = sightOf(healed, seat);
  const choice = habit?.(sight) ?? bestChoice(sight, luck);
  return orThrow(chooseCard({ ...healed, dice: dice.state }, seat, { round: duel.round, ...choice }));
}

export function sightOf(duel: Duel, seat: Seat): VisibleDuel {
  const { blow, gloom, round, order, fighters, last } = duel;
  const inSight = (each: Seat): FighterInSight => {
    const { health, maxHealth, mana, hand, powers, healed } = fighters[each];
    const strengths = hand.map((card) => strengthOf(card, order));
    return { health, maxHealth, mana, strengths, powers, healed: healed !== undefined };
  };
  const cardsLeft = fighters[seat].hand.length + fighters[seat].pile.length - 1;
  const roundsLeft = Math.min(ROUND_LIMIT - round, cardsLeft);
  const wasStruck = last?.striker === otherSeat(seat);
  const [own, other] = [inSight(seat), inSight(otherSeat(seat))];
  return { round, blow, tiedBlow: tiedBlow(duel), gloom, wasStruck, roundsLeft, own, other };
}

function healIfWanted(wants: (sight: VisibleDuel) => boolean, duel: Duel, seat: Seat): Duel {
  if (healingRefusal(duel, seat) || !wants(sightOf(duel, seat))) return duel;
  const [item] = healingItems(duel, seat);
  return item ? orThrow(heal(duel, seat, item)) : duel;
}

/** The bot heals as soon as none of the healing would be wasted, or sooner if this round could be the last. */
function wantsHealing(sight: VisibleDuel): boolean {
  const { own, roundsLeft } = sight;
  return own.maxHealth - own.health >= own.powers.healing || couldBeLastBlow(sight) || roundsLeft === 0;
}

function couldBeLastBlow({ blow, own, other }: VisibleDuel): boolean {
  return own.health <= damageOf(blow, other.powers.attack, own.powers.armour);
}

function orThrow(result: Duel | DuelRefusal): Duel {
  if ('kind' in result) throw new Error(`The bot's move was refused: ${result.kind}`);
  return result;
}

// The best play

// The unit of these values is the average damage of a lost round, so that the bot plays alike with any gear.
const STRENGTH_WORTH = 0.12;
const MANA_WORTH = 0.9;
const KNOCKOUT_WORTH = 5;
/** The softmax temperature: an option worth this much less than another is chosen e (2.718) times less often. */
const SOFTMAX_TEMPERATURE = 0.07;
/** How many times `bestChoice` adjusts each side's probabilities in reply to the other's. */
const PASSES = 5;

interface CardOption extends ChosenCard {
  readonly score: number;
  /** What the card and the mana would have been worth in later rounds. */
  readonly cost: number;
  /** How likely it is to be chosen. */
  weight: number;
  /** How good it looked in the latest pass. */
  appeal: number;
}

/**
 * Weighs this round's blow against the later value of each card and mana, so that the best are kept for big blows. Each
 * side's probabilities are adjusted to the other's a few times (smooth fictitious play). The card is then drawn at
 * random with `luck` (0 to 1), because both hands are visible and a fixed best answer would be easy to counter.
 */
function bestChoice(sight: VisibleDuel, luck: number): ChosenCard {
  const { own, other } = sight;
  const ours = optionsOf(own, sight);
  const theirs = optionsOf(other, sight);
  const unit = (meanDamage(own, other) + meanDamage(other, own)) / 2;
  const dealt = worthOfBlow(sight.blow, unit, own, other);
  const taken = worthOfBlow(sight.blow, unit, other, own);
  const tieBreaker = strikerOf(0, [own.powers, other.powers]);
  // Where a tie falls between a lost round (0) and a won one (1). A doubled blow puts it beyond them.
  const tieWorth = (sight.tiedBlow / sight.blow) * (tieBreaker === 0 ? dealt : -taken);
  const tieShare = tieBreaker === null ? 0.5 : (tieWorth + taken) / (dealt + taken);
  for (let pass = 1; pass <= PASSES; pass++) {
    reweigh(theirs, ours, dealt + taken, 1 - tieShare, pass);
    reweigh(ours, theirs, dealt + taken, tieShare, pass);
  }
  let left = luck;
  const { index, mana } = ours.find(({ weight }) => (left -= weight) < 0) ?? { index: 0, mana: false };
  return { index, mana };
}

function optionsOf(
  { strengths, mana: reserve, powers }: FighterInSight,
  { gloom, roundsLeft }: VisibleDuel,
): CardOption[] {
  const patience = Math.min(1, roundsLeft / 2);
  const spendings = reserve > 0 ? [false, true] : [false];
  const options: CardOption[] = [];
  for (const mana of spendings) {
    for (const [index, strength] of strengths.entries()) {
      // The more mana is left, the less it costs to spend one.
      const cost = patience * (strength * STRENGTH_WORTH + (mana ? MANA_WORTH / Math.sqrt(reserve) : 0));
      const weight = 1 / (strengths.length * spendings.length);
      options.push({ index, mana, score: scoreOf(strength, mana, gloom, powers), cost, weight, appeal: weight });
    }
  }
  return options;
}

const MEAN_BLOW = (LIGHTEST_BLOW + HEAVIEST_BLOW) / 2;

function meanDamage({ powers: { attack } }: FighterInSight, { powers: { armour, dodge } }: FighterInSight): number {
  return damageOf(MEAN_BLOW, attack, armour) * (1 - dodge / 100);
}

function worthOfBlow(blow: number, unit: number, striker: FighterInSight, target: FighterInSight): number {
  const damage = damageOf(blow, striker.powers.attack, target.powers.armour);
  const worth = damage >= target.health ? target.health / unit + KNOCKOUT_WORTH : damage / unit;
  return worth * (1 - target.powers.dodge / 100);
}

/**
 * Shifts the weights of `options` towards those that do well against `replies`, by a smaller step at each pass. `swing`
 * is the difference in value between winning the round and losing it. A tie is worth `tieShare` of `swing`.
 */
function reweigh(options: CardOption[], replies: CardOption[], swing: number, tieShare: number, pass: number): void {
  let best = -Infinity;
  for (const option of options) {
    let chance = 0;
    for (const { score, weight } of replies) {
      if (option.score >= score) chance += option.score > score ? weight : weight * tieShare;
    }
    option.appeal = chance * swing - option.cost;
    best = Math.max(best, option.appeal);
  }
  let total = 0;
  for (const option of options) {
    // The best is subtracted first, or the exponential would overflow on a very large blow.
    option.appeal = Math.exp((option.appeal - best) / SOFTMAX_TEMPERATURE);
    total += option.appeal;
  }
  for (const option of options) option.weight += (option.appeal / total - option.weight) / pass;
}

// Gear that matches the member's

const PACKING_ATTEMPTS = 24;

/**
 * Picks a bag that is worth about as much as the opponent's, and that needs no more strength to carry. It is the
 * nearest of a few bags packed at random, so that the bot does not always come with the same one.
 */
export function botGear(opponentGear: readonly Item[], catalogue: readonly Item[], dice: Dice): Item[] {
  const value = priceOfGear(opponentGear);
  const force = Math.min(FORCE_LIMIT, Math.max(STARTING_FORCE, Math.ceil(gramsOf(opponentGear) / 1000)));
  const distance = (bag: readonly Item[]): number =>
    // The number of items breaks ties in price, which matters on a server where items are free.
    Math.abs(priceOfGear(bag) - value) * (BAG_SLOTS + 1) + Math.abs(bag.length - opponentGear.length);
  const useful = catalogue.filter((item) => item.effect);

  let best: Item[] = [];
  for (let attempt = 0; attempt < PACKING_ATTEMPTS; attempt++) {
    const bag = packBag(dice.shuffled(useful), force, distance);
    if (distance(bag) < distance(best)) best = bag;
  }
  // If no bag comes close in price (a very expensive item, or items no longer sold), the bot copies the opponent's.
  return Math.abs(priceOfGear(best) - value) <= Math.max(1, value / 10) ? best : [...opponentGear];
}

export function priceOfGear(gear: readonly Item[]): number {
  return gear.reduce((total, item) => total + item.price, 0);
}

function packBag(items: readonly Item[], force: number, distance: (bag: readonly Item[]) => number): Item[] {
  let bag: Item[] = [];
  for (const item of items) {
    if (bag.length === BAG_SLOTS) break;
    if (bag.some(({ effect }) => effect?.kind === item.effect?.kind)) continue;
    const fuller = [...bag, item];
    if (gramsOf(fuller) <= force * 1000 && distance(fuller) < distance(bag)) bag = fuller;
  }
  return bag;
}

// Habits

function playStrength({ own }: VisibleDuel, strength: number | undefined): ChosenCard | undefined {
  return strength === undefined ? undefined : { index: own.strengths.indexOf(strength), mana: false };
}

function ascending({ own }: VisibleDuel): number[] {
  return own.strengths.toSorted((a, b) => a - b);
}

export const playLowest: Habit = (sight) => playStrength(sight, ascending(sight)[0]);
const playMiddle: Habit = (sight) => playStrength(sight, ascending(sight)[sight.own.strengths.length >> 1]);
export const playHighest: Habit = (sight) => playStrength(sight, ascending(sight).at(-1));

/** The highest card that the other fighter holds too. */
const playMatching: Habit = (sight) =>
  playStrength(
    sight,
    ascending(sight).findLast((strength) => sight.other.strengths.includes(strength)),
  );

/** Plays the habit's card with mana, as long as there is some. */
export function withMana(habit: Habit): Habit {
  return (sight) => {
    const choice = habit(sight);
    return choice && { ...choice, mana: sight.own.mana > 0 };
  };
}

function when(holds: (sight: VisibleDuel) => boolean, habit: Habit, otherwise?: Habit): Habit {
  return (sight) => (holds(sight) ? habit(sight) : otherwise?.(sight));
}

export function isSmallBlow({ blow }: VisibleDuel): boolean {
  return blow <= MEAN_BLOW;
}

// The adventure's opponents

/** The adventure's ladder, from the bottom. These ids are stored in tables and buttons, so they never change. */
export const OPPONENT_IDS = [
  'scullion',
  'braggart',
  'watcher',
  'apprentice',
  'herbalist',
  'archer',
  'sergeant',
  'miser',
  'woodcutter',
  'knight',
  'titan',
  'queen',
] as const;
export type OpponentId = (typeof OPPONENT_IDS)[number];

interface Opponent extends BotStyle, Kit {
  /** What the first win pays. */
  readonly prize: number;
}

/** Opponents carry built-in items, whatever the server sells, so the ladder is the same everywhere. */
function builtInGear(...ids: string[]): Item[] {
  return DEFAULT_CATALOGUE.filter(({ id }) => ids.includes(id));
}

export const OPPONENTS: Readonly<Record<OpponentId, Opponent>> = {
  scullion: { prize: 3, maxHealth: 40, gear: builtInGear('ration'), habit: playLowest },
  braggart: { prize: 4, maxHealth: 40, gear: builtInGear('quiver', 'potion'), habit: playHighest },
  watcher: {
    prize: 5,
    maxHealth: 40,
    gear: builtInGear('sword', 'torch'),
    habit: when(({ gloom }) => gloom, withMana(playHighest), playMiddle),
  },
  apprentice: { prize: 6, maxHealth: 40, gear: builtInGear('ring', 'potion'), habit: withMana(playHighest) },
  herbalist: {
    prize: 8,
    maxHealth: 40,
    gear: builtInGear('sword', 'cloak', 'potion'),
    habit: when(({ own }) => own.healed, withMana(playHighest), playMiddle),
    heals: ({ own }) => own.health <= own.maxHealth / 4,
  },
  archer: {
    prize: 10,
    maxHealth: 40,
    gear: builtInGear('sword', 'bow', 'cloak'),
    habit: (sight) => playMatching(sight) ?? withMana(playHighest)(sight),
  },
  sergeant: {
    prize: 12,
    maxHealth: 40,
    gear: builtInGear('shield', 'cloak', 'torch'),
    habit: when(isSmallBlow, playLowest, withMana(playHighest)),
  },
  miser: {
    prize: 14,
    maxHealth: 45,
    gear: builtInGear('axe', 'cloak', 'ring', 'torch', 'potion'),
    habit: when(couldBeLastBlow, withMana(playHighest), playHighest),
  },
  woodcutter: {
    prize: 16,
    maxHealth: 50,
    gear: builtInGear('axe', 'cloak', 'ring', 'torch', 'bow'),
    habit: when(({ wasStruck }) => wasStruck, withMana(playHighest), playMiddle),
  },
  knight: {
    prize: 18,
    maxHealth: 75,
    gear: builtInGear('axe', 'mail', 'cloak', 'ring', 'torch'),
    habit: when(({ own, other }) => own.health > other.health, playLowest),
  },
  titan: {
    prize: 24,
    maxHealth: 72,
    gear: builtInGear('hammer', 'cloak', 'ring', 'torch'),
    habit: when(({ round }) => round % 3 === 0, playLowest),
  },
  queen: { prize: 30, maxHealth: 50, gear: builtInGear('hammer', 'cloak', 'ring', 'torch', 'elixir') },
};

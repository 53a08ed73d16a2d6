import rate from 'glicko2-lite';
import { z } from 'zod';
import { DAY_MS } from '../core/time.ts';
import { itemSchema, type Item } from './items.ts';

export const CHARACTER_NAME_LIMIT = 32;
export const BAG_SLOTS = 5;
export const STARTING_FORCE = 10;
export const FORCE_LIMIT = 20;
/** A sale for so much gold asks first. */
export const COSTLY_SALE = 20;

export const REWARDS = { win: 3, loss: 1, draw: 1 } as const;
export const DAILY_REWARD_LIMIT = 15;
export const DAILY_BOT_REWARD_LIMIT = 6;

export const ERASURE_DAYS = 30;

export const ADVENTURE_LENGTH = 12;

export const STARTING_RATING = 1500;
export const RATED_DUELS_PER_PAIR = 3;
/** A rating whose deviation is above this is provisional. */
const SURE_DEVIATION = 110;

/** How far a character has come in the adventure. */
interface Adventure {
  /** Opponents are beaten in order, so this says which. */
  readonly wins: number;
  /** How many were beaten before the last reset. */
  readonly formerWins: number;
  /** 0 if there was none. */
  readonly resetAt: number;
}

export const NEW_ADVENTURE: Adventure = { wins: 0, formerWins: 0, resetAt: 0 };

const UNPAID_MS = ERASURE_DAYS * DAY_MS;

export function adventureAfterReset({ wins, formerWins, resetAt }: Adventure, now: number): Adventure {
  return { wins: 0, formerWins: Math.max(wins, now < resetAt + UNPAID_MS ? formerWins : 0), resetAt: now };
}

/**
 * The date before which the next first win pays nothing, if there is one. A reset remembers which wins were paid. An
 * erasure does not, so it holds back all of them.
 */
export function unpaidUntil(adventure: Adventure, erasedAt: number | undefined, now: number): number | undefined {
  const { wins, formerWins, resetAt } = adventure;
  const until = Math.max(erasedAt ?? -Infinity, wins < formerWins ? resetAt : -Infinity) + UNPAID_MS;
  return now < until ? until : undefined;
}

/** A Glicko-2 rating. Each duel is a rating period of its own. */
export interface Rating {
  /** Whole, so that the change shown is the change made. */
  readonly value: number;
  /** How far the value may be from the truth. */
  readonly deviation: number;
  readonly volatility: number;
  /** When it last moved. */
  readonly at: number;
}

const NEWCOMER = { value: STARTING_RATING, deviation: 350, volatility: 0.06 } as const;
/** From Glicko-2's own scale, on which the volatility is, to that of ratings. */
const SCALE = 173.7178;
/** Each such time without a duel adds the doubt of one empty rating period. */
const IDLE_PERIOD_MS = 5 * DAY_MS;

export function ratingValueOf(rating: Rating | undefined): number {
  return (rating ?? NEWCOMER).value;
}

export function isProvisional(rating: Pick<Rating, 'deviation'> | undefined): boolean {
  return (rating ?? NEWCOMER).deviation > SURE_DEVIATION;
}

function asOf(now: number, rating: Rating | undefined): Omit<Rating, 'at'> {
  if (!rating) return NEWCOMER;
  const drift = SCALE * rating.volatility * Math.sqrt(Math.max(0, now - rating.at) / IDLE_PERIOD_MS);
  return { ...rating, deviation: Math.min(NEWCOMER.deviation, Math.hypot(rating.deviation, drift)) };
}

/** `score` is 1 for a win, 0.5 for a draw and 0 for a loss. One who has no rating yet is a newcomer. */
export function ratingAfter(own: Rating | undefined, opponent: Rating | undefined, score: number, now: number): Rating {
  const [ours, theirs] = [asOf(now, own), asOf(now, opponent)];
  const next = rate(ours.value, ours.deviation, ours.volatility, [[theirs.value, theirs.deviation, score]]);
  return { value: Math.round(next.rating), deviation: next.rd, volatility: next.vol, at: now };
}

/** An item in a bag, as it was when bought. Its own id lets a button sell this one and never its twin. */
export const possessionSchema = z.object({ id: z.string(), slot: z.int(), item: itemSchema }).readonly();
export type Possession = z.infer<typeof possessionSchema>;

/** Someone who may not have a character yet, and the name that it would take. */
export interface Member {
  readonly id: string;
  readonly name: string;
}

export interface Character {
  readonly economyId: string;
  readonly memberId: string;
  readonly name: string;
  readonly force: number;
  /** Changed by `moveGold` alone, which writes the ledger. */
  readonly purse: number;
  /** In slot order. */
  readonly bag: readonly Possession[];
  /** Tells a bag from the one that it was before an item came and went. `saveCharacter` counts. */
  readonly bagChanges: number;
  readonly wins: number;
  readonly losses: number;
  readonly draws: number;
  readonly adventure: Adventure;
  /** Absent until the first rated duel. */
  readonly rating?: Rating;
  /** The last day on which the daily gold was paid, and how many days in a row that made. */
  readonly dailyDay: string;
  readonly dailyStreak: number;
  /** What games paid on the last day that they did. */
  readonly rewards: { readonly day: string; readonly total: number; readonly byBot: number };
}

/** With an empty purse: the starting gold is a movement like any other. */
export function blankCharacter(economyId: string, { id, name }: Member): Character {
  const rewards = { day: '', total: 0, byBot: 0 };
  return {
    economyId,
    memberId: id,
    name,
    force: STARTING_FORCE,
    purse: 0,
    bag: [],
    bagChanges: 0,
    wins: 0,
    losses: 0,
    draws: 0,
    adventure: NEW_ADVENTURE,
    dailyDay: '',
    dailyStreak: 0,
    rewards,
  };
}

export function gearOf({ bag }: Character): Item[] {
  return bag.map(({ item }) => item);
}

export type BagRefusal = { readonly kind: 'bagFull' } | { readonly kind: 'tooHeavy'; readonly excessGrams: number };

export interface TooPoor {
  readonly kind: 'tooPoor';
  readonly missing: number;
}

export function lackOfGold({ purse }: Character, amount: number): TooPoor | undefined {
  return amount > purse ? { kind: 'tooPoor', missing: amount - purse } : undefined;
}

export function bagRefusal(character: Character, item: Item): BagRefusal | undefined {
  if (character.bag.length >= BAG_SLOTS) return { kind: 'bagFull' };
  const excessGrams = gramsOf([...gearOf(character), item]) - character.force * 1000;
  return excessGrams > 0 ? { kind: 'tooHeavy', excessGrams } : undefined;
}

/** Puts the item in the first free slot. */
export function withItem(character: Character, item: Item, id: string): Character {
  const gap = character.bag.findIndex(({ slot }, index) => slot !== index);
  const slot = gap === -1 ? character.bag.length : gap;
  return { ...character, bag: character.bag.toSpliced(slot, 0, { id, slot, item }) };
}

export function withoutItem(character: Character, possessionId: string): Character {
  return { ...character, bag: character.bag.filter(({ id }) => id !== possessionId) };
}

/** Half of what was paid, since the bag keeps the item as it was then. */
export function resalePrice({ price }: Item): number {
  return Math.floor(price / 2);
}

/** 5 po for the first point, then 3 more for each; undefined at the limit. */
export function trainingPrice({ force }: Character): number | undefined {
  return force < FORCE_LIMIT ? 5 + 3 * (force - STARTING_FORCE) : undefined;
}

export function gramsOf(items: readonly Item[]): number {
  return items.reduce((total, item) => total + item.grams, 0);
}

export const reasonSchema = z.enum([
  'start',
  'purchase',
  'returned',
  'sale',
  'training',
  'daily',
  'study',
  'gift',
  'stake',
  'refund',
  'winnings',
  'fee',
  'feeRefund',
  'prize',
  'reward',
  'adventure',
  'manager',
  'reset',
]);

export type Reason = z.infer<typeof reasonSchema>;

export interface Movement {
  /** Negative when it leaves the purse. */
  readonly amount: number;
  readonly reason: Reason;
  /** The name of the item bought, sold or given. */
  readonly item?: string | null;
  /** The giver, receiver, opponent or manager. */
  readonly otherMemberId?: string | null;
}

// What a character is, and the pure rules of its purse, its bag, its adventure and its rating.
// Gold and grams are integers, so that sums are exact: 4.2 + 1.2 + 4.2 + 0.4 kg is exactly 10.

import rate from 'glicko2-lite';
import * as z from 'zod';
import { DAY_MS } from '../core/time.ts';
import { itemSchema, type Item } from './items.ts';

export const CHARACTER_NAME_LIMIT = 32;
export const BAG_SLOTS = 5;
/** Force is how many kilograms the bag may weigh. It also sets the health in a duel: see src/war/gear.ts. */
export const STARTING_FORCE = 10;
export const FORCE_LIMIT = 20;

/** The gold that a finished game pays, and the most that games pay one character in a day. */
export const GAME_GOLD = { win: 3, loss: 1, draw: 1 } as const;
export const DAILY_GAME_GOLD_LIMIT = 15;
export const DAILY_BOT_GOLD_LIMIT = 6;

/** For this long after erasing their data, a member gets no starting gold, so that erasing cannot create gold. */
export const ERASURE_DAYS = 30;
export const ADVENTURE_LENGTH = 12;
export const STARTING_RATING = 1500;
export const RATED_DUELS_PER_PAIR = 3;

/** A member, who may not have a character yet. `name` is the name that a new character would get. */
export interface Member {
  readonly id: string;
  readonly name: string;
}

export interface Character {
  readonly economyId: string;
  readonly memberId: string;
  readonly name: string;
  readonly force: number;
  /** Only `moveGold` changes it, together with its ledger row. */
  readonly purse: number;
  /** In slot order. */
  readonly bag: readonly Possession[];
  /** `saveCharacter` adds 1 when the bag changes, so a stale button is detected even if the contents are the same. */
  readonly bagChanges: number;
  readonly wins: number;
  readonly losses: number;
  readonly draws: number;
  readonly adventure: Adventure;
  readonly trophies: Trophies;
  /** Absent until the first rated duel. */
  readonly rating?: Rating;
  /** The last day on which the daily gold was paid, and how many days in a row that made. */
  readonly dailyDay: string;
  readonly dailyStreak: number;
  /** The last day on which games paid gold, and how much they paid. */
  readonly rewards: { readonly day: string; readonly total: number; readonly byBot: number };
}

/** Its purse is empty, because the starting gold needs a ledger row like any other gold. */
export function blankCharacter(economyId: string, { id, name }: Member): Character {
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
    trophies: {},
    dailyDay: '',
    dailyStreak: 0,
    rewards: { day: '', total: 0, byBot: 0 },
  };
}

// The purse

export const reasonSchema = z.enum([
  'start',
  'purchase',
  'returned',
  'voucherUsed',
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
  'dungeon',
  'manager',
  'reset',
]);
export type LedgerReason = z.infer<typeof reasonSchema>;

/** One change of a purse, as the ledger records it. */
export interface Movement {
  /** Negative when gold leaves the purse. */
  readonly amount: number;
  readonly reason: LedgerReason;
  /** The name of the item or the reward that it is about. */
  readonly item?: string | null;
  /** The giver, receiver, opponent or manager. */
  readonly otherMemberId?: string | null;
}

export interface TooPoor {
  readonly kind: 'tooPoor';
  readonly missing: number;
}

export function lackOfGold({ purse }: Character, amount: number): TooPoor | undefined {
  return amount > purse ? { kind: 'tooPoor', missing: amount - purse } : undefined;
}

/** One more coin for each day in a row before this one, up to twice the server's daily gold. */
export function dailyAmount(dailyGold: number, daysBefore: number): number {
  return Math.min(dailyGold + daysBefore, 2 * dailyGold);
}

/** 5 gold for the first point of force, then 3 more for each. Undefined at the limit. */
export function trainingPrice({ force }: Character): number | undefined {
  return force < FORCE_LIMIT ? 5 + 3 * (force - STARTING_FORCE) : undefined;
}

// The bag

/** A copy of an item as it was bought. It has its own id, so that a button can tell two identical items apart. */
export const possessionSchema = z.object({ id: z.string(), slot: z.int(), item: itemSchema }).readonly();
export type Possession = z.infer<typeof possessionSchema>;

export function gearOf({ bag }: Character): Item[] {
  return bag.map(({ item }) => item);
}

export function gramsOf(items: readonly Item[]): number {
  return items.reduce((total, item) => total + item.grams, 0);
}

export type BagRefusal = { readonly kind: 'bagFull' } | { readonly kind: 'tooHeavy'; readonly excessGrams: number };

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

/** Half of what was paid, whatever the shop asks today, since the bag's copy keeps its price. */
export function resalePrice({ price }: Item): number {
  return Math.floor(price / 2);
}

// The adventure

interface Adventure {
  /** Opponents are beaten in order, so this also says which one is next. */
  readonly wins: number;
  /** How many were beaten before the last reset. */
  readonly formerWins: number;
  /** 0 if the character was never reset. */
  readonly resetAt: number;
}

export const NEW_ADVENTURE: Adventure = { wins: 0, formerWins: 0, resetAt: 0 };
const UNPAID_MS = ERASURE_DAYS * DAY_MS;

export function adventureAfterReset({ wins, formerWins, resetAt }: Adventure, now: number): Adventure {
  return { wins: 0, formerWins: Math.max(wins, now < resetAt + UNPAID_MS ? formerWins : 0), resetAt: now };
}

/**
 * The date until which beating the next opponent pays nothing, if any. After a reset, this applies only to opponents
 * beaten before it. After an erasure, we no longer know who was beaten, so it applies to all of them.
 */
export function unpaidUntil(adventure: Adventure, erasedAt: number | undefined, now: number): number | undefined {
  const { wins, formerWins, resetAt } = adventure;
  const until = Math.max(erasedAt ?? -Infinity, wins < formerWins ? resetAt : -Infinity) + UNPAID_MS;
  return now < until ? until : undefined;
}

// Trophies

/** For the first three of a week in the dungeon. */
export const PODIUM = ['gold', 'silver', 'bronze'] as const;
export const TROPHIES = [...PODIUM, 'tournament'] as const;
export type Trophy = (typeof TROPHIES)[number];

/** How many of each the character has won. */
export const trophiesSchema = z.partialRecord(z.enum(TROPHIES), z.int()).readonly();
type Trophies = z.infer<typeof trophiesSchema>;

// The rating

/** A Glicko-2 rating. Each duel is a rating period of its own. */
export interface Rating {
  /** Rounded before it is stored, so that the change shown to members is exact. */
  readonly value: number;
  /** How far the value may be from the truth. */
  readonly deviation: number;
  readonly volatility: number;
  /** When it last moved. */
  readonly at: number;
}

const NEWCOMER = { value: STARTING_RATING, deviation: 350, volatility: 0.06 } as const;
/** A rating whose deviation is above this is provisional. */
const PROVISIONAL_ABOVE_DEVIATION = 110;
/** Converts from Glicko-2's own scale, which the volatility uses, to rating points. */
const SCALE = 173.7178;
/** This long without a duel counts as one empty rating period, which widens the deviation. */
const IDLE_PERIOD_MS = 5 * DAY_MS;

export function ratingValueOf(rating: Rating | undefined): number {
  return (rating ?? NEWCOMER).value;
}

export function isProvisional(rating: Pick<Rating, 'deviation'> | undefined): boolean {
  return (rating ?? NEWCOMER).deviation > PROVISIONAL_ABOVE_DEVIATION;
}

function ratingAt(now: number, rating: Rating | undefined): Omit<Rating, 'at'> {
  if (!rating) return NEWCOMER;
  const drift = SCALE * rating.volatility * Math.sqrt(Math.max(0, now - rating.at) / IDLE_PERIOD_MS);
  return { ...rating, deviation: Math.min(NEWCOMER.deviation, Math.hypot(rating.deviation, drift)) };
}

/** `score` is 1 for a win, 0.5 for a draw and 0 for a loss. A player with no rating yet counts as a newcomer. */
export function ratingAfter(own: Rating | undefined, opponent: Rating | undefined, score: number, now: number): Rating {
  const [ours, theirs] = [ratingAt(now, own), ratingAt(now, opponent)];
  const next = rate(ours.value, ours.deviation, ours.volatility, [[theirs.value, theirs.deviation, score]]);
  return { value: Math.round(next.rating), deviation: next.rd, volatility: next.vol, at: now };
}

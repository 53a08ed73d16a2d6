// The pure rules of the daily dungeon. A descent is a run of short duels, one for each floor, with health carried over
// and a boon to pick in between. The day's rule, opponents and boons come from the server's id and the date, so nothing
// is stored about a day. descents.ts stores descents and pays them, and docs/balance.md measures them.

import * as z from 'zod';
import { EFFECT_KINDS, type EffectKind, type Item } from '../character/items.ts';
import { gramsOf } from '../character/rules.ts';
import { DAY_MS } from '../core/time.ts';
import { Dice, seedDice, type DiceState } from './cards.ts';
import { OPPONENT_IDS, OPPONENTS, playBot, type OpponentId } from './duel-bots.ts';
import { duelSchema, startDuel, type DuelKit, type Duel, type Twist } from './duel.ts';
import { healthAt, powersOf, type Kit, type Powers } from './gear.ts';

export const GOLD_PER_FLOOR = 2;
export const DAILY_DUNGEON_GOLD_LIMIT = 20;
export const WORDS_FOR_SECOND_DESCENT = 20;

// The rule of the day

interface Rule {
  readonly twist?: Twist;
  /** How many times each of these effects counts, for both fighters. */
  readonly factors?: Partial<Powers>;
  /** The factors are for the member alone. */
  readonly sparesOpponents?: boolean;
  /** The share of their force that the member can carry down. */
  readonly carrying?: number;
  /** Otherwise the member heals once in a descent. */
  readonly healsEachFloor?: boolean;
}

/** These ids are stored with each descent, so they never change. */
export const RULE_IDS = ['darkness', 'rope', 'narrow', 'echo', 'forge', 'rust', 'rage', 'drought', 'fountain'] as const;
export type RuleId = (typeof RULE_IDS)[number];

const RULES: Readonly<Record<RuleId, Rule>> = {
  darkness: { twist: 'darkness' },
  rope: { carrying: 0.5 },
  narrow: { factors: { dodge: 0, healing: 0 } },
  echo: { twist: 'doubleTies' },
  forge: { twist: 'daylight', factors: { armour: 2 } },
  rust: { factors: { attack: 0 }, sparesOpponents: true },
  rage: { factors: { attack: 2 }, sparesOpponents: true },
  drought: { factors: { mana: 0 } },
  fountain: { healsEachFloor: true },
};

/** Each server goes round the rules in an order of its own, so no rule comes two days running. */
export function ruleOfDay(economyId: string, day: string): RuleId {
  const order = new Dice(seedDice(economyId)).shuffled(RULE_IDS);
  return order[(Date.parse(day) / DAY_MS) % order.length] ?? 'darkness';
}

function powersUnder(rule: RuleId, gear: readonly Item[]): Powers {
  const powers = { ...powersOf(gear) };
  for (const kind of EFFECT_KINDS) powers[kind] *= RULES[rule].factors?.[kind] ?? 1;
  return powers;
}

function isCancelled(rule: RuleId, kind: EffectKind): boolean {
  const { factors, twist } = RULES[rule];
  return factors?.[kind] === 0 || (kind === 'light' && twist === 'daylight');
}

/** What a member takes down: the items that serve under this rule, less the heaviest if they weigh too much. */
export function kitUnder(rule: RuleId, bag: readonly Item[], force: number): Kit & { readonly powers: Powers } {
  const gear = bag.filter(({ effect }) => effect && !isCancelled(rule, effect.kind));
  while (gramsOf(gear) > force * 1000 * (RULES[rule].carrying ?? 1)) {
    const weights = gear.map(({ grams }) => grams);
    gear.splice(weights.indexOf(Math.max(...weights)), 1);
  }
  return { gear, powers: powersUnder(rule, gear), maxHealth: healthAt(force) };
}

// Boons

export const BOON_IDS = ['attack', 'armour', 'dodge', 'mana', 'vigour', 'rest'] as const;
export type Boon = (typeof BOON_IDS)[number];

/** `vigour` adds to both health and its maximum. `rest` gives health back before each floor. */
export const BOON_AMOUNTS: Readonly<Record<Boon, number>> = {
  attack: 2,
  armour: 1,
  dodge: 10,
  mana: 1,
  vigour: 8,
  rest: 3,
};
/** Armour and dodge are not offered more often than this, or a member could become impossible to hurt. */
const DEFENCES_LIMIT = 3;

function isPower(boon: Boon): boon is Extract<Boon, EffectKind> {
  return boon !== 'vigour' && boon !== 'rest';
}

function timesTaken(boons: readonly Boon[], boon: Boon): number {
  return boons.filter((taken) => taken === boon).length;
}

// A descent

export const descentSchema = z
  .object({
    format: z.literal(1),
    /** What the day's opponents and boons are drawn from. */
    seed: z.string(),
    rule: z.enum(RULE_IDS),
    /** One for each floor that is behind. */
    boons: z.array(z.enum(BOON_IDS)).readonly(),
    /** The duel of the current floor. The member has seat 0. */
    duel: duelSchema,
  })
  .readonly();
export type Descent = z.infer<typeof descentSchema>;

export function floorOf({ boons }: Pick<Descent, 'boons'>): number {
  return boons.length + 1;
}

/** A duel that nobody wins also ends the descent. */
export function hasFallen({ duel: { ending } }: Descent): boolean {
  return ending !== undefined && ending.winner !== 0;
}

/** What a descent that ended on this floor is worth. */
export function goldFor(floor: number): number {
  return Math.min(DAILY_DUNGEON_GOLD_LIMIT, GOLD_PER_FLOOR * Math.max(0, floor - 1));
}

const FIRST_HEALTH = 20;
const HEALTH_PER_FLOOR = 1;
const TIER_SIZE = 4;
const LINEUP_SIZE = OPPONENT_IDS.length - OPPONENT_IDS.length / TIER_SIZE;
const GENTLE_FLOORS = 5;

/** The first floors hit less hard, so that a beginner gets somewhere. Those past the lineup hit harder, without end. */
function extraAttackOn(floor: number): number {
  return Math.min(0, floor - 1 - GENTLE_FLOORS) + 2 * Math.max(0, floor - LINEUP_SIZE);
}

/** The adventure's ladder, with one opponent in four left out for the day. The last one then comes back for ever. */
export function opponentOf(descent: Pick<Descent, 'seed' | 'boons'>, floor: number = floorOf(descent)): OpponentId {
  const dice = new Dice(seedDice(descent.seed));
  const skipped = Array.from({ length: OPPONENT_IDS.length / TIER_SIZE }, () => dice.below(TIER_SIZE));
  const lineup = OPPONENT_IDS.filter((_, rung) => rung % TIER_SIZE !== skipped[Math.floor(rung / TIER_SIZE)]);
  return lineup[floor - 1] ?? 'queen';
}

function enterFloor(descent: Omit<Descent, 'duel'>, member: DuelKit, dice: DiceState): Descent {
  const { rule, boons } = descent;
  const { gear } = OPPONENTS[opponentOf(descent)];
  const powers = RULES[rule].sparesOpponents ? powersOf(gear) : powersUnder(rule, gear);
  const attack = powers.attack + extraAttackOn(floorOf(descent));
  const opponent = { gear, powers: { ...powers, attack }, maxHealth: FIRST_HEALTH + HEALTH_PER_FLOOR * boons.length };
  const duel = startDuel({ size: 52, order: 'queen', twist: RULES[rule].twist, kits: [member, opponent], dice });
  return withDuel(descent, duel);
}

/** The opponent chooses its card as each round opens, before the member can. */
export function withDuel(descent: Omit<Descent, 'duel'>, duel: Duel): Descent {
  return { ...descent, duel: playBot(duel, 1, OPPONENTS[opponentOf(descent)]) };
}

interface DescentTerms extends Pick<Descent, 'seed' | 'rule'> {
  readonly bag: readonly Item[];
  readonly force: number;
  /** Deals the member's own cards. */
  readonly dice: DiceState;
}

export function startDescent({ seed, rule, bag, force, dice }: DescentTerms): Descent {
  return enterFloor({ format: 1, seed, rule, boons: [] }, kitUnder(rule, bag, force), dice);
}

/** Two boons once the floor is won, and none before. */
export function boonsOffered({ seed, rule, boons, duel }: Descent): Boon[] {
  if (duel.ending?.winner !== 0) return [];
  function isUseful(boon: Boon): boolean {
    if (!isPower(boon)) return true;
    const isDefence = boon === 'dodge' || boon === 'armour';
    return !isCancelled(rule, boon) && !(isDefence && timesTaken(boons, boon) >= DEFENCES_LIMIT);
  }
  return new Dice(seedDice(`${seed} ${boons.length}`)).shuffled(BOON_IDS).filter(isUseful).slice(0, 2);
}

/** Goes down one floor with that boon. Mana comes back at each floor, and health does not. */
export function takeBoon({ duel, ...descent }: Descent, boon: Boon): Descent {
  const boons = [...descent.boons, boon];
  const [{ gear, healed, ...before }] = duel.fighters;
  const vigour = boon === 'vigour' ? BOON_AMOUNTS.vigour : 0;
  const rest = BOON_AMOUNTS.rest * timesTaken(boons, 'rest');
  const maxHealth = before.maxHealth + vigour;
  const powers = { ...before.powers };
  if (isPower(boon)) powers[boon] += BOON_AMOUNTS[boon];
  if (healed && !RULES[descent.rule].healsEachFloor) powers.healing = 0;
  const health = Math.min(maxHealth, before.health + vigour + rest);
  return enterFloor({ ...descent, boons }, { gear, powers, maxHealth, health }, duel.dice);
}

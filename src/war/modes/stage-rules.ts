import { z } from 'zod';
import { itemSchema, type Item } from '../../character/item-rules.ts';
import { orderSchema, pairSchema, type Pair, type Seat } from '../rules/cards.ts';
import { classicSchema } from '../rules/classic.ts';
import type { DiceState } from '../rules/dice.ts';
import { OPPONENT_IDS, type OpponentId } from '../rules/duel/opponents.ts';
import { duelSchema } from '../rules/duel/state.ts';

export const playerSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('member'), id: z.string(), name: z.string() }),
  /** With `opponent`, it plays that character of the adventure. */
  z.object({ kind: z.literal('bot'), opponent: z.enum(OPPONENT_IDS).optional() }),
  /** The empty chair of an open table. */
  z.object({ kind: z.literal('anyone') }),
  z.object({ kind: z.literal('erased') }),
]);

export type Player = z.infer<typeof playerSchema>;

export const termsSchema = z.object({
  mode: z.enum(['classic', 'duel', 'simulation']),
  size: z.literal([32, 52]),
  order: orderSchema,
  /** What each player puts in; 0 for none. */
  stake: z.int(),
});

export type Terms = z.infer<typeof termsSchema>;

export const stageSchema = z.discriminatedUnion('kind', [
  /** `gear` is the challenger's, shown and fixed from now on. Empty outside duels. */
  z.object({ kind: z.literal('waiting'), gear: z.array(itemSchema).readonly() }),
  z.object({ kind: z.literal('closed'), why: z.enum(['declined', 'cancelled', 'expired']) }),
  /** `agreed` is the trick up to which each is willing to go, and `played` whether they ever said so themselves. */
  z.object({
    kind: z.literal('classic'),
    game: classicSchema,
    agreed: pairSchema(z.int()),
    played: pairSchema(z.boolean()),
  }),
  z.object({ kind: z.literal('duel'), game: duelSchema }),
]);

export type Stage = z.infer<typeof stageSchema>;

export type StageOf<Kind extends Stage['kind']> = Extract<Stage, { kind: Kind }>;

/** The stage of each game, by its kind. */
export type GameStages = { [Kind in Exclude<Stage['kind'], 'waiting' | 'closed'>]: StageOf<Kind> };
export type GameKind = keyof GameStages;
export type GameStage = GameStages[GameKind];

/** What a game knows of its table. */
export interface Seating {
  readonly terms: Terms;
  readonly seed: DiceState;
  readonly players: Pair<Player>;
}

/** Whom the member faces, at a table of the adventure. */
export function opponentAt({ players: [, guest] }: Pick<Seating, 'players'>): OpponentId | undefined {
  return guest.kind === 'bot' ? guest.opponent : undefined;
}

/** What a table asks of a game. All of it is pure. */
export interface Game<Playing> {
  /** Whether the players bring their bags. */
  readonly usesGear: boolean;
  start(seating: Seating, gear: Pair<readonly Item[]>): Playing;
  /** Moves on without those who let the deadline pass. */
  playForAbsent(seating: Seating, stage: Playing): Playing;
  /** Whether that player ever made a move of their own. */
  hasPlayed(stage: Playing, seat: Seat): boolean;
  /** The game without what that player can no longer use, now that this is their bag. Undefined if they lost nothing. */
  withBag?(stage: Playing, seat: Seat, bag: readonly Item[]): Playing | undefined;
}

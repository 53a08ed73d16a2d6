import { z } from 'zod';
import { itemSchema } from '../../character/items.ts';
import type { Place } from '../../character/realm.ts';
import type { Context } from '../../storage/context.ts';
import { orderSchema, pairSchema, seatSchema, SEATS, type Seat } from '../cards.ts';
import { classicSchema } from '../classic.ts';
import { diceStateSchema } from '../dice.ts';
import { duelSchema } from '../duel/state.ts';

export const OPEN_TABLE_LIMIT = 5;

const playerSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('member'), id: z.string(), name: z.string() }),
  z.object({ kind: z.literal('bot') }),
  /** The empty chair of an open table. */
  z.object({ kind: z.literal('anyone') }),
  z.object({ kind: z.literal('erased') }),
]);
export type Player = z.infer<typeof playerSchema>;

const termsSchema = z.object({
  mode: z.enum(['classic', 'duel', 'simulation']),
  size: z.literal([32, 52]),
  order: orderSchema,
  /** What each player puts in; 0 for none. */
  stake: z.int(),
});
export type Terms = z.infer<typeof termsSchema>;

const stageSchema = z.discriminatedUnion('kind', [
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

/** How a game ended, once it has been paid for. */
const outcomeSchema = z.object({
  winner: seatSchema.nullable(),
  resigned: z.boolean(),
  /** Null for a player who could earn nothing from this game, 0 for one who had reached the day's limit. */
  rewards: pairSchema(z.int().nullable()),
  /** The day on which it counted as a win, if it did. */
  countedDay: z.string().nullable(),
});
export type Outcome = z.infer<typeof outcomeSchema>;

/** What is saved of a table. A change of shape takes a new `format`, and this one must still be read. */
export const tableStateSchema = z.object({
  format: z.literal(1),
  language: z.enum(['fr', 'en']),
  /** Whether the bot could attach pictures where the table was opened. */
  mayAttach: z.boolean(),
  terms: termsSchema,
  seed: diceStateSchema,
  players: pairSchema(playerSchema),
  stage: stageSchema,
  outcome: outcomeSchema.optional(),
  /** The latest table opened from this one's buttons. */
  sequelId: z.string().optional(),
});
export type TableState = Readonly<z.infer<typeof tableStateSchema>>;

export interface Table extends TableState {
  readonly id: string;
  readonly place: Place;
  /** Rises with each change, to tell whether the message is behind. */
  readonly version: number;
  /** Null once the table is over. */
  readonly deadline: number | null;
  readonly channelId: string;
  readonly messageId: string | null;
}

export interface House {
  readonly challengeMs: number;
  readonly moveMs: number;
  /** Seeds each new table. */
  readonly random: () => string;
}

export type TableContext = Context & House;

export function memberIdOf(player: Player): string | null {
  return player.kind === 'member' ? player.id : null;
}

export function seatOf({ players }: TableState, memberId: string): Seat | undefined {
  return SEATS.find((seat) => memberIdOf(players[seat]) === memberId);
}

export function isOver({ stage, outcome }: TableState): boolean {
  return stage.kind === 'closed' || outcome !== undefined;
}

import { z } from 'zod';
import type { Place } from '../../servers/realm-rules.ts';
import { playerSchema, stageSchema, termsSchema, type Player } from '../modes/stage-rules.ts';
import { pairSchema, SEATS, seatSchema, type Pair, type Seat } from '../rules/cards.ts';
import { diceStateSchema } from '../rules/dice.ts';

/** How a game ended, once it has been paid for. */
const outcomeSchema = z.object({
  winner: seatSchema.nullable(),
  resigned: z.boolean(),
  /** Null for a player who could earn nothing from this game, 0 for one who had reached the day's limit. */
  rewards: pairSchema(z.int().nullable()),
  /** Only the limit on rewards against the bot was reached: members would still pay. */
  botLimitOnly: z.boolean().optional(),
  /** The day on which it counted as a win, if it did. */
  countedDay: z.string().nullable(),
  /** When and how it moved the players' ratings, if it did. */
  rated: z
    .object({
      day: z.string(),
      changes: pairSchema(z.object({ from: z.int(), to: z.int(), isProvisional: z.boolean() })),
    })
    .optional(),
  /** It would have, but the pair had played the day's rated duels. */
  pastRatedLimit: z.boolean().optional(),
});
export type Outcome = z.infer<typeof outcomeSchema>;

/** What is saved of a table. A change of shape takes a new `format`, and this one must still be read. */
export const tableStateSchema = z.object({
  format: z.literal(1),
  language: z.enum(['fr', 'en']),
  terms: termsSchema,
  seed: diceStateSchema,
  players: pairSchema(playerSchema),
  stage: stageSchema,
  outcome: outcomeSchema.optional(),
  /** The latest table opened from this one's buttons. */
  sequelId: z.string().optional(),
});
export type TableState = Readonly<z.infer<typeof tableStateSchema>>;

/** What is stored beside the state, and so is known even when that cannot be read. */
export interface TableRecord {
  readonly id: string;
  readonly place: Place;
  readonly origin: { readonly kind: string; readonly id: string | null };
  /** The gold that it holds for each seat. */
  readonly stakes: Pair<number>;
  /** Null once the table is over. */
  readonly deadline: number | null;
  /** Of its live message, as are the next two. */
  readonly version: number;
  readonly channelId: string;
  readonly messageId: string | null;
}

export interface Table extends TableRecord, TableState {}

export interface UnreadableTable extends TableRecord {
  readonly memberIds: Pair<string | null>;
}

export type StoredTable = Table | UnreadableTable;

export function isReadable(table: StoredTable): table is Table {
  return 'stage' in table;
}

export function memberIdOf(player: Player): string | null {
  return player.kind === 'member' ? player.id : null;
}

export function seatOf({ players }: TableState, memberId: string): Seat | undefined {
  return SEATS.find((seat) => memberIdOf(players[seat]) === memberId);
}

export function isOver({ stage, outcome }: TableState): boolean {
  return stage.kind === 'closed' || outcome !== undefined;
}

/** Two who both walk away from a duel both lose, although it has no winner. */
export function resultOf({ stage }: TableState, winner: Seat | null, seat: Seat): 'win' | 'loss' | 'draw' {
  if (winner !== null) return winner === seat ? 'win' : 'loss';
  return stage.kind === 'duel' && stage.game.ending?.reason === 'absence' ? 'loss' : 'draw';
}

import { z } from 'zod';
import { inEconomy, type EconomyContext } from '../character/purse.ts';
import type { Context } from '../core/db/store.ts';
import type { Economy } from '../core/economy.ts';
import type { Logger } from '../core/log.ts';
import { diceStateSchema, pairSchema, SEATS, seatSchema, type Pair, type Seat } from './cards.ts';
import { playerSchema, stageSchema, termsSchema, type Player } from './modes.ts';

export const OPEN_TABLE_LIMIT = 5;
export const COUNTED_WINS_PER_PAIR = 3;
export const FINISHED_GAME_DAYS = 30;
export const OUTAGE_GRACE_MINUTES = 10;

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
  rematchId: z.string().optional(),
});
export type TableState = Readonly<z.infer<typeof tableStateSchema>>;

/** What is stored beside the state, and so is known even when that cannot be read. */
export interface TableRecord {
  readonly id: string;
  readonly economy: Economy;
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

export type GameResult = Pick<Outcome, 'winner' | 'resigned'>;

/** What opened a table. It hears how the table ended in the transaction that ends it. */
export interface Origin {
  /** Gives what it paid and counted. The stakes are already settled. */
  onResult(context: EconomyContext, table: Table, result: GameResult): Promise<Omit<Outcome, keyof GameResult>>;
  /** The table ended with no result: it never began, nobody could see it, or it could not be read. */
  onVoid?(context: EconomyContext, table: TableRecord): Promise<void>;
  /** A member is about to be reset or erased. It comes before they give up their tables. */
  onDeparture?(context: EconomyContext, memberId: string): Promise<void>;
}

/** How this bot runs its tables. */
export interface GameOptions {
  readonly challengeMs: number;
  readonly moveMs: number;
  /** Seeds each new table. */
  readonly random: () => string;
  /** By the name that is stored with a table. */
  readonly origins: Readonly<Record<string, Origin>>;
  readonly log: Logger;
}

export type TableContext = Context & { readonly games: GameOptions };

export interface TableWriteContext extends EconomyContext {
  readonly games: GameOptions;
  /** The change comes from a press, whose handler will draw it. */
  readonly drawsItself?: boolean;
}

/** One transaction, which locks the gold and the games of an economy. */
export function withTables<Value>(
  context: TableContext,
  economy: Economy,
  use: (context: TableWriteContext) => Promise<Value>,
): Promise<Value> {
  return inEconomy(context, economy, (locked) => use({ games: context.games, ...locked }));
}

export function originOf({ games }: TableWriteContext, { origin }: TableRecord): Origin {
  const found = games.origins[origin.kind];
  if (!found) throw new Error('No such origin of tables');
  return found;
}

// What a table is. These words run through the whole feature:
// - A table is one message in Discord: a challenge, then the game that follows, then its result.
// - Its two players each have a seat. Seat 0 is the host's, who opened the table, and seat 1 is the guest's.
// - Its stage is where it stands: waiting for the guest, closed without a result, or the state of its game.
// - Its origin is what opened it (a challenge, the adventure or a tournament), and decides what the result is worth.
// challenges.ts opens tables and moves.ts plays them, by the pure rules of classic.ts and duel.ts.

import * as z from 'zod';
import { lockEconomy, type EconomyContext } from '../character/locks.ts';
import type { Context } from '../core/db/store.ts';
import type { Economy } from '../core/economy.ts';
import type { Logger } from '../core/log.ts';
import { bySeat, diceStateSchema, pairSchema, SEATS, seatSchema, type Pair, type Seat } from './cards.ts';
import type { OpponentId } from './duel-bots.ts';
import { playerSchema, stageSchema, termsSchema, type Player } from './modes.ts';

export const OPEN_TABLE_LIMIT = 5;
export const COUNTED_WINS_PER_PAIR = 3;
export const FINISHED_GAME_DAYS = 30;
export const OUTAGE_GRACE_MINUTES = 10;

/** How a game ended, and what its players got for it. */
const outcomeSchema = z.object({
  winner: seatSchema.nullable(),
  resigned: z.boolean(),
  /** Null for a player who could earn nothing from this game, 0 for one who had reached the day's limit. */
  rewards: pairSchema(z.int().nullable()),
  /** The host hit the daily limit for games against the bot, but could still earn gold against a member. */
  botLimitOnly: z.boolean().optional(),
  /** The day on which the game counted as a win, if it did. */
  countedDay: z.string().nullable(),
  /** Why the game is in nobody's record, where a player might expect it to be. */
  uncounted: z.enum(['againstBot', 'tooEarly', 'pairLimit', 'erasure']).optional(),
  /** When and how the game moved the players' ratings, if it did. */
  rated: z
    .object({
      day: z.string(),
      changes: pairSchema(z.object({ from: z.int(), to: z.int(), isProvisional: z.boolean() })),
    })
    .optional(),
  /** The duel was not rated because the pair had already played the day's rated duels. */
  pastRatedLimit: z.boolean().optional(),
});
export type TableOutcome = z.infer<typeof outcomeSchema>;
export type GameResult = Pick<TableOutcome, 'winner' | 'resigned'>;
export type Payout = Omit<TableOutcome, keyof GameResult>;

/** The part of a table stored as JSON. If its shape changes, add a new `format` and keep reading this one. */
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

/**
 * The part of a table that is stored in columns. The stakes and the origin are kept here, outside the state, so that
 * a table whose state cannot be read can still be set aside, with its gold returned and its origin told.
 */
export interface TableRecord {
  readonly id: string;
  readonly economy: Economy;
  readonly origin: { readonly kind: string; readonly id: string | null };
  /** The gold that the table holds for each seat. */
  readonly stakes: Pair<number>;
  /** Null once the table is over. */
  readonly deadline: number | null;
  /** The version, channel and id of the table's live message. */
  readonly version: number;
  readonly channelId: string;
  readonly messageId: string | null;
}

export interface Table extends TableRecord, TableState {}

export type StoredTable = Table | (TableRecord & { readonly memberIds: Pair<string | null> });

/** An origin is told how its table ended, inside the transaction that ends it. */
export interface Origin {
  /** Pays and counts the result, and returns what it did. The stakes are already settled. */
  onResult(context: EconomyContext, table: Table, result: GameResult): Promise<Payout>;
  /** The table ended with no result: it never began, nobody could see it, or it could not be read. */
  onVoid?(context: EconomyContext, table: TableRecord): Promise<void>;
  /** A member is about to be reset or erased. This is called before they give up their tables. */
  onDeparture?(context: EconomyContext, memberId: string): Promise<void>;
}

/** How this bot runs its tables. */
export interface GameOptions {
  readonly challengeMs: number;
  readonly moveMs: number;
  /** Seeds each new table. */
  readonly random: () => string;
  /** Each origin, under the name that is stored with its tables. */
  readonly origins: Readonly<Record<string, Origin>>;
  readonly log: Logger;
}

export type TableContext = Context & { readonly games: GameOptions };

export interface TableWriteContext extends EconomyContext {
  readonly games: GameOptions;
  /** The change comes from a click, whose handler will redraw the message, so the redraw job can wait. */
  readonly drawsItself?: boolean;
}

/** Runs `use` in one transaction, holding the lock that covers an economy's gold and games. */
export function withTables<Value>(
  context: TableContext,
  economy: Economy,
  use: (context: TableWriteContext) => Promise<Value>,
): Promise<Value> {
  return lockEconomy(context, economy, (locked) => use({ games: context.games, ...locked }));
}

export function isReadableTable(table: StoredTable): table is Table {
  return 'stage' in table;
}

export function isTableOver({ stage, outcome }: TableState): boolean {
  return stage.kind === 'closed' || outcome !== undefined;
}

export function memberIdOf(player: Player): string | null {
  return player.kind === 'member' ? player.id : null;
}

export function memberIdsOf(table: StoredTable): Pair<string | null> {
  return isReadableTable(table) ? bySeat((seat) => memberIdOf(table.players[seat])) : table.memberIds;
}

export function seatOf({ players }: TableState, memberId: string): Seat | undefined {
  return SEATS.find((seat) => memberIdOf(players[seat]) === memberId);
}

/** Whom the host faces, at a table of the adventure. */
export function opponentAt({ players: [, guest] }: TableState): OpponentId | undefined {
  return guest.kind === 'bot' ? guest.opponent : undefined;
}

export function haveBothLeft({ stage }: TableState): boolean {
  return stage.kind === 'duel' && stage.game.ending?.reason === 'absence' && stage.game.ending.winner === null;
}

/** If both players walk away from a duel, it has no winner and both lose. */
export function resultForSeat(table: TableState, winner: Seat | null, seat: Seat): 'win' | 'loss' | 'draw' {
  if (winner !== null) return winner === seat ? 'win' : 'loss';
  return haveBothLeft(table) ? 'loss' : 'draw';
}

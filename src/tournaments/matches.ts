// A tournament under way: two players meet and their match opens at a War table, whose result moves the bracket on.
// This file also handles what happens without a press: deadlines, outages, and a lost message.

import * as z from 'zod';
import { withEconomy, type EconomyContext } from '../character/locks.ts';
import { characterFor } from '../character/purse.ts';
import type { Context, WriteContext } from '../core/db/store.ts';
import { shardKeyOfEconomy, type Shards } from '../core/economy.ts';
import { addToOutbox } from '../core/jobs/outbox-store.ts';
import { otherSeat, type Seat } from '../war/cards.ts';
import { challengeOrigin, startTable, type TablePosting } from '../war/challenges.ts';
import { BARE_KIT, kitOf } from '../war/gear.ts';
import { gameOf, usesGear } from '../war/modes.ts';
import { advanceTable, loadTable } from '../war/moves.ts';
import { findTable } from '../war/store.ts';
import type { Origin, Table, TableContext, TableRecord, TableWriteContext } from '../war/table.ts';
import {
  afterDeadline,
  afterGame,
  afterOutage,
  deadlineOf,
  entrantsIn,
  isLobby,
  isOpponentWaiting,
  matchOf,
  positionOf,
  recordArrival,
  replaceMatch,
  seatIn,
  seatsInPlay,
  tablesToPlayOut,
  TOURNAMENT_KIND,
  type Entrant,
  type Match,
  type Tournament,
} from './rules.ts';
import {
  leaveAllTournaments,
  loadTournament,
  saveTournament,
  withOpenTournament,
  type TournamentPress,
  type TournamentRefusal,
} from './service.ts';
import { findTournament, findTournamentRecord, openTournamentIds } from './store.ts';

// Playing a match

export interface MatchWait {
  readonly kind: 'waiting';
  readonly opponent: Entrant | undefined;
  /** The opponent pressed too long ago for the match to start, and is being pinged to come back. */
  readonly hasCome: boolean;
  /** Whether the member came first, and so goes on if the match is not played. */
  readonly isFirst: boolean;
  readonly deadline: number;
}

type Attendance =
  | { readonly kind: 'met'; readonly table: Table }
  | { readonly kind: 'underWay'; readonly table: TableRecord | undefined }
  /** The member came to a final in which they had no opponent left. */
  | { readonly kind: 'won' }
  | MatchWait
  | TournamentRefusal;

/** A press on « Jouer mon match ». It opens the table if the opponent has just pressed too. */
export function attendMatch(context: TableContext, press: TournamentPress, posting: TablePosting): Promise<Attendance> {
  return withOpenTournament<Attendance>(context, press, async (context, tournament) => {
    const { tx, now } = context;
    const position = positionOf(tournament, press.member.id);
    if (position === undefined || isLobby(tournament)) return { kind: 'noMatch' };
    const match = matchOf(tournament, position);
    if (!match || match.result) return { kind: match ? 'through' : 'out' };
    if (match.tableId !== null) return { kind: 'underWay', table: await findTable(tx, match.tableId) };

    const seat = seatIn(match, position);
    const isUnopposed = seatsInPlay(tournament, match).length === 1;
    const meets = !isUnopposed && isOpponentWaiting(match, seat, now);
    const table = meets ? await openMatch(context, tournament, match, posting) : undefined;
    const next = { ...recordArrival(tournament, match, seat, now), tableId: table?.id ?? null };
    await saveTournament(context, tournament, replaceMatch(tournament, match, next, now));
    if (table) return { kind: 'met', table };
    if (isUnopposed) return { kind: 'won' };
    return {
      kind: 'waiting',
      opponent: entrantsIn(tournament, match)[otherSeat(seat)],
      hasCome: match.came[otherSeat(seat)] !== null,
      isFirst: next.first === seat,
      deadline: deadlineOf(tournament, next),
    };
  });
}

/** Unlike a challenge, a match opens however many tables its players already have. */
async function openMatch(
  context: TableWriteContext,
  tournament: Tournament,
  match: Match,
  posting: TablePosting,
): Promise<Table> {
  const [first, second] = entrantsIn(tournament, match);
  if (!first?.id || !second?.id) throw new Error('A match that lacks a player was left undecided');
  const terms = { mode: tournament.mode, size: 52, order: 'queen', stake: 0 } as const;
  const players = [
    { kind: 'member', id: first.id, name: first.name },
    { kind: 'member', id: second.id, name: second.name },
  ] as const;
  const kits = usesGear(terms)
    ? ([kitOf(await characterFor(context, players[0])), kitOf(await characterFor(context, players[1]))] as const)
    : ([BARE_KIT, BARE_KIT] as const);
  return startTable(context, { origin: { kind: TOURNAMENT_KIND, id: tournament.id }, terms, players, kits }, posting);
}

/** War calls these for a tournament's tables. A match moves its bracket on, then pays and counts like any challenge. */
export const tournamentOrigin: Origin = {
  async onResult(context, table, result) {
    await recordGame(context, table, result.winner);
    return challengeOrigin.onResult(context, table, result);
  },
  onVoid: (context, table) => recordGame(context, table, 'void'),
  onDeparture: leaveAllTournaments,
};

async function recordGame(context: EconomyContext, table: TableRecord, winner: Seat | null | 'void'): Promise<void> {
  const tournament = table.origin.id === null ? undefined : await loadTournament(context, table.origin.id);
  if (!tournament) return;
  const next = afterGame(tournament, table.id, winner, context.now);
  if (next !== tournament) await saveTournament(context, tournament, next);
}

// Deadlines and outages

/** Runs `act` for a job, which knows the tournament's id but not its economy. Does nothing if it has ended. */
async function whileOpen(
  context: TableContext,
  tournamentId: string,
  act: (context: TableWriteContext, tournament: Tournament) => Promise<void>,
): Promise<void> {
  const record = await findTournamentRecord(context.db, tournamentId);
  if (record) await withOpenTournament(context, { economy: record.economy, tournamentId }, act);
}

/** Enforces the deadline, unless a press or another process got there first. */
export function wakeTournament(context: TableContext, id: string): Promise<void> {
  return whileOpen(context, id, async (context, before) => {
    if (before.wakeAt === null || before.wakeAt > context.now) return;
    const { tournament } = await saveTournament(context, before, afterDeadline(before, context.now));
    for (const tableId of tablesToPlayOut(tournament, context.now)) await playOut(context, tableId);
  });
}

async function playOut(context: TableWriteContext, tableId: string): Promise<void> {
  const table = await loadTable(context, tableId);
  if (!table || !('game' in table.stage)) return;
  let { stage } = table;
  while (!stage.game.ending) stage = gameOf(stage).playForAbsent(table, stage);
  await advanceTable(context, table, stage);
}

/** Gives every open tournament back the time that an outage took. */
export async function extendTournaments(context: TableContext, shards: Shards): Promise<void> {
  for (const id of await openTournamentIds(context.db, shards)) {
    await whileOpen(context, id, async (context, tournament) => {
      const extended = afterOutage(tournament, context.now);
      if (extended.deadline !== tournament.deadline) await saveTournament(context, tournament, extended);
    });
  }
}

// A lost message. A tournament that nobody can see is cancelled, since its players could not come to their matches.

export function cancelUnposted(context: TableContext, id: string): Promise<void> {
  return whileOpen(context, id, async (context, tournament) => {
    if (tournament.messageId === null) await saveTournament(context, tournament, { ...tournament, ending: 'unseen' });
  });
}

export const REPOST_KIND = 'tournament-repost';
export const repostSchema = z.object({ tournamentId: z.string(), economyId: z.string(), lostMessageId: z.string() });
export type Repost = z.infer<typeof repostSchema>;

/** Queues a new post of a deleted message, unless the tournament ended with no winner and has nothing to show. */
export async function queueRepost({ db, write, now }: Context, tournamentId: string): Promise<void> {
  const tournament = await findTournament(db, tournamentId);
  if (!tournament?.messageId || (tournament.ending && tournament.ending !== 'won')) return;
  const { economy, messageId } = tournament;
  const payload: Repost = { tournamentId, economyId: economy.id, lostMessageId: messageId };
  const message = { key: `${REPOST_KIND}:${messageId}`, kind: REPOST_KIND, payload, dueAt: now };
  await write([], (tx) => addToOutbox(tx, { ...message, shardKey: shardKeyOfEconomy(economy) }));
}

/** Cancels the tournament when Discord refuses to post its message again. The caller holds the economy's lock. */
export function cancelAfterRefusedRepost(context: WriteContext, { tournamentId, economyId }: Repost): Promise<void> {
  return withEconomy(context, { id: economyId, isServer: true }, async (context) => {
    const before = await loadTournament(context, tournamentId);
    if (before && !before.ending) await saveTournament(context, before, { ...before, ending: 'unseen' });
  });
}

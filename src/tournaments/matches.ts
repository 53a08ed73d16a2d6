import { characterFor, withEconomy, type EconomyContext } from '../character/purse.ts';
import { gearOf } from '../character/rules.ts';
import type { Context, WriteContext } from '../core/db/store.ts';
import { shardKeyOfEconomy, type Shards } from '../core/economy.ts';
import { addToOutbox } from '../core/jobs/outbox-store.ts';
import { bySeat, otherSeat, type Seat } from '../war/cards.ts';
import { challengeOrigin, startTable, type Seated, type TablePosting } from '../war/challenges.ts';
import { gameOf, usesGear, type Terms } from '../war/modes.ts';
import { loadTable, moveOn } from '../war/moves.ts';
import { findTable } from '../war/store.ts';
import {
  withTables,
  type Origin,
  type Table,
  type TableContext,
  type TableRecord,
  type TableWriteContext,
} from '../war/table.ts';
import {
  afterDeadline,
  afterGame,
  afterOutage,
  attended,
  draggingTables,
  entrantsIn,
  isLobby,
  isReadable,
  matchOf,
  meets,
  positionOf,
  replacing,
  REPOST_ORDER,
  TOURNAMENT_KIND,
  winnerOf,
  type Entrant,
  type Match,
  type Repost,
  type Tournament,
} from './rules.ts';
import {
  atTournament,
  leaveAllTournaments,
  loadTournament,
  saveTournament,
  type Press,
  type TournamentRefusal,
} from './service.ts';
import { findTournament, openTournamentIds } from './store.ts';

export type Attendance =
  | { readonly kind: 'met'; readonly table: Table }
  | { readonly kind: 'underWay'; readonly table: TableRecord | undefined }
  | {
      readonly kind: 'waiting';
      readonly opponent: Entrant | undefined;
      /** The opponent came earlier, and is called back. */
      readonly hasCome: boolean;
      readonly deadline: number;
    };

/** A match is always played, however many tables its players already have. */
async function seated(context: EconomyContext, entrant: Entrant | undefined, terms: Terms): Promise<Seated> {
  if (!entrant?.id) throw new Error('A match that lacks a player was left undecided');
  const player = { kind: 'member', id: entrant.id, name: entrant.name } as const;
  return { kind: 'seated', player, gear: usesGear(terms) ? gearOf(await characterFor(context, player)) : [] };
}

async function openMatch(
  context: TableWriteContext,
  tournament: Tournament,
  match: Match,
  posting: TablePosting,
): Promise<Table> {
  const terms = { mode: tournament.mode, size: 52, order: 'queen', stake: 0 } as const;
  const [first, second] = entrantsIn(tournament, match);
  const seats = [await seated(context, first, terms), await seated(context, second, terms)] as const;
  const origin = { kind: TOURNAMENT_KIND, id: tournament.id };
  const players = bySeat((seat) => seats[seat].player);
  return startTable(context, { origin, terms, players, gear: bySeat((seat) => seats[seat].gear) }, posting);
}

/** « Jouer mon match ». */
export function attend(
  context: TableContext,
  press: Press,
  posting: TablePosting,
): Promise<Attendance | TournamentRefusal> {
  return atTournament<Attendance>(context, press, async (context, tournament) => {
    const { tx, now } = context;
    const position = positionOf(tournament, press.member.id);
    if (position === undefined || isLobby(tournament)) return { kind: 'noMatch' };
    const own = matchOf(tournament, position);
    if (!own || tournament.entrants[position]?.hasLeft) return { kind: 'out' };
    const { match, seat } = own;
    if (match.result) return { kind: winnerOf(match) === position ? 'through' : 'out' };
    if (match.tableId !== null) return { kind: 'underWay', table: await findTable(tx, match.tableId) };

    const table = meets(match, seat, now) ? await openMatch(context, tournament, match, posting) : undefined;
    const next = { ...attended(match, seat, now), tableId: table?.id ?? null };
    await saveTournament(context, tournament, replacing(tournament, match, next, now));
    if (table) return { kind: 'met', table };
    const opponent = entrantsIn(tournament, match)[otherSeat(seat)];
    return { kind: 'waiting', opponent, hasCome: match.came[otherSeat(seat)] !== null, deadline: tournament.deadline };
  });
}

async function noteGame(
  context: EconomyContext,
  { id, origin }: TableRecord,
  winner: Seat | null | 'void',
): Promise<void> {
  const tournament = origin.id === null ? undefined : await loadTournament(context, origin.id);
  const next = tournament && afterGame(tournament, id, winner, context.now);
  if (tournament && next && next !== tournament) await saveTournament(context, tournament, next);
}

/** A match pays and counts like any game between members, and moves its bracket on. */
export const tournamentOrigin: Origin = {
  async onResult(context, table, result) {
    await noteGame(context, table, result.winner);
    return challengeOrigin.onResult(context, table, result);
  },
  onVoid: (context, table) => noteGame(context, table, 'void'),
  onDeparture: leaveAllTournaments,
};

/** One transaction that nobody asked for. It does nothing if the tournament has ended meanwhile. */
async function whileOpen(
  context: TableContext,
  id: string,
  act: (context: TableWriteContext, tournament: Tournament) => Promise<unknown>,
): Promise<void> {
  const economy = (await findTournament(context.db, id))?.economy;
  if (!economy) return;
  await withTables(context, economy, async (locked) => {
    const tournament = await loadTournament(locked, id);
    if (tournament && !tournament.ending) await act(locked, tournament);
  });
}

async function playOut(context: TableWriteContext, tableId: string): Promise<void> {
  const table = await loadTable(context, tableId);
  if (!table || !('game' in table.stage)) return;
  let { stage } = table;
  while (!stage.game.ending) stage = gameOf(stage).playForAbsent(table, stage);
  await moveOn(context, table, stage);
}

/** Does what the time calls for, unless a press or another process got there first. */
export function wakeTournament(context: TableContext, id: string): Promise<void> {
  return whileOpen(context, id, async (context, tournament) => {
    if (tournament.wakeAt === null || tournament.wakeAt > context.now) return;
    const saved = await saveTournament(context, tournament, afterDeadline(tournament, context.now));
    for (const tableId of draggingTables(saved, context.now)) await playOut(context, tableId);
  });
}

export async function extendTournaments(context: TableContext, shards: Shards): Promise<void> {
  for (const id of await openTournamentIds(context.db, shards)) {
    await whileOpen(context, id, async (context, tournament) => {
      const extended = afterOutage(tournament, context.now);
      if (extended.deadline !== tournament.deadline) await saveTournament(context, tournament, extended);
    });
  }
}

// What becomes of a tournament whose message is lost.

function closeUnseen(context: EconomyContext, tournament: Tournament): Promise<Tournament> {
  return saveTournament(context, tournament, { ...tournament, ending: 'unseen' });
}

export function closeUnposted(context: TableContext, id: string): Promise<void> {
  return whileOpen(context, id, async (context, tournament) => {
    if (tournament.messageId === null) await closeUnseen(context, tournament);
  });
}

/** One that ended with no winner has nothing left to show. */
export async function orderRepost({ db, write, now }: Context, tournamentId: string): Promise<void> {
  const tournament = await findTournament(db, tournamentId);
  if (!tournament?.messageId || !isReadable(tournament) || (tournament.ending ?? 'won') !== 'won') return;
  const { economy, messageId } = tournament;
  const payload: Repost = { tournamentId, economyId: economy.id, lostMessageId: messageId };
  const order = { key: `${REPOST_ORDER}:${messageId}`, kind: REPOST_ORDER, payload, dueAt: now };
  await write([], (tx) => addToOutbox(tx, { ...order, shardKey: shardKeyOfEconomy(economy) }));
}

/** Nobody could play it, and the best seed would take the fees. The transaction must have locked the economy. */
export function giveUpRepost(context: WriteContext, { tournamentId, economyId }: Repost): Promise<void> {
  return withEconomy(context, { id: economyId, isServer: true }, async (context) => {
    const tournament = await loadTournament(context, tournamentId);
    if (tournament && !tournament.ending) await closeUnseen(context, tournament);
  });
}

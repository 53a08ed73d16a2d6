import { gearOf } from '../../character/character-rules.ts';
import { characterFor } from '../../character/character-service.ts';
import type { RealmContext } from '../../character/realm-service.ts';
import { usesGear } from '../modes/mode-rules.ts';
import type { Terms } from '../modes/stage-rules.ts';
import { bySeat, otherSeat, type Seat } from '../rules/cards.ts';
import { startTable, type TablePosting } from '../tables/opening-service.ts';
import { challengeOrigin } from '../tables/reward-service.ts';
import type { Seated } from '../tables/seat-service.ts';
import type { Origin, TableContext, TableWriteContext } from '../tables/table-context.ts';
import type { Table, TableRecord } from '../tables/table-rules.ts';
import { findTable } from '../tables/table-store.ts';
import { entrantsIn, winnerOf } from './bracket-rules.ts';
import { leaveAllTournaments } from './entry-service.ts';
import { afterGame, attended, matchOf, meets, replacing } from './match-rules.ts';
import { atTournament, type Press, type TournamentRefusal } from './press-service.ts';
import { isLobby, positionOf, TOURNAMENT_KIND, type Entrant, type Match, type Tournament } from './tournament-rules.ts';
import { loadTournament, saveTournament } from './transition-service.ts';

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
async function seated(context: RealmContext, entrant: Entrant | undefined, terms: Terms): Promise<Seated> {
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
  context: RealmContext,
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

import { z } from 'zod';
import type { Economy } from '../core/economy.ts';
import { MINUTE_MS } from '../core/time.ts';
import { bySeat, otherSeat, pairSchema, SEATS, seatSchema, type Pair, type Seat } from '../war/cards.ts';
import { OUTAGE_GRACE_MINUTES, type TableRecord } from '../war/table.ts';

export const FEWEST_ENTRANTS = 3;
export const MOST_ENTRANTS = 64;
/** For each host, in each server. */
export const OPEN_TOURNAMENT_LIMIT = 3;

export const DEFAULT_ROUND_MINUTES = 10;
export const LONGEST_ROUND_MINUTES = 7 * 24 * 60;
/** A lobby stays open for as long as a round, and at least this long. */
export const LOBBY_MINUTES = 60;
/** A match starts when its players press within this time of each other. */
export const MEETING_MINUTES = 2;

/** The winner takes the rest. */
export const FINALIST_PERCENT = 30;

/** The name of its live message, and of the origin of its tables. */
export const TOURNAMENT_KIND = 'tournament';

/** An erasure leaves no id and no name. */
const personSchema = z.object({ id: z.string().nullable(), name: z.string() });

/** `hasLeft` once they have forfeited by an erasure or a reset. Their fee stays in. */
const entrantSchema = personSchema.extend({ hasLeft: z.boolean() }).readonly();
export type Entrant = z.infer<typeof entrantSchema>;

const matchSchema = z
  .object({
    /** Positions among the entrants, so the lower is the better seed. Null where nobody comes up. */
    players: pairSchema(z.int().nullable()),
    /** When each last pressed « Jouer mon match ». */
    came: pairSchema(z.int().nullable()),
    /** When one last called the other back. */
    calledAt: z.int().nullable(),
    /** Of the game under way. */
    tableId: z.string().nullable(),
    hasDrawn: z.boolean(),
    result: z
      .object({ winner: seatSchema.nullable(), by: z.enum(['game', 'bye', 'forfeit', 'absence', 'seed']) })
      .optional(),
  })
  .readonly();
export type Match = z.infer<typeof matchSchema>;

/** A change of shape takes a new `format`, and this one must still be read. */
export const tournamentStateSchema = z.object({
  format: z.literal(1),
  language: z.enum(['fr', 'en']),
  mode: z.enum(['duel', 'classic']),
  roundMs: z.int(),
  host: personSchema,
  /** In the order in which they came, then from the start by seed. */
  entrants: z.array(entrantSchema).readonly(),
  /** Those that have begun: none in the lobby. */
  rounds: z.array(z.array(matchSchema).readonly()).readonly(),
  /** Of the lobby, or of the latest round. */
  deadline: z.int(),
  /** `unseen` if its message could not be posted. */
  ending: z.enum(['won', 'cancelled', 'expired', 'unseen']).optional(),
});
export type TournamentState = Readonly<z.infer<typeof tournamentStateSchema>>;

/** What is stored beside the state, and so is known even when that cannot be read. */
export interface TournamentRecord {
  readonly id: string;
  readonly economy: Economy;
  readonly fee: number;
  /** When the bot next looks at it; null once it is over. */
  readonly wakeAt: number | null;
  /** Of its live message, as are the next two. */
  readonly version: number;
  readonly channelId: string;
  readonly messageId: string | null;
}

export interface Tournament extends TournamentRecord, TournamentState {}

export type StoredTournament = Tournament | TournamentRecord;

export function isReadable(tournament: StoredTournament): tournament is Tournament {
  return 'rounds' in tournament;
}

export function isLobby({ rounds, ending }: TournamentState): boolean {
  return rounds.length === 0 && !ending;
}

/** The member's position among the entrants, if they are one. */
export function positionOf({ entrants }: TournamentState, memberId: string): number | undefined {
  const position = entrants.findIndex(({ id }) => id === memberId);
  return position === -1 ? undefined : position;
}

export function isMatch({ origin }: TableRecord): boolean {
  return origin.kind === TOURNAMENT_KIND;
}

/** With nobody in this member's place. */
export function withoutName(tournament: Tournament, memberId: string): Tournament {
  const blanked = <Person extends Tournament['host']>(person: Person): Person =>
    person.id === memberId ? { ...person, id: null, name: '' } : person;
  return { ...tournament, host: blanked(tournament.host), entrants: tournament.entrants.map(blanked) };
}

export function roundCount(entrants: number): number {
  return Math.ceil(Math.log2(entrants));
}

/** From top to bottom, so that the best meet last: 0 7 3 4 1 6 2 5 for three rounds. */
function seedOrder(rounds: number): number[] {
  return rounds === 0 ? [0] : seedOrder(rounds - 1).flatMap((seed) => [seed, 2 ** rounds - 1 - seed]);
}

function paired(positions: readonly (number | null)[]): Match[] {
  return Array.from({ length: positions.length / 2 }, (_, index) => ({
    players: bySeat((seat) => positions[2 * index + seat] ?? null),
    came: [null, null],
    calledAt: null,
    tableId: null,
    hasDrawn: false,
  }));
}

export function currentRound({ rounds }: Tournament): readonly Match[] {
  return rounds.at(-1) ?? [];
}

/** Whether a match of the latest round is still to start. If none is, the deadline no longer matters. */
export function awaitsPlayers(tournament: Tournament): boolean {
  return currentRound(tournament).some(({ result, tableId }) => !result && !tableId);
}

export function entrantsIn({ entrants }: Tournament, { players }: Match): Pair<Entrant | undefined> {
  return bySeat((seat) => (players[seat] === null ? undefined : entrants[players[seat]]));
}

/** The position of whoever goes on, once that is known. */
export function winnerOf({ players, result }: Match): number | null {
  return result && result.winner !== null ? players[result.winner] : null;
}

function decided(match: Match, winner: Seat | null, by: NonNullable<Match['result']>['by']): Match {
  return { ...match, tableId: null, result: { winner, by } };
}

/** A match that lacks a player needs no game. */
function walkedOver(tournament: Tournament, match: Match): Match {
  const entrants = entrantsIn(tournament, match);
  const present = SEATS.filter((seat) => entrants[seat]?.hasLeft === false);
  if (match.result || present.length === 2) return match;
  return decided(match, present[0] ?? null, match.players.includes(null) ? 'bye' : 'forfeit');
}

/** The tournament with this as its latest round, and moved on as far as it can go without a game. */
function withRound(tournament: Tournament, matches: readonly Match[], now: number): Tournament {
  const round = matches.map((match) => walkedOver(tournament, match));
  const rounds = tournament.rounds.with(-1, round);
  if (round.some(({ result }) => !result)) return { ...tournament, rounds };
  if (round.length === 1) return { ...tournament, rounds, ending: 'won' };
  return withNextRound({ ...tournament, rounds }, round.map(winnerOf), now);
}

function withNextRound(tournament: Tournament, positions: readonly (number | null)[], now: number): Tournament {
  const { rounds, roundMs } = tournament;
  return withRound({ ...tournament, rounds: [...rounds, []], deadline: now + roundMs }, paired(positions), now);
}

/** Seeds the entrants by rating, then by who came first. The best have the byes. */
export function started(lobby: Tournament, ratingOf: (entrant: Entrant) => number, now: number): Tournament {
  const entrants = lobby.entrants.toSorted((a, b) => ratingOf(b) - ratingOf(a));
  const positions = seedOrder(roundCount(entrants.length)).map((seed) => (seed < entrants.length ? seed : null));
  return withNextRound({ ...lobby, entrants }, positions, now);
}

/** For a tournament under way. Whoever the entrant meets, now or in the next round, goes on. */
export function forfeited(tournament: Tournament, position: number, now: number): Tournament {
  const entrants = tournament.entrants.map((each, index) => (index === position ? { ...each, hasLeft: true } : each));
  return withRound({ ...tournament, entrants }, currentRound(tournament), now);
}

const GRACE_MS = OUTAGE_GRACE_MINUTES * MINUTE_MS;

/**
 * The bot looks at an open tournament at its deadline, and every so often before: the redraw finds a bracket that was
 * deleted, and a look that comes late tells how long an outage lasted.
 */
export function nextWake(tournament: Tournament, now: number): number | null {
  const { ending, deadline, rounds } = tournament;
  if (ending) return null;
  const isAwaited = rounds.length === 0 || awaitsPlayers(tournament);
  return Math.min(isAwaited ? deadline : Infinity, now + GRACE_MS);
}

/** With at least a round's time left, or the grace if that is shorter. */
function withGrace(tournament: Tournament, now: number): Tournament {
  const { deadline, roundMs } = tournament;
  return { ...tournament, deadline: Math.max(deadline, now + Math.min(roundMs, GRACE_MS)) };
}

/** An outage counts against nobody: the time that it took is given back. */
export function afterOutage(tournament: Tournament, now: number): Tournament {
  const lost = Math.max(0, now - (tournament.wakeAt ?? now));
  return withGrace({ ...tournament, deadline: tournament.deadline + lost }, now);
}

/** The tables to play out at once. In classic War nobody has a choice to make, and one trick at a time could take hours. */
export function draggingTables(tournament: Tournament, now: number): string[] {
  const { ending, mode, deadline } = tournament;
  if (ending || mode !== 'classic' || now < deadline + GRACE_MS) return [];
  return currentRound(tournament).flatMap(({ tableId }) => tableId ?? []);
}

/** The match of the latest round in which this entrant is, decided or not. */
export function matchOf(tournament: Tournament, position: number): { match: Match; seat: Seat } | undefined {
  const match = currentRound(tournament).find(({ players }) => players.includes(position));
  return match && { match, seat: match.players[0] === position ? 0 : 1 };
}

export function replacing(tournament: Tournament, match: Match, next: Match, now: number): Tournament {
  const round = currentRound(tournament).map((each) => (each === match ? next : each));
  return withRound(tournament, round, now);
}

function isRecent(time: number | null, now: number): boolean {
  return time !== null && now - time <= MEETING_MINUTES * MINUTE_MS;
}

/** Whether a press from this seat finds the other player there. */
export function meets({ came }: Match, seat: Seat, now: number): boolean {
  return isRecent(came[otherSeat(seat)], now);
}

/** After a press. It calls back a player who came too long ago, though not at each press of someone impatient. */
export function attended(match: Match, seat: Seat, now: number): Match {
  const calls = match.came[otherSeat(seat)] !== null && !meets(match, seat, now) && !isRecent(match.calledAt, now);
  const came = bySeat((each) => (each === seat ? now : match.came[each]));
  return { ...match, came, calledAt: calls ? now : match.calledAt };
}

function bySeed(match: Match): Match {
  const [first, second] = match.players;
  return decided(match, (first ?? Infinity) < (second ?? Infinity) ? 0 : 1, 'seed');
}

/** `void` for a table that ended with no result. A table that no match waits for changes nothing. */
export function afterGame(
  tournament: Tournament,
  tableId: string,
  winner: Seat | null | 'void',
  now: number,
): Tournament {
  const match = currentRound(tournament).find((each) => each.tableId === tableId);
  if (!match || tournament.ending) return tournament;
  if (winner === 0 || winner === 1) return replacing(tournament, match, decided(match, winner, 'game'), now);
  if (winner === null && match.hasDrawn) return replacing(tournament, match, bySeed(match), now);
  // They must meet again, and have the time to.
  const again: Match = { ...match, came: [null, null], calledAt: null, tableId: null };
  return replacing(withGrace(tournament, now), match, winner === null ? { ...again, hasDrawn: true } : again, now);
}

function outOfTime(match: Match): Match {
  if (match.result || match.tableId !== null) return match;
  const [first, second] = SEATS.filter((seat) => match.came[seat] !== null);
  return first !== undefined && second === undefined ? decided(match, first, 'absence') : bySeed(match);
}

/** Does what the deadline calls for, if it has passed. A game under way goes on. */
export function afterDeadline(tournament: Tournament, now: number): Tournament {
  if (tournament.ending || now < tournament.deadline) return tournament;
  if (tournament.rounds.length === 0) return { ...tournament, ending: 'expired' };
  return withRound(tournament, currentRound(tournament).map(outOfTime), now);
}

interface Payout {
  readonly entrant: Entrant;
  readonly amount: number;
}

export function potOf({ fee, entrants }: Tournament): number {
  return fee * entrants.length;
}

/** The winner, then the finalist unless they forfeited: the winner then takes all. Empty until the final is decided. */
export function prizesOf(tournament: Tournament): Payout[] {
  const [final] = currentRound(tournament);
  const seat = final?.result?.winner ?? null;
  if (tournament.ending !== 'won' || !final || seat === null) return [];
  const entrants = entrantsIn(tournament, final);
  const finalist = entrants[otherSeat(seat)];
  const pot = potOf(tournament);
  const second =
    finalist?.hasLeft === false ? { entrant: finalist, amount: Math.floor((pot * FINALIST_PERCENT) / 100) } : undefined;
  const first = entrants[seat] && { entrant: entrants[seat], amount: pot - (second?.amount ?? 0) };
  return [first, second].filter((payout) => payout !== undefined);
}

/** Where the fees go when the tournament ends: in prizes, or else back. */
export function payoutsOf(tournament: Tournament): Payout[] {
  const { ending, entrants, fee } = tournament;
  return ending === 'won' ? prizesOf(tournament) : entrants.map((entrant) => ({ entrant, amount: fee }));
}

// What a tournament puts in the outbox. An order names no member: its message is made from the tournament as it is then.

export const NOTICE_ORDER = 'tournament-notice';
export const REPOST_ORDER = 'tournament-repost';

export const noticeSchema = z.object({
  tournamentId: z.string(),
  /** A `call` is for a player who came earlier, and a `replay` for both. */
  about: z.enum(['round', 'call', 'replay', 'end']),
  /** How many rounds had begun, and a position in the latest. */
  round: z.int(),
  match: z.int().optional(),
});
export type Notice = z.infer<typeof noticeSchema>;

export const repostSchema = z.object({ tournamentId: z.string(), economyId: z.string(), lostMessageId: z.string() });
export type Repost = z.infer<typeof repostSchema>;

/** What a change must tell the channel. A round in which nobody had to play is passed over. */
export function noticesBetween(before: Tournament, after: Tournament): Notice[] {
  const where = { tournamentId: after.id, round: after.rounds.length };
  if (after.ending) return after.ending === 'won' ? [{ ...where, about: 'end' }] : [];
  if (after.rounds.length > before.rounds.length) return [{ ...where, about: 'round' }];
  return currentRound(after).flatMap(({ result, tableId, calledAt }, match): Notice[] => {
    const former = currentRound(before)[match];
    if (result || tableId !== null || !former) return [];
    if (former.tableId !== null) return [{ ...where, about: 'replay', match }];
    return calledAt === former.calledAt ? [] : [{ ...where, about: 'call', match }];
  });
}

// The rules of a single-elimination tournament, as pure functions: each takes a tournament and gives the next one.
// Members enter a lobby, are seeded into a bracket, and play a round at a time until the final shares out the fees.
// service.ts stores each change and moves the gold, and matches.ts plays the matches at War's tables.

import * as z from 'zod';
import type { Economy } from '../core/economy.ts';
import { MINUTE_MS } from '../core/time.ts';
import { bySeat, otherSeat, pairSchema, SEATS, seatSchema, withSeat, type Pair, type Seat } from '../war/cards.ts';
import { OUTAGE_GRACE_MINUTES, type TableRecord } from '../war/table.ts';

export const FEWEST_ENTRANTS = 3;
export const MOST_ENTRANTS = 64;
/** How many open tournaments one member may host in one server. */
export const OPEN_TOURNAMENT_LIMIT = 3;
export const DEFAULT_ROUND_MINUTES = 10;
export const LONGEST_ROUND_MINUTES = 7 * 24 * 60;
/** A lobby stays open for as long as a round, and at least this long. */
export const SHORTEST_LOBBY_MINUTES = 60;
/** A match starts when its two players press within this time of each other. */
export const MEETING_MINUTES = 2;
/** The runner-up's share of the pot. The winner takes the rest. */
export const FINALIST_PERCENT = 30;
const MEETING_MS = MEETING_MINUTES * MINUTE_MS;
const GRACE_MS = OUTAGE_GRACE_MINUTES * MINUTE_MS;

/** The name stored with a tournament's live message, and as the origin of its tables. */
export const TOURNAMENT_KIND = 'tournament';

export function isTournamentMatch({ origin }: TableRecord): boolean {
  return origin.kind === TOURNAMENT_KIND;
}

// What is stored

/** An erased member has a null id and an empty name. */
const personSchema = z.object({ id: z.string().nullable(), name: z.string() });

/** An entrant `hasLeft` once they have withdrawn, or were erased or reset. Their fee stays in the pot. */
const entrantSchema = personSchema.extend({ hasLeft: z.boolean() }).readonly();
export type Entrant = z.infer<typeof entrantSchema>;

const resultSchema = z.object({
  winner: seatSchema.nullable(),
  by: z.enum(['game', 'bye', 'forfeit', 'absence', 'first', 'seed']),
});

const matchSchema = z.object({
  /** Positions among the entrants, so the lower one is the better seed. Null for an empty place. */
  players: pairSchema(z.int().nullable()),
  /** When each player last pressed « Jouer mon match ». */
  came: pairSchema(z.int().nullable()),
  /** Who pressed first. Version 0.2.0 did not store it, so read it with `firstToCome`. */
  first: seatSchema.optional(),
  /** When the bot last pinged one of the players to say that their opponent is here. */
  calledAt: z.int().nullable(),
  /** The table of the game under way. */
  tableId: z.string().nullable(),
  hasDrawn: z.boolean(),
  result: resultSchema.optional(),
});
export type Match = Readonly<z.infer<typeof matchSchema>>;

/** Stored as JSON. After a change that stored states would not fit, add a new `format` and keep reading this one. */
export const tournamentStateSchema = z.object({
  format: z.literal(1),
  language: z.enum(['fr', 'en']),
  mode: z.enum(['duel', 'classic']),
  roundMs: z.int(),
  host: personSchema,
  /** In order of arrival in the lobby, and by seed once it has started. */
  entrants: z.array(entrantSchema).readonly(),
  /** The rounds that have begun, so a lobby has none. */
  rounds: z.array(z.array(matchSchema).readonly()).readonly(),
  /** When the lobby or the latest round closes. A late call gives its match longer: see `deadlineOf`. */
  deadline: z.int(),
  /** `unseen` means that its message could not be posted, and `deserted` that nobody came to the final. */
  ending: z.enum(['won', 'cancelled', 'expired', 'unseen', 'deserted']).optional(),
});
export type TournamentState = Readonly<z.infer<typeof tournamentStateSchema>>;

/** What is stored in columns beside the state, and so is known even if that JSON is damaged. */
export interface TournamentRecord {
  readonly id: string;
  readonly economy: Economy;
  readonly fee: number;
  /** When the deadline job next checks this tournament. Null once it is over. */
  readonly wakeAt: number | null;
  /** These three describe its live message. */
  readonly version: number;
  readonly channelId: string;
  readonly messageId: string | null;
}

export interface Tournament extends TournamentRecord, TournamentState {}

export function isReadableTournament(tournament: TournamentRecord): tournament is Tournament {
  return 'rounds' in tournament;
}

// Reading a bracket

export function isLobby({ rounds, ending }: Tournament): boolean {
  return rounds.length === 0 && !ending;
}

/** The member's position among the entrants, if they have entered. */
export function positionOf({ entrants }: Tournament, memberId: string): number | undefined {
  const position = entrants.findIndex(({ id }) => id === memberId);
  return position === -1 ? undefined : position;
}

export function roundCount(entrants: number): number {
  return Math.ceil(Math.log2(entrants));
}

export function currentRound({ rounds }: Tournament): readonly Match[] {
  return rounds.at(-1) ?? [];
}

/** Whether the match has yet to start. The round's deadline only applies to such matches. */
export function awaitsPlayers({ result, tableId }: Match): boolean {
  return !result && tableId === null;
}

export function entrantsIn({ entrants }: Tournament, { players }: Match): Pair<Entrant | undefined> {
  return bySeat((seat) => (players[seat] === null ? undefined : entrants[players[seat]]));
}

/** The seats of those who have not left. An undecided match has both, unless it is a final that waits for one. */
export function seatsInPlay(tournament: Tournament, match: Match): Seat[] {
  return SEATS.filter((seat) => entrantsIn(tournament, match)[seat]?.hasLeft === false);
}

/** The entrant's match in the latest round, unless they have lost or left. */
export function matchOf(tournament: Tournament, position: number): Match | undefined {
  if (tournament.entrants[position]?.hasLeft) return undefined;
  return currentRound(tournament).find((match) =>
    match.result ? winnerOf(match) === position : match.players.includes(position),
  );
}

export function seatIn({ players }: Match, position: number): Seat {
  return players[0] === position ? 0 : 1;
}

/** Undefined if nobody has come. Without `first`, the older of the two latest presses stands for it. */
export function firstToCome({ first, came }: Match): Seat | undefined {
  return first ?? SEATS.find((seat) => (came[seat] ?? Infinity) < (came[otherSeat(seat)] ?? Infinity));
}

/** The position of the entrant who goes through, once that is known. */
export function winnerOf({ players, result }: Match): number | null {
  return result && result.winner !== null ? players[result.winner] : null;
}

// Starting, and going from round to round

/** Seeds the entrants by rating, then by who came first. The best seeds get the byes. */
export function startBracket(lobby: Tournament, ratingOf: (entrant: Entrant) => number, now: number): Tournament {
  const entrants = lobby.entrants.toSorted((a, b) => ratingOf(b) - ratingOf(a));
  const positions = seedOrder(roundCount(entrants.length)).map((seed) => (seed < entrants.length ? seed : null));
  return beginRound({ ...lobby, entrants }, positions, now);
}

/** The seeds from the top of the bracket down, so that the best meet last: 0 7 3 4 1 6 2 5 for three rounds. */
function seedOrder(rounds: number): number[] {
  return rounds === 0 ? [0] : seedOrder(rounds - 1).flatMap((seed) => [seed, 2 ** rounds - 1 - seed]);
}

const UNPLAYED = { came: [null, null], first: undefined, calledAt: null, tableId: null } as const;

function beginRound(tournament: Tournament, positions: readonly (number | null)[], now: number): Tournament {
  const matches = Array.from({ length: positions.length / 2 }, (_, index) => {
    return { ...UNPLAYED, players: bySeat((seat) => positions[2 * index + seat] ?? null), hasDrawn: false };
  });
  const { rounds, roundMs } = tournament;
  return updateRound({ ...tournament, rounds: [...rounds, []], deadline: now + roundMs }, matches, now);
}

/** Replaces the latest round. Once all its matches are decided, the next round begins, or the tournament ends. */
function updateRound(tournament: Tournament, matches: readonly Match[], now: number): Tournament {
  const isFinal = matches.length === 1;
  const round = matches.map((match) => decideWalkover(tournament, match, isFinal));
  const updated = { ...tournament, rounds: tournament.rounds.with(-1, round) };
  if (round.some(({ result }) => !result)) return updated;
  const winners = round.map(winnerOf);
  return isFinal ? { ...updated, ending: winners[0] === null ? 'deserted' : 'won' } : beginRound(updated, winners, now);
}

export function replaceMatch(tournament: Tournament, match: Match, next: Match, now: number): Tournament {
  const round = currentRound(tournament).map((each) => (each === match ? next : each));
  return updateRound(tournament, round, now);
}

// Deciding a match

function decide(match: Match, winner: Seat | null, by: z.infer<typeof resultSchema>['by']): Match {
  return { ...match, tableId: null, result: { winner, by } };
}

/**
 * A match that lacks a player is decided without a game. But byes, seeding and forfeits can carry someone to the final
 * who never came at all, and that final waits for them to come.
 */
function decideWalkover(tournament: Tournament, match: Match, isFinal: boolean): Match {
  const [seat, other] = seatsInPlay(tournament, match);
  if (match.result || other !== undefined) return match;
  const mustCome =
    isFinal && seat !== undefined && !hasEverCome(match.players[seat], [match, ...tournament.rounds.flat()]);
  return mustCome ? match : decide(match, seat ?? null, match.players.includes(null) ? 'bye' : 'forfeit');
}

function hasEverCome(position: number | null, matches: readonly Match[]): boolean {
  return matches.some(({ players, came, hasDrawn }) =>
    SEATS.some((seat) => players[seat] === position && (hasDrawn || came[seat] !== null)),
  );
}

function decideBySeed(match: Match): Match {
  const [first, second] = match.players;
  return decide(match, (first ?? Infinity) < (second ?? Infinity) ? 0 : 1, 'seed');
}

function isRecent(time: number | null, now: number): boolean {
  return time !== null && now - time <= MEETING_MS;
}

/** Whether the opponent of this seat has just pressed too, so that their game can start. */
export function isOpponentWaiting({ came }: Match, seat: Seat, now: number): boolean {
  return isRecent(came[otherSeat(seat)], now);
}

/**
 * Records a press. The opponent is called, at most once every MEETING_MINUTES, if their own press has expired or if the
 * round is about to end. A match that a call has extended takes no other call, so it is only extended once.
 */
export function recordArrival(tournament: Tournament, match: Match, seat: Seat, now: number): Match {
  const isMissed = match.came[otherSeat(seat)] !== null || now + MEETING_MS > tournament.deadline;
  const mayCall = !isRecent(match.calledAt, now) && deadlineOf(tournament, match) === tournament.deadline;
  const calls = isMissed && mayCall && !isOpponentWaiting(match, seat, now);
  const came = withSeat(match.came, seat, now);
  return { ...match, came, first: firstToCome(match) ?? seat, calledAt: calls ? now : match.calledAt };
}

/**
 * Records a game's result. A null `winner` is a draw: the first is replayed, and the second goes to the better seed. A
 * `void` game had no result and is replayed. A table that is not in the current round changes nothing.
 */
export function afterGame(
  tournament: Tournament,
  tableId: string,
  winner: Seat | null | 'void',
  now: number,
): Tournament {
  const match = currentRound(tournament).find((each) => each.tableId === tableId);
  if (!match || tournament.ending) return tournament;
  if (winner === 0 || winner === 1) return replaceMatch(tournament, match, decide(match, winner, 'game'), now);
  if (winner === null && match.hasDrawn) return replaceMatch(tournament, match, decideBySeed(match), now);
  // Both players must press again to replay, so the deadline is extended if it is too close.
  const again = { ...match, ...UNPLAYED, hasDrawn: match.hasDrawn || winner === null };
  return replaceMatch(withGrace(tournament, now), match, again, now);
}

/** The entrant leaves a tournament under way. Their opponent, in this round or the next, goes through. */
export function afterForfeit(tournament: Tournament, position: number, now: number): Tournament {
  const entrants = tournament.entrants.map((each, index) => (index === position ? { ...each, hasLeft: true } : each));
  return updateRound({ ...tournament, entrants }, currentRound(tournament), now);
}

// Deadlines and outages

/** When a match that has not started is decided. Whoever is called always has MEETING_MINUTES to answer. */
export function deadlineOf({ deadline }: Tournament, { calledAt }: Match): number {
  return calledAt === null ? deadline : Math.max(deadline, calledAt + MEETING_MS);
}

/** The earliest deadline that is still to be enforced. Infinity if the round only waits for games under way. */
export function nextDeadline(tournament: Tournament): number {
  if (isLobby(tournament)) return tournament.deadline;
  const waiting = currentRound(tournament).filter(awaitsPlayers);
  return Math.min(...waiting.map((match) => deadlineOf(tournament, match)));
}

/** A lobby expires, and each match that has not started in time is decided. */
export function afterDeadline(tournament: Tournament, now: number): Tournament {
  if (tournament.ending || now < nextDeadline(tournament)) return tournament;
  if (isLobby(tournament)) return { ...tournament, ending: 'expired' };
  const round = currentRound(tournament).map((match) =>
    awaitsPlayers(match) && now >= deadlineOf(tournament, match) ? decideUnplayed(tournament, match) : match,
  );
  return updateRound(tournament, round, now);
}

/** Whoever came first goes on. If nobody came the better seed does, but a final never played has no winner. */
function decideUnplayed(tournament: Tournament, match: Match): Match {
  const [present, other] = seatsInPlay(tournament, match).filter((seat) => match.came[seat] !== null);
  if (other !== undefined) return decide(match, firstToCome(match) ?? 0, 'first');
  if (present !== undefined) return decide(match, present, 'absence');
  const isDeserted = currentRound(tournament).length === 1 && !match.hasDrawn;
  return isDeserted ? decide(match, null, 'absence') : decideBySeed(match);
}

/** Overdue classic games, for the bot to finish at once: players make no choices in them, and could take hours. */
export function tablesToPlayOut(tournament: Tournament, now: number): string[] {
  const { ending, mode, deadline } = tournament;
  if (ending || mode !== 'classic' || now < deadline + GRACE_MS) return [];
  return currentRound(tournament).flatMap(({ tableId }) => tableId ?? []);
}

/**
 * The job checks an open tournament at its deadline, and at least every GRACE_MS. Each check redraws the message, which
 * detects a deleted one. After an outage, how late the check is tells `afterOutage` how much time was lost.
 */
export function nextWake(tournament: Tournament, now: number): number | null {
  return tournament.ending ? null : Math.min(nextDeadline(tournament), now + GRACE_MS);
}

/** Extends the deadline by the time lost in an outage, so that nobody loses because the bot was down. */
export function afterOutage(tournament: Tournament, now: number): Tournament {
  const lost = Math.max(0, now - (tournament.wakeAt ?? now));
  return withGrace({ ...tournament, deadline: tournament.deadline + lost }, now);
}

/** Makes sure that the deadline is at least GRACE_MS away, or one round's length if that is shorter. */
function withGrace(tournament: Tournament, now: number): Tournament {
  const { deadline, roundMs } = tournament;
  return { ...tournament, deadline: Math.max(deadline, now + Math.min(roundMs, GRACE_MS)) };
}

// The gold

interface Payout {
  readonly entrant: Entrant;
  readonly amount: number;
}

export function potOf({ fee, entrants }: Tournament): number {
  return fee * entrants.length;
}

/** The winner's prize, then the runner-up's. If the runner-up left or was absent, the winner takes all. Empty until won. */
export function prizesOf(tournament: Tournament): Payout[] {
  const [final] = currentRound(tournament);
  const seat = final?.result?.winner ?? null;
  if (tournament.ending !== 'won' || !final || seat === null) return [];
  const entrants = entrantsIn(tournament, final);
  const [winner, finalist] = [entrants[seat], entrants[otherSeat(seat)]];
  if (!winner) return [];
  const pot = potOf(tournament);
  const wasAbsent = !final.hasDrawn && final.came[otherSeat(seat)] === null;
  if (!finalist || finalist.hasLeft || wasAbsent) return [{ entrant: winner, amount: pot }];
  const share = Math.floor((pot * FINALIST_PERCENT) / 100);
  return [
    { entrant: winner, amount: pot - share },
    { entrant: finalist, amount: share },
  ];
}

/** When a tournament ends, its fees become prizes if it was won, and are refunded otherwise. */
export function payoutsOf(tournament: Tournament): Payout[] {
  const { ending, entrants, fee } = tournament;
  return ending === 'won' ? prizesOf(tournament) : entrants.map((entrant) => ({ entrant, amount: fee }));
}

// Announcements wait in the outbox. They store no member: their text is built from the tournament when they are sent.

export const ANNOUNCEMENT_KIND = 'tournament-notice';

export const announcementSchema = z.object({
  tournamentId: z.string(),
  /** A `call` pings the opponent of whoever has just pressed, and a `replay` pings both players to play again. */
  about: z.enum(['round', 'call', 'replay', 'end']),
  /** How many rounds had begun, and the index of a match in the latest. */
  round: z.int(),
  match: z.int().optional(),
});
export type Announcement = z.infer<typeof announcementSchema>;

/** The announcements to post for a change. A round in which nobody had to play is not announced. */
export function announcementsBetween(before: Tournament, after: Tournament): Announcement[] {
  const where = { tournamentId: after.id, round: after.rounds.length };
  if (after.ending) return ['won', 'deserted'].includes(after.ending) ? [{ ...where, about: 'end' }] : [];
  if (after.rounds.length > before.rounds.length) return [{ ...where, about: 'round' }];
  return currentRound(after).flatMap((latest, match): Announcement[] => {
    const former = currentRound(before)[match];
    if (!awaitsPlayers(latest) || !former) return [];
    if (former.tableId !== null) return [{ ...where, about: 'replay', match }];
    return latest.calledAt === former.calledAt ? [] : [{ ...where, about: 'call', match }];
  });
}

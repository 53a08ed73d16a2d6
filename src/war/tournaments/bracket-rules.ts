import { bySeat, SEATS, type Pair, type Seat } from '../rules/cards.ts';
import type { Entrant, Match, Tournament } from './tournament-rules.ts';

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

export function decided(match: Match, winner: Seat | null, by: NonNullable<Match['result']>['by']): Match {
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
export function withRound(tournament: Tournament, matches: readonly Match[], now: number): Tournament {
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

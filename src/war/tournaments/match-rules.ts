import { MEETING_MINUTES } from '../../limits/tournaments.ts';
import { MINUTE_MS } from '../../time/calendar.ts';
import { bySeat, otherSeat, SEATS, type Seat } from '../rules/cards.ts';
import { currentRound, decided, withRound } from './bracket-rules.ts';
import { withGrace } from './clock-rules.ts';
import type { Match, Tournament } from './tournament-rules.ts';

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

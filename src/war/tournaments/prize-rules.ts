import { FINALIST_PERCENT } from '../../limits/tournaments.ts';
import { otherSeat } from '../rules/cards.ts';
import { currentRound, entrantsIn } from './bracket-rules.ts';
import type { Entrant, Tournament } from './tournament-rules.ts';

export interface Payout {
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

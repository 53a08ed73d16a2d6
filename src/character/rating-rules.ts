import rate from 'glicko2-lite';
import { STARTING_RATING, SURE_DEVIATION } from '../limits/rating.ts';
import { DAY_MS } from '../time/calendar.ts';

/** A Glicko-2 rating. Each duel is a rating period of its own. */
export interface Rating {
  /** Whole, so that the change shown is the change made. */
  readonly value: number;
  /** How far the value may be from the truth. */
  readonly deviation: number;
  readonly volatility: number;
  /** When it last moved. */
  readonly at: number;
}

const NEWCOMER = { value: STARTING_RATING, deviation: 350, volatility: 0.06 } as const;
/** From Glicko-2's own scale, on which the volatility is, to that of ratings. */
const SCALE = 173.7178;
/** Each such time without a duel adds the doubt of one empty rating period. */
const IDLE_PERIOD_MS = 5 * DAY_MS;

export function ratingValueOf(rating: Rating | undefined): number {
  return (rating ?? NEWCOMER).value;
}

export function isProvisional(rating: Pick<Rating, 'deviation'> | undefined): boolean {
  return (rating ?? NEWCOMER).deviation > SURE_DEVIATION;
}

function asOf(now: number, rating: Rating | undefined): Omit<Rating, 'at'> {
  if (!rating) return NEWCOMER;
  const drift = SCALE * rating.volatility * Math.sqrt(Math.max(0, now - rating.at) / IDLE_PERIOD_MS);
  return { ...rating, deviation: Math.min(NEWCOMER.deviation, Math.hypot(rating.deviation, drift)) };
}

/** `score` is 1 for a win, 0.5 for a draw and 0 for a loss. One who has no rating yet is a newcomer. */
export function ratingAfter(own: Rating | undefined, opponent: Rating | undefined, score: number, now: number): Rating {
  const [ours, theirs] = [asOf(now, own), asOf(now, opponent)];
  const next = rate(ours.value, ours.deviation, ours.volatility, [[theirs.value, theirs.deviation, score]]);
  return { value: Math.round(next.rating), deviation: next.rd, volatility: next.vol, at: now };
}

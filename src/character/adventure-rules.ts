import { ERASURE_DAYS } from '../limits/character.ts';
import { DAY_MS } from '../time/calendar.ts';

/** How far a character has come in the adventure. */
export interface Adventure {
  /** Opponents are beaten in order, so this says which. */
  readonly wins: number;
  /** How many were beaten before the last reset. */
  readonly formerWins: number;
  /** 0 if there was none. */
  readonly resetAt: number;
}

export const NEW_ADVENTURE: Adventure = { wins: 0, formerWins: 0, resetAt: 0 };

const UNPAID_MS = ERASURE_DAYS * DAY_MS;

export function adventureAfterReset({ wins, formerWins, resetAt }: Adventure, now: number): Adventure {
  return { wins: 0, formerWins: Math.max(wins, now < resetAt + UNPAID_MS ? formerWins : 0), resetAt: now };
}

/**
 * The date before which the next first win pays nothing, if there is one. A reset remembers which wins were paid. An
 * erasure does not, so it holds back all of them.
 */
export function unpaidUntil(adventure: Adventure, erasedAt: number | undefined, now: number): number | undefined {
  const { wins, formerWins, resetAt } = adventure;
  const until = Math.max(erasedAt ?? -Infinity, wins < formerWins ? resetAt : -Infinity) + UNPAID_MS;
  return now < until ? until : undefined;
}

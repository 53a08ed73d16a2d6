import { OUTAGE_GRACE_MINUTES } from '../../limits/war.ts';
import { MINUTE_MS } from '../../time/calendar.ts';
import { awaitsPlayers, currentRound } from './bracket-rules.ts';
import type { Tournament } from './tournament-rules.ts';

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
export function withGrace(tournament: Tournament, now: number): Tournament {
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

import { z } from 'zod';
import { currentRound } from './bracket-rules.ts';
import type { Tournament } from './tournament-rules.ts';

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

export const repostSchema = z.object({ tournamentId: z.string(), realmId: z.string(), lostMessageId: z.string() });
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

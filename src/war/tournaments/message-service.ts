import { withRealm, type RealmContext } from '../../character/realm-service.ts';
import { addToOutbox } from '../../jobs/outbox-store.ts';
import { shardKeyOfPlace } from '../../servers/realm-rules.ts';
import type { Context, WriteContext } from '../../storage/context.ts';
import type { TableContext } from '../tables/table-context.ts';
import { whileOpen } from './deadline-service.ts';
import { REPOST_ORDER, type Repost } from './notice-rules.ts';
import { isReadable, type Tournament } from './tournament-rules.ts';
import { findTournament } from './tournament-store.ts';
import { loadTournament, saveTournament } from './transition-service.ts';

// What becomes of a tournament whose message is lost.

function closeUnseen(context: RealmContext, tournament: Tournament): Promise<Tournament> {
  return saveTournament(context, tournament, { ...tournament, ending: 'unseen' });
}

export function closeUnposted(context: TableContext, id: string): Promise<void> {
  return whileOpen(context, id, async (context, tournament) => {
    if (tournament.messageId === null) await closeUnseen(context, tournament);
  });
}

/** One that ended with no winner has nothing left to show. */
export async function orderRepost({ db, write, now }: Context, tournamentId: string): Promise<void> {
  const tournament = await findTournament(db, tournamentId);
  if (!tournament?.messageId || !isReadable(tournament) || (tournament.ending ?? 'won') !== 'won') return;
  const { place, messageId } = tournament;
  const payload: Repost = { tournamentId, realmId: place.id, lostMessageId: messageId };
  const order = { key: `${REPOST_ORDER}:${messageId}`, kind: REPOST_ORDER, payload, dueAt: now };
  await write([], (tx) => addToOutbox(tx, { ...order, shardKey: shardKeyOfPlace(place) }));
}

/** Nobody could play it, and the best seed would take the fees. The transaction must have locked the realm. */
export function giveUpRepost(context: WriteContext, { tournamentId, realmId }: Repost): Promise<void> {
  return withRealm(context, { id: realmId, isServer: true }, async (context) => {
    const tournament = await loadTournament(context, tournamentId);
    if (tournament && !tournament.ending) await closeUnseen(context, tournament);
  });
}

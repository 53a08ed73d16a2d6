import type { Job, Task } from '../../src/jobs/job.ts';
import type { OrderKind } from '../../src/jobs/outbox.ts';
import { moveLiveMessage } from '../../src/live/live-store.ts';
import type { GameOptions } from '../../src/war/tables/table-context.ts';
import { extendTournaments, wakeTournament } from '../../src/war/tournaments/deadline-service.ts';
import { giveUpRepost } from '../../src/war/tournaments/message-service.ts';
import {
  NOTICE_ORDER,
  noticeSchema,
  REPOST_ORDER,
  repostSchema,
  type Notice,
  type Repost,
} from '../../src/war/tournaments/notice-rules.ts';
import { isReadable } from '../../src/war/tournaments/tournament-rules.ts';
import { dueTournamentIds, findTournament, liveKeyOf } from '../../src/war/tournaments/tournament-store.ts';
import type { Dependencies } from '../dependencies.ts';
import { liveTournament } from './live-tournament.ts';
import { noticeView } from './views/notices.ts';

export function tournamentJob(games: GameOptions): Job {
  return {
    name: 'tournament-deadlines',
    everyMs: 1000,
    afterOutage: (context) => extendTournaments({ ...context, games }, context.shards),
    due: async ({ db, now, shards }, limit) =>
      (await dueTournamentIds(db, now, shards, limit)).map((id): Task => ({
        id,
        run: (context) => wakeTournament({ ...context, games }, id),
      })),
  };
}

/** However late, it is sent for as long as it is true. */
const noticeOrder: OrderKind<Notice> = {
  name: NOTICE_ORDER,
  payload: noticeSchema,
  async send({ db, api }, notice, nonce) {
    const tournament = await findTournament(db, notice.tournamentId);
    if (!tournament || !isReadable(tournament)) return;
    const view = noticeView(tournament, notice);
    if (view) await api.postInChannel(tournament.channelId, view, nonce);
  },
};

function repostOrder(dependencies: Dependencies): OrderKind<Repost> {
  const kind = liveTournament(dependencies);
  return {
    name: REPOST_ORDER,
    payload: repostSchema,
    async send(context, { tournamentId, lostMessageId }, nonce) {
      const { db, api, write, now } = context;
      const tournament = await findTournament(db, tournamentId);
      if (tournament?.messageId !== lostMessageId) return;
      // The redraw that follows brings the picture, and whatever has changed meanwhile.
      const messageId = await api.postInChannel(tournament.channelId, await kind.view(tournament, false), nonce);
      // Saved later, the drawing that found the loss would bring the old id back.
      await dependencies.live.save(context);
      await write([], (tx) => moveLiveMessage(tx, now, liveKeyOf(tournament), messageId));
    },
    onRefusal: { locks: ({ realmId }) => [`realm:${realmId}`], run: giveUpRepost },
  };
}

export function tournamentOrders(dependencies: Dependencies): OrderKind[] {
  return [noticeOrder, repostOrder(dependencies)];
}

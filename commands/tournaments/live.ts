import type { Job, Task } from '../../src/core/jobs/job.ts';
import type { OutboxKind } from '../../src/core/jobs/outbox.ts';
import type { LiveKind } from '../../src/core/live/messages.ts';
import { moveLiveMessage } from '../../src/core/live/store.ts';
import {
  closeUnposted,
  extendTournaments,
  giveUpRepost,
  orderRepost,
  wakeTournament,
} from '../../src/tournaments/matches.ts';
import {
  isReadable,
  NOTICE_ORDER,
  noticeSchema,
  REPOST_ORDER,
  repostSchema,
  TOURNAMENT_KIND,
  type Notice,
  type Repost,
  type StoredTournament,
} from '../../src/tournaments/rules.ts';
import { dueTournamentIds, findTournament, liveKeyOf } from '../../src/tournaments/store.ts';
import type { GameOptions } from '../../src/war/table.ts';
import { optionalPicture, type Dependencies } from '../feature.ts';
import { bracketScene, noticeView, tournamentView, unreadableView } from './views.ts';

/** A tournament's one message: its lobby, then its bracket. */
export function liveTournament({ games, painter, log }: Dependencies): LiveKind<StoredTournament | undefined> {
  return {
    name: TOURNAMENT_KIND,
    load: findTournament,
    async view(tournament, withPictures) {
      if (!tournament || !isReadable(tournament)) return unreadableView();
      const scene = withPictures ? bracketScene(tournament.language, tournament) : undefined;
      return tournamentView(tournament, await optionalPicture({ painter, log }, scene));
    },
    async onLost(context, id, why) {
      if (why === 'neverPosted') await closeUnposted({ ...context, games }, id);
      if (why === 'deleted') await orderRepost(context, id);
    },
  };
}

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
const noticeOrder: OutboxKind<Notice> = {
  name: NOTICE_ORDER,
  payload: noticeSchema,
  async send({ db, api }, notice, nonce) {
    const tournament = await findTournament(db, notice.tournamentId);
    if (!tournament || !isReadable(tournament)) return;
    const view = noticeView(tournament, notice);
    if (view) await api.postInChannel(tournament.channelId, view, nonce);
  },
};

function repostOrder(dependencies: Dependencies): OutboxKind<Repost> {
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
    onRefusal: { locks: ({ economyId }) => [`economy:${economyId}`], run: giveUpRepost },
  };
}

export function tournamentOrders(dependencies: Dependencies): OutboxKind[] {
  return [noticeOrder, repostOrder(dependencies)];
}

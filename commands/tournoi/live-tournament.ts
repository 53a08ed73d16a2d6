import { TEXTS } from '../../src/i18n/index.ts';
import type { LiveKind } from '../../src/live/live-kind.ts';
import { closeUnposted, orderRepost } from '../../src/war/tournaments/message-service.ts';
import { isReadable, TOURNAMENT_KIND, type StoredTournament } from '../../src/war/tournaments/tournament-rules.ts';
import { findTournament } from '../../src/war/tournaments/tournament-store.ts';
import type { Dependencies } from '../dependencies.ts';
import { optionalPicture } from '../pictures.ts';
import { bracketScene } from './views/scene.ts';
import { tournamentView, unreadableView } from './views/tournament.ts';

/** A tournament's one message: its lobby, then its bracket. */
export function liveTournament({ games, painter, log }: Dependencies): LiveKind<StoredTournament | undefined> {
  return {
    name: TOURNAMENT_KIND,
    load: findTournament,
    async view(tournament, withPictures) {
      if (!tournament || !isReadable(tournament)) return unreadableView();
      const scene = withPictures ? bracketScene(TEXTS[tournament.language], tournament) : undefined;
      return tournamentView(tournament, await optionalPicture({ painter, log }, scene));
    },
    async onLost(context, id, why) {
      if (why === 'neverPosted') await closeUnposted({ ...context, games }, id);
      if (why === 'deleted') await orderRepost(context, id);
    },
  };
}

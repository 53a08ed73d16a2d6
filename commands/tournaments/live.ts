// Keeps a tournament going when nobody presses: its live message, the job that enforces its deadlines, and the two
// kinds of message that it sends through the outbox.

import { card, text } from '../../src/core/discord/view.ts';
import { LANGUAGES } from '../../src/core/i18n/language.ts';
import type { Job, Task } from '../../src/core/jobs/job.ts';
import type { OutboxKind } from '../../src/core/jobs/outbox.ts';
import type { LiveKind } from '../../src/core/live/messages.ts';
import { moveLiveMessage } from '../../src/core/live/store.ts';
import {
  cancelAfterRefusedRepost,
  cancelUnposted,
  extendTournaments,
  queueRepost,
  REPOST_KIND,
  repostSchema,
  wakeTournament,
  type Repost,
} from '../../src/tournaments/matches.ts';
import {
  ANNOUNCEMENT_KIND,
  announcementSchema,
  TOURNAMENT_KIND,
  type Announcement,
  type Tournament,
} from '../../src/tournaments/rules.ts';
import { dueTournamentIds, findTournament, tournamentMessageKey } from '../../src/tournaments/store.ts';
import type { Dependencies } from '../feature.ts';
import { optionalPicture } from '../pictures.ts';
import { tournamentTexts } from './texts.ts';
import { announcementView, bracketPicture, tournamentView } from './views.ts';

export function liveTournament(dependencies: Dependencies): LiveKind<Tournament | undefined> {
  return {
    name: TOURNAMENT_KIND,
    load: findTournament,
    async view(tournament, withPictures) {
      // The language is stored in the damaged state, so the message is shown in every language.
      if (!tournament) return card('quiet', ...LANGUAGES.map((each) => text(tournamentTexts[each].unreadable)));
      const bracket = withPictures ? bracketPicture(tournament) : undefined;
      return tournamentView(tournament, await optionalPicture(dependencies, bracket));
    },
    async onLost(context, id, why) {
      if (why === 'neverPosted') await cancelUnposted({ ...context, games: dependencies.games }, id);
      if (why === 'deleted') await queueRepost(context, id);
    },
  };
}

export function tournamentJob({ games }: Dependencies): Job {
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

/** An announcement is sent however late it is, as long as it is still true. */
export const announcementKind: OutboxKind<Announcement> = {
  name: ANNOUNCEMENT_KIND,
  payload: announcementSchema,
  async send({ db, api }, announcement, nonce) {
    const tournament = await findTournament(db, announcement.tournamentId);
    const view = tournament && announcementView(tournament, announcement);
    if (view) await api.postInChannel(tournament.channelId, view, nonce);
  },
};

/** Posts a tournament's message again after someone has deleted it. */
export function repostKind({ live }: Dependencies): OutboxKind<Repost> {
  return {
    name: REPOST_KIND,
    payload: repostSchema,
    async send(context, { tournamentId, lostMessageId }, nonce) {
      const { db, api, write, now } = context;
      const tournament = await findTournament(db, tournamentId);
      if (tournament?.messageId !== lostMessageId) return;
      // The redraw that follows adds the picture, and whatever has changed meanwhile.
      const messageId = await api.postInChannel(tournament.channelId, tournamentView(tournament), nonce);
      // Pending drawings are saved first. Saved later, a drawing of the deleted message would put its id back.
      await live.save(context);
      await write([], (tx) => moveLiveMessage(tx, now, tournamentMessageKey(tournament), messageId));
    },
    onRefusal: { locks: ({ economyId }) => [`economy:${economyId}`], run: cancelAfterRefusedRepost },
  };
}

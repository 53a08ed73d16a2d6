import { samples, type Sample } from '../../src/discord/sample.ts';
import type { View } from '../../src/discord/view.ts';
import type { I18n, Language } from '../../src/i18n/index.ts';
import { GOLD_LIMIT } from '../../src/limits/servers.ts';
import { LONGEST_ROUND_MINUTES, MOST_ENTRANTS } from '../../src/limits/tournaments.ts';
import { Painter } from '../../src/pictures/painter.ts';
import { MINUTE_MS } from '../../src/time/calendar.ts';
import { currentRound, decided, started, withRound } from '../../src/war/tournaments/bracket-rules.ts';
import { afterDeadline } from '../../src/war/tournaments/match-rules.ts';
import type { Notice } from '../../src/war/tournaments/notice-rules.ts';
import type { Tournament } from '../../src/war/tournaments/tournament-rules.ts';
import { confirmation } from '../confirmation.ts';
import { recordId, sampleMember, several } from '../sample-data.ts';
import { attendanceView, cancelQuestion } from './views/answers.ts';
import { noticeView } from './views/notices.ts';
import { bracketScene } from './views/scene.ts';
import { tournamentView } from './views/tournament.ts';

function fullLobby(language: Language): Tournament {
  const { id } = sampleMember();
  return {
    format: 1,
    id: recordId(),
    place: { id, isServer: true },
    fee: GOLD_LIMIT,
    wakeAt: null,
    version: 0,
    channelId: id,
    messageId: id,
    language,
    mode: 'duel',
    roundMs: LONGEST_ROUND_MINUTES * MINUTE_MS,
    host: sampleMember(),
    entrants: several(MOST_ENTRANTS, (index) => ({ ...sampleMember(index), hasLeft: false })),
    rounds: [],
    deadline: Date.now(),
  };
}

function playedOut(tournament: Tournament): Tournament {
  return tournament.ending ? tournament : playedOut(afterDeadline(tournament, tournament.deadline));
}

function notice(tournament: Tournament, about: Notice['about']): View {
  const view = noticeView(tournament, { tournamentId: tournament.id, about, round: tournament.rounds.length });
  if (!view) throw new Error('no notice was drawn');
  return { ...view, notifies: [] };
}

export function tournoiSamples(i18n: I18n): Sample[] {
  const lobby = fullLobby(i18n.language);
  const begun = started(lobby, () => 0, Date.now());
  // The longest lines, in the largest round.
  const busiest = withRound(
    begun,
    currentRound(begun).map((match, index) => (index === 0 ? match : decided(match, 0, 'seed'))),
    Date.now(),
  );

  async function withPicture(tournament: Tournament): Promise<View> {
    const scene = bracketScene(i18n.t, tournament);
    const file = scene && (await new Painter().paint(scene));
    if (!file) throw new Error('no picture was painted');
    return tournamentView(tournament, file);
  }

  return samples({
    'tournoi: lobby': () => tournamentView(lobby),
    'tournoi: bracket': () => withPicture(busiest),
    'tournoi: final bracket': () => withPicture(playedOut(begun)),
    'tournoi: round': () => notice(begun, 'round'),
    'tournoi: call back': () => notice(begun, 'call'),
    'tournoi: end': () => notice(playedOut(begun), 'end'),
    'tournoi: waiting': () =>
      attendanceView(i18n, { kind: 'waiting', opponent: lobby.entrants[0], hasCome: true, deadline: Date.now() }),
    'tournoi: cancelling': () => confirmation(i18n, Date.now(), cancelQuestion(i18n, begun)),
  });
}

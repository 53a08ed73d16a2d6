import { bold, small, timestamp } from '../../../src/discord/markdown.ts';
import { button, card, row, text, type View } from '../../../src/discord/view.ts';
import type { Texts } from '../../../src/i18n/index.ts';
import type { LobbyScene } from '../../../src/quiz/scene-service.ts';
import { routes } from '../routes.ts';
import { titleLine } from './lines.ts';

export function lobbyView(t: Texts, { quiz, closesAt }: LobbyScene): View {
  const { id, position } = quiz;
  return card(
    'plain',
    text(
      titleLine(t, quiz),
      t.quiz.terms(quiz.total, quiz.seconds, quiz.mode === 'typed'),
      t.quiz.hostedBy(bold(quiz.host_name ?? '…')),
    ),
    text(t.quiz.players(quiz.players), small(t.quiz.expires(timestamp(closesAt)))),
    row(
      button(t.quiz.join, routes.join.id({ id }), 'primary'),
      button(t.quiz.start, routes.start.id({ id }), 'success'),
      button(t.quiz.cancel, routes.steer.id({ id, position, order: 'stop' })),
    ),
  );
}

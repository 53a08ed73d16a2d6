import { small } from '../../../src/discord/markdown.ts';
import { button, card, picture, row, text, type Attachment, type View } from '../../../src/discord/view.ts';
import type { Texts } from '../../../src/i18n/index.ts';
import type { PodiumPicture } from '../../../src/pictures/picture.ts';
import type { EndScene } from '../../../src/quiz/scene-service.ts';
import { routes } from '../routes.ts';
import { leaderLines, pairLine, titleLine } from './lines.ts';

/** There is none if nobody scored. */
export function podiumOf(t: Texts, { quiz, leaders }: EndScene): PodiumPicture | undefined {
  const places = leaders.named.map(({ rank, name, points }) => ({ rank, name, score: t.quiz.points(points) }));
  return places.length > 0 ? { kind: 'podium', caption: quiz.list_name ?? '', places } : undefined;
}

export function endView(
  t: Texts,
  { quiz, counted, leaders, hardest, wasStarted }: EndScene,
  podium?: Attachment,
): View {
  const { id, ending } = quiz;
  if (!wasStarted)
    return card('quiet', text(titleLine(t, quiz), ending === 'expired' ? t.quiz.expired : t.quiz.cancelled));
  const places = leaders.named.map(({ rank, name }) => `${rank}. ${name}`).join(', ');
  const hardLines = hardest.map(
    ({ question, found, answered }) => `${pairLine(quiz, question)} · ✅ ${t.quiz.found(found, answered)}`,
  );
  const view = card(
    'good',
    text(titleLine(t, quiz), `${t.quiz.endings[ending ?? 'finished']} ${t.quiz.played(counted, quiz.players)}`),
    podium && picture(podium, t.quiz.podium(places)),
    text(leaders.named.length === 0 && t.quiz.noPoints, ...leaderLines(t, leaders)),
    hardest.length > 0 && text(t.quiz.hardest, ...hardLines),
    text(small(t.quiz.kept)),
    row(
      button(t.quiz.mistakes, routes.mistakes.id({ id }), 'primary'),
      button(t.quiz.results, routes.results.id({ id })),
      button(t.quiz.replay, routes.replay.id({ id })),
    ),
  );
  return podium ? { ...view, files: [podium] } : view;
}

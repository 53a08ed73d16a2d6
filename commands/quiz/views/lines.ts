import type { Entry } from '../../../src/dictionary/entry-rules.ts';
import { bold, escape, escapeCut } from '../../../src/discord/markdown.ts';
import type { Maybe } from '../../../src/discord/view.ts';
import type { Texts } from '../../../src/i18n/index.ts';
import { answerOf, promptOf } from '../../../src/quiz/question-rules.ts';
import type { Quiz } from '../../../src/quiz/quiz-rules.ts';
import type { Leaders } from '../../../src/quiz/score-rules.ts';

const MEDALS = ['🥇', '🥈', '🥉'];
const PAIR_ROOM = 100;

export function titleLine({ quiz: texts }: Texts, { list_name }: Quiz): string {
  return texts.title(list_name === null ? undefined : escape(list_name));
}

/** The way round that it was asked. */
export function pairLine(quiz: Quiz, entry: Entry): string {
  return `**${escapeCut(promptOf(quiz, entry), PAIR_ROOM)}** → ${escapeCut(answerOf(quiz, entry), PAIR_ROOM)}`;
}

export function leaderLines({ quiz: texts }: Texts, { named, tied }: Leaders): Maybe<string>[] {
  const lines = named.map(({ rank, name, points, reward }) =>
    [
      `${MEDALS[rank - 1] ?? `${rank}\\.`} ${bold(name)}`,
      texts.points(points),
      ...(reward === null ? [] : [texts.reward(reward)]),
    ].join(' · '),
  );
  return [...lines, tied > 0 && texts.tied(tied)];
}

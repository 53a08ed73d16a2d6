import { bold, escape, escapeCut, gauge, small, timestamp } from '../../../src/discord/markdown.ts';
import {
  banner,
  button,
  card,
  disabled,
  row,
  text,
  type Button,
  type Maybe,
  type Part,
  type View,
} from '../../../src/discord/view.ts';
import type { Texts } from '../../../src/i18n/index.ts';
import { CHOICE_LENGTH_LIMIT } from '../../../src/limits/questions.ts';
import { answerOf, promptOf } from '../../../src/quiz/question-rules.ts';
import { isLastQuestion } from '../../../src/quiz/quiz-rules.ts';
import type { QuestionScene, RevealScene } from '../../../src/quiz/scene-service.ts';
import { countIn, type Tally } from '../../../src/quiz/score-rules.ts';
import { choiceParts } from '../../dico/choice-buttons.ts';
import { valueWithin } from '../../dico/lines.ts';
import { routes } from '../routes.ts';
import { leaderLines } from './lines.ts';

/** What four long choices and five long names leave of a message. */
const PROMPT_ROOM = 1500;
const HEADLINE_LENGTH = 60;
const SPREAD_ROOM = 80;
const VERDICT_MARKS = { right: '✅', almost: '🟡', wrong: '❌' } as const;

function promptLines(t: Texts, { quiz, question }: QuestionScene | RevealScene): string[] {
  const prompt = promptOf(quiz, question);
  const isShort = prompt.length <= HEADLINE_LENGTH && !prompt.includes('\n');
  return [
    small(t.quiz.question(quiz.position + 1, quiz.total)),
    isShort ? `## ${escape(prompt)}` : valueWithin(prompt, PROMPT_ROOM),
  ];
}

/** The host's row never moves. « Reprendre » takes the clock's place above it, so no second tap undoes the first. */
function footer(t: Texts, { quiz, closesAt }: QuestionScene | RevealScene, clock: string): Part[] {
  const control = (order: 'pause' | 'resume' | 'skip' | 'stop'): Button =>
    button(
      t.quiz[order],
      routes.steer.id({ id: quiz.id, position: quiz.position, order }),
      order === 'resume' ? 'success' : 'secondary',
    );
  return [
    ...(quiz.paused ? [text(t.quiz.paused(timestamp(closesAt))), row(control('resume'))] : banner(clock)),
    row(
      disabled(control('pause'), quiz.paused === 1),
      disabled(control('skip'), quiz.stage !== 'question'),
      control('stop'),
    ),
  ];
}

export function questionView(t: Texts, scene: QuestionScene): View {
  const { quiz, question, closesAt } = scene;
  const { id, position, host_name } = quiz;
  const isPaused = quiz.paused === 1;
  const clock = `${t.quiz.closes(timestamp(closesAt))} · ${t.quiz.answered(quiz.answered, quiz.players)}`;
  return card(
    isPaused ? 'quiet' : 'plain',
    text(...promptLines(t, scene)),
    ...(quiz.mode === 'choice'
      ? choiceParts(question.answers, (choice) => routes.choose.id({ id, position, choice }), { disabled: isPaused })
      : [row(button(t.quiz.answer, routes.write.id({ id, position }), 'primary', isPaused))]),
    host_name !== null && text(small(t.quiz.hostSees(bold(host_name)))),
    ...footer(t, scene, clock),
  );
}

function spreadLines(t: Texts, { quiz, question, tallies }: RevealScene): string[] {
  const line = (mark: string, label: string, isCounted: (tally: Tally) => boolean): string => {
    const count = countIn(tallies, isCounted);
    return `${gauge(count, quiz.answered)} ${t.common.number(count)} ${mark} ${label}`;
  };
  if (quiz.mode === 'typed')
    return (['right', 'almost', 'wrong'] as const).map((each) =>
      line(VERDICT_MARKS[each], t.quiz.verdicts[each], ({ verdict }) => verdict === each),
    );
  return question.answers.map((answer, index) =>
    line(
      VERDICT_MARKS[index === question.right_choice ? 'right' : 'wrong'],
      escapeCut(answer, SPREAD_ROOM),
      ({ choice }) => choice === index,
    ),
  );
}

export function revealView(t: Texts, scene: RevealScene): View {
  const { quiz, question, leaders, closesAt } = scene;
  const spread: Maybe<string>[] = question.outcome === 'skipped' ? [t.quiz.skipped] : spreadLines(t, scene);
  const isLast = isLastQuestion(quiz);
  return card(
    quiz.paused ? 'quiet' : 'good',
    text(...promptLines(t, scene), `✅ **${escapeCut(answerOf(quiz, question), CHOICE_LENGTH_LIMIT)}**`),
    text(...spread),
    leaders.named.length > 0 && text(t.quiz.leaders, ...leaderLines(t, leaders)),
    ...footer(t, scene, t.quiz[isLast ? 'last' : 'next'](timestamp(closesAt))),
  );
}

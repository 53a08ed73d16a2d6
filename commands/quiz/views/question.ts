import { bold, escape, escapeCut, gauge, small, timestamp } from '../../../src/discord/markdown.ts';
import {
  button,
  card,
  row,
  section,
  text,
  type Button,
  type Maybe,
  type Part,
  type View,
} from '../../../src/discord/view.ts';
import type { Texts } from '../../../src/i18n/index.ts';
import { CHOICE_LENGTH_LIMIT } from '../../../src/limits/questions.ts';
import { answerOf, promptOf } from '../../../src/quiz/question-rules.ts';
import { isLastQuestion, type Quiz } from '../../../src/quiz/quiz-rules.ts';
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

function hostButton(t: Texts, { id, position }: Quiz, order: 'pause' | 'resume' | 'skip' | 'stop'): Button {
  return button(t.quiz[order], routes.steer.id({ id, position, order }), order === 'resume' ? 'success' : 'secondary');
}

/** « Arrêter » is at the top: from below, a receipt would push it under the finger of a host who has just answered. */
function header(t: Texts, { quiz }: QuestionScene | RevealScene): Part {
  return section(text(small(t.quiz.question(quiz.position + 1, quiz.total))), hostButton(t, quiz, 'stop'));
}

function promptText({ quiz, question }: QuestionScene | RevealScene): string {
  const prompt = promptOf(quiz, question);
  const isShort = prompt.length <= HEADLINE_LENGTH && !prompt.includes('\n');
  return isShort ? `## ${escape(prompt)}` : valueWithin(prompt, PROMPT_ROOM);
}

function footer(t: Texts, { quiz, closesAt }: QuestionScene | RevealScene, clock: string): Part[] {
  return [
    text(quiz.paused ? t.quiz.paused(timestamp(closesAt)) : clock),
    row(
      hostButton(t, quiz, quiz.paused ? 'resume' : 'pause'),
      quiz.stage === 'question' && hostButton(t, quiz, 'skip'),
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
    header(t, scene),
    text(promptText(scene)),
    ...(quiz.mode === 'choice'
      ? choiceParts(question.answers, (choice) => routes.choose.id({ id, position, choice }), isPaused)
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
    header(t, scene),
    text(promptText(scene), `✅ **${escapeCut(answerOf(quiz, question), CHOICE_LENGTH_LIMIT)}**`),
    text(...spread),
    leaders.named.length > 0 && text(t.quiz.leaders, ...leaderLines(t, leaders)),
    ...footer(t, scene, t.quiz[isLast ? 'last' : 'next'](timestamp(closesAt))),
  );
}

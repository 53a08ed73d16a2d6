// Draws a quiz: its public message at each stage, in the host's language, then what a player or the host sees alone.

import * as z from 'zod';
import { pagingOf } from '../../src/core/db/queries.ts';
import { bold, escape, escapeCut, gauge, heading, small, timestamp } from '../../src/core/discord/markdown.ts';
import { ID, NUMBER, route } from '../../src/core/discord/route.ts';
import {
  button,
  card,
  pager,
  picture,
  row,
  section,
  text,
  withFiles,
  type Button,
  type Maybe,
  type OutgoingFile,
  type Part,
  type View,
} from '../../src/core/discord/view.ts';
import type { I18n } from '../../src/core/i18n/language.ts';
import { commonTexts } from '../../src/core/i18n/texts.ts';
import { clip, onOneLine } from '../../src/core/text.ts';
import type { Entry } from '../../src/dictionary/rules.ts';
import { csvFile } from '../../src/files/csv.ts';
import { isStarter, type List } from '../../src/lists/store.ts';
import type { PodiumPicture } from '../../src/pictures/picture.ts';
import {
  sumTallies,
  type AnswerTally,
  type HostResults,
  type PlayerResult,
  type QuizScene,
} from '../../src/quiz/results.ts';
import {
  hasText,
  isLastQuestion,
  mayPause,
  promptOf,
  solutionOf,
  type Leaders,
  type Quiz,
} from '../../src/quiz/rules.ts';
import type { Judgement } from '../../src/study/judge.ts';
import { CHOICE_LENGTH_LIMIT } from '../../src/study/questions.ts';
import { chapterLine, valueWithin } from '../dictionary/views.ts';
import { listTexts } from '../lists/texts.ts';
import { followButtons } from '../lists/views.ts';
import { studyTexts } from '../study/texts.ts';
import { choiceParts, withNote } from '../study/views.ts';
import { quizTexts, type QuizTexts } from './texts.ts';

const HOST_ACTION = z.enum(['pause', 'resume', 'skip', 'stop']);

export const quizRoutes = {
  join: route('quiz-join', { id: ID }),
  start: route('quiz-start', { id: ID }),
  choose: route('quiz-choose', { id: ID, position: NUMBER, choice: NUMBER }),
  write: route('quiz-write', { id: ID, position: NUMBER }),
  submit: route('quiz-submit', { id: ID, position: NUMBER }),
  control: route('quiz-steer', { id: ID, position: NUMBER, action: HOST_ACTION }),
  mistakes: route('quiz-mistakes', { id: ID }),
  turn: route('quiz-turn', { id: ID, page: NUMBER }),
  add: route('quiz-add', { id: ID, page: NUMBER }),
  results: route('quiz-results', { id: ID }),
  replay: route('quiz-replay', { id: ID }),
};

/** The characters left for the prompt in a message that also has four long choices and five long names. */
const PROMPT_ROOM = 1500;
const HEADLINE_LENGTH = 60;
const ANSWER_ROOM = 80;
const WORD_ROOM = 100;
const MISTAKES_PER_PAGE = 10;

const MEDALS = ['🥇', '🥈', '🥉'];
const VERDICT_MARKS = { right: '✅', almost: '🟡', wrong: '❌' } as const;

type SceneAt<Stage> = Extract<QuizScene, { stage: Stage }>;

// The public message

export function quizView(scene: QuizScene, podium?: OutgoingFile): View {
  const t = quizTexts[scene.quiz.language];
  switch (scene.stage) {
    case 'lobby':
      return quizLobbyView(t, scene);
    case 'neverStarted':
      return card(
        'quiet',
        text(...titleLines(t, scene.quiz), scene.quiz.ending === 'expired' ? t.expired : t.cancelled),
      );
    case 'question':
      return openQuestionView(t, scene);
    case 'reveal':
      return withNote(scene.question.note, (note) => revealView(t, scene, note));
    case 'over':
      return endView(t, scene, podium);
  }
}

function titleLines(t: QuizTexts, { list_name, chapter }: Quiz): Maybe<string>[] {
  return [t.title(list_name === null ? undefined : escape(list_name)), chapterLine(chapter ?? '')];
}

function quizLobbyView(t: QuizTexts, { quiz, closesAt, authorName }: SceneAt<'lobby'>): View {
  const { id, position, total, seconds, mode } = quiz;
  const origin = quiz.author_id === null ? t.starterList : authorName !== undefined && t.listBy(bold(authorName));
  return card(
    'plain',
    text(
      ...titleLines(t, quiz),
      t.terms(total, seconds, mode === 'typed'),
      origin,
      t.hostedBy(bold(quiz.host_name ?? '…')),
      quiz.shows_notes === 1 && t.showsNotes,
    ),
    text(t.players(quiz.players), small(t.expires(timestamp(closesAt)))),
    row(
      button(t.join, quizRoutes.join.id({ id }), 'primary'),
      button(t.start, quizRoutes.start.id({ id }), 'success'),
      button(t.cancel, quizRoutes.control.id({ id, position, action: 'stop' })),
    ),
  );
}

function openQuestionView(t: QuizTexts, scene: SceneAt<'question'>): View {
  const { quiz, question, closesAt } = scene;
  const { id, position, host_name } = quiz;
  const isPaused = quiz.paused === 1;
  return card(
    isPaused ? 'quiet' : 'plain',
    questionHeader(t, quiz),
    text(promptText(quiz, question)),
    ...(quiz.mode === 'choice'
      ? choiceParts(question.answers, (choice) => quizRoutes.choose.id({ id, position, choice }), isPaused)
      : [row(button(t.answer, quizRoutes.write.id({ id, position }), 'primary', isPaused))]),
    host_name !== null && text(small(t.hostSees(bold(host_name)))),
    ...questionFooter(t, scene, `${t.closes(timestamp(closesAt))} · ${t.answered(quiz.answered, quiz.players)}`),
  );
}

/**
 * « Arrêter » is at the top. Lower down, a host who has just answered could tap it by accident when the private
 * confirmation shifts the message up.
 */
function questionHeader(t: QuizTexts, quiz: Quiz): Part {
  return section(text(small(t.question(quiz.position + 1, quiz.total))), hostButton(t, quiz, 'stop'));
}

function promptText(quiz: Quiz, question: Entry): string {
  const prompt = promptOf(quiz, question);
  const isShort = prompt.length <= HEADLINE_LENGTH && !prompt.includes('\n');
  return isShort ? heading(escape(prompt), 2) : valueWithin(prompt, PROMPT_ROOM);
}

function questionFooter(t: QuizTexts, { quiz, closesAt }: QuizScene, clock: string): Maybe<Part>[] {
  return [
    text(quiz.paused ? t.paused(timestamp(closesAt)) : clock),
    row(
      quiz.paused ? hostButton(t, quiz, 'resume') : mayPause(quiz) && hostButton(t, quiz, 'pause'),
      quiz.stage === 'question' && hostButton(t, quiz, 'skip'),
    ),
  ];
}

function hostButton(t: QuizTexts, { id, position }: Quiz, action: z.infer<typeof HOST_ACTION>): Button {
  const style = action === 'resume' ? 'success' : 'secondary';
  return button(t[action], quizRoutes.control.id({ id, position, action }), style);
}

function revealView(t: QuizTexts, scene: SceneAt<'reveal'>, note: Maybe<string>): View {
  const { quiz, question, leaders, closesAt } = scene;
  return card(
    quiz.paused ? 'quiet' : 'good',
    questionHeader(t, quiz),
    text(promptText(quiz, question), `✅ **${escapeCut(solutionOf(quiz, question), CHOICE_LENGTH_LIMIT)}**`, note),
    question.outcome === 'skipped' ? text(t.skipped) : text(...tallyLines(t, scene)),
    leaders.named.length > 0 && text(t.leaders, ...leaderLines(t, leaders)),
    ...questionFooter(t, scene, (isLastQuestion(quiz) ? t.last : t.next)(timestamp(closesAt))),
  );
}

/** A bar for each choice or, in a typed quiz, for each verdict. */
function tallyLines(t: QuizTexts, { quiz, question, tallies }: SceneAt<'reveal'>): string[] {
  function line(mark: string, label: string, matches: (tally: AnswerTally) => boolean): string {
    const count = sumTallies(tallies.filter(matches));
    return `${gauge(count, quiz.answered)} ${commonTexts[quiz.language].number(count)} ${mark} ${label}`;
  }
  if (quiz.mode === 'typed')
    return (['right', 'almost', 'wrong'] as const).map((each) =>
      line(VERDICT_MARKS[each], t.verdicts[each], ({ verdict }) => verdict === each),
    );
  return question.answers.map((answer, index) => {
    const mark = VERDICT_MARKS[index === question.right_choice ? 'right' : 'wrong'];
    return line(mark, escapeCut(answer, ANSWER_ROOM), ({ choice }) => choice === index);
  });
}

function leaderLines(t: QuizTexts, { named, tied }: Leaders): Maybe<string>[] {
  const lines = named.map(({ rank, name, points, reward }) => {
    const line = `${MEDALS[rank - 1] ?? `${rank}\\.`} ${bold(name)} · ${t.points(points)}`;
    return reward === null ? line : `${line} · ${t.reward(reward)}`;
  });
  return [...lines, tied > 0 && t.tied(tied)];
}

function endView(t: QuizTexts, scene: SceneAt<'over'>, podium?: OutgoingFile): View {
  const { quiz, counted, leaders, hardest, isUnpaid } = scene;
  const { id, ending } = quiz;
  const places = leaders.named.map(({ rank, name }) => `${rank}. ${name}`).join(', ');
  const hardLines = hardest.map(
    (word) => `${wordLine(quiz, word.question)} · ✅ ${t.found(word.found, word.answered)}`,
  );
  const view = card(
    'good',
    text(...titleLines(t, quiz), `${t.endings[ending ?? 'finished']} ${t.played(counted, quiz.players)}`),
    podium && picture(podium, t.podium(places)),
    text(leaders.named.length === 0 && t.noPoints, ...leaderLines(t, leaders)),
    hardest.length > 0 && text(t.hardest, ...hardLines),
    text(isUnpaid && small(t.unpaid), small(t.kept)),
    row(
      button(t.mistakes, quizRoutes.mistakes.id({ id }), 'primary'),
      button(t.results, quizRoutes.results.id({ id })),
      button(t.replay, quizRoutes.replay.id({ id })),
    ),
  );
  return podium ? { ...view, files: [podium] } : view;
}

function wordLine(quiz: Quiz, entry: Entry): string {
  return `**${escapeCut(promptOf(quiz, entry), WORD_ROOM)}** → ${escapeCut(solutionOf(quiz, entry), WORD_ROOM)}`;
}

/** There is a podium once the quiz is over, if anyone scored. */
export function podiumPicture(scene: QuizScene): PodiumPicture | undefined {
  if (scene.stage !== 'over' || scene.leaders.named.length === 0) return undefined;
  const t = quizTexts[scene.quiz.language];
  const places = scene.leaders.named.map(({ rank, name, points }) => ({ rank, name, score: t.points(points) }));
  return { kind: 'podium', caption: scene.quiz.list_name ?? '', places };
}

// What a player sees alone

/** Confirms an answer, in the same colour whether it is right or wrong, so that the verdict stays secret. */
export function receiptView({ language }: I18n, position: number, answer: string): View {
  return card('quiet', text(quizTexts[language].recorded(position + 1, `**${escapeCut(answer, ANSWER_ROOM)}**`)));
}

/** `added` is the result of pressing « Ajouter à mon dico », and is shown instead of that button. */
export function mistakesView(i18n: I18n, result: PlayerResult, page: number, added?: readonly Part[]): View {
  const t = quizTexts[i18n.language];
  const { quiz, rank, points, reward, counted, missed, offered } = result;
  const { id } = quiz;
  const words = missed.filter(hasText);
  const paging = pagingOf(words.length, MISTAKES_PER_PAGE, page);
  const shown = words.slice(paging.offset, paging.offset + MISTAKES_PER_PAGE);
  return card(
    missed.length > 0 ? 'plain' : 'good',
    text(
      points === 0 ? t.scoredNothing : t.own(rank, quiz.players, points, counted),
      reward !== null && `💰 ${t.reward(reward)}`,
      counted > 0 && missed.length === 0 && t.flawless,
      words.length < missed.length && t.wordsErased,
    ),
    words.length > 0 &&
      text(t.missed(words.length), ...shown.flatMap((word) => [wordLine(quiz, word), slipLine(i18n, word.judgement)])),
    ...(added ?? []),
    row(words.length > 0 && !added && button(t.add, quizRoutes.add.id({ id, page: paging.page }), 'primary')),
    pager(paging, (other) => quizRoutes.turn.id({ id, page: other })),
    ...(offered ? followOffer(i18n, offered) : []),
  );
}

function slipLine({ language }: I18n, judgement?: Judgement): Maybe<string> {
  if (judgement?.verdict !== 'almost') return undefined;
  const differences = judgement.differences.map((each) => studyTexts[language].differences[each]);
  return small([`${VERDICT_MARKS.almost} ${quizTexts[language].verdicts.almost}.`, ...differences].join(' '));
}

function followOffer(i18n: I18n, list: List): Part[] {
  const { means } = listTexts[i18n.language];
  const notes = isStarter(list.dictionary) ? [] : [means.open(bold(list.authorName ?? '…')), means.private];
  return [text(quizTexts[i18n.language].wholeList, ...notes.map(small)), row(...followButtons(i18n, list))];
}

// What the host sees alone

/** A CSV file with a row for each player. A missing answer is an empty cell, and an erased player an empty row. */
export function hostResultsView({ language }: I18n, { quiz, standings, columns }: HostResults): View {
  const t = quizTexts[language];
  const headings = columns.map(({ question }) =>
    `${question.position + 1}. ${clip(onOneLine(promptOf(quiz, question)), WORD_ROOM)}`.trim(),
  );
  const header = [t.columns.name, t.columns.points, ...headings];
  const rows = standings.map(({ member_id, name, points }) => [
    name,
    commonTexts[language].number(points),
    ...columns.map(({ question, verdicts }) => {
      const verdict = verdicts.get(member_id);
      return question.outcome === 'skipped' ? t.columns.skipped : verdict ? t.verdicts[verdict] : '';
    }),
  ]);
  const blanks = Array.from({ length: quiz.erased_players }, () => header.map(() => ''));
  const file = { name: `${t.fileName}.csv`, bytes: csvFile([header, ...rows, ...blanks]) };
  return withFiles(card('plain', text(t.resultsReady)), [file]);
}

/** Offers « Résultats » again when the quiz's message, which had that button, is lost. */
export function owedResultsView({ language }: I18n, { id, ended_at }: Quiz): View {
  const t = quizTexts[language];
  const download = button(t.results, quizRoutes.results.id({ id }));
  return card('plain', text(t.owed(timestamp(ended_at ?? 0, 'd'))), row(download));
}

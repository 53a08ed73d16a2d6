import { z } from 'zod';
import { pagingOf } from '../../src/core/db/queries.ts';
import { bold, escape, escapeCut, gauge, small, timestamp } from '../../src/core/discord/markdown.ts';
import type { Request } from '../../src/core/discord/request.ts';
import { ID, NUMBER, route } from '../../src/core/discord/route.ts';
import {
  button,
  card,
  pager,
  picture,
  refusal,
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
import type { I18n, Language } from '../../src/core/i18n/language.ts';
import { commonTexts } from '../../src/core/i18n/texts.ts';
import { clip, tidyLine } from '../../src/core/text.ts';
import type { Entry } from '../../src/dictionary/rules.ts';
import { csvFile } from '../../src/files/csv.ts';
import { isStarter, type List } from '../../src/lists/store.ts';
import type { PodiumPicture } from '../../src/pictures/picture.ts';
import type { EndScene, LobbyScene, OwnResult, QuestionScene, Results, RevealScene } from '../../src/quiz/results.ts';
import {
  answerOf,
  countIn,
  hasText,
  isLastQuestion,
  promptOf,
  type Leaders,
  type Quiz,
  type Tally,
} from '../../src/quiz/rules.ts';
import { CHOICE_LENGTH_LIMIT } from '../../src/study/questions.ts';
import { valueWithin } from '../dictionary/views.ts';
import { listTexts } from '../lists/texts.ts';
import { followButtons } from '../lists/views.ts';
import { drawnHere } from '../settings/switches.ts';
import { choiceParts } from '../study/views.ts';
import { quizTexts } from './texts.ts';

export const routes = {
  join: route('quiz-join', { id: ID }),
  start: route('quiz-start', { id: ID }),
  choose: route('quiz-choose', { id: ID, position: NUMBER, choice: NUMBER }),
  write: route('quiz-write', { id: ID, position: NUMBER }),
  submit: route('quiz-submit', { id: ID, position: NUMBER }),
  steer: route('quiz-steer', { id: ID, position: NUMBER, order: z.enum(['pause', 'resume', 'skip', 'stop']) }),
  mistakes: route('quiz-mistakes', { id: ID }),
  turn: route('quiz-turn', { id: ID, page: NUMBER }),
  add: route('quiz-add', { id: ID, page: NUMBER }),
  results: route('quiz-results', { id: ID }),
  replay: route('quiz-replay', { id: ID }),
};

export type Refusal = keyof (typeof quizTexts)[Language]['refusals'];

export function refusalView(request: Request, kind: Refusal): Promise<View> {
  return drawnHere(request, ({ link }, words) => refusal(words(link)), quizTexts[request.language].refusals[kind]);
}

export async function refuse(request: Request, kind: Refusal): Promise<void> {
  return request.respond.privately(await refusalView(request, kind));
}

const MEDALS = ['🥇', '🥈', '🥉'];
const PAIR_ROOM = 100;

function titleLine(language: Language, { list_name }: Quiz): string {
  const texts = quizTexts[language];
  return texts.title(list_name === null ? undefined : escape(list_name));
}

/** The way round that it was asked. */
function pairLine(quiz: Quiz, entry: Entry): string {
  return `**${escapeCut(promptOf(quiz, entry), PAIR_ROOM)}** → ${escapeCut(answerOf(quiz, entry), PAIR_ROOM)}`;
}

function leaderLines(language: Language, { named, tied }: Leaders): Maybe<string>[] {
  const texts = quizTexts[language];
  const lines = named.map(({ rank, name, points, reward }) =>
    [
      `${MEDALS[rank - 1] ?? `${rank}\\.`} ${bold(name)}`,
      texts.points(points),
      ...(reward === null ? [] : [texts.reward(reward)]),
    ].join(' · '),
  );
  return [...lines, tied > 0 && texts.tied(tied)];
}

export function lobbyView(language: Language, { quiz, closesAt }: LobbyScene): View {
  const { id, position } = quiz;
  return card(
    'plain',
    text(
      titleLine(language, quiz),
      quizTexts[language].terms(quiz.total, quiz.seconds, quiz.mode === 'typed'),
      quizTexts[language].hostedBy(bold(quiz.host_name ?? '…')),
    ),
    text(quizTexts[language].players(quiz.players), small(quizTexts[language].expires(timestamp(closesAt)))),
    row(
      button(quizTexts[language].join, routes.join.id({ id }), 'primary'),
      button(quizTexts[language].start, routes.start.id({ id }), 'success'),
      button(quizTexts[language].cancel, routes.steer.id({ id, position, order: 'stop' })),
    ),
  );
}

/** What four long choices and five long names leave of a message. */
const PROMPT_ROOM = 1500;
const HEADLINE_LENGTH = 60;
const SPREAD_ROOM = 80;
const VERDICT_MARKS = { right: '✅', almost: '🟡', wrong: '❌' } as const;

function hostButton(language: Language, { id, position }: Quiz, order: 'pause' | 'resume' | 'skip' | 'stop'): Button {
  return button(
    quizTexts[language][order],
    routes.steer.id({ id, position, order }),
    order === 'resume' ? 'success' : 'secondary',
  );
}

/** « Arrêter » is at the top: from below, a receipt would push it under the finger of a host who has just answered. */
function header(language: Language, { quiz }: QuestionScene | RevealScene): Part {
  return section(
    text(small(quizTexts[language].question(quiz.position + 1, quiz.total))),
    hostButton(language, quiz, 'stop'),
  );
}

function promptText({ quiz, question }: QuestionScene | RevealScene): string {
  const prompt = promptOf(quiz, question);
  const isShort = prompt.length <= HEADLINE_LENGTH && !prompt.includes('\n');
  return isShort ? `## ${escape(prompt)}` : valueWithin(prompt, PROMPT_ROOM);
}

function footer(language: Language, { quiz, closesAt }: QuestionScene | RevealScene, clock: string): Part[] {
  return [
    text(quiz.paused ? quizTexts[language].paused(timestamp(closesAt)) : clock),
    row(
      hostButton(language, quiz, quiz.paused ? 'resume' : 'pause'),
      quiz.stage === 'question' && hostButton(language, quiz, 'skip'),
    ),
  ];
}

export function questionView(language: Language, scene: QuestionScene): View {
  const { quiz, question, closesAt } = scene;
  const { id, position, host_name } = quiz;
  const isPaused = quiz.paused === 1;
  const clock = `${quizTexts[language].closes(timestamp(closesAt))} · ${quizTexts[language].answered(quiz.answered, quiz.players)}`;
  return card(
    isPaused ? 'quiet' : 'plain',
    header(language, scene),
    text(promptText(scene)),
    ...(quiz.mode === 'choice'
      ? choiceParts(question.answers, (choice) => routes.choose.id({ id, position, choice }), isPaused)
      : [row(button(quizTexts[language].answer, routes.write.id({ id, position }), 'primary', isPaused))]),
    host_name !== null && text(small(quizTexts[language].hostSees(bold(host_name)))),
    ...footer(language, scene, clock),
  );
}

function spreadLines(language: Language, { quiz, question, tallies }: RevealScene): string[] {
  const line = (mark: string, label: string, isCounted: (tally: Tally) => boolean): string => {
    const count = countIn(tallies, isCounted);
    return `${gauge(count, quiz.answered)} ${commonTexts[language].number(count)} ${mark} ${label}`;
  };
  if (quiz.mode === 'typed')
    return (['right', 'almost', 'wrong'] as const).map((each) =>
      line(VERDICT_MARKS[each], quizTexts[language].verdicts[each], ({ verdict }) => verdict === each),
    );
  return question.answers.map((answer, index) =>
    line(
      VERDICT_MARKS[index === question.right_choice ? 'right' : 'wrong'],
      escapeCut(answer, SPREAD_ROOM),
      ({ choice }) => choice === index,
    ),
  );
}

export function revealView(language: Language, scene: RevealScene): View {
  const { quiz, question, leaders, closesAt } = scene;
  const spread: Maybe<string>[] =
    question.outcome === 'skipped' ? [quizTexts[language].skipped] : spreadLines(language, scene);
  const isLast = isLastQuestion(quiz);
  return card(
    quiz.paused ? 'quiet' : 'good',
    header(language, scene),
    text(promptText(scene), `✅ **${escapeCut(answerOf(quiz, question), CHOICE_LENGTH_LIMIT)}**`),
    text(...spread),
    leaders.named.length > 0 && text(quizTexts[language].leaders, ...leaderLines(language, leaders)),
    ...footer(language, scene, quizTexts[language][isLast ? 'last' : 'next'](timestamp(closesAt))),
  );
}

const ANSWER_ROOM = 80;

/** The same colour for every answer: it gives no verdict. */
export function receiptView({ language }: I18n, position: number, answer: string): View {
  return card('quiet', text(quizTexts[language].recorded(position + 1, `**${escapeCut(answer, ANSWER_ROOM)}**`)));
}

/** There is none if nobody scored. */
export function podiumOf(language: Language, { quiz, leaders }: EndScene): PodiumPicture | undefined {
  const places = leaders.named.map(({ rank, name, points }) => ({
    rank,
    name,
    score: quizTexts[language].points(points),
  }));
  return places.length > 0 ? { kind: 'podium', caption: quiz.list_name ?? '', places } : undefined;
}

export function endView(
  language: Language,
  { quiz, counted, leaders, hardest, wasStarted }: EndScene,
  podium?: OutgoingFile,
): View {
  const { id, ending } = quiz;
  if (!wasStarted)
    return card(
      'quiet',
      text(
        titleLine(language, quiz),
        ending === 'expired' ? quizTexts[language].expired : quizTexts[language].cancelled,
      ),
    );
  const places = leaders.named.map(({ rank, name }) => `${rank}. ${name}`).join(', ');
  const hardLines = hardest.map(
    ({ question, found, answered }) => `${pairLine(quiz, question)} · ✅ ${quizTexts[language].found(found, answered)}`,
  );
  const view = card(
    'good',
    text(
      titleLine(language, quiz),
      `${quizTexts[language].endings[ending ?? 'finished']} ${quizTexts[language].played(counted, quiz.players)}`,
    ),
    podium && picture(podium, quizTexts[language].podium(places)),
    text(leaders.named.length === 0 && quizTexts[language].noPoints, ...leaderLines(language, leaders)),
    hardest.length > 0 && text(quizTexts[language].hardest, ...hardLines),
    text(small(quizTexts[language].kept)),
    row(
      button(quizTexts[language].mistakes, routes.mistakes.id({ id }), 'primary'),
      button(quizTexts[language].results, routes.results.id({ id })),
      button(quizTexts[language].replay, routes.replay.id({ id })),
    ),
  );
  return podium ? { ...view, files: [podium] } : view;
}

const PER_PAGE = 15;

interface MistakesOptions {
  readonly page: number;
  /** What adding the words has just done. */
  readonly added?: readonly Maybe<string>[];
}

function followingParts(i18n: I18n, list: List): Part[] {
  const { language } = i18n;
  const means = isStarter(list.dictionary)
    ? []
    : [listTexts[language].means.open(bold(list.authorName ?? '…')), listTexts[language].means.private];
  return [text(quizTexts[language].wholeList, ...means.map(small)), row(...followButtons(i18n, list))];
}

export function mistakesView(i18n: I18n, result: OwnResult, { page, added }: MistakesOptions): View {
  const { language } = i18n;
  const {
    quiz,
    standing: { rank, points, reward },
    counted,
    missed,
    offered,
  } = result;
  const { id } = quiz;
  const words = missed.filter(hasText);
  const paging = pagingOf(words.length, PER_PAGE, page);
  const shown = words.slice(paging.offset, paging.offset + PER_PAGE);
  return card(
    missed.length > 0 ? 'plain' : 'good',
    text(
      quizTexts[language].own(rank, quiz.players, points, counted),
      reward !== null && `💰 ${quizTexts[language].reward(reward)}`,
      counted > 0 && missed.length === 0 && quizTexts[language].flawless,
      words.length < missed.length && quizTexts[language].wordsErased,
    ),
    words.length > 0 && text(quizTexts[language].missed(words.length), ...shown.map((word) => pairLine(quiz, word))),
    added && text(...added),
    row(
      words.length > 0 &&
        !added &&
        button(quizTexts[language].add, routes.add.id({ id, page: paging.page }), 'primary'),
    ),
    pager(paging, (other) => routes.turn.id({ id, page: other })),
    ...(offered ? followingParts(i18n, offered) : []),
  );
}

const HEADING_LENGTH = 100;

/** A cell is empty where a player gave no answer, and an erased player's whole row is. */
function csvOf(language: Language, { quiz, standings, columns }: Results): Buffer {
  const texts = quizTexts[language];
  const headings = columns.map(({ question }) =>
    `${question.position + 1}. ${clip(tidyLine(promptOf(quiz, question)), HEADING_LENGTH)}`.trim(),
  );
  const header = [texts.columns.name, texts.columns.points, ...headings];
  const rows = standings.map(({ member_id, name, points }) => [
    name,
    String(points),
    ...columns.map(({ question, verdicts }) => {
      const verdict = verdicts.get(member_id);
      return question.outcome === 'skipped' ? texts.columns.skipped : verdict ? texts.verdicts[verdict] : '';
    }),
  ]);
  const blanks = Array.from({ length: quiz.erased_players }, () => header.map(() => ''));
  return csvFile([header, ...rows, ...blanks]);
}

export function resultsView({ language }: I18n, results: Results): View {
  const file = { name: `${quizTexts[language].fileName}.csv`, bytes: csvOf(language, results) };
  return withFiles(card('plain', text(quizTexts[language].resultsReady)), [file]);
}

/** For a quiz whose own « Résultats » went with its message. */
export function owedView({ language }: I18n, { id, ended_at }: Quiz): View {
  return card(
    'plain',
    text(quizTexts[language].owed(timestamp(ended_at ?? 0, 'd'))),
    row(button(quizTexts[language].results, routes.results.id({ id }))),
  );
}

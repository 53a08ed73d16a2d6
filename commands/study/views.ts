// What a study session looks like: a question, the feedback on the previous one, and the summary.

import { ComponentType } from 'discord.js';
import * as z from 'zod';
import { escapeCut, gauge, small, timestamp } from '../../src/core/discord/markdown.ts';
import { ID, NUMBER, route } from '../../src/core/discord/route.ts';
import {
  button,
  card,
  divider,
  row,
  section,
  text,
  type Button,
  type Maybe,
  type Part,
  type View,
} from '../../src/core/discord/view.ts';
import type { I18n } from '../../src/core/i18n/language.ts';
import { foldForSearch, lengthOf, tidy } from '../../src/core/text.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../src/core/time.ts';
import type { List } from '../../src/lists/store.ts';
import { canOverrule, SESSION_BUTTONS, type SessionButton, type SessionStep } from '../../src/study/answers.ts';
import { DIRECTIONS, OTHER_SIDE } from '../../src/study/cards.ts';
import { TYPED_ANSWER_LIMIT, type Judgement } from '../../src/study/judge.ts';
import { CHOICE_LENGTH_LIMIT } from '../../src/study/questions.ts';
import {
  isReturning,
  type Feedback,
  type Session,
  type StudyQuestion,
  type StudySummary,
  type StudyTurn,
} from '../../src/study/session.ts';
import { dicoTexts } from '../dictionary/texts.ts';
import { chapterLine, keyText, listingLines, nameLine, noteText, valueText, valueWithin } from '../dictionary/views.ts';
import { listTexts } from '../lists/texts.ts';
import { studyTexts } from './texts.ts';

/** `chapterId` is empty for the whole list. */
const DECK = { dictionaryId: ID, side: z.enum(DIRECTIONS), chapterId: ID.or(z.literal('')) };
const STEP = { dictionaryId: ID, sessionId: ID, step: NUMBER };

export const studyRoutes = {
  start: route('dico-sit', DECK),
  more: route('dico-more', DECK),
  answer: route('dico-answer', { ...STEP, response: z.enum(SESSION_BUTTONS) }),
  choose: route('dico-choose', { ...STEP, choice: NUMBER }),
  type: route('dico-type', STEP),
  typed: route('dico-typed', STEP),
  correct: route('dico-correct', STEP),
  corrected: route('dico-corrected', { ...STEP, entryId: ID }),
};

/** A notice takes the place of the feedback on the previous card. */
export function sessionView(i18n: I18n, turn: StudyTurn, notice?: string): View {
  // The note is that of the card whose answer shows: this one once it is turned, or else the previous one.
  const answered = turn.kind === 'question' && turn.intervals ? turn.entry : turn.feedback?.entry;
  return withNote(answered?.note, (note) =>
    turn.kind === 'question' ? studyQuestionView(i18n, turn, note, notice) : summaryView(i18n, turn, note, notice),
  );
}

/** Discord's limit on the text of a message. */
const MESSAGE_ROOM = 4000;

/** Draws a message with a note, which gets the room that the rest leaves and so never shortens an answer. */
export function withNote(note: string | undefined, draw: (quoted?: Maybe<string>) => View): View {
  const bare = draw();
  if (!note) return bare;
  const parts = bare.container.components.flatMap((part) =>
    part.type === ComponentType.Section ? part.components : [part],
  );
  const taken = lengthOf(parts.map((part) => (part.type === ComponentType.TextDisplay ? part.content : '')).join('\n'));
  return draw(noteText(note, MESSAGE_ROOM - taken - 1));
}

function titleLines(i18n: I18n, { list, chapter }: Session): Maybe<string>[] {
  return [nameLine(i18n, list.dictionary), chapterLine(chapter?.name)];
}

function stepOf({ id, list, state }: Session): SessionStep {
  return { dictionaryId: list.dictionary.id, sessionId: id, step: state.step };
}

function sessionButton(
  label: string,
  session: Session,
  response: SessionButton,
  style?: Parameters<typeof button>[2],
): Button {
  return button(label, studyRoutes.answer.id({ ...stepOf(session), response }), style);
}

// The question

/** The length limit for a value when the message also holds choices, feedback or a notice. */
const SHARED_ROOM = 2100;
const GRADE_STYLES = { again: 'danger', hard: 'secondary', good: 'success', easy: 'primary' } as const;

function studyQuestionView(i18n: I18n, question: StudyQuestion, note: Maybe<string>, notice?: string): View {
  const t = studyTexts[i18n.language];
  const { list, state, entry, mode, intervals } = question;
  const feedback = feedbackParts(i18n, question, note);
  const isAlone = mode === 'cards' && feedback.length === 0 && notice === undefined;
  const sides = [keyText(entry.key), isAlone ? valueText(entry.value) : valueWithin(entry.value, SHARED_ROOM)];
  const [front, back] = state.side === 'key' ? sides : sides.toReversed();
  const isAgain = isReturning(state, entry.id);
  // The planned total can be exceeded, because words can be added to the list while the session runs.
  const total = Math.max(state.total, state.seen + Number(!isAgain));
  const position = `${isAgain ? t.returning : t.card(state.seen + 1, total)} ${gauge(state.seen, total)}`;
  return card(
    'plain',
    ...(notice ? [text(notice), divider()] : feedback),
    text(...titleLines(i18n, question), small(position), front),
    ...(intervals ? [divider(), text(back, note, small(t.howWell))] : []),
    ...answerParts(i18n, question),
    row(
      sessionButton(t.setAside, question, 'aside'),
      !list.following && button(dicoTexts[i18n.language].edit, studyRoutes.correct.id(stepOf(question))),
    ),
    row(state.last && sessionButton(t.back, question, 'back'), sessionButton(t.stop, question, 'stop')),
  );
}

function answerParts(i18n: I18n, question: StudyQuestion): Part[] {
  const t = studyTexts[i18n.language];
  const { mode, choices, intervals } = question;
  const step = stepOf(question);
  const dontKnow = sessionButton(t.dontKnow, question, 'unknown');
  if (choices) return [...choiceParts(choices, (choice) => studyRoutes.choose.id({ ...step, choice })), row(dontKnow)];
  if (mode !== 'cards') return [row(button(t.answer, studyRoutes.type.id(step), 'primary'), dontKnow)];
  if (!intervals) return [row(sessionButton(t.reveal, question, 'reveal', 'primary'))];
  const grades = intervals.map(([grade, interval]) =>
    sessionButton(`${t.grades[grade]} · ${intervalText(i18n, interval)}`, question, grade, GRADE_STYLES[grade]),
  );
  // Four in a row would not fit on a phone.
  return [row(...grades.slice(0, 2)), row(...grades.slice(2))];
}

const UNITS = [
  ['years', 365 * DAY_MS],
  ['months', 30 * DAY_MS],
  ['days', DAY_MS],
  ['hours', HOUR_MS],
] as const;

function intervalText({ language }: I18n, milliseconds: number): string {
  const [unit, length] = UNITS.find(([, each]) => milliseconds >= each) ?? ['minutes', MINUTE_MS];
  return studyTexts[language].units[unit](Math.max(1, Math.round(milliseconds / length)));
}

const CHOICE_LETTERS = 'ABCD';
/** Two buttons whose labels add up to this many letters still fit side by side on a small phone. */
const ROW_WIDTH = 25;
const DOUBLE_WIDTH = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Extended_Pictographic}]/gu;
/** Leaves room for the backslashes that escaping adds. A choice that is full of markdown is cut shorter. */
const CHOICE_ROOM = CHOICE_LENGTH_LIMIT + 100;

/** Two buttons to a row. If a row would be too wide, the choices are listed above buttons A to D. */
export function choiceParts(answers: readonly string[], idOf: (index: number) => string, isPaused = false): Part[] {
  const isLettered = !fitsARow(answers.slice(0, 2)) || !fitsARow(answers.slice(2));
  const line = (answer: string, index: number): string =>
    `**${CHOICE_LETTERS.charAt(index)}.** ${escapeCut(answer, CHOICE_ROOM)}`;
  const choices = answers.map((answer, index) =>
    button(isLettered ? CHOICE_LETTERS.charAt(index) : answer, idOf(index), 'secondary', isPaused),
  );
  return [isLettered && text(...answers.map(line)), row(...choices.slice(0, 2)), row(...choices.slice(2))];
}

function fitsARow(answers: readonly string[]): boolean {
  const canBeLabels = answers.every((answer) => !/[\n\t]/.test(answer) && foldForSearch(answer) !== '');
  return canBeLabels && answers.join('').replace(DOUBLE_WIDTH, '..').length <= ROW_WIDTH;
}

// Feedback on the previous card

const PROMPT_ROOM = 60;

function feedbackParts(i18n: I18n, session: Session, note: Maybe<string>): Part[] {
  const t = studyTexts[i18n.language];
  const { feedback, state } = session;
  const outcome = feedback && outcomeText(i18n, feedback, feedback.entry[OTHER_SIDE[state.side]]);
  if (!feedback || !outcome) return [];
  const lines = text(
    small(escapeCut(feedback.entry[state.side], PROMPT_ROOM)),
    outcome,
    feedback.outcome !== 'setAside' && note,
    feedback.earnedCoin && t.earned,
  );
  return [canOverrule(session) ? section(lines, sessionButton(t.overrule, session, 'overrule')) : lines, divider()];
}

/** A learner who graded the card themselves has already seen its answer, and is told nothing. */
function outcomeText(i18n: I18n, { outcome, typed }: Feedback, answer: string): string | undefined {
  const t = studyTexts[i18n.language];
  if (outcome === 'graded') return undefined;
  if (outcome === 'setAside') return t.wasSetAside(i18n.link);
  if (outcome === 'unknown') return t.withAnswer(t.missed, escapeCut(answer, CHOICE_LENGTH_LIMIT));
  const verdict = outcome === 'overruled' ? 'right' : outcome;
  return verdictText(i18n, typed?.judgement ?? { verdict, differences: [] }, typed?.text ?? '', answer);
}

/** The verdict and the right answer, then what was typed and what differed. `typed` may be empty. */
export function verdictText(
  { language }: Pick<I18n, 'language'>,
  { verdict, differences }: Judgement,
  typed: string,
  answer: string,
): string {
  const t = studyTexts[language];
  const heading = t.withAnswer(t.verdicts[verdict], escapeCut(answer, CHOICE_LENGTH_LIMIT));
  if (verdict === 'right') return heading;
  const given = escapeCut(tidy(typed), TYPED_ANSWER_LIMIT);
  const details = [given && t.typed(given), differences.map((each) => t.differences[each]).join(' ')];
  return [heading, ...details.filter(Boolean).map(small)].join('\n');
}

// The summary

/** Leaves room for the feedback on the last card. */
const MISSES_ROOM = 2500;

function summaryView(i18n: I18n, summary: StudySummary, note: Maybe<string>, notice?: string): View {
  const t = studyTexts[i18n.language];
  const { list, chapter, state, misses, workload, reverseDue } = summary;
  const hasWorkLeft = workload.due + workload.fresh > 0;
  const nothingLeft = reverseDue > 0 ? t.nothingThisWay : chapter ? t.nothingInChapter : t.nothingDue;
  const nothingSeen = hasWorkLeft || chapter?.size === 0 ? t.stopped : nothingLeft;
  const deck = { dictionaryId: list.dictionary.id, side: state.side, chapterId: chapter?.id ?? '' };
  const onward = hasWorkLeft
    ? button(t.resume, studyRoutes.start.id(deck), 'primary')
    : workload.unseen > 0 && button(t.more, studyRoutes.more.id(deck), 'primary');
  return card(
    state.seen > 0 ? 'good' : 'quiet',
    ...(notice ? [text(notice)] : feedbackParts(i18n, summary, note)),
    text(...titleLines(i18n, summary), state.seen > 0 ? t.summary(state.seen, state.missed) : nothingSeen),
    misses.length > 0 && text(t.misses, ...listingLines(misses, MISSES_ROOM)),
    hasWorkLeft ? text(t.workload(workload.due, workload.fresh)) : text(...whatNextLines(i18n, summary)),
    row(state.last && sessionButton(t.back, summary, 'back'), onward),
  );
}

/** What to suggest once the day's cards are done. */
function whatNextLines(i18n: I18n, summary: StudySummary): Maybe<string>[] {
  const {
    list,
    chapter,
    state,
    workload: { nextAt },
    reverseDue,
  } = summary;
  const { language, link } = i18n;
  const t = studyTexts[language];
  if (list.dictionary.size === 0) return [emptyListText(i18n, list)];
  if (chapter?.size === 0) return [t.chapterGone(link)];
  if (reverseDue > 0) return [t.reverseDue(reverseDue), small(t.turnAround(link))];
  if (nextAt === undefined) return [small(t.afterwards(link))];
  return [t.next(timestamp(nextAt)), small(state.seen > 0 ? t.afterwards(link) : t.beforeAnExam(link))];
}

export function emptyListText({ language, link }: I18n, { following }: List): string {
  return following ? listTexts[language].isEmpty : studyTexts[language].nothingYet(link);
}

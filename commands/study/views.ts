import { z } from 'zod';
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
import { fold, tidy } from '../../src/core/text.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../src/core/time.ts';
import { PRESSES, type Press } from '../../src/study/answers.ts';
import { TYPED_ANSWER_LIMIT, type Judgement } from '../../src/study/judge.ts';
import { CHOICE_LENGTH_LIMIT } from '../../src/study/questions.ts';
import {
  answerOf,
  canOverrule,
  isReturning,
  type Feedback,
  type Progress,
  type Question,
  type Step,
  type Summary,
} from '../../src/study/session-rules.ts';
import { dicoTexts } from '../dictionary/texts.ts';
import { keyText, listingLines, nameLine, valueText, valueWithin } from '../dictionary/views.ts';
import { listTexts } from '../lists/texts.ts';
import { revisionTexts, verdictTexts } from './texts.ts';

const STEP = { dictionaryId: ID, sessionId: ID, step: NUMBER };

export const studyRoutes = {
  sit: route('dico-sit', { dictionaryId: ID, side: z.enum(['key', 'value']) }),
  more: route('dico-more', { dictionaryId: ID, side: z.enum(['key', 'value']) }),
  answer: route('dico-answer', { ...STEP, response: z.enum(PRESSES) }),
  choose: route('dico-choose', { ...STEP, choice: NUMBER }),
  type: route('dico-type', STEP),
  typed: route('dico-typed', STEP),
  correct: route('dico-correct', STEP),
  corrected: route('dico-corrected', { ...STEP, entryId: ID }),
};

const CHOICE_LETTERS = 'ABCD';
/** Two buttons with so many letters between them still stand side by side on a small phone. */
const ROW_WIDTH = 25;
const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Extended_Pictographic}]/gu;
/** With the marks that escaping adds. */
const LINE_ROOM = CHOICE_LENGTH_LIMIT + 100;

function fitsARow(answers: readonly string[]): boolean {
  const canBeLabels = answers.every((answer) => !/[\n\t]/.test(answer) && fold(answer) !== '');
  return canBeLabels && answers.join('').replace(WIDE, '..').length <= ROW_WIDTH;
}

/** An answer that is dense with markdown can outgrow its room, and is then cut shorter. */
function letteredLine(answer: string, index: number): string {
  return `**${CHOICE_LETTERS.charAt(index)}.** ${escapeCut(answer, LINE_ROOM)}`;
}

/** Two buttons to a row. If a row would be too wide, all are lettered above them. */
export function choiceParts(answers: readonly string[], idOf: (index: number) => string, isPaused = false): Part[] {
  const isLettered = !fitsARow(answers.slice(0, 2)) || !fitsARow(answers.slice(2));
  const choices = answers.map((answer, index) =>
    button(isLettered ? CHOICE_LETTERS.charAt(index) : answer, idOf(index), 'secondary', isPaused),
  );
  return [isLettered && text(...answers.map(letteredLine)), row(...choices.slice(0, 2)), row(...choices.slice(2))];
}

/** The verdict and the right answer, then what was typed and what differed. `typed` may be empty. */
export function verdictText(
  { language }: Pick<I18n, 'language'>,
  { verdict, differences }: Judgement,
  typed: string,
  answer: string,
): string {
  const judging = verdictTexts[language];
  const heading = judging.answer(judging.verdicts[verdict], escapeCut(answer, CHOICE_LENGTH_LIMIT));
  if (verdict === 'right') return heading;
  const given = escapeCut(tidy(typed), TYPED_ANSWER_LIMIT);
  const details = [given && judging.typed(given), differences.map((each) => judging.differences[each]).join(' ')];
  return [heading, ...details.filter(Boolean).map(small)].join('\n');
}

// What a question and a summary share.

const REMINDER_ROOM = 60;

function stepOf({ id, list, session }: Progress): Step {
  return { dictionaryId: list.dictionary.id, sessionId: id, step: session.step };
}

function pressId(progress: Progress, response: Press): string {
  return studyRoutes.answer.id({ ...stepOf(progress), response });
}

function backButton({ language }: I18n, progress: Progress): Maybe<Button> {
  return progress.session.last && button(revisionTexts[language].back, pressId(progress, 'back'));
}

function outcomeText(i18n: I18n, { outcome, typed }: Feedback, answer: string): string | undefined {
  const revision = revisionTexts[i18n.language];
  const judging = verdictTexts[i18n.language];
  switch (outcome) {
    case 'graded':
      return undefined;
    case 'setAside':
      return revision.wasSetAside(i18n.link);
    case 'unknown':
      return judging.answer(revision.missed, escapeCut(answer, CHOICE_LENGTH_LIMIT));
    default: {
      const verdict = outcome === 'overruled' ? 'right' : outcome;
      return verdictText(i18n, typed?.judgement ?? { verdict, differences: [] }, typed?.text ?? '', answer);
    }
  }
}

/** How the last card went. */
function feedbackParts(i18n: I18n, progress: Progress): Part[] {
  const revision = revisionTexts[i18n.language];
  const { feedback, session } = progress;
  const said = feedback && outcomeText(i18n, feedback, answerOf(feedback.entry, session.side));
  if (!feedback || !said) return [];
  const asked = small(escapeCut(feedback.entry[session.side], REMINDER_ROOM));
  const lines = text(asked, said, feedback.earnedCoin && revision.earned);
  const overrule = button(revision.overrule, pressId(progress, 'overrule'));
  return [canOverrule(session) ? section(lines, overrule) : lines, divider()];
}

/** For a value that shares its message with choices, a verdict or a notice. */
const SHARED_ROOM = 2100;

const STYLES = { again: 'danger', hard: 'secondary', good: 'success', easy: 'primary' } as const;

const UNITS = [
  ['years', 365 * DAY_MS],
  ['months', 30 * DAY_MS],
  ['days', DAY_MS],
  ['hours', HOUR_MS],
] as const;

function intervalText({ language }: I18n, milliseconds: number): string {
  const [unit, length] = UNITS.find(([, each]) => milliseconds >= each) ?? ['minutes', MINUTE_MS];
  return revisionTexts[language].units[unit](Math.max(1, Math.round(milliseconds / length)));
}

function positionLine({ language }: I18n, { session, entry }: Question): string {
  const { seen, total } = session;
  const isAgain = isReturning(session, entry.id);
  // Words can be added while it runs.
  const expected = Math.max(total, seen + Number(!isAgain));
  const label = isAgain ? revisionTexts[language].returning : revisionTexts[language].card(seen + 1, expected);
  return small(`${label} ${gauge(seen, expected)}`);
}

function answerParts(i18n: I18n, question: Question): Part[] {
  const revision = revisionTexts[i18n.language];
  const { mode, choices, intervals } = question;
  const step = stepOf(question);
  const dontKnow = button(revision.dontKnow, pressId(question, 'unknown'));
  if (choices) return [...choiceParts(choices, (choice) => studyRoutes.choose.id({ ...step, choice })), row(dontKnow)];
  if (mode !== 'cards') return [row(button(revision.answer, studyRoutes.type.id(step), 'primary'), dontKnow)];
  if (!intervals) return [row(button(revision.reveal, pressId(question, 'reveal'), 'primary'))];
  const grades = intervals.map(([grade, interval]) =>
    button(`${revision.grades[grade]} · ${intervalText(i18n, interval)}`, pressId(question, grade), STYLES[grade]),
  );
  // Four in a row would not fit on a phone.
  return [row(...grades.slice(0, 2)), row(...grades.slice(2))];
}

export function questionView(i18n: I18n, question: Question, notice?: string): View {
  const revision = revisionTexts[i18n.language];
  const dico = dicoTexts[i18n.language];
  const { list, session, entry, mode, intervals } = question;
  const feedback = feedbackParts(i18n, question);
  const isAlone = mode === 'cards' && feedback.length === 0 && notice === undefined;
  const sides = [keyText(entry.key), isAlone ? valueText(entry.value) : valueWithin(entry.value, SHARED_ROOM)];
  const [front, back] = session.side === 'key' ? sides : sides.toReversed();
  return card(
    'plain',
    ...(notice ? [text(notice), divider()] : feedback),
    text(nameLine(i18n, list.dictionary), positionLine(i18n, question), front),
    ...(intervals ? [divider(), text(back, small(revision.howWell))] : []),
    ...answerParts(i18n, question),
    row(
      button(revision.setAside, pressId(question, 'aside')),
      !list.following && button(dico.edit, studyRoutes.correct.id(stepOf(question))),
    ),
    row(backButton(i18n, question), button(revision.stop, pressId(question, 'stop'))),
  );
}

/** Leaves room for the last verdict. */
const MISSES_ROOM = 2500;

function outlook({ language, link }: I18n, { list, session, workload, reverseDue }: Summary): Maybe<string>[] {
  const { due, fresh, nextAt } = workload;
  if (due + fresh > 0) return [revisionTexts[language].workload(due, fresh)];
  if (list.dictionary.size === 0)
    return [list.following ? listTexts[language].isEmpty : revisionTexts[language].nothingYet(link)];
  if (reverseDue > 0)
    return [revisionTexts[language].reverseDue(reverseDue), small(revisionTexts[language].turnAround(link))];
  return [
    nextAt !== undefined && revisionTexts[language].next(timestamp(nextAt)),
    small(
      session.seen > 0 || nextAt === undefined
        ? revisionTexts[language].afterwards(link)
        : revisionTexts[language].beforeAnExam(link),
    ),
  ];
}

function onwardButton({ language }: I18n, { list, session, workload }: Summary): Maybe<Button> {
  const deck = { dictionaryId: list.dictionary.id, side: session.side };
  if (workload.due + workload.fresh > 0)
    return button(revisionTexts[language].resume, studyRoutes.sit.id(deck), 'primary');
  return workload.unseen > 0 && button(revisionTexts[language].more, studyRoutes.more.id(deck), 'primary');
}

export function summaryView(i18n: I18n, summary: Summary, notice?: string): View {
  const revision = revisionTexts[i18n.language];
  const { list, session, misses, workload, reverseDue } = summary;
  const done = reverseDue > 0 ? revision.nothingThisWay : revision.nothingDue;
  const idle = workload.due + workload.fresh > 0 ? revision.stopped : done;
  return card(
    session.seen > 0 ? 'good' : 'quiet',
    ...(notice ? [text(notice)] : feedbackParts(i18n, summary)),
    text(nameLine(i18n, list.dictionary), session.seen > 0 ? revision.summary(session.seen, session.missed) : idle),
    misses.length > 0 && text(revision.misses, ...listingLines(misses, MISSES_ROOM)),
    text(...outlook(i18n, summary)),
    row(backButton(i18n, summary), onwardButton(i18n, summary)),
  );
}

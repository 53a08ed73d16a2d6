// What a study session looks like: a question, the feedback on the previous one, and the summary.

import { ComponentType } from 'discord.js';
import * as z from 'zod';
import { bold, escape, escapeCut, heading, small, timestamp } from '../../src/core/discord/markdown.ts';
import { ID, NUMBER, route } from '../../src/core/discord/route.ts';
import {
  button,
  card,
  divider,
  menu,
  row,
  text,
  type Button,
  type Maybe,
  type Part,
  type View,
} from '../../src/core/discord/view.ts';
import type { I18n } from '../../src/core/i18n/language.ts';
import { foldForSearch, lengthOf, tidy } from '../../src/core/text.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../src/core/time.ts';
import type { Chapter } from '../../src/dictionary/chapters.ts';
import type { List } from '../../src/lists/store.ts';
import { canOverrule, SESSION_BUTTONS, type SessionButton, type SessionStep } from '../../src/study/answers.ts';
import { DIRECTIONS, OTHER_SIDE, type Direction } from '../../src/study/cards.ts';
import { TYPED_ANSWER_LIMIT } from '../../src/study/judge.ts';
import { CHOICE_LENGTH_LIMIT } from '../../src/study/questions.ts';
import { ALL_LISTS, isReturning } from '../../src/study/session-state.ts';
import type { Feedback, Session, StudyQuestion, StudySummary, StudyTurn } from '../../src/study/session.ts';
import { dicoTexts } from '../dictionary/texts.ts';
import { dueLine, listingLines, listName, noteText, valueText, valueWithin } from '../dictionary/views.ts';
import { listTexts } from '../lists/texts.ts';
import { progressTexts, studyTexts } from './texts.ts';

/** `dictionaryId` may be ALL_LISTS. `side` is empty for both directions, and `chapterId` for the whole list. */
const DECK = { dictionaryId: ID, side: z.enum([...DIRECTIONS, '']), chapterId: ID.or(z.literal('')) };
const STEP = { dictionaryId: ID, sessionId: ID, step: NUMBER };

export const studyRoutes = {
  start: route('dico-sit', DECK),
  more: route('dico-more', DECK),
  answer: route('dico-answer', { ...STEP, response: z.enum(SESSION_BUTTONS) }),
  menu: route('dico-menu', STEP),
  choose: route('dico-choose', { ...STEP, choice: NUMBER }),
  type: route('dico-type', STEP),
  typed: route('dico-typed', STEP),
  corrected: route('dico-fix', { ...STEP, listId: ID, entryId: ID }),
};

/** A notice takes the place of the feedback on the previous card. `footnote` ends a summary. */
export function sessionView(i18n: I18n, turn: StudyTurn, given?: string, footnote?: Maybe<string>): View {
  const notice = given ?? ungradedText(i18n, turn);
  // The note is that of the card whose answer shows: this one once it is turned, or else the previous one.
  const answered = turn.kind === 'question' && turn.intervals ? turn.card : turn.feedback?.card;
  return withNote(answered?.entry.note, (note) => {
    const above = notice ?? feedbackText(i18n, turn, note);
    return turn.kind === 'question'
      ? studyQuestionView(i18n, turn, above, note)
      : summaryView(i18n, turn, above, footnote);
  });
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

function titleLine(i18n: I18n, { dictionary }: List, chapter?: Chapter): string {
  const chapterName = chapter?.name ? ` · 📑 ${escape(chapter.name)}` : '';
  return small(`📖 ${escape(listName(i18n, dictionary))}${chapterName}`);
}

/** A longer text would fill a phone's screen as a large heading, and then as any heading. */
const [LARGE_HEADING_LIMIT, HEADING_LIMIT] = [40, 100];

/** One side of a card as a heading, if it is one short line. */
function headingOf(side: string, level: 2 | 3): string | undefined {
  const length = lengthOf(side);
  if (length > HEADING_LIMIT || side.includes('\n')) return undefined;
  return heading(escape(side), length > LARGE_HEADING_LIMIT ? 3 : level);
}

function stepOf({ id, list, state }: Session): SessionStep {
  return { dictionaryId: list?.dictionary.id ?? ALL_LISTS, sessionId: id, step: state.step };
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

/** `above` is the feedback on the previous card, or a notice. */
function studyQuestionView(i18n: I18n, question: StudyQuestion, above: Maybe<string>, note: Maybe<string>): View {
  const t = studyTexts[i18n.language];
  const { chapter, dueChapter, state, feedback, mode, intervals } = question;
  const { ref, list, entry } = question.card;
  const isAlone = mode === 'cards' && !above;
  const sideText = (side: Direction, level: 2 | 3): string =>
    headingOf(entry[side], level) ?? (isAlone ? valueText(entry[side]) : valueWithin(entry[side], SHARED_ROOM));
  const date = dueChapter && dueLine(i18n, dueChapter);
  const isAgain = isReturning(state, ref);
  // The planned total can be exceeded, because words can be added to a list while the session runs.
  const total = Math.max(state.total, state.seen + Number(!isAgain));
  const position = isAgain ? t.returning : t.card(state.seen + 1, total);
  // After a miss, the answer above is what there is to learn, so the next prompt is smaller than it.
  const prompt = sideText(ref.side, feedback && isMiss(feedback) ? 3 : 2);
  return card(
    'plain',
    ...(above ? [text(above), divider()] : []),
    text(`${titleLine(i18n, list, date ? undefined : chapter)} · ${position}`, date && small(date), prompt),
    ...(intervals ? [divider(), text(sideText(OTHER_SIDE[ref.side], 3), note)] : []),
    ...answerParts(i18n, question),
    sessionMenu(i18n, question),
  );
}

function answerParts(i18n: I18n, question: StudyQuestion): Part[] {
  const t = studyTexts[i18n.language];
  const { mode, choices, intervals } = question;
  const step = stepOf(question);
  if (choices) return choiceParts(choices, (choice) => studyRoutes.choose.id({ ...step, choice }));
  if (mode !== 'cards')
    return [
      row(button(t.answer, studyRoutes.type.id(step), 'primary'), sessionButton(t.dontKnow, question, 'unknown')),
    ];
  if (!intervals) return [row(sessionButton(t.reveal, question, 'reveal', 'primary'))];
  const grades = intervals.map(([grade, interval]) =>
    sessionButton(`${t.grades[grade]} · ${intervalText(i18n, interval)}`, question, grade, GRADE_STYLES[grade]),
  );
  // Four in a row would not fit on a phone.
  return [row(...grades.slice(0, 2)), row(...grades.slice(2))];
}

/** All that is not an answer. The closed menu reads as its first options, which are the likeliest just then. */
function sessionMenu({ language }: I18n, question: StudyQuestion): Part {
  const t = studyTexts[language];
  const options = [
    canOverrule(question) && { label: t.overrule, value: 'overrule' },
    question.choices && { label: t.dontKnow, value: 'unknown' },
    question.state.last && { label: t.back, description: t.backMeans, value: 'back' },
    { label: t.setAside, value: 'aside' },
    !question.card.list.following && { label: dicoTexts[language].edit, value: 'correct' },
    { label: t.stop, value: 'stop' },
  ].flatMap((option) => option || []);
  const placeholder = `${options
    .slice(0, 2)
    .map(({ label }) => label)
    .join(', ')}…`;
  return menu(studyRoutes.menu.id(stepOf(question)), placeholder, options);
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
/** The letters that one button can show on a small phone. */
const LABEL_WIDTH = 34;
const DOUBLE_WIDTH = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Extended_Pictographic}]/gu;
/** Leaves room for the backslashes that escaping adds. A choice that is full of markdown is cut shorter. */
const CHOICE_ROOM = CHOICE_LENGTH_LIMIT + 100;

/** Two to a row, which Discord wraps if need be. If a choice cannot fit its button, they are listed above A to D. */
export function choiceParts(answers: readonly string[], idOf: (index: number) => string, isPaused = false): Part[] {
  const isLettered = !answers.every(fitsAButton);
  const line = (answer: string, index: number): string =>
    `**${CHOICE_LETTERS.charAt(index)}.** ${escapeCut(answer, CHOICE_ROOM)}`;
  const choices = answers.map((answer, index) =>
    button(isLettered ? CHOICE_LETTERS.charAt(index) : answer, idOf(index), 'secondary', isPaused),
  );
  if (isLettered) return [text(...answers.map(line)), row(...choices)];
  return [row(...choices.slice(0, 2)), row(...choices.slice(2))];
}

function fitsAButton(answer: string): boolean {
  const isVisibleLine = !/[\n\t]/.test(answer) && foldForSearch(answer) !== '';
  return isVisibleLine && answer.replace(DOUBLE_WIDTH, '..').length <= LABEL_WIDTH;
}

// Feedback on the previous card

const PROMPT_ROOM = 60;

function ungradedText({ language, link }: I18n, { ungraded }: Session): string | undefined {
  if (ungraded === 'noList') return listTexts[language].refusals.noList(link);
  return ungraded && studyTexts[language].ungraded[ungraded];
}

function isMiss({ outcome }: Feedback): boolean {
  return outcome === 'wrong' || outcome === 'almost' || outcome === 'unknown';
}

/** A learner who graded the card themselves has already seen its answer, and is told nothing. */
function feedbackText(i18n: I18n, { feedback }: Session, note: Maybe<string>): Maybe<string> {
  const t = studyTexts[i18n.language];
  if (!feedback || feedback.outcome === 'graded') return undefined;
  const { outcome, typed, earnedCoin } = feedback;
  const { entry, ref } = feedback.card;
  const [prompt, answer] = [escapeCut(entry[ref.side], PROMPT_ROOM), entry[OTHER_SIDE[ref.side]]];
  if (outcome === 'setAside') return t.wasSetAside(i18n.link, escapeCut(entry.key, PROMPT_ROOM));
  const verdict = `${t.verdicts[outcome === 'overruled' ? 'right' : outcome]} · ${prompt}`;
  const inLine = escapeCut(answer, CHOICE_LENGTH_LIMIT);
  if (!isMiss(feedback)) return text(`${verdict} → ${inLine}`, note, earnedCoin && t.earned).content;
  const given = escapeCut(tidy(typed?.text ?? ''), TYPED_ANSWER_LIMIT);
  const details = [given && t.typed(given), typed?.judgement.differences.map((each) => t.differences[each]).join(' ')];
  return text(verdict, headingOf(answer, 2) ?? `**${inLine}**`, note, ...details.map((line) => line && small(line)))
    .content;
}

// The summary

/** Leaves room for the feedback on the last card. */
const MISSES_ROOM = 2500;

function summaryView(i18n: I18n, summary: StudySummary, above: Maybe<string>, footnote: Maybe<string>): View {
  const t = studyTexts[i18n.language];
  const { list, chapter, dueChapter, passed, state, feedback } = summary;
  // Under a last miss, a phone has room for only two others.
  const misses = feedback && isMiss(feedback) ? summary.misses.slice(0, 2) : summary.misses;
  const next = [...nextLines(i18n, summary), dueChapter && dueLine(i18n, dueChapter), footnote].filter(Boolean);
  const size = (chapter ?? list?.dictionary)?.size ?? 0;
  const score =
    passed === undefined || size === 0
      ? []
      : [t.passed(passed, size), passed < size && small(progressTexts[i18n.language].passedMeans)];
  const headline = state.seen > 0 ? t.summary(state.seen, state.missed) : emptyHeadline(i18n, summary);
  return card(
    state.seen > 0 ? 'good' : 'quiet',
    ...(above ? [text(above), divider()] : []),
    text(list && titleLine(i18n, list, chapter), headline, ...score),
    misses.length > 0 && text(small(t.misses), ...listingLines(misses, MISSES_ROOM).map(small)),
    next.length > 0 && text(...next),
    row(
      ...onwardButtons(i18n, summary),
      canOverrule(summary) && sessionButton(t.overrule, summary, 'overrule'),
      state.last && sessionButton(t.back, summary, 'back'),
    ),
  );
}

/** For a session that ends before any answer. */
function emptyHeadline(i18n: I18n, { list, chapter, state, next }: StudySummary): string {
  const t = studyTexts[i18n.language];
  if (chapter?.size === 0) return t.chapterGone(i18n.link);
  if (state.cards === 'test' && state.total === 0) return t.nothingToTest;
  if (next.kind === 'resume') return t.stopped;
  if (list?.dictionary.size === 0) return emptyListText(i18n, list);
  if (next.kind === 'noWords') return next.isFollowing ? t.nothingDue : t.nothingYet(i18n.link);
  if (next.kind === 'rest') return t.nothingDue;
  return t.upToDate[chapter ? 'chapter' : state.side ? 'side' : list ? 'list' : 'all'];
}

function nextLines(i18n: I18n, { state, workload, next, misses }: StudySummary): Maybe<string>[] {
  const t = studyTexts[i18n.language];
  switch (next.kind) {
    case 'resume':
      return [t.workload(workload.due, workload.fresh)];
    case 'elsewhere':
      return [t.elsewhere(next.workload.due, next.workload.fresh)];
    case 'closedDictionary':
      return [t.newWordsIn(bold(listName(i18n, next.dictionary)))];
    case 'noWords':
      return [];
    case 'rest': {
      const hint = state.seen === 0 && next.until ? t.beforeAnExam : t.afterwards;
      return [
        state.seen === 0 && next.hasReachedLimit && t.limitReached,
        next.until !== undefined && t.next(timestamp(next.until)),
        misses.length === 0 && small(hint(i18n.link)),
      ];
    }
  }
}

/** « Continuer » leads to what is left, wherever that is. « Encore 10 » stays with the session's own cards. */
function onwardButtons({ language }: I18n, summary: StudySummary): Maybe<Button>[] {
  const t = studyTexts[language];
  const { state, workload, next } = summary;
  const { dictionaryId } = stepOf(summary);
  const own = { dictionaryId, side: state.side ?? '', chapterId: state.chapterId ?? '' } as const;
  if (next.kind === 'resume') return [button(t.resume, studyRoutes.start.id(own), 'primary')];
  const other = next.kind === 'closedDictionary' ? next.dictionary.id : next.kind === 'elsewhere' && ALL_LISTS;
  return [
    other !== false &&
      button(t.resume, studyRoutes.start.id({ dictionaryId: other, side: '', chapterId: '' }), 'primary'),
    workload.hasMoreNew && button(t.more, studyRoutes.more.id(own), other ? 'secondary' : 'primary'),
  ];
}

export function emptyListText({ language, link }: I18n, { following }: List): string {
  return following ? listTexts[language].isEmpty : studyTexts[language].nothingYet(link);
}

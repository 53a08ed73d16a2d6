// How an answer is graded. One write reschedules the card, logs the review, pays any gold and moves the session on.
// judge.ts compares typed text with the right answer, cards.ts holds the scheduler, and session.ts picks the next card.

import { sql } from 'kysely';
import { withEconomy } from '../character/locks.ts';
import { characterFor, erasedToday, moveGold } from '../character/purse.ts';
import type { Member } from '../character/rules.ts';
import { newId, prepared } from '../core/db/queries.ts';
import type { Context, Lock, Reader, Transaction, WriteContext } from '../core/db/store.ts';
import { HOUR_MS } from '../core/time.ts';
import type { StoredEntry } from '../dictionary/rules.ts';
import { findEntryById } from '../dictionary/store.ts';
import { findStudiedList } from '../lists/service.ts';
import {
  cardMemorySchema,
  clearAside,
  findMemory,
  GRADES,
  isKnown,
  nextMemory,
  saveMemory,
  setAside,
  type Direction,
  type Grade,
} from './cards.ts';
import { studyDayOf, type StudyMode } from './learners.ts';
import { acceptedAnswers, judgeInList } from './questions.ts';
import {
  afterAnswer,
  afterRollback,
  afterSetAside,
  ask,
  askById,
  askNextCard,
  deckOf,
  findInSession,
  findSessionState,
  finish,
  loadChapter,
  type Feedback,
  type LastAnswer,
  type Session,
  type SessionRefusal,
  type StudyTurn,
} from './session.ts';

export const RIGHT_ANSWERS_PER_COIN = 10;

/**
 * The review log has a row for each answer, with ids and a grade but never the word's text. When its card is pruned,
 * the row's dictionary and entry ids are blanked, and it only counts towards the streak.
 */
export interface ReviewRow {
  learner_id: string;
  dictionary_id: string;
  entry_id: string;
  id: string;
  side: Direction;
  at: number;
  /** In the learner's time zone. */
  day: string;
  mode: StudyMode;
  grade: Grade;
  /** 1 if the card was known after this answer. */
  known: number;
  overruled: number;
  /** 1 if the answer was undone with « Revenir ». Statistics then ignore it. */
  undone: number;
  /** 1 if the learner followed the list openly, which lets its author see this answer. */
  is_open: number;
  /** The card's memory before this answer, as JSON, or null if the card was new. */
  before: string | null;
}

/** What studying has earned a member in a server. */
interface StudyTallyRow {
  learner_id: string;
  realm_id: string;
  /** Right answers towards the next coin. */
  answers: number;
  day: string;
  /** Coins paid on that day. */
  paid: number;
}

declare module '../core/db/store.ts' {
  interface Schema {
    reviews: ReviewRow;
    study_tallies: StudyTallyRow;
  }
}

/** Identifies the question that a button belongs to. */
export interface SessionStep {
  readonly dictionaryId: string;
  readonly sessionId: string;
  readonly step: number;
}

export const SESSION_BUTTONS = [...GRADES, 'reveal', 'stop', 'unknown', 'back', 'overrule', 'aside', 'redraw'] as const;
export type SessionButton = (typeof SESSION_BUTTONS)[number];
type Attempt = { readonly choice: number } | { readonly typed: string };
export type SessionInput = SessionButton | Attempt;

interface AnswerContext extends WriteContext {
  readonly member: Member;
  /** The economies in which this write has locked the member's purse. */
  readonly lockedPurses: readonly string[];
}

// Responding to a press

/** The entry that a session asks at that step, unless it has moved on. */
export async function findAsked(
  db: Reader,
  learnerId: string,
  { dictionaryId, sessionId, step }: SessionStep,
): Promise<{ entry: StoredEntry; side: Direction } | undefined> {
  const list = await findStudiedList(db, learnerId, dictionaryId);
  const state = await findSessionState(db, { learnerId, dictionaryId }, sessionId);
  if (!list || state?.step !== step || state.current === undefined) return undefined;
  const entry = await findEntryById(db, list.dictionary, state.current);
  return entry && { entry, side: state.side };
}

/** Except for `stop`, a press on an earlier question changes nothing, and only shows the session's current state. */
export async function respondInSession(
  { db, write, now, calendar }: Context,
  member: Member,
  { dictionaryId, sessionId: id, step }: SessionStep,
  input: SessionInput,
): Promise<StudyTurn | SessionRefusal> {
  // Lock a purse only if this answer could earn a coin, so that most answers do not wait for the server's games.
  const tallies = typeof input === 'string' ? [] : await studyTalliesOf(db, member.id);
  const lockedPurses = tallies.filter(isOneShortOfCoin).map(({ realm_id }) => realm_id);
  const locks = lockedPurses.flatMap((each): Lock[] => [
    { shared: `economy:${each}` },
    `character:${each}:${member.id}`,
  ]);
  return write<StudyTurn | SessionRefusal>([`learner:${member.id}`, ...locks], async (tx) => {
    const list = await findStudiedList(tx, member.id, dictionaryId);
    if (!list) return { kind: 'noList' };
    const state = await findSessionState(tx, { learnerId: member.id, dictionaryId: list.dictionary.id }, id);
    if (!state) return { kind: 'sessionOver' };
    const context = { tx, now, calendar, member, lockedPurses };
    const chapter = await loadChapter(tx, list, state.chapterId);
    const session = { id, list, chapter, state, day: await studyDayOf(tx, context, member.id) };
    if (input === 'stop') return finish(context, session);
    return applyInput(context, session, step === state.step ? input : 'redraw');
  });
}

async function applyInput(
  context: AnswerContext,
  session: Session,
  input: Exclude<SessionInput, 'stop'>,
): Promise<StudyTurn> {
  const { tx, now } = context;
  const { state } = session;
  if (input === 'back' && state.last) return rollback(context, session, state.last);
  if (input === 'overrule' && state.last && canOverrule(session)) return overrule(context, session, state.last);
  if (state.current === undefined) return finish(context, await withFeedback(tx, session));

  const entry = await findInSession(tx, session, state.current);
  if (!entry) return askById(context, session, state.current);
  if (typeof input !== 'string') return gradeAttempt(context, session, entry, input);
  switch (input) {
    case 'back':
    case 'overrule':
    case 'redraw':
      return ask(context, await withFeedback(tx, session), entry);
    case 'reveal': {
      const memory = await findMemory(tx, deckOf(session), entry.id);
      const intervals = GRADES.map((grade) => [grade, nextMemory(memory, grade, now).due - now] as const);
      return { ...session, kind: 'question', entry, mode: 'cards', intervals };
    }
    case 'aside':
      await setAside(tx, deckOf(session), entry.id);
      return askNextCard(context, await withFeedback(tx, { ...session, state: afterSetAside(state, entry.id) }));
    case 'unknown':
      return gradeCard(context, session, 'again', { outcome: 'unknown', entry });
    default:
      return gradeCard(context, session, input, { outcome: 'graded', entry });
  }
}

async function withFeedback(db: Reader, session: Session): Promise<Session> {
  const { last } = session.state;
  const entry = last && (await findEntryById(db, session.list.dictionary, last.entryId));
  return { ...session, feedback: last && entry && { outcome: last.outcome, entry } };
}

// Grading

const GRADE_OF = { right: 'good', almost: 'hard', wrong: 'again' } as const;

/** Grades a choice or a typed answer. On a plain card, the learner picks the grade instead. */
async function gradeAttempt(
  context: AnswerContext,
  session: Session,
  entry: StoredEntry,
  attempt: Attempt,
): Promise<StudyTurn> {
  const { tx } = context;
  const { shown } = session.state;
  // The entry was corrected after it was shown, so it is asked again.
  if (shown?.revision !== entry.revision) return ask(context, session, entry);
  let typed: Feedback['typed'];
  if ('typed' in attempt) {
    const asked = { ...deckOf(session), entry };
    const judgement = await judgeInList(tx, asked, await acceptedAnswers(tx, asked), attempt.typed);
    typed = { text: attempt.typed, judgement };
  }
  const isRightChoice = 'choice' in attempt && attempt.choice === shown.right;
  const outcome = typed?.judgement.verdict ?? (isRightChoice ? 'right' : 'wrong');
  const earnedCoin = outcome === 'right' && (await payForAnswer(context, session, entry.id));
  return gradeCard(context, session, GRADE_OF[outcome], { outcome, entry, typed, earnedCoin });
}

const insertReview = prepared((tx: Transaction, row: ReviewRow) => tx.insertInto('reviews').values(row));

async function gradeCard(
  context: WriteContext,
  session: Session,
  grade: Grade,
  feedback: Feedback,
): Promise<StudyTurn> {
  const { tx, now } = context;
  const { day, list, state } = session;
  const last = { entryId: feedback.entry.id, reviewId: newId(), outcome: feedback.outcome };
  const before = await findMemory(tx, deckOf(session), last.entryId);
  const memory = nextMemory(before, grade, now);
  await saveMemory(tx, deckOf(session), last.entryId, memory, day.today);
  await insertReview(tx, {
    ...wordKeyOf(session, last.entryId),
    id: last.reviewId,
    side: state.side,
    at: now,
    day: day.today,
    mode: last.outcome === 'graded' ? 'cards' : state.mode,
    grade,
    known: Number(isKnown(memory)),
    overruled: 0,
    undone: 0,
    is_open: Number(list.following === 'open'),
    before: before ? JSON.stringify(before) : null,
  });
  const isMiss = grade === 'again';
  const returns = isMiss || memory.due - now < HOUR_MS;
  return askNextCard(context, { ...session, state: afterAnswer(state, last, { isMiss, returns }), feedback });
}

type WordKey = Pick<ReviewRow, 'learner_id' | 'dictionary_id' | 'entry_id'>;

function wordKeyOf({ day, list }: Session, entryId: string): WordKey {
  return { learner_id: day.learner.id, dictionary_id: list.dictionary.id, entry_id: entryId };
}

// Changing the last answer

/** « Revenir »: undoes the last grade, or the last setting aside, and asks that card again. */
async function rollback(context: WriteContext, session: Session, last: LastAnswer): Promise<StudyTurn> {
  const { tx } = context;
  const { day, state } = session;
  if (last.reviewId !== undefined) await regrade(tx, session, last, undefined);
  else await clearAside(tx, { learner_id: day.learner.id, entry_id: last.entryId, side: state.side });
  return askById(context, { ...session, state: afterRollback(state, last) }, last.entryId);
}

export function canOverrule({ state: { mode, last } }: Session): boolean {
  return mode === 'typed' && (last?.outcome === 'wrong' || last?.outcome === 'almost');
}

/** « J'avais raison »: grades the last answer good after all. */
async function overrule(context: WriteContext, session: Session, last: LastAnswer): Promise<StudyTurn> {
  await regrade(context.tx, session, last, 'good');
  const before = afterRollback(session.state, last);
  const state = afterAnswer(before, { ...last, outcome: 'overruled' }, { isMiss: false, returns: false });
  return askNextCard(context, await withFeedback(context.tx, { ...session, state }));
}

/** Changes the last answer's grade in both the card and the review log. An undefined `grade` undoes the answer. */
async function regrade(tx: Transaction, session: Session, last: LastAnswer, grade: Grade | undefined): Promise<void> {
  const key = { ...wordKeyOf(session, last.entryId), id: last.reviewId ?? '' };
  const review = await tx
    .selectFrom('reviews')
    .select(['at', 'day', 'before'])
    .where((is) => is.and(key))
    .executeTakeFirst();
  if (!review) return;
  const before = review.before === null ? undefined : cardMemorySchema.parse(JSON.parse(review.before));
  const memory = grade && nextMemory(before, grade, review.at);
  await saveMemory(tx, deckOf(session), last.entryId, memory ?? before, review.day);
  await tx
    .updateTable('reviews')
    .set(memory ? { grade, known: Number(isKnown(memory)), overruled: 1 } : { undone: 1 })
    .where((is) => is.and(key))
    .execute();
}

// Gold

const selectLatestReview = prepared((db: Reader, word: WordKey) =>
  db
    .selectFrom('reviews')
    .select('at')
    .where((is) => is.and(word))
    .orderBy('id', 'desc')
    .limit(sql.lit(1)),
);

const selectTallies = prepared((db: Reader, { learnerId }: { learnerId: string }) =>
  db.selectFrom('study_tallies').selectAll().where('learner_id', '=', learnerId),
);

const upsertTally = prepared((tx: Transaction, { learner_id, realm_id, ...counts }: StudyTallyRow) =>
  tx
    .insertInto('study_tallies')
    .values({ learner_id, realm_id, ...counts })
    .onConflict((conflict) => conflict.columns(['learner_id', 'realm_id']).doUpdateSet(counts)),
);

export async function studyTalliesOf(db: Reader, learnerId: string): Promise<StudyTallyRow[]> {
  return (await selectTallies(db, { learnerId })).rows;
}

function isOneShortOfCoin({ answers }: StudyTallyRow): boolean {
  return answers + 1 >= RIGHT_ANSWERS_PER_COIN;
}

/** Counts a right answer towards the next coin, and says whether it earned one. */
async function payForAnswer(context: AnswerContext, session: Session, entryId: string): Promise<boolean> {
  const { tx, now, calendar, member, lockedPurses } = context;
  const { paysIn: economyId } = session.list;
  if (economyId === undefined || session.state.rewoundTo === session.state.step) return false;
  // Only a word's first answer of the day counts, in either direction, even if that one was rolled back.
  const day = calendar.dayOf(now);
  const [latest] = (await selectLatestReview(tx, wordKeyOf(session, entryId))).rows;
  if (latest && calendar.dayOf(latest.at) === day) return false;

  const stored = (await studyTalliesOf(tx, member.id)).find(({ realm_id }) => realm_id === economyId);
  const paid = stored?.day === day ? stored.paid : 0;
  const tally = { learner_id: member.id, realm_id: economyId, answers: (stored?.answers ?? 0) + 1, day, paid };
  if (tally.answers < RIGHT_ANSWERS_PER_COIN || !lockedPurses.includes(economyId)) {
    await upsertTally(tx, tally);
    return false;
  }
  return withEconomy(context, { id: economyId, isServer: true }, async (locked) => {
    const earns = paid < locked.economy.settings.studyGold && !(await erasedToday(context, member.id));
    await upsertTally(tx, { ...tally, answers: tally.answers - RIGHT_ANSWERS_PER_COIN, paid: paid + Number(earns) });
    if (earns) await moveGold(locked, await characterFor(locked, member), { amount: 1, reason: 'study' });
    return earns;
  });
}

// How an answer is graded. One write reschedules the card, logs the review, pays any gold and moves the session on.
// judge.ts compares typed text with the right answer, cards.ts holds the scheduler, and session.ts picks the next card.

import { sql } from 'kysely';
import { withEconomy } from '../character/locks.ts';
import { characterFor, erasedToday, moveGold } from '../character/purse.ts';
import type { Member } from '../character/rules.ts';
import { newId, prepared } from '../core/db/queries.ts';
import type { Context, Lock, Reader, Transaction, WriteContext } from '../core/db/store.ts';
import { DAY_MS } from '../core/time.ts';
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
  type CardRef,
  type Direction,
  type Grade,
} from './cards.ts';
import { studyDayOf, type StudyMode } from './learners.ts';
import { acceptedAnswers, judgeInList } from './questions.ts';
import { recordResult, takeBackMiss, type WordKey } from './results.ts';
import {
  afterAnswer,
  afterRollback,
  afterSetAside,
  afterSkip,
  findSessionState,
  isReturning,
  type LastAnswer,
} from './session-state.ts';
import {
  ask,
  askedEntryOf,
  askNextCard,
  findCard,
  findDueChapter,
  findScope,
  finish,
  type Card,
  type Feedback,
  type Session,
  type SessionRefusal,
  type StudyQuestion,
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
  /** The list that the session keeps to, or ALL_LISTS. */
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

async function findSession(
  db: Reader,
  at: Pick<Context, 'now' | 'calendar'>,
  learnerId: string,
  { dictionaryId, sessionId: id }: SessionStep,
): Promise<Session | SessionRefusal> {
  const state = await findSessionState(db, { id, learner_id: learnerId, dictionary_id: dictionaryId });
  const scope = await findScope(db, learnerId, dictionaryId, state?.chapterId);
  if (!scope) return { kind: 'noList' };
  return state ? { id, ...scope, state, day: await studyDayOf(db, at, learnerId) } : { kind: 'sessionOver' };
}

/** The card that a session asks at that step, unless it has moved on. */
export async function findAsked(context: Context, learnerId: string, step: SessionStep): Promise<Card | undefined> {
  const session = await findSession(context.db, context, learnerId, step);
  if ('kind' in session || session.state.step !== step.step || !session.state.current) return undefined;
  return findCard(context.db, session, session.state.current);
}

/** Except for `stop`, a press on an earlier question changes nothing, and only shows the session's current state. */
export async function respondInSession(
  { db, write, now, calendar }: Context,
  member: Member,
  pressed: SessionStep,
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
    const context = { tx, now, calendar, member, lockedPurses };
    const session = await findSession(tx, context, member.id, pressed);
    if ('kind' in session) return session;
    if (input === 'stop') return finish(context, session);
    return applyInput(context, session, pressed.step === session.state.step ? input : 'redraw');
  });
}

async function applyInput(
  context: AnswerContext,
  session: Session,
  input: Exclude<SessionInput, 'stop'>,
): Promise<StudyTurn> {
  const { tx } = context;
  const { day, state } = session;
  if (input === 'back' && state.last) return rollback(context, session, state.last);
  if (input === 'overrule' && state.last && canOverrule(session)) return overrule(context, session, state.last);
  if (!state.current) return finish(context, await withFeedback(tx, session));

  const card = await findCard(tx, session, state.current);
  if (!card) return skipGone(context, session, state.current);
  if (input === 'back' || input === 'overrule' || input === 'redraw')
    return ask(context, await withFeedback(tx, session), card);
  if (input === 'reveal') return reveal(context, session, card);
  if (input === 'aside') {
    const after = afterSetAside(state, card.ref, await setAside(tx, day.learner.id, card.ref));
    return askNextCard(context, { ...session, state: after, feedback: { outcome: 'setAside', card } });
  }
  if (wasCorrected(session, card))
    return ask(context, { ...session, state: { ...state, step: state.step + 1 }, ungraded: 'corrected' }, card);
  if (typeof input !== 'string') return gradeAttempt(context, session, card, input);
  if (input === 'unknown') return gradeCard(context, session, 'again', { outcome: 'unknown', card });
  return gradeCard(context, session, input, { outcome: 'graded', card });
}

async function skipGone(context: WriteContext, session: Session, card: CardRef): Promise<StudyTurn> {
  const ungraded = (await findStudiedList(context.tx, session.day.learner.id, card.dictionaryId)) ? 'gone' : 'noList';
  return askNextCard(context, { ...session, state: afterSkip(session.state, card), ungraded });
}

function wasCorrected({ state: { shown } }: Session, { entry }: Card): boolean {
  return shown !== undefined && shown.revision !== entry.revision;
}

async function withFeedback(db: Reader, session: Session): Promise<Session> {
  const { last } = session.state;
  const card = last && (await findCard(db, session, last.card));
  return { ...session, feedback: last && card && { outcome: last.outcome, card } };
}

/** A turned card shows the entry as it is now, so a correction made before that does not stop its grade. */
async function reveal(context: WriteContext, session: Session, card: Card): Promise<StudyQuestion> {
  const { tx, now } = context;
  const { day } = session;
  if (wasCorrected(session, card)) await ask(context, session, card);
  const before = await findMemory(tx, day.learner.id, card.ref);
  const intervals = GRADES.map((grade) => {
    const memory = nextMemory(before, { card: card.ref, grade, at: now, calendar: day.calendar });
    return [grade, isKnown(memory) ? memory.scheduled_days * DAY_MS : memory.due - now] as const;
  });
  return {
    ...session,
    kind: 'question',
    card,
    mode: 'cards',
    intervals,
    dueChapter: await findDueChapter(tx, day, card),
  };
}

// Grading

const GRADE_OF = { right: 'good', almost: 'hard', wrong: 'again' } as const;

/** Grades a choice or a typed answer. On a plain card, the learner picks the grade instead. */
async function gradeAttempt(
  context: AnswerContext,
  session: Session,
  card: Card,
  attempt: Attempt,
): Promise<StudyTurn> {
  const { tx } = context;
  let typed: Feedback['typed'];
  if ('typed' in attempt) {
    const asked = askedEntryOf(card);
    const judgement = await judgeInList(tx, asked, await acceptedAnswers(tx, asked), attempt.typed);
    typed = { text: attempt.typed, judgement };
  }
  const isRightChoice = 'choice' in attempt && attempt.choice === session.state.shown?.right;
  const outcome = typed?.judgement.verdict ?? (isRightChoice ? 'right' : 'wrong');
  const earnedCoin = outcome === 'right' && (await payForAnswer(context, session, card));
  return gradeCard(context, session, GRADE_OF[outcome], { outcome, card, typed, earnedCoin });
}

const insertReview = prepared((tx: Transaction, row: ReviewRow) => tx.insertInto('reviews').values(row));

async function gradeCard(
  context: WriteContext,
  session: Session,
  grade: Grade,
  feedback: Feedback,
): Promise<StudyTurn> {
  const { tx, now } = context;
  const { day, state } = session;
  const { ref: card, list } = feedback.card;
  const last = { card, reviewId: newId(), outcome: feedback.outcome };
  const before = await findMemory(tx, day.learner.id, card);
  const memory = nextMemory(before, { card, grade, at: now, calendar: day.calendar });
  await saveMemory(tx, day.learner.id, card, memory, day.today);
  await insertReview(tx, {
    ...wordKeyOf(session, card),
    id: last.reviewId,
    side: card.side,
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
  if (list.following) {
    const isRetry = isReturning(state, card) || state.rewoundTo === state.step;
    const isRight = last.outcome === 'graded' || isRetry ? undefined : last.outcome === 'right';
    await recordResult(tx, day, wordKeyOf(session, card), {
      at: now,
      isOpen: list.following === 'open',
      isMiss,
      isRight,
    });
  }
  const after = afterAnswer(state, last, { isMiss, returns: isMiss || !isKnown(memory) });
  return askNextCard(context, { ...session, state: after, feedback });
}

function wordKeyOf({ day }: Session, { dictionaryId, entryId }: CardRef): WordKey {
  return { learner_id: day.learner.id, dictionary_id: dictionaryId, entry_id: entryId };
}

// Changing the last answer

/** « Revenir »: undoes the last grade, or the last setting aside, and asks that card again. */
async function rollback(context: WriteContext, before: Session, last: LastAnswer): Promise<StudyTurn> {
  const { tx } = context;
  const session = { ...before, state: afterRollback(before.state, last) };
  if (last.reviewId !== undefined) await regrade(tx, session, last, undefined);
  for (const side of last.sides ?? [])
    await clearAside(tx, { learner_id: session.day.learner.id, entry_id: last.card.entryId, side });
  const card = await findCard(tx, session, last.card);
  return card ? ask(context, session, card) : skipGone(context, session, last.card);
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
async function regrade(
  tx: Transaction,
  session: Session,
  { card, reviewId = '' }: LastAnswer,
  grade: Grade | undefined,
): Promise<void> {
  const { learner, calendar } = session.day;
  const key = { ...wordKeyOf(session, card), id: reviewId };
  const review = await tx
    .selectFrom('reviews')
    .select(['at', 'day', 'before', 'mode', 'grade', 'is_open'])
    .where((is) => is.and(key))
    .executeTakeFirst();
  if (!review) return;
  if (review.is_open && review.mode === 'cards' && review.grade === 'again')
    await takeBackMiss(tx, wordKeyOf(session, card));
  const before = review.before === null ? undefined : cardMemorySchema.parse(JSON.parse(review.before));
  const memory = grade && nextMemory(before, { card, grade, at: review.at, calendar });
  await saveMemory(tx, learner.id, card, memory ?? before, review.day);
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
async function payForAnswer(context: AnswerContext, session: Session, card: Card): Promise<boolean> {
  const { tx, now, calendar, member, lockedPurses } = context;
  const { paysIn: economyId } = card.list;
  if (economyId === undefined || session.state.rewoundTo === session.state.step) return false;
  // Only a word's first answer of the day counts, in either direction, even if that one was rolled back.
  const day = calendar.dayOf(now);
  const [latest] = (await selectLatestReview(tx, wordKeyOf(session, card.ref))).rows;
  if (latest && calendar.dayOf(latest.at) === day) return false;

  const stored = (await studyTalliesOf(tx, member.id)).find(({ realm_id }) => realm_id === economyId);
  const paid = stored?.day === day ? stored.paid : 0;
  const tally = { learner_id: member.id, realm_id: economyId, answers: (stored?.answers ?? 0) + 1, day, paid };
  if (tally.answers < RIGHT_ANSWERS_PER_COIN || !lockedPurses.includes(economyId)) {
    await upsertTally(tx, tally);
    return false;
  }
  return withEconomy(context, { id: economyId, isServer: true }, async (locked) => {
    const earns = paid < locked.economy.settings.studyGold && !(await erasedToday(context.tx, context, member.id));
    await upsertTally(tx, { ...tally, answers: tally.answers - RIGHT_ANSWERS_PER_COIN, paid: paid + Number(earns) });
    if (earns) await moveGold(locked, await characterFor(locked, member), { amount: 1, reason: 'study' });
    return earns;
  });
}

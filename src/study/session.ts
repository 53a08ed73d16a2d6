// How a study session goes from card to card: it starts, picks a card, asks it, and ends on a summary.
// workload.ts finds its cards, answers.ts tells what each answer does, and questions.ts how the choices are drawn.
// Writes lock the learner and not the lists, so an entry can be corrected or deleted at any moment.

import { createHash } from 'node:crypto';
import { newId } from '../core/db/queries.ts';
import type { Context, Reader, WriteContext } from '../core/db/store.ts';
import { lengthOf } from '../core/text.ts';
import { findChapter, NO_STATE, type Chapter } from '../dictionary/chapters.ts';
import type { Dictionary, StoredEntry } from '../dictionary/rules.ts';
import { findEntryById } from '../dictionary/store.ts';
import { findStudiedList, follow, studiedLists, type FollowRefusal } from '../lists/service.ts';
import type { Following, List, NoList, Visitor } from '../lists/store.ts';
import { isSameCard, OTHER_SIDE, type CardRef, type Direction, type Grade } from './cards.ts';
import { TYPED_ANSWER_LIMIT, type Judgement } from './judge.ts';
import { loadLearner, saveLearner, studyDayOf, type StudyDay, type StudyMode } from './learners.ts';
import { drawChoices, type AskedEntry } from './questions.ts';
import { isPassed, scoresOf, sumScores } from './results.ts';
import {
  afterSkip,
  ALL_LISTS,
  deleteSessions,
  saveSessionState,
  type LastAnswer,
  type SessionState,
} from './session-state.ts';
import { areSiblings } from './siblings.ts';
import {
  countAllCards,
  dueChaptersIn,
  newShuffle,
  nextDueAt,
  planShuffled,
  planToday,
  scopeOf,
  workloadOf,
  type Scope,
  type Workload,
} from './workload.ts';

/** What « Encore 10 » adds to the day's new cards. */
export const EXTRA_NEW_CARDS = 10;

export interface Session {
  readonly id: string;
  readonly day: StudyDay;
  /** The list that it keeps to. Without one, it is on all of the learner's lists. */
  readonly list?: List;
  /** The chapter that it keeps to. One that has gone has a size of 0, and no name. */
  readonly chapter?: Chapter;
  readonly state: SessionState;
  readonly feedback?: Feedback;
  /** Why the answer just given was not graded. */
  readonly ungraded?: 'corrected' | 'gone' | 'noList';
}

export interface Card {
  readonly ref: CardRef;
  readonly list: List;
  readonly entry: StoredEntry;
}

/** How the previous card went. */
export interface Feedback {
  readonly outcome: LastAnswer['outcome'];
  readonly card: Card;
  /** Only in the reply to the form, because what was typed is not stored. */
  readonly typed?: { readonly text: string; readonly judgement: Judgement };
  readonly earnedCoin?: boolean;
}

export interface StudyQuestion extends Session {
  readonly kind: 'question';
  readonly card: Card;
  /** The session's mode, or `cards` if this entry cannot be asked in that mode. */
  readonly mode: StudyMode;
  readonly choices?: readonly string[];
  /** The card's chapter, if it has a day that has not passed. */
  readonly dueChapter?: Chapter;
  /** Once the answer is revealed: for each grade, the milliseconds until the card would be due again. */
  readonly intervals?: readonly (readonly [Grade, number])[];
}

export interface StudySummary extends Session {
  readonly kind: 'summary';
  readonly misses: readonly StoredEntry[];
  /** What is left of the session's own cards. */
  readonly workload: Workload;
  readonly next: NextStep;
  /** The next of the session's chapters to fall due. */
  readonly dueChapter?: Chapter;
  /** After a test: how many words of its list or chapter are passed. */
  readonly passed?: number;
}

/** What there is to do after a session. Only `rest` means that nothing is left today in any list. */
type NextStep =
  | { readonly kind: 'resume' }
  | { readonly kind: 'elsewhere'; readonly workload: Workload }
  | { readonly kind: 'closedDictionary'; readonly dictionary: Dictionary }
  | { readonly kind: 'rest'; readonly until?: number; readonly hasReachedLimit: boolean }
  | { readonly kind: 'noWords'; readonly isFollowing: boolean };

/** What the learner sees after each press. */
export type StudyTurn = StudyQuestion | StudySummary;
export type SessionRefusal = FollowRefusal | { readonly kind: 'sessionOver' };

// Starting and loading

export interface SessionOptions {
  /** By default, all of the learner's lists. */
  readonly dictionaryId?: string;
  /** By default, each direction that was started. */
  readonly side?: Direction;
  /** By default, the mode that the learner used last. */
  readonly mode?: StudyMode;
  /** By default, or if empty, the whole list. */
  readonly chapterId?: string;
  /** By default, what is due and the day's new cards. `more` adds new ones. The other two need a list. */
  readonly cards?: 'everything' | 'test' | 'more' | readonly CardRef[];
}

export function startSession(
  { write, now, calendar }: Context,
  learnerId: string,
  options: SessionOptions,
): Promise<StudyTurn | NoList> {
  return write<StudyTurn | NoList>([`learner:${learnerId}`], async (tx) => {
    const found = await findScope(tx, learnerId, options.dictionaryId ?? ALL_LISTS, options.chapterId);
    return found ? start({ tx, now, calendar }, learnerId, found, options) : { kind: 'noList' };
  });
}

export function followAndStart(
  { write, now, calendar }: Context,
  follower: Visitor & { readonly name: string },
  dictionaryId: string,
  following: Following,
): Promise<(StudyTurn & { readonly list: List }) | FollowRefusal> {
  return write([`learner:${follower.memberId}`], async (tx) => {
    const list = await follow({ tx, now, calendar }, follower, dictionaryId, following);
    if ('kind' in list) return list;
    // Cards that one grades oneself count for nothing in the author's report.
    const learner = await loadLearner(tx, follower.memberId);
    if (list.following && !learner.mode_chosen) await saveLearner(tx, { ...learner, mode: 'choice' });
    return { ...(await start({ tx, now, calendar }, follower.memberId, { list }, {})), list };
  });
}

type SessionScope = Pick<Session, 'list' | 'chapter'>;

/** Undefined if the learner may not study that list. */
export async function findScope(
  db: Reader,
  learnerId: string,
  dictionaryId: string,
  chapterId?: string,
): Promise<SessionScope | undefined> {
  if (dictionaryId === ALL_LISTS) return {};
  const list = await findStudiedList(db, learnerId, dictionaryId);
  if (!list || !chapterId) return list && { list };
  const chapter = await findChapter(db, list.dictionary, chapterId);
  return { list, chapter: chapter ?? { id: chapterId, name: '', size: 0, ...NO_STATE } };
}

async function cardScopeOf(
  db: Reader,
  { day: { learner }, list, state: { side, chapterId, cards } }: Session,
): Promise<Scope> {
  const isDone = cards === 'test' ? isPassed(learner.id, list?.following) : undefined;
  return { ...scopeOf(learner.id, list ? [list] : await studiedLists(db, learner.id)), side, chapterId, isDone };
}

/** A card is in one session at a time, or « Revenir » could undo a later answer. A new session so replaces others. */
async function start(
  context: WriteContext,
  learnerId: string,
  scope: SessionScope,
  options: SessionOptions,
): Promise<StudyTurn> {
  const { tx } = context;
  const day = await studyDayOf(tx, context, learnerId);
  const { learner } = day;
  const { side, cards } = options;
  const mode = options.mode ?? (cards === 'test' && learner.mode === 'cards' ? 'choice' : learner.mode);
  if (options.mode && (mode !== learner.mode || !learner.mode_chosen))
    await saveLearner(tx, { ...learner, mode, mode_chosen: 1 });
  await deleteSessions(tx, { learnerId, dictionaryId: scope.list?.dictionary.id ?? ALL_LISTS });

  const position = { step: 0, queue: [], hasMore: true, returning: [], seen: 0, missed: 0, misses: [], total: 0 };
  const kind = cards === 'test' ? cards : 'today';
  const state: SessionState = { format: 3, cards: kind, mode, side, chapterId: scope.chapter?.id, ...position };
  const session = { id: newId(), day, ...scope, state };
  const planned = { ...session, state: { ...state, ...(await planSession(tx, session, cards)) } };
  return planned.state.total > 0 ? askNextCard(context, planned) : finish(context, planned);
}

async function planSession(
  db: Reader,
  session: Session,
  cards: SessionOptions['cards'],
): Promise<Partial<SessionState>> {
  if (typeof cards === 'object') return { cards: 'chosen', queue: cards, hasMore: false, total: cards.length };
  const scope = await cardScopeOf(db, session);
  if ((cards === 'everything' || cards === 'test') && session.list)
    return { cards, shuffle: newShuffle(), total: await countAllCards(db, scope, session.list.dictionary) };
  const extra = cards === 'more' ? EXTRA_NEW_CARDS : undefined;
  const { due, fresh, startedToday } = await workloadOf(db, scope, session.day, extra);
  return { total: due + fresh, newLimit: extra && startedToday + extra };
}

/** Undefined if the learner has lost its list, or if its entry was deleted, is hidden or has left the session's chapter. */
export async function findCard(
  db: Reader,
  session: Pick<Session, 'day' | 'list' | 'chapter' | 'feedback'>,
  { dictionaryId, entryId, side }: CardRef,
): Promise<Card | undefined> {
  const { day, chapter, feedback } = session;
  const atHand = [session.list, feedback?.card.list].find((list) => list?.dictionary.id === dictionaryId);
  const list = atHand ?? (await findStudiedList(db, day.learner.id, dictionaryId));
  const entry = list && (await findEntryById(db, list.dictionary, entryId));
  if (!entry || (chapter && entry.chapterId !== chapter.id)) return undefined;
  return { ref: { dictionaryId, entryId, side }, list, entry };
}

// From card to card

/**
 * Asks, by priority: a card to repeat whose turn has come, a planned card, any card to repeat. A sibling of the card
 * just answered comes only if no other waits. With none at all, it looks once more for cards, then finishes.
 */
export async function askNextCard(context: WriteContext, session: Session, isJustPlanned = false): Promise<StudyTurn> {
  const { state, feedback } = session;
  const canPlan = state.hasMore && !isJustPlanned;
  const ready = state.returning.filter(({ step }) => step <= state.step);
  const early = canPlan ? [] : state.returning.filter(({ step }) => step > state.step);
  let sibling: Card | undefined;
  for (const ref of [...ready, ...state.queue, ...early]) {
    const card = await findCard(context.tx, session, ref);
    if (!card) return askNextCard(context, { ...session, state: afterSkip(state, ref) }, isJustPlanned);
    if (!feedback || !areSiblings(card.entry, feedback.card.entry)) return ask(context, session, card);
    sibling ??= card;
  }
  if (canPlan || (!sibling && !isJustPlanned)) {
    const planned = { ...state, ...(await planBatch(context.tx, session)) };
    // The last batch gives the true total, which a list that has gone or grown may have changed.
    const total = planned.hasMore ? planned.total : planned.seen + planned.queue.length;
    return askNextCard(context, { ...session, state: { ...planned, total } }, true);
  }
  return sibling ? ask(context, session, sibling) : finish(context, session);
}

async function planBatch(db: Reader, session: Session): Promise<Partial<SessionState>> {
  const { day, list, state } = session;
  const scope = await cardScopeOf(db, session);
  if (state.cards === 'today')
    return planToday(db, scope, day, state.newLimit ?? day.learner.new_per_day, state.returning);
  if (!list || !state.shuffle) return {};
  const batch = await planShuffled(db, scope, list.dictionary, state.shuffle);
  return { ...batch, queue: [...state.queue, ...batch.queue] };
}

export function askedEntryOf({ ref, list, entry }: Card): AskedEntry {
  return { dictionary: list.dictionary, side: ref.side, chapterId: entry.chapterId, entry };
}

/**
 * Falls back to a plain card if the list has no wrong choice to offer, or if the answer is too long to type. A test
 * first tries the other mode that is judged.
 */
export async function ask(context: WriteContext, before: Session, card: Card): Promise<StudyQuestion> {
  const { tx } = context;
  const { mode, cards } = before.state;
  const { ref, entry } = card;
  const isTyped = (mode === 'typed' || cards === 'test') && lengthOf(entry[OTHER_SIDE[ref.side]]) <= TYPED_ANSWER_LIMIT;
  const wantsChoices = mode === 'choice' || (cards === 'test' && !isTyped);
  const drawn = wantsChoices ? await drawChoices(tx, askedEntryOf(card), randomFor(before, ref)) : undefined;
  const choices = drawn && drawn.answers.length > 1 ? drawn : undefined;
  const shown = { revision: entry.revision, right: choices?.right };
  const session = { ...before, state: { ...before.state, current: ref, shown } };
  await saveSession(context, session);
  const asked = choices ? 'choice' : isTyped ? 'typed' : 'cards';
  const dueChapter = await findDueChapter(tx, session.day, card);
  return { ...session, kind: 'question', card, mode: asked, choices: choices?.answers, dueChapter };
}

export async function findDueChapter(
  db: Reader,
  { today }: StudyDay,
  { list, entry }: Card,
): Promise<Chapter | undefined> {
  const chapter = entry.chapterId ? await findChapter(db, list.dictionary, entry.chapterId) : undefined;
  return chapter?.due_day && chapter.due_day >= today ? chapter : undefined;
}

/** More random numbers than one question uses. */
const DRAWS = 512;

/** Gives the same numbers each time that a question is redrawn, so that its choices keep their places. */
function randomFor({ id, state }: Session, card: CardRef): () => number {
  const seed = `${id} ${card.entryId} ${state.seen} ${state.returning.find((other) => isSameCard(other, card))?.step}`;
  const bytes = createHash('shake128', { outputLength: 2 * DRAWS })
    .update(seed)
    .digest();
  let drawn = 0;
  return () => bytes.readUInt16BE(2 * (drawn++ % DRAWS)) / 2 ** 16;
}

function saveSession({ tx, now }: WriteContext, { id, day, list, state }: Session): Promise<void> {
  const key = { id, learner_id: day.learner.id, dictionary_id: list?.dictionary.id ?? ALL_LISTS };
  return saveSessionState(tx, key, state, now);
}

// The summary

export async function finish(context: WriteContext, before: Session): Promise<StudySummary> {
  const { tx } = context;
  const session = { ...before, state: { ...before.state, current: undefined } };
  // A session that never showed a card has nothing to come back to.
  if (before.state.current || before.state.step > 0) await saveSession(context, session);
  const misses: StoredEntry[] = [];
  for (const ref of session.state.misses) {
    const card = await findCard(tx, session, ref);
    if (card) misses.push(card.entry);
  }
  const scope = await cardScopeOf(tx, session);
  const workload = await workloadOf(tx, scope, session.day);
  const [dueChapter] = await dueChaptersIn(tx, scope, session.day.today);
  const passed = await countPassed(tx, session);
  return {
    ...session,
    kind: 'summary',
    misses,
    workload,
    dueChapter,
    passed,
    next: await nextStep(tx, session, workload),
  };
}

async function countPassed(db: Reader, { day, list, chapter, state }: Session): Promise<number | undefined> {
  if (!list || state.cards !== 'test') return undefined;
  const scores = await scoresOf(db, day.learner.id, list);
  return chapter ? (scores.get(chapter.id)?.passed ?? 0) : sumScores(scores.values()).passed;
}

async function nextStep(db: Reader, { day, list, state }: Session, own: Workload): Promise<NextStep> {
  if (own.due + own.fresh > 0) return { kind: 'resume' };
  const lists = await studiedLists(db, day.learner.id);
  const all = scopeOf(day.learner.id, lists);
  if (all.dictionaries.every(({ size }) => size === 0))
    return { kind: 'noWords', isFollowing: lists.some(({ following }) => following) };
  const workload = list || state.side ? await workloadOf(db, all, day) : own;
  if (workload.due + workload.fresh > 0) return { kind: 'elsewhere', workload };

  let hasNewCards = workload.hasMoreNew;
  for (const dictionary of all.dictionaries.filter((each) => each.size > 0 && !all.newFrom.includes(each))) {
    if (hasNewCards) break;
    const { fresh, hasMoreNew } = await workloadOf(db, scopeOf(day.learner.id, [{ dictionary }]), day);
    if (fresh > 0 && workload.startedToday < day.learner.new_per_day) return { kind: 'closedDictionary', dictionary };
    hasNewCards = fresh > 0 || hasMoreNew;
  }
  const hasReachedLimit = hasNewCards && day.learner.new_per_day > 0;
  return { kind: 'rest', until: hasReachedLimit ? day.endsAt : await nextDueAt(db, all, day), hasReachedLimit };
}

// How a study session goes from card to card: it starts, picks a card, asks it, and ends on a summary.
// answers.ts tells what each answer does in between, and questions.ts how the choices are drawn.
// Writes lock the learner and not the list, so an entry can be corrected or deleted at any moment.

import { createHash } from 'node:crypto';
import * as z from 'zod';
import { newId, prepared } from '../core/db/queries.ts';
import type { Context, Reader, Transaction, WriteContext } from '../core/db/store.ts';
import { lengthOf } from '../core/text.ts';
import { chaptersOf, type Chapter } from '../dictionary/chapters.ts';
import type { StoredEntry } from '../dictionary/rules.ts';
import { entriesById, findEntryById } from '../dictionary/store.ts';
import { findStudiedList, follow, type FollowRefusal } from '../lists/service.ts';
import type { Following, List, NoList, Visitor } from '../lists/store.ts';
import {
  countCards,
  countStartedOn,
  DIRECTIONS,
  nextDue,
  nextInOrder,
  nextNew,
  OTHER_SIDE,
  type Deck,
  type Direction,
  type Grade,
  type StudiedList,
} from './cards.ts';
import { ANSWER_VERDICTS, TYPED_ANSWER_LIMIT, type Judgement } from './judge.ts';
import {
  saveLearner,
  STUDY_MODES,
  studyDayOf,
  workloadOf,
  type StudyDay,
  type StudyMode,
  type Workload,
} from './learners.ts';
import { drawChoices } from './questions.ts';

/** What « Encore 10 » adds to the day's new cards. */
export const EXTRA_NEW_CARDS = 10;
/** How many other cards come before a missed one returns. */
const RETURN_AFTER = 3;
const MISSES_REMEMBERED = 10;

/** The part of a session that an answer changes, and that « Revenir » restores. */
const positionSchema = z.object({
  /** Where the search for the next card resumes: a slot of the dictionary, or an index in `only`. */
  nextSlot: z.int(),
  nextNewSlot: z.int(),
  /** Rises with each answer. Buttons carry it, so a press on an earlier card never answers the current one. */
  step: z.int(),
  /** The entry being asked, unless the session is over. */
  current: z.string().optional(),
  /** The cards to ask again, each with the step from which it is due. */
  returning: z.array(z.object({ id: z.string(), step: z.int() })).readonly(),
  seen: z.int(),
  missed: z.int(),
  /** The first few entries missed, for the summary. */
  misses: z.array(z.string()).readonly(),
  /** How many cards the session expects to show. */
  total: z.int(),
});

/** Stores ids and grades but never a word's text, so that a follower keeps no content from a list that was removed. */
const stateSchema = positionSchema
  .extend({
    format: z.literal(2),
    side: z.enum(DIRECTIONS),
    mode: z.enum(STUDY_MODES),
    /** Keeps the session to this chapter. */
    chapterId: z.string().optional(),
    /** Runs the whole dictionary or chapter in slot order, whatever is due. */
    everything: z.boolean(),
    /** Runs these entries and no other. */
    only: z.array(z.string()).readonly().optional(),
    /** Overrides the learner's daily limit of new cards. */
    newLimit: z.int().optional(),
    /** The revision of the entry that the question shows, and the index of the right choice. */
    shown: z.object({ revision: z.int(), right: z.int().optional() }).optional(),
    /** The step at which « Revenir » last asked a card again. An answer at that step earns no gold. */
    rewoundTo: z.int().optional(),
    /** The last answer or, if it has no `reviewId`, the last card set aside. */
    last: z
      .object({
        entryId: z.string(),
        reviewId: z.string().optional(),
        outcome: z.enum([...ANSWER_VERDICTS, 'graded', 'unknown', 'overruled', 'setAside']),
        before: positionSchema,
      })
      .optional(),
  })
  .readonly();
type SessionState = z.infer<typeof stateSchema>;
export type LastAnswer = NonNullable<SessionState['last']>;

interface SessionRow {
  id: string;
  learner_id: string;
  dictionary_id: string;
  /** A SessionState, as JSON. */
  state: string;
  at: number;
}

declare module '../core/db/store.ts' {
  interface Schema {
    sittings: SessionRow;
  }
}

export interface Session {
  readonly id: string;
  readonly day: StudyDay;
  readonly list: List;
  /** The chapter that it keeps to. One that has gone has a size of 0, and no name. */
  readonly chapter?: Chapter;
  readonly state: SessionState;
  readonly feedback?: Feedback;
}

/** How the previous card went. */
export interface Feedback {
  readonly outcome: LastAnswer['outcome'];
  readonly entry: StoredEntry;
  /** Only in the reply to the form, because what was typed is not stored. */
  readonly typed?: { readonly text: string; readonly judgement: Judgement };
  readonly earnedCoin?: boolean;
}

export interface StudyQuestion extends Session {
  readonly kind: 'question';
  readonly entry: StoredEntry;
  /** The session's mode, or `cards` if this entry cannot be asked in that mode. */
  readonly mode: StudyMode;
  readonly choices?: readonly string[];
  /** Once the answer is revealed: for each grade, the milliseconds until the card would be due again. */
  readonly intervals?: readonly (readonly [Grade, number])[];
}

export interface StudySummary extends Session {
  readonly kind: 'summary';
  readonly misses: readonly StoredEntry[];
  readonly workload: Workload;
  /** How many cards are due today in the other direction. */
  readonly reverseDue: number;
}

/** What the learner sees after each press. */
export type StudyTurn = StudyQuestion | StudySummary;
export type SessionRefusal = FollowRefusal | { readonly kind: 'sessionOver' };

export function deckOf({ day, list, state }: Session): Deck {
  return { learnerId: day.learner.id, dictionaryId: list.dictionary.id, side: state.side, chapterId: state.chapterId };
}

export async function loadChapter(
  db: Reader,
  { dictionary }: List,
  id: string | undefined,
): Promise<Chapter | undefined> {
  if (!id) return undefined;
  return (await chaptersOf(db, dictionary)).find((chapter) => chapter.id === id) ?? { id, name: '', size: 0 };
}

/** Undefined if the entry was deleted, or has left the session's chapter. */
export async function findInSession(
  db: Reader,
  { list, chapter }: Session,
  entryId: string,
): Promise<StoredEntry | undefined> {
  const entry = await findEntryById(db, list.dictionary, entryId);
  return !chapter || entry?.chapterId === chapter.id ? entry : undefined;
}

// Starting

export interface SessionOptions {
  readonly side: Direction;
  /** By default, the mode that the learner used last. */
  readonly mode?: StudyMode;
  /** By default, or if empty, the whole list. */
  readonly chapterId?: string;
  /** By default, what is due and the day's new cards. `more` adds new ones, and a list of entry ids runs just those. */
  readonly cards?: 'everything' | 'more' | readonly string[];
}

export function startSession(
  { write, now, calendar }: Context,
  { learnerId, dictionaryId }: StudiedList,
  options: SessionOptions,
): Promise<StudyTurn | NoList> {
  return write<StudyTurn | NoList>([`learner:${learnerId}`], async (tx) => {
    const list = await findStudiedList(tx, learnerId, dictionaryId);
    return list ? start({ tx, now, calendar }, learnerId, list, options) : { kind: 'noList' };
  });
}

export function followAndStart(
  { write, now, calendar }: Context,
  follower: Visitor & { readonly name: string },
  dictionaryId: string,
  following: Following,
): Promise<StudyTurn | FollowRefusal> {
  return write([`learner:${follower.memberId}`], async (tx) => {
    const list = await follow({ tx, now, calendar }, follower, dictionaryId, following);
    return 'kind' in list ? list : start({ tx, now, calendar }, follower.memberId, list, { side: 'key' });
  });
}

/** A learner has one session at a time on a list, so a new one replaces the last. */
async function start(
  context: WriteContext,
  learnerId: string,
  list: List,
  options: SessionOptions,
): Promise<StudyTurn> {
  const { tx } = context;
  const day = await studyDayOf(tx, context, learnerId);
  const { side, cards, mode = day.learner.mode } = options;
  if (mode !== day.learner.mode) await saveLearner(tx, { ...day.learner, mode });
  await deleteSessions(tx, { learnerId, dictionaryId: list.dictionary.id });

  const position = { nextSlot: 0, nextNewSlot: 0, step: 0, returning: [], seen: 0, missed: 0, misses: [] };
  const chapter = await loadChapter(tx, list, options.chapterId);
  const plan = await planCards(tx, { day, list, chapter }, options);
  const scope = { chapterId: chapter?.id, everything: cards === 'everything' };
  const state: SessionState = { format: 2, side, mode, ...scope, ...plan, ...position };
  return askNextCard(context, { id: newId(), day, list, chapter, state });
}

async function planCards(
  db: Reader,
  { day, list: { dictionary }, chapter }: Pick<Session, 'day' | 'list' | 'chapter'>,
  { side, cards }: SessionOptions,
): Promise<Pick<SessionState, 'total' | 'only' | 'newLimit'>> {
  if (typeof cards === 'object') return { total: cards.length, only: cards };
  const { due, fresh, unseen, setAside, startedToday } = await workloadOf(db, day, dictionary, side, chapter);
  if (cards === undefined) return { total: due + fresh };
  if (cards === 'everything') return { total: (chapter ?? dictionary).size - setAside };
  return { total: due + Math.min(unseen, EXTRA_NEW_CARDS), newLimit: startedToday + EXTRA_NEW_CARDS };
}

// From card to card

/** Asks, by priority: a card to repeat whose turn has come, an unseen card, any card to repeat. With none, finishes. */
export async function askNextCard(context: WriteContext, session: Session): Promise<StudyTurn> {
  const { state } = session;
  const [waiting] = state.returning;
  const unseen = waiting && waiting.step <= state.step ? undefined : await nextUnseen(context.tx, session);
  if (unseen) return ask(context, { ...session, state: { ...state, ...unseen.cursor } }, unseen.entry);
  return waiting ? askById(context, session, waiting.id) : finish(context, session);
}

/** The next card that this session has not shown yet, and where the following search resumes. */
async function nextUnseen(
  db: Reader,
  session: Session,
): Promise<{ entry: StoredEntry; cursor?: Partial<SessionState> } | undefined> {
  const { day, list, state } = session;
  const deck = deckOf(session);
  if (state.only) {
    for (const [index, id] of [...state.only.entries()].slice(state.nextSlot)) {
      const entry = await findEntryById(db, list.dictionary, id);
      if (entry) return { entry, cursor: { nextSlot: index + 1 } };
    }
    return undefined;
  }
  if (state.everything) {
    const entry = await nextInOrder(db, deck, state.nextSlot);
    return entry && { entry, cursor: { nextSlot: entry.slot + 1 } };
  }
  const returning = state.returning.map((card) => card.id);
  const due = await nextDue(db, deck, day.endsAt, returning);
  if (due) return { entry: due };
  if ((await countStartedOn(db, deck, day.today)) >= (state.newLimit ?? day.learner.new_per_day)) return undefined;
  const entry = await nextNew(db, deck, state.nextNewSlot);
  return entry && { entry, cursor: { nextNewSlot: entry.slot + 1 } };
}

/** Asks that entry, or moves on if it has gone. */
export async function askById(context: WriteContext, session: Session, entryId: string): Promise<StudyTurn> {
  const entry = await findInSession(context.tx, session, entryId);
  return entry
    ? ask(context, session, entry)
    : askNextCard(context, { ...session, state: afterSkip(session.state, entryId) });
}

/** Falls back to a plain card if the list has no wrong choice to offer, or if the answer is too long to type. */
export async function ask(context: WriteContext, before: Session, entry: StoredEntry): Promise<StudyQuestion> {
  const { mode, side } = before.state;
  const asked = { ...deckOf(before), entry };
  const drawn = mode === 'choice' ? await drawChoices(context.tx, asked, randomFor(before, entry)) : undefined;
  const choices = drawn && drawn.answers.length > 1 ? drawn : undefined;
  const shown = { revision: entry.revision, right: choices?.right };
  const session = { ...before, state: { ...before.state, current: entry.id, shown } };
  await saveSession(context, session);
  const isTyped = mode === 'typed' && lengthOf(entry[OTHER_SIDE[side]]) <= TYPED_ANSWER_LIMIT;
  return { ...session, kind: 'question', entry, mode: choices || isTyped ? mode : 'cards', choices: choices?.answers };
}

/** More random numbers than one question uses. */
const DRAWS = 512;

/** Gives the same numbers each time that a question is redrawn, so that its choices keep their places. */
function randomFor({ id, state }: Session, entry: StoredEntry): () => number {
  const seed = `${id} ${entry.id} ${state.seen} ${state.returning.find((card) => card.id === entry.id)?.step}`;
  const bytes = createHash('shake128', { outputLength: 2 * DRAWS })
    .update(seed)
    .digest();
  let drawn = 0;
  return () => bytes.readUInt16BE(2 * (drawn++ % DRAWS)) / 2 ** 16;
}

export async function finish(context: WriteContext, before: Session): Promise<StudySummary> {
  const { tx } = context;
  const { day, chapter, state } = before;
  const { dictionary } = before.list;
  const session = { ...before, state: { ...state, current: undefined } };
  // An empty dictionary may not be stored yet, so no row can refer to it.
  if (dictionary.size > 0) await saveSession(context, session);
  return {
    ...session,
    kind: 'summary',
    misses: await entriesById(tx, dictionary, state.misses),
    workload: await workloadOf(tx, day, dictionary, state.side, chapter),
    reverseDue: (await countCards(tx, { ...deckOf(session), side: OTHER_SIDE[state.side] }, day.endsAt)).due,
  };
}

// The state after each move

export function isReturning({ returning }: SessionState, entryId: string): boolean {
  return returning.some(({ id }) => id === entryId);
}

/** Only a card's first showing counts in the summary. With `returns`, it is asked again a few cards later. */
export function afterAnswer(
  state: SessionState,
  last: Omit<LastAnswer, 'before'>,
  { isMiss, returns }: { isMiss: boolean; returns: boolean },
): SessionState {
  const { entryId } = last;
  const isFirst = !isReturning(state, entryId);
  const step = state.step + 1;
  const others = state.returning.filter(({ id }) => id !== entryId);
  return {
    ...state,
    step,
    returning: returns ? [...others, { id: entryId, step: step + RETURN_AFTER }] : others,
    seen: state.seen + Number(isFirst),
    missed: state.missed + Number(isFirst && isMiss),
    misses: isFirst && isMiss ? [...state.misses, entryId].slice(0, MISSES_REMEMBERED) : state.misses,
    last: { ...last, before: positionSchema.parse(state) },
  };
}

function afterSkip(state: SessionState, entryId: string): SessionState {
  const returning = state.returning.filter(({ id }) => id !== entryId);
  return { ...state, step: state.step + 1, returning, total: state.total - Number(!isReturning(state, entryId)) };
}

export function afterSetAside(state: SessionState, entryId: string): SessionState {
  return { ...afterSkip(state, entryId), last: { entryId, outcome: 'setAside', before: positionSchema.parse(state) } };
}

/** Restores the position from before the last answer. The step still rises, so that no earlier button works again. */
export function afterRollback(state: SessionState, { before }: LastAnswer): SessionState {
  const step = state.step + 1;
  const returning = before.returning.map((card) => ({ ...card, step: card.step + step - before.step }));
  return { ...state, ...before, step, returning, last: undefined, rewoundTo: step };
}

// Storage

const selectState = prepared((db: Reader, key: Pick<SessionRow, 'id' | 'learner_id' | 'dictionary_id'>) =>
  db
    .selectFrom('sittings')
    .select('state')
    .where((is) => is.and(key)),
);

export async function findSessionState(
  db: Reader,
  studied: StudiedList,
  id: string,
): Promise<SessionState | undefined> {
  const [row] = (await selectState(db, { id, learner_id: studied.learnerId, dictionary_id: studied.dictionaryId }))
    .rows;
  return row && stateSchema.parse(JSON.parse(row.state));
}

const upsertSession = prepared((tx: Transaction, row: SessionRow) =>
  tx
    .insertInto('sittings')
    .values(row)
    .onConflict((conflict) => conflict.column('id').doUpdateSet({ state: row.state, at: row.at })),
);

async function saveSession({ tx, now }: WriteContext, { id, day, list, state }: Session): Promise<void> {
  const key = { id, learner_id: day.learner.id, dictionary_id: list.dictionary.id };
  await upsertSession(tx, { ...key, state: JSON.stringify(state), at: now });
}

export async function deleteSessions(tx: Transaction, { learnerId, dictionaryId }: StudiedList): Promise<void> {
  await tx
    .deleteFrom('sittings')
    .where((is) => is.and({ learner_id: learnerId, dictionary_id: dictionaryId }))
    .execute();
}

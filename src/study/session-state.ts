// What is stored of a study session, and how each move changes it. The moves are pure.

import * as z from 'zod';
import { prepared } from '../core/db/queries.ts';
import type { Reader, Transaction } from '../core/db/store.ts';
import { cardRefSchema, DIRECTIONS, isSameCard, type CardRef, type Direction, type StudiedList } from './cards.ts';
import { ANSWER_VERDICTS } from './judge.ts';
import { STUDY_MODES } from './learners.ts';
import { shuffleSchema } from './workload.ts';

/** How many other cards come before a missed one returns. */
const RETURN_AFTER = 3;
/** More would not fit on a phone's screen with the rest of the summary. */
const MISSES_SHOWN = 5;

/** The part of a session that an answer changes, and that « Revenir » restores. */
const positionSchema = z.object({
  /** Rises with each answer. Buttons carry it, so a press on an earlier card never answers the current one. */
  step: z.int(),
  /** The card being asked, unless the session is over. */
  current: cardRefSchema.optional(),
  /** The cards that are planned and not yet answered, and whether others wait behind them. */
  queue: z.array(cardRefSchema).readonly(),
  hasMore: z.boolean(),
  /** Only in a session on every card of a list, or in a test. */
  shuffle: shuffleSchema.optional(),
  /** The cards to ask again, each with the step from which it is due. */
  returning: z.array(cardRefSchema.extend({ step: z.int() })).readonly(),
  seen: z.int(),
  missed: z.int(),
  /** The first few words missed, for the summary. */
  misses: z.array(cardRefSchema).readonly(),
  /** How many cards the session expects to show. */
  total: z.int(),
});

/** Stores ids and grades but never a word's text, so that a follower keeps no content from a list that was removed. */
const stateSchema = positionSchema
  .extend({
    format: z.literal(3),
    /**
     * `today` is what is due and the day's new cards, `test` the words that are not passed yet, and `chosen` only the
     * queue that it started with.
     */
    cards: z.enum(['today', 'everything', 'test', 'chosen']),
    mode: z.enum(STUDY_MODES),
    /** Each of these keeps the session to one direction, or one chapter. */
    side: z.enum(DIRECTIONS).optional(),
    chapterId: z.string().optional(),
    /** Overrides the learner's daily limit of new cards. */
    newLimit: z.int().optional(),
    /** The revision of the entry that the question shows, and the index of the right choice. */
    shown: z.object({ revision: z.int(), right: z.int().optional() }).optional(),
    /** The step at which « Revenir » last asked a card whose answer had shown. An answer then earns nothing. */
    rewoundTo: z.int().optional(),
    /** The last answer, with its row in the review log, or the last word set aside, with the sides that this changed. */
    last: z
      .object({
        card: cardRefSchema,
        outcome: z.enum([...ANSWER_VERDICTS, 'graded', 'unknown', 'overruled', 'setAside']),
        reviewId: z.string().optional(),
        sides: z.array(z.enum(DIRECTIONS)).optional(),
        before: positionSchema,
      })
      .optional(),
  })
  .readonly();
export type SessionState = z.infer<typeof stateSchema>;
export type LastAnswer = NonNullable<SessionState['last']>;

// The state after each move

export function isReturning({ returning }: SessionState, card: CardRef): boolean {
  return returning.some((other) => isSameCard(other, card));
}

/** Only a card's first showing counts in the summary. With `returns`, it is asked again a few cards later. */
export function afterAnswer(
  state: SessionState,
  last: Omit<LastAnswer, 'before'>,
  { isMiss, returns }: { isMiss: boolean; returns: boolean },
): SessionState {
  const { card } = last;
  const isFirst = !isReturning(state, card);
  const isListed = isFirst && isMiss && !state.misses.some(({ entryId }) => entryId === card.entryId);
  const step = state.step + 1;
  const others = state.returning.filter((other) => !isSameCard(other, card));
  return {
    ...state,
    step,
    queue: state.queue.filter((other) => !isSameCard(other, card)),
    returning: returns ? [...others, { ...card, step: step + RETURN_AFTER }] : others,
    seen: state.seen + Number(isFirst),
    missed: state.missed + Number(isFirst && isMiss),
    misses: isListed ? [...state.misses, card].slice(0, MISSES_SHOWN) : state.misses,
    last: { ...last, before: positionSchema.parse(state) },
  };
}

/** Drops both cards of a word. */
export function afterSkip(state: SessionState, { entryId }: CardRef): SessionState {
  const queue = state.queue.filter((card) => card.entryId !== entryId);
  const returning = state.returning.filter((card) => card.entryId !== entryId);
  return { ...state, step: state.step + 1, queue, returning, total: state.total - state.queue.length + queue.length };
}

export function afterSetAside(state: SessionState, card: CardRef, sides: Direction[]): SessionState {
  return { ...afterSkip(state, card), last: { card, outcome: 'setAside', sides, before: positionSchema.parse(state) } };
}

/** Restores the position from before the last answer. The step still rises, so that no earlier button works again. */
export function afterRollback(state: SessionState, { before, outcome, card: { side } }: LastAnswer): SessionState {
  const step = state.step + 1;
  const returning = before.returning.map((card) => ({ ...card, step: card.step + step - before.step }));
  // Setting a word aside shows its key, and not its value.
  const isUnseen = outcome === 'setAside' && side === 'key' && state.rewoundTo !== before.step;
  return { ...state, ...before, step, returning, last: undefined, rewoundTo: isUnseen ? undefined : step };
}

// Storage

/** Stands for a dictionary's id in a session over all of the learner's lists. */
export const ALL_LISTS = 'all';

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

type SessionKey = Pick<SessionRow, 'id' | 'learner_id' | 'dictionary_id'>;

const selectState = prepared((db: Reader, key: SessionKey) =>
  db
    .selectFrom('sittings')
    .select('state')
    .where((is) => is.and(key)),
);

export async function findSessionState(db: Reader, key: SessionKey): Promise<SessionState | undefined> {
  const [row] = (await selectState(db, key)).rows;
  return row && stateSchema.parse(JSON.parse(row.state));
}

const upsertSession = prepared((tx: Transaction, row: SessionRow) =>
  tx
    .insertInto('sittings')
    .values(row)
    .onConflict((conflict) => conflict.column('id').doUpdateSet({ state: row.state, at: row.at })),
);

export async function saveSessionState(
  tx: Transaction,
  key: SessionKey,
  state: SessionState,
  at: number,
): Promise<void> {
  await upsertSession(tx, { ...key, state: JSON.stringify(state), at });
}

/** Deletes every session that could ask a card of that list, or of any list for ALL_LISTS. */
export async function deleteSessions(tx: Transaction, { learnerId, dictionaryId }: StudiedList): Promise<void> {
  const theirs = tx.deleteFrom('sittings').where('learner_id', '=', learnerId);
  await (
    dictionaryId === ALL_LISTS ? theirs : theirs.where('dictionary_id', 'in', [dictionaryId, ALL_LISTS])
  ).execute();
}

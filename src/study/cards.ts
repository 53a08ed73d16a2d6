// Flashcards: what a learner remembers of each entry, when FSRS wants it asked again, and what is set aside.
// Progress is keyed by learner, entry id and direction, so it survives a correction of the entry's key. Its writes lock
// the learner, so they never wait for the dictionary's owner.

import { sql, type SelectQueryBuilder } from 'kysely';
import { createEmptyCard, fsrs, GenSeedStrategyWithCardId, Rating, State, StrategyMode } from 'ts-fsrs';
import * as z from 'zod';
import { prepared } from '../core/db/queries.ts';
import type { Context, Reader, Schema, Transaction } from '../core/db/store.ts';
import { daysAfter, type Calendar } from '../core/time.ts';
import type { Schedule } from '../dictionary/files/reading.ts';
import { LAST_DATE } from '../dictionary/files/schedules.ts';
import type { Dictionary, StoredEntry } from '../dictionary/rules.ts';
import { findEntryById } from '../dictionary/store.ts';
import { findStudiedList } from '../lists/service.ts';
import type { NoList } from '../lists/store.ts';

export const DIRECTIONS = ['key', 'value'] as const;
/** The side that is shown. Each has its own card, because knowing a word one way is not knowing it the other. */
export type Direction = (typeof DIRECTIONS)[number];
export const OTHER_SIDE = { key: 'value', value: 'key' } as const;

export const GRADES = ['again', 'hard', 'good', 'easy'] as const;
export type Grade = (typeof GRADES)[number];

/** What one learner knows of one entry, in one direction. Most new cards have no row. */
export interface FlashcardRow {
  learner_id: string;
  dictionary_id: string;
  entry_id: string;
  side: Direction;
  /** LAST_DATE marks a reversed card that came from Anki unanswered, and that waits among the new cards. */
  due: number;
  /** The day of its first answer. Empty if it was imported, so that it does not count towards the daily limit. */
  first_day: string;
  /** A CardMemory as JSON, or `null` for a card that was set aside before it was ever answered. */
  memory: string;
  /** 1 if it is set aside, so that no session asks it. */
  suspended: number;
}

declare module '../core/db/store.ts' {
  interface Schema {
    flashcards: FlashcardRow;
  }
}

export const FLASHCARD_KEY = ['learner_id', 'entry_id', 'side'] as const;
export type FlashcardKey = Pick<FlashcardRow, (typeof FLASHCARD_KEY)[number]>;

/** One learner's cards for one dictionary, in both directions. */
export interface StudiedList {
  readonly learnerId: string;
  readonly dictionaryId: string;
}

/** Names one card of a learner. */
export const cardRefSchema = z.object({ dictionaryId: z.string(), entryId: z.string(), side: z.enum(DIRECTIONS) });
export type CardRef = z.infer<typeof cardRefSchema>;

export function isSameCard(a: CardRef, b: CardRef): boolean {
  return a.entryId === b.entryId && a.side === b.side;
}

// Scheduling

/** What FSRS knows of one card. */
export const cardMemorySchema = z.object({
  due: z.number(),
  last_review: z.number().optional(),
  stability: z.number(),
  difficulty: z.number(),
  scheduled_days: z.number(),
  learning_steps: z.number(),
  reps: z.number(),
  lapses: z.number(),
  state: z.enum(State),
});
type CardMemory = z.infer<typeof cardMemorySchema>;

const RATINGS = { again: Rating.Again, hard: Rating.Hard, good: Rating.Good, easy: Rating.Easy } as const;

// With a single 1-minute step, a card is next due within the session or on another day, not an hour after it ends.
const scheduler = fsrs({ learning_steps: ['1m'], relearning_steps: ['1m'], enable_fuzz: true })
  // Fuzz spreads out the words learnt together. It is drawn from the card, so a grade gives what its button said.
  .useStrategy(StrategyMode.SEED, GenSeedStrategyWithCardId('id'));

interface Review {
  readonly card: Pick<CardRef, 'entryId' | 'side'>;
  readonly grade: Grade;
  readonly at: number;
  /** The learner's days of study. */
  readonly calendar: Calendar;
}

/** The card's memory after this review. `memory` is undefined for a new card. */
export function nextMemory(memory: CardMemory | undefined, { card, grade, at, calendar }: Review): CardMemory {
  // FSRS refuses a review dated before the last one, which happens when the host's clock is set back.
  const now = Math.max(at, memory?.last_review ?? 0);
  // FSRS counts days in UTC, so it is given the learner's dates, each at midnight UTC.
  const [today, lastDay] = [calendar.dayOf(now), calendar.dayOf(memory?.last_review ?? now)];
  const before = { ...createEmptyCard(today), ...memory, id: card.side + card.entryId, last_review: lastDay };
  const { card: after } = scheduler.next(before, today, RATINGS[grade]);
  const due = isKnown(after)
    ? calendar.startOf(daysAfter(today, after.scheduled_days))
    : now + after.due.getTime() - Date.parse(today);
  return cardMemorySchema.parse({ ...after, due, last_review: now });
}

/** A card is known once it is scheduled days ahead. Until then it is being learnt. */
export function isKnown({ state }: Pick<CardMemory, 'state'>): boolean {
  return state === State.Review;
}

export function scheduleIn({ memory, suspended }: Pick<FlashcardRow, 'memory' | 'suspended'>): Schedule {
  return { memory: cardMemorySchema.nullable().parse(JSON.parse(memory)) ?? undefined, suspended: suspended === 1 };
}

// Reading and saving one card

function cardKeyOf(learnerId: string, { entryId, side }: CardRef): FlashcardKey {
  return { learner_id: learnerId, entry_id: entryId, side };
}

const selectCard = prepared((db: Reader, key: FlashcardKey) =>
  db
    .selectFrom('flashcards')
    .select(['memory', 'suspended'])
    .where((is) => is.and(key)),
);

export async function findMemory(db: Reader, learnerId: string, card: CardRef): Promise<CardMemory | undefined> {
  const [row] = (await selectCard(db, cardKeyOf(learnerId, card))).rows;
  return row && scheduleIn(row).memory;
}

/** A card keeps its first day, unless it leaves or rejoins the reversed cards that wait. */
const FIRST_DAY = sql<string>`case when excluded.due = ${sql.lit(LAST_DATE)} then ''
  when flashcards.due = ${sql.lit(LAST_DATE)} then excluded.first_day else flashcards.first_day end`;

const upsertCard = prepared((tx: Transaction, row: FlashcardRow) =>
  tx
    .insertInto('flashcards')
    .values(row)
    .onConflict((conflict) =>
      conflict.columns(FLASHCARD_KEY).doUpdateSet({ due: row.due, memory: row.memory, first_day: FIRST_DAY }),
    ),
);

/** An undefined `memory` deletes the row, which makes the card new again. */
export async function saveMemory(
  tx: Transaction,
  learnerId: string,
  card: CardRef,
  memory: CardMemory | undefined,
  today: string,
): Promise<void> {
  const key = cardKeyOf(learnerId, card);
  if (!memory) return deleteCards(tx, key);
  const fixed = { dictionary_id: card.dictionaryId, first_day: today, suspended: 0 };
  await upsertCard(tx, { ...key, ...fixed, due: memory.due, memory: JSON.stringify(memory) });
}

async function deleteCards(tx: Transaction, cards: Partial<FlashcardRow>): Promise<void> {
  await tx
    .deleteFrom('flashcards')
    .where((is) => is.and(cards))
    .execute();
}

export function cardsInList(db: Reader, studied: StudiedList): SelectQueryBuilder<Schema, 'flashcards', object> {
  return db
    .selectFrom('flashcards')
    .where('learner_id', '=', studied.learnerId)
    .where('flashcards.dictionary_id', '=', studied.dictionaryId);
}

// Setting cards aside, and bringing them back

type WordOfLearner = Record<'learnerId' | 'entryId', string>;

const selectAside = prepared((db: Reader, { learnerId, entryId }: WordOfLearner) =>
  db
    .selectFrom('flashcards')
    .select('side')
    .where((is) => is.and({ learner_id: learnerId, entry_id: entryId, suspended: 1 })),
);

/** Usually both or none, but Anki can suspend one card of a word, and so could version 0.2.0. */
export async function sidesSetAside(db: Reader, word: WordOfLearner): Promise<Direction[]> {
  return (await selectAside(db, word)).rows.map(({ side }) => side);
}

/**
 * Sets both of a word's cards aside, and returns the sides that were not already. A card that was never answered gets a
 * placeholder row, which does not count towards the daily limit of new cards.
 */
export async function setAside(tx: Transaction, learnerId: string, word: Omit<CardRef, 'side'>): Promise<Direction[]> {
  const blank = { dictionary_id: word.dictionaryId, due: 0, first_day: '', memory: 'null', suspended: 1 };
  const changed = await tx
    .insertInto('flashcards')
    .values(DIRECTIONS.map((side) => ({ ...cardKeyOf(learnerId, { ...word, side }), ...blank })))
    .onConflict((conflict) =>
      conflict.columns(FLASHCARD_KEY).doUpdateSet({ suspended: 1 }).where('flashcards.suspended', '=', 0),
    )
    .returning('side')
    .execute();
  return changed.map(({ side }) => side);
}

/** Brings back the cards that match. One that was never answered becomes new again. */
export async function clearAside(
  tx: Transaction,
  cards: Partial<FlashcardRow> & { learner_id: string },
): Promise<void> {
  await deleteCards(tx, { ...cards, suspended: 1, memory: 'null' });
  await tx
    .updateTable('flashcards')
    .set({ suspended: 0 })
    .where((is) => is.and({ ...cards, suspended: 1 }))
    .execute();
}

type BringBackResult =
  | { readonly kind: 'broughtBack'; readonly dictionary: Dictionary; readonly entry: StoredEntry }
  | { readonly kind: 'entryGone' }
  | NoList;

/** Lets sessions ask an entry that was set aside, with the progress that it had. */
export function bringBack(
  { write }: Context,
  { learnerId, dictionaryId }: StudiedList,
  entryId: string,
): Promise<BringBackResult> {
  return write<BringBackResult>([`learner:${learnerId}`], async (tx) => {
    const list = await findStudiedList(tx, learnerId, dictionaryId);
    if (!list) return { kind: 'noList' };
    const entry = await findEntryById(tx, list.dictionary, entryId);
    if (!entry) return { kind: 'entryGone' };
    await clearAside(tx, { learner_id: learnerId, entry_id: entryId });
    return { kind: 'broughtBack', dictionary: list.dictionary, entry };
  });
}

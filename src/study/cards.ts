// Flashcards: what a learner remembers of each entry, when FSRS wants it asked again, and which card comes next.
// Progress is keyed by learner, entry id and direction, so it survives a correction of the entry's key. Its writes lock
// the learner, so they never wait for the dictionary's owner.

import { sql, type SelectQueryBuilder } from 'kysely';
import { createEmptyCard, fsrs, Rating, State } from 'ts-fsrs';
import * as z from 'zod';
import { prepared } from '../core/db/queries.ts';
import type { Context, Reader, Schema, Transaction } from '../core/db/store.ts';
import type { Schedule } from '../dictionary/files/reading.ts';
import type { Dictionary, StoredEntry } from '../dictionary/rules.ts';
import { entriesOf, ENTRY_COLUMNS, findEntryById } from '../dictionary/store.ts';
import { findStudiedList } from '../lists/service.ts';
import type { List, NoList } from '../lists/store.ts';

export const DIRECTIONS = ['key', 'value'] as const;
/** The side that is shown. Each has its own card, because knowing a word one way is not knowing it the other. */
export type Direction = (typeof DIRECTIONS)[number];
export const OTHER_SIDE = { key: 'value', value: 'key' } as const;

export const GRADES = ['again', 'hard', 'good', 'easy'] as const;
export type Grade = (typeof GRADES)[number];

/** What one learner knows of one entry, in one direction. A new card has no row. */
export interface FlashcardRow {
  learner_id: string;
  dictionary_id: string;
  entry_id: string;
  side: Direction;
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

/** The same, in one direction, and perhaps in one chapter only. */
export interface Deck extends StudiedList {
  readonly side: Direction;
  readonly chapterId?: string;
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
const scheduler = fsrs({ learning_steps: ['1m'], relearning_steps: ['1m'] });

/** The card's memory after this grade. `memory` is undefined for a new card. */
export function nextMemory(memory: CardMemory | undefined, grade: Grade, now: number): CardMemory {
  const before = memory ? { ...memory, elapsed_days: 0 } : createEmptyCard(now);
  // FSRS refuses a review dated before the last one, which happens when the host's clock is set back.
  const { card } = scheduler.next(before, Math.max(now, memory?.last_review ?? 0), RATINGS[grade]);
  return cardMemorySchema.parse({ ...card, due: card.due.getTime(), last_review: card.last_review?.getTime() });
}

/** A card is known once it is scheduled days ahead. Until then it is being learnt. */
export function isKnown({ state }: CardMemory): boolean {
  return state === State.Review;
}

export function scheduleIn({ memory, suspended }: Pick<FlashcardRow, 'memory' | 'suspended'>): Schedule {
  return { memory: cardMemorySchema.nullable().parse(JSON.parse(memory)) ?? undefined, suspended: suspended === 1 };
}

// Reading and saving one card

function cardKeyOf({ learnerId, side }: Deck, entryId: string): FlashcardKey {
  return { learner_id: learnerId, entry_id: entryId, side };
}

const selectCard = prepared((db: Reader, key: FlashcardKey) =>
  db
    .selectFrom('flashcards')
    .select(['memory', 'suspended'])
    .where((is) => is.and(key)),
);

export async function findMemory(db: Reader, deck: Deck, entryId: string): Promise<CardMemory | undefined> {
  const [card] = (await selectCard(db, cardKeyOf(deck, entryId))).rows;
  return card && scheduleIn(card).memory;
}

const upsertCard = prepared((tx: Transaction, card: FlashcardRow) =>
  tx
    .insertInto('flashcards')
    .values(card)
    .onConflict((conflict) => conflict.columns(FLASHCARD_KEY).doUpdateSet({ due: card.due, memory: card.memory })),
);

/** An undefined `memory` deletes the row, which makes the card new again. */
export async function saveMemory(
  tx: Transaction,
  deck: Deck,
  entryId: string,
  memory: CardMemory | undefined,
  today: string,
): Promise<void> {
  const key = cardKeyOf(deck, entryId);
  if (!memory) return deleteCards(tx, key);
  const fixed = { dictionary_id: deck.dictionaryId, first_day: today, suspended: 0 };
  await upsertCard(tx, { ...key, ...fixed, due: memory.due, memory: JSON.stringify(memory) });
}

async function deleteCards(tx: Transaction, cards: Partial<FlashcardRow>): Promise<void> {
  await tx
    .deleteFrom('flashcards')
    .where((is) => is.and(cards))
    .execute();
}

// Counting cards, and finding the next

export function cardsInList(db: Reader, studied: StudiedList): SelectQueryBuilder<Schema, 'flashcards', object> {
  return db
    .selectFrom('flashcards')
    .where('learner_id', '=', studied.learnerId)
    .where('flashcards.dictionary_id', '=', studied.dictionaryId);
}

/** A deleted entry keeps its cards in case it comes back, and the join leaves those out. */
function cardsInDeck(db: Reader, deck: Deck): SelectQueryBuilder<Schema, 'flashcards' | 'entries', object> {
  const { dictionaryId, side, chapterId } = deck;
  const cards = cardsInList(db, deck).innerJoin('entries', 'entries.id', 'entry_id').where('side', '=', side);
  return chapterId
    ? cards.where('entries.dictionary_id', '=', dictionaryId).where('chapter_id', '=', chapterId)
    : cards;
}

/** A prepared query is compiled once for each set of names, so a deck with no chapter must not have that name. */
function queryValuesOf({ chapterId, ...deck }: Deck): Deck {
  return chapterId ? { ...deck, chapterId } : deck;
}

const selectStarted = prepared((db: Reader, { day, ...studied }: StudiedList & { day: string }) =>
  cardsInList(db, studied)
    .select(({ fn }) => fn.countAll<number>().as('started'))
    .where('first_day', '=', day),
);

/** How many new cards the learner started that day, in both directions and all chapters. */
export async function countStartedOn(db: Reader, { learnerId, dictionaryId }: Deck, day: string): Promise<number> {
  return (await selectStarted(db, { learnerId, dictionaryId, day })).rows[0]?.started ?? 0;
}

export function countCards(
  db: Reader,
  deck: Deck,
  dueBefore: number,
): Promise<{ started: number; due: number; setAside: number; soonest: number | null }> {
  return cardsInDeck(db, deck)
    .select(({ fn }) => [
      fn.countAll<number>().as('started'),
      fn.countAll<number>().filterWhere('suspended', '=', 0).filterWhere('due', '<', dueBefore).as('due'),
      fn.countAll<number>().filterWhere('suspended', '=', 1).as('setAside'),
      fn.min<number | null>('due').filterWhere('suspended', '=', 0).as('soonest'),
    ])
    .executeTakeFirstOrThrow();
}

const selectDue = prepared((db: Reader, { before, limit, ...deck }: Deck & { before: number; limit: number }) =>
  cardsInDeck(db, deck)
    .select(ENTRY_COLUMNS)
    .where('due', '<', before)
    .where('suspended', '=', 0)
    .orderBy('due')
    .limit(limit),
);

/** The most overdue entry whose id is not in `except`. */
export async function nextDue(
  db: Reader,
  deck: Deck,
  before: number,
  except: readonly string[],
): Promise<StoredEntry | undefined> {
  const { rows } = await selectDue(db, { ...queryValuesOf(deck), before, limit: except.length + 1 });
  return rows.find(({ id }) => !except.includes(id));
}

/** Builds a function that finds the first entry, at or after `slot`, that has no card matching `columns`. */
function firstEntryWithout(
  columns: Partial<FlashcardRow>,
): (db: Reader, deck: Deck, slot: number) => Promise<StoredEntry | undefined> {
  const select = prepared((db: Reader, { learnerId, dictionaryId, side, chapterId, slot }: Deck & { slot: number }) => {
    const card = db
      .selectFrom('flashcards')
      .select('entry_id')
      .where('entry_id', '=', sql.ref<string>('entries.id'))
      .where((is) => is.and({ learner_id: learnerId, side, ...columns }));
    return entriesOf(db, dictionaryId, chapterId)
      .where('slot', '>=', slot)
      .where((is) => is.not(is.exists(card)))
      .orderBy('slot')
      .limit(sql.lit(1));
  });
  return async (db, deck, slot) => (await select(db, { ...queryValuesOf(deck), slot })).rows[0];
}

/** The next entry that was never answered. */
export const nextNew = firstEntryWithout({});
/** The next entry that is not set aside, whether it is due or not. */
export const nextInOrder = firstEntryWithout({ suspended: 1 });

// Setting cards aside, and bringing them back

type WordOfLearner = Record<'learnerId' | 'entryId', string>;

const selectAside = prepared((db: Reader, { learnerId, entryId }: WordOfLearner) =>
  db
    .selectFrom('flashcards')
    .select('side')
    .where((is) => is.and({ learner_id: learnerId, entry_id: entryId, suspended: 1 })),
);

/** Whether either of the entry's two cards is set aside. */
export async function isSetAside(db: Reader, word: WordOfLearner): Promise<boolean> {
  return (await selectAside(db, word)).rows.length > 0;
}

/** A card that was never answered gets a placeholder row, which does not count towards the daily limit of new cards. */
export async function setAside(tx: Transaction, deck: Deck, entryId: string): Promise<void> {
  const blank = { dictionary_id: deck.dictionaryId, due: 0, first_day: '', memory: 'null' };
  await tx
    .insertInto('flashcards')
    .values({ ...cardKeyOf(deck, entryId), ...blank, suspended: 1 })
    .onConflict((conflict) => conflict.columns(FLASHCARD_KEY).doUpdateSet({ suspended: 1 }))
    .execute();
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

export function bringAllBack({ write }: Context, { learnerId, dictionaryId }: StudiedList): Promise<List | undefined> {
  return write([`learner:${learnerId}`], async (tx) => {
    const list = await findStudiedList(tx, learnerId, dictionaryId);
    if (list) await clearAside(tx, { learner_id: learnerId, dictionary_id: list.dictionary.id });
    return list;
  });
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

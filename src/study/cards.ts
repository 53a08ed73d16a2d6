import { sql, type SelectQueryBuilder } from 'kysely';
import { createEmptyCard, fsrs, Rating, State, type Grade as FsrsGrade } from 'ts-fsrs';
import { z } from 'zod';
import { inBatches, insertRows, prepared } from '../core/db/queries.ts';
import type { Reader, Schema, Transaction } from '../core/db/store.ts';
import type { Schedule } from '../dictionary/files/reading.ts';
import type { StoredEntry } from '../dictionary/rules.ts';

/** What one learner knows of one entry, in one direction. */
export interface FlashcardRow {
  learner_id: string;
  dictionary_id: string;
  entry_id: string;
  side: 'key' | 'value';
  due: number;
  /** Empty if it was imported. */
  first_day: string;
  /** As JSON: `null` for a card that was set aside before it was ever asked. */
  memory: string;
  /** It is set aside, and no session asks it. */
  suspended: number;
}

declare module '../core/db/store.ts' {
  interface Schema {
    flashcards: FlashcardRow;
  }
}

export const GRADES = ['again', 'hard', 'good', 'easy'] as const;
export type Grade = (typeof GRADES)[number];

/** What FSRS knows of one card. */
export const memorySchema = z.object({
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
export type Memory = z.infer<typeof memorySchema>;

const RATINGS: Readonly<Record<Grade, FsrsGrade>> = {
  again: Rating.Again,
  hard: Rating.Hard,
  good: Rating.Good,
  easy: Rating.Easy,
};

// One short step: a card comes back within the session or on another day, never in an hour when nobody is looking.
const scheduler = fsrs({ learning_steps: ['1m'], relearning_steps: ['1m'] });

/** Its last answer put it away for days. Until then it is being learnt. */
export function isKnown({ state }: Memory): boolean {
  return state === State.Review;
}

/** The card after this grade; `memory` is undefined for a new one. */
export function graded(memory: Memory | undefined, grade: Grade, now: number): Memory {
  const before = memory ? { ...memory, elapsed_days: 0 } : createEmptyCard(now);
  // FSRS refuses a review that comes before the last one, as when the host's clock is set back.
  const { card } = scheduler.next(before, Math.max(now, memory?.last_review ?? 0), RATINGS[grade]);
  return memorySchema.parse({ ...card, due: card.due.getTime(), last_review: card.last_review?.getTime() });
}

/** The side that is shown. Each is learnt on its own: knowing a word one way is not knowing it the other. */
export type Direction = FlashcardRow['side'];

export const SIDES = ['key', 'value'] as const;

/** One learner's cards for one dictionary, in one direction. */
export interface Deck {
  readonly learnerId: string;
  readonly dictionaryId: string;
  readonly side: Direction;
}

const KEY = ['learner_id', 'entry_id', 'side'] as const;

function flashcardsOf(
  db: Reader,
  { learnerId, dictionaryId }: Omit<Deck, 'side'>,
): SelectQueryBuilder<Schema, 'flashcards', object> {
  return db
    .selectFrom('flashcards')
    .where('learner_id', '=', learnerId)
    .where('flashcards.dictionary_id', '=', dictionaryId);
}

/** A deleted entry's cards are kept while it can be brought back, so they are read through `entries`. */
function cardsOf(db: Reader, deck: Deck): SelectQueryBuilder<Schema, 'flashcards' | 'entries', object> {
  return flashcardsOf(db, deck).innerJoin('entries', 'entries.id', 'entry_id').where('side', '=', deck.side);
}

export function scheduleIn({ memory, suspended }: Pick<FlashcardRow, 'memory' | 'suspended'>): Schedule {
  return { memory: memorySchema.nullable().parse(JSON.parse(memory)) ?? undefined, suspended: suspended === 1 };
}

type CardKey = Pick<FlashcardRow, (typeof KEY)[number]>;

function cardKeyOf({ learnerId, side }: Deck, entryId: string): CardKey {
  return { learner_id: learnerId, entry_id: entryId, side };
}

const selectCard = prepared((db: Reader, { learner_id, entry_id, side }: CardKey) =>
  db
    .selectFrom('flashcards')
    .select(['memory', 'suspended'])
    .where('learner_id', '=', learner_id)
    .where('entry_id', '=', entry_id)
    .where('side', '=', side),
);

export async function findMemory(db: Reader, deck: Deck, entryId: string): Promise<Memory | undefined> {
  const [card] = (await selectCard(db, cardKeyOf(deck, entryId))).rows;
  return card && scheduleIn(card).memory;
}

const upsertCard = prepared((tx: Transaction, card: FlashcardRow) =>
  tx
    .insertInto('flashcards')
    .values(card)
    .onConflict((conflict) => conflict.columns(KEY).doUpdateSet({ due: card.due, memory: card.memory })),
);

/** With no memory the card is new again, which is to have no row. */
export async function saveMemory(
  tx: Transaction,
  deck: Deck,
  entryId: string,
  memory: Memory | undefined,
  today: string,
): Promise<void> {
  const key = cardKeyOf(deck, entryId);
  if (memory) {
    const fixed = { dictionary_id: deck.dictionaryId, first_day: today, suspended: 0 };
    await upsertCard(tx, { ...key, ...fixed, due: memory.due, memory: JSON.stringify(memory) });
  } else {
    await tx
      .deleteFrom('flashcards')
      .where((is) => is.and(key))
      .execute();
  }
}

/** In both directions. */
export async function cardsOfEntries(db: Reader, learnerId: string, ids: readonly string[]): Promise<FlashcardRow[]> {
  const theirs = db.selectFrom('flashcards').selectAll().where('learner_id', '=', learnerId);
  const cards: FlashcardRow[] = [];
  await inBatches(ids, async (batch) => cards.push(...(await theirs.where('entry_id', 'in', batch).execute())));
  return cards;
}

/** A card that was started today still counts for today. */
export function replaceCards(tx: Transaction, cards: readonly FlashcardRow[]): Promise<void> {
  const changing = ['due', 'memory', 'suspended'].map((column) => `${column} = excluded.${column}`);
  return insertRows(tx, 'flashcards', cards, `on conflict (${KEY.join()}) do update set ${changing.join()}`);
}

const selectStarted = prepared((db: Reader, { day, ...deck }: Omit<Deck, 'side'> & { day: string }) =>
  flashcardsOf(db, deck)
    .select(({ fn }) => fn.countAll<number>().as('started'))
    .where('first_day', '=', day),
);

/** In both directions. */
export async function countStartedOn(db: Reader, { learnerId, dictionaryId }: Deck, day: string): Promise<number> {
  return (await selectStarted(db, { learnerId, dictionaryId, day })).rows[0]?.started ?? 0;
}

export function countCards(
  db: Reader,
  deck: Deck,
  dueBefore: number,
): Promise<{ started: number; due: number; setAside: number; soonest: number | null }> {
  return cardsOf(db, deck)
    .select(({ fn }) => [
      fn.countAll<number>().as('started'),
      fn.countAll<number>().filterWhere('suspended', '=', 0).filterWhere('due', '<', dueBefore).as('due'),
      fn.countAll<number>().filterWhere('suspended', '=', 1).as('setAside'),
      fn.min<number | null>('due').filterWhere('suspended', '=', 0).as('soonest'),
    ])
    .executeTakeFirstOrThrow();
}

// Which entry a session asks next.

const ENTRY = ['id', 'slot', 'key', 'value', 'identity', 'revision'] as const;

const selectDue = prepared((db: Reader, { before, limit, ...deck }: Deck & { before: number; limit: number }) =>
  cardsOf(db, deck).select(ENTRY).where('due', '<', before).where('suspended', '=', 0).orderBy('due').limit(limit),
);

/** The most overdue entry, other than these. */
export async function nextDue(
  db: Reader,
  deck: Deck,
  before: number,
  except: readonly string[],
): Promise<StoredEntry | undefined> {
  const { rows } = await selectDue(db, { ...deck, before, limit: except.length + 1 });
  return rows.find(({ id }) => !except.includes(id));
}

type FromSlot = Deck & { slot: number };

/** The first entry from a slot on that has no card, or with `onlyAside` none that is set aside. */
function firstWithoutCard(
  db: Reader,
  { learnerId, dictionaryId, side, slot }: FromSlot,
  onlyAside: boolean,
): SelectQueryBuilder<Schema, 'entries', StoredEntry> {
  const card = db
    .selectFrom('flashcards')
    .select('entry_id')
    .where('learner_id', '=', learnerId)
    .where('entry_id', '=', sql.ref<string>('entries.id'))
    .where('side', '=', side);
  return db
    .selectFrom('entries')
    .select(ENTRY)
    .where('dictionary_id', '=', dictionaryId)
    .where('slot', '>=', slot)
    .where((is) => is.not(is.exists(onlyAside ? card.where('suspended', '=', 1) : card)))
    .orderBy('slot')
    .limit(sql.lit(1));
}

const selectNew = prepared((db: Reader, from: FromSlot) => firstWithoutCard(db, from, false));
const selectInOrder = prepared((db: Reader, from: FromSlot) => firstWithoutCard(db, from, true));

export async function nextNew(db: Reader, deck: Deck, slot: number): Promise<StoredEntry | undefined> {
  return (await selectNew(db, { ...deck, slot })).rows[0];
}

/** Due or not. */
export async function nextInOrder(db: Reader, deck: Deck, slot: number): Promise<StoredEntry | undefined> {
  return (await selectInOrder(db, { ...deck, slot })).rows[0];
}

type CardsKey = Record<'learnerId' | 'entryId', string>;

const selectAside = prepared((db: Reader, { learnerId, entryId }: CardsKey) =>
  db
    .selectFrom('flashcards')
    .select('side')
    .where('learner_id', '=', learnerId)
    .where('entry_id', '=', entryId)
    .where('suspended', '=', 1),
);

/** In either direction. */
export async function isSetAside(db: Reader, key: CardsKey): Promise<boolean> {
  return (await selectAside(db, key)).rows.length > 0;
}

/** In that deck's direction. A new card gets a row with no memory, which takes none of the day's new cards. */
export async function setAside(tx: Transaction, deck: Deck, entryId: string): Promise<void> {
  const blank = { dictionary_id: deck.dictionaryId, due: 0, first_day: '', memory: 'null' };
  await tx
    .insertInto('flashcards')
    .values({ ...cardKeyOf(deck, entryId), ...blank, suspended: 1 })
    .onConflict((conflict) => conflict.columns(['learner_id', 'entry_id', 'side']).doUpdateSet({ suspended: 1 }))
    .execute();
}

/** In one direction, or both. A card that was never studied becomes new again, which is to have no row. */
export function clearAside(tx: Transaction, { learnerId, entryId }: CardsKey, side?: Direction): Promise<void> {
  return clearWhere(tx, { learner_id: learnerId, entry_id: entryId, ...(side && { side }) });
}

export function clearAllAside(tx: Transaction, learnerId: string, dictionaryId: string): Promise<void> {
  return clearWhere(tx, { learner_id: learnerId, dictionary_id: dictionaryId });
}

async function clearWhere(tx: Transaction, cards: Partial<FlashcardRow>): Promise<void> {
  const aside = { ...cards, suspended: 1 };
  await tx
    .deleteFrom('flashcards')
    .where((is) => is.and({ ...aside, memory: 'null' }))
    .execute();
  await tx
    .updateTable('flashcards')
    .set({ suspended: 0 })
    .where((is) => is.and(aside))
    .execute();
}

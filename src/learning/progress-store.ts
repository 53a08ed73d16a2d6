import type { SelectQueryBuilder } from 'kysely';
import type { Schedule } from '../dictionary/files/anki-schedule.ts';
import { inBatches, insertRows } from '../storage/batches.ts';
import { prepared } from '../storage/prepared.ts';
import type { FlashcardRow, Schema } from '../storage/schema.ts';
import type { Reader, Transaction } from '../storage/store.ts';
import { memorySchema, type Memory } from './schedule-rules.ts';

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
export function cardsOf(db: Reader, deck: Deck): SelectQueryBuilder<Schema, 'flashcards' | 'entries', object> {
  return flashcardsOf(db, deck).innerJoin('entries', 'entries.id', 'entry_id').where('side', '=', deck.side);
}

export function scheduleIn({ memory, suspended }: Pick<FlashcardRow, 'memory' | 'suspended'>): Schedule {
  return { memory: memorySchema.nullable().parse(JSON.parse(memory)) ?? undefined, suspended: suspended === 1 };
}

export type CardKey = Pick<FlashcardRow, (typeof KEY)[number]>;

export function cardKeyOf({ learnerId, side }: Deck, entryId: string): CardKey {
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

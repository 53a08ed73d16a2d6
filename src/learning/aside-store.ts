import { prepared } from '../storage/prepared.ts';
import type { FlashcardRow } from '../storage/schema.ts';
import type { Reader, Transaction } from '../storage/store.ts';
import { cardKeyOf, type Deck, type Direction } from './progress-store.ts';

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

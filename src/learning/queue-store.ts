import { sql, type SelectQueryBuilder } from 'kysely';
import type { StoredEntry } from '../dictionary/entry-rules.ts';
import { prepared } from '../storage/prepared.ts';
import type { Schema } from '../storage/schema.ts';
import type { Reader } from '../storage/store.ts';
import { cardsOf, type Deck } from './progress-store.ts';

// Which entry a sitting asks next.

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

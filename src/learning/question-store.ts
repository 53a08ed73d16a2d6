import { sql, type SelectQueryBuilder } from 'kysely';
import { prepared } from '../storage/prepared.ts';
import type { Schema } from '../storage/schema.ts';
import type { Reader } from '../storage/store.ts';
import { fold } from '../text/normalise.ts';
import type { Sides } from './choice-rules.ts';

/** A list, and the side of it that is shown. */
export interface AskedList {
  readonly dictionaryId: string;
  readonly side: 'key' | 'value';
}

const ANSWER_SIDE = { key: 'value', value: 'key' } as const;
const TWINS_LIMIT = 50;
const CANDIDATES_LIMIT = 64;

function sidesOf(db: Reader, { dictionaryId, side }: AskedList): SelectQueryBuilder<Schema, 'entries', Sides> {
  return db
    .selectFrom('entries')
    .select([`${side} as prompt`, `${ANSWER_SIDE[side]} as answer`])
    .where('dictionary_id', '=', dictionaryId);
}

// The index holds only the start of a value, and is used only by a query that spells it in the same way.
const selectByValue = prepared((db: Reader, { dictionaryId, folded }: { dictionaryId: string; folded: string }) =>
  sidesOf(db, { dictionaryId, side: 'value' })
    .where(sql<boolean>`substr(folded_value, 1, 24) = substr(${folded}, 1, 24)`)
    .where('folded_value', '=', folded)
    .limit(sql.lit(TWINS_LIMIT)),
);

/** The entries that have this value, give or take its accents. */
export async function entriesWithValue(db: Reader, dictionaryId: string, value: string): Promise<Sides[]> {
  return (await selectByValue(db, { dictionaryId, folded: fold(value) })).rows;
}

const selectLastSlot = prepared((db: Reader, { dictionaryId }: { dictionaryId: string }) =>
  db
    .selectFrom('entries')
    .select('slot')
    .where('dictionary_id', '=', dictionaryId)
    .orderBy('slot', 'desc')
    .limit(sql.lit(1)),
);

/** How many slots there are up to the last one that is taken. */
export async function slotsInUse(db: Reader, dictionaryId: string): Promise<number> {
  const [last] = (await selectLastSlot(db, { dictionaryId })).rows;
  return last ? last.slot + 1 : 0;
}

export async function sidesAt(db: Reader, list: AskedList, slots: readonly number[]): Promise<Sides[]> {
  return slots.length > 0 ? sidesOf(db, list).where('slot', 'in', slots).orderBy('slot').execute() : [];
}

/** The first entries that show another prompt and have none of these answers. It may go through the whole list. */
export function sidesOtherThan(
  db: Reader,
  list: AskedList,
  prompt: string,
  answers: readonly string[],
): Promise<Sides[]> {
  return sidesOf(db, list)
    .where(list.side, '<>', prompt)
    .where(ANSWER_SIDE[list.side], 'not in', answers)
    .orderBy('slot')
    .limit(CANDIDATES_LIMIT)
    .execute();
}

/** The shortest answers that hold one of these folded words. It goes through the whole list, in the database. */
export async function answersHolding(db: Reader, list: AskedList, words: readonly string[]): Promise<string[]> {
  const folded = sql.ref(`folded_${ANSWER_SIDE[list.side]}`);
  const position = sql.raw(db.key.engine === 'postgres' ? 'strpos' : 'instr');
  const rows = await db
    .selectFrom('entries')
    .select(`${ANSWER_SIDE[list.side]} as answer`)
    .where('dictionary_id', '=', list.dictionaryId)
    .where((is) => is.or(words.map((word) => sql<boolean>`${position}(${folded}, ${word}) > 0`)))
    .orderBy(sql`length(${folded})`)
    .limit(CANDIDATES_LIMIT)
    .execute();
  return rows.map(({ answer }) => answer);
}

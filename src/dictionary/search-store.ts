import { sql, type RawBuilder, type SqlBool } from 'kysely';
import { inPages, nextTurn } from '../storage/batches.ts';
import { prepared } from '../storage/prepared.ts';
import type { Reader } from '../storage/store.ts';
import type { Dictionary } from './dictionary-rules.ts';

// All texts here are folded.

export const SUGGESTIONS = 25;
const CANDIDATES_PER_PAGE = 512;

function literally(text: string): string {
  return text.replace(/[!%_]/g, '!$&');
}

function like(column: 'folded_key' | 'folded_value', pattern: string): RawBuilder<SqlBool> {
  return sql<SqlBool>`${sql.ref(column)} like ${pattern} escape '!'`;
}

const selectKeys = prepared((db: Reader, { id, start, anywhere }: Record<'id' | 'start' | 'anywhere', string>) =>
  db
    .selectFrom('entries')
    .select('key')
    .where('dictionary_id', '=', id)
    .where(like('folded_key', anywhere))
    .orderBy(like('folded_key', start), 'desc')
    .orderBy('folded_key')
    .limit(SUGGESTIONS),
);

/** Keys that start with the text, then those that contain it. */
export async function keysContaining(db: Reader, { id }: Dictionary, text: string): Promise<string[]> {
  const { rows } = await selectKeys(db, { id, start: `${literally(text)}%`, anywhere: `%${literally(text)}%` });
  return rows.map(({ key }) => key);
}

/** Before a read of every entry. One that fits a page is short, and must not queue behind other members' long ones. */
export function turnToScan({ size }: Dictionary): Promise<void> {
  return size > CANDIDATES_PER_PAGE ? nextTurn() : Promise.resolve();
}

export interface Candidate {
  readonly slot: number;
  readonly key: string;
  /** Empty unless the entry has every word, in its key or its value. */
  readonly value: string;
}

/** Every entry, in pages by slot, which is about the order in which they lie in the file. With no words, keys alone. */
export function candidatePages(
  db: Reader,
  dictionary: Dictionary,
  words: readonly string[],
): AsyncGenerator<Candidate[]> {
  const patterns = words.map((word) => `%${literally(word)}%`);
  const hasEach = patterns.map((pattern) => sql`(${like('folded_key', pattern)} or ${like('folded_value', pattern)})`);
  const value =
    words.length > 0
      ? sql<string>`case when ${sql.join(hasEach, sql` and `)} then folded_value else '' end`
      : sql<string>`''`;
  const page = db
    .selectFrom('entries')
    .select(['slot', 'folded_key as key', value.as('value')])
    .where('dictionary_id', '=', dictionary.id)
    .orderBy('slot')
    .limit(CANDIDATES_PER_PAGE);
  return inPages((last) => turnToScan(dictionary).then(() => page.where('slot', '>', last?.slot ?? -1).execute()));
}

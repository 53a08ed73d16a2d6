import { sql, type RawBuilder, type SqlBool } from 'kysely';
import { pagingOf, type Paging } from '../storage/page.ts';
import { prepared } from '../storage/prepared.ts';
import type { Sql } from '../storage/schema.ts';
import { fold } from '../text/normalise.ts';
import { entriesAt, type StoredEntry } from './entry-store.ts';
import { rankOf } from './matching.ts';
import type { Dictionary } from './shelf.ts';

const SUGGESTIONS = 25;
const NEAREST = 5;
const RESULTS_PER_PAGE = 10;
/** Above any slot, and the length of any key. */
const DIGIT = 2 ** 20;

function literally(text: string): string {
  return text.replace(/[!%_]/g, '!$&');
}

function like(column: 'folded_key' | 'folded_value', pattern: string): RawBuilder<SqlBool> {
  return sql<SqlBool>`${sql.ref(column)} like ${pattern} escape '!'`;
}

const selectKeys = prepared((db, { id, start, anywhere }: Record<'id' | 'start' | 'anywhere', string>) =>
  db
    .selectFrom('entries')
    .select('key')
    .where('dictionary_id', '=', id)
    .where(like('folded_key', anywhere))
    .orderBy(like('folded_key', start), 'desc')
    .orderBy('folded_key')
    .limit(SUGGESTIONS),
);

/** Keys that start with what was typed, then those that contain it. */
export async function completeKey(db: Sql, { id }: Dictionary, typed: string): Promise<string[]> {
  const wanted = literally(fold(typed));
  const { rows } = await selectKeys(db, { id, start: `${wanted}%`, anywhere: `%${wanted}%` });
  return rows.map(({ key }) => key);
}

/** A slot and its key on each line: one long text reaches JavaScript far sooner than thousands of rows. */
const selectKeyLines = prepared((db, { id }: { id: string }) =>
  db
    .selectFrom('entries')
    .select(sql<string | null>`string_agg(slot || ' ' || folded_key, ${'\n'})`.as('lines'))
    .where('dictionary_id', '=', id),
);

async function slotsWithEveryWord(db: Sql, { id }: Dictionary, wanted: string): Promise<Set<number>> {
  const { slots } = await db
    .selectFrom('entries')
    .select(sql<string | null>`string_agg(cast(slot as text), ' ')`.as('slots'))
    .where('dictionary_id', '=', id)
    // Always true. It has the entries read by slot, which is about the order in which they lie in the file.
    .where('slot', '>=', 0)
    .where((is) => is.and(wanted.split(' ').map((word) => like('folded_value', `%${literally(word)}%`))))
    .executeTakeFirstOrThrow();
  return new Set(slots?.split(' ').map(Number));
}

async function rankedSlots(db: Sql, dictionary: Dictionary, text: string, inValues: boolean): Promise<number[]> {
  const wanted = fold(text);
  if (wanted === '') return [];
  const [keys] = (await selectKeyLines(db, { id: dictionary.id })).rows;
  const inValue = inValues ? await slotsWithEveryWord(db, dictionary, wanted) : new Set<number>();
  // Rank, then length, then slot, as the digits of one number: those sort with no function to call.
  const matches: number[] = [];
  for (const line of keys?.lines?.split('\n') ?? []) {
    const slot = Number.parseInt(line, 10);
    const key = line.slice(line.indexOf(' ') + 1);
    const rank = rankOf(key, wanted, inValue.has(slot));
    if (rank !== undefined) matches.push((rank * DIGIT + key.length) * DIGIT + slot);
  }
  return Array.from(new Float64Array(matches).sort(), (match) => match % DIGIT);
}

export async function nearestEntries(db: Sql, dictionary: Dictionary, key: string): Promise<StoredEntry[]> {
  return entriesAt(db, dictionary, (await rankedSlots(db, dictionary, key, false)).slice(0, NEAREST));
}

export interface Results extends Paging {
  readonly total: number;
  readonly entries: readonly StoredEntry[];
}

export async function search(db: Sql, dictionary: Dictionary, text: string, page: number): Promise<Results> {
  const slots = await rankedSlots(db, dictionary, text, true);
  const paging = pagingOf(slots.length, RESULTS_PER_PAGE, page);
  const entries = await entriesAt(db, dictionary, slots.slice(paging.offset, paging.offset + RESULTS_PER_PAGE));
  return { ...paging, total: slots.length, entries };
}

import { sql, type RawBuilder, type SqlBool } from 'kysely';
import { pagingOf, type Paging } from '../storage/page.ts';
import type { Sql } from '../storage/schema.ts';
import { fold } from '../text/normalise.ts';
import { entriesAt, type StoredEntry } from './entry-store.ts';
import { rankOf } from './matching.ts';
import type { Dictionary } from './shelf.ts';

const SUGGESTIONS = 25;
const NEAREST = 5;
const RESULTS_PER_PAGE = 10;

function like(column: 'folded_key' | 'folded_value', text: string, anchor: 'start' | 'anywhere'): RawBuilder<SqlBool> {
  const pattern = `${anchor === 'start' ? '' : '%'}${text.replace(/[!%_]/g, '!$&')}%`;
  return sql<SqlBool>`${sql.ref(column)} like ${pattern} escape '!'`;
}

/** Keys that start with what was typed, then those that contain it. */
export async function completeKey(db: Sql, { id }: Dictionary, typed: string): Promise<string[]> {
  const wanted = fold(typed);
  const keysWhere = (condition: RawBuilder<SqlBool>, limit: number): Promise<{ key: string }[]> =>
    db
      .selectFrom('entries')
      .select('key')
      .where('dictionary_id', '=', id)
      .where(condition)
      .orderBy('folded_key')
      .limit(limit)
      .execute();
  const starts = like('folded_key', wanted, 'start');
  const first = await keysWhere(starts, SUGGESTIONS);
  const inside = sql<SqlBool>`${like('folded_key', wanted, 'anywhere')} and not ${starts}`;
  const others = first.length < SUGGESTIONS ? await keysWhere(inside, SUGGESTIONS - first.length) : [];
  return [...first, ...others].map(({ key }) => key);
}

async function rankedSlots(db: Sql, { id }: Dictionary, text: string, inValues: boolean): Promise<number[]> {
  const wanted = fold(text);
  if (wanted === '') return [];
  const everyWord = sql.join(
    wanted.split(' ').map((word) => like('folded_value', word, 'anywhere')),
    sql` and `,
  );
  const rows = await db
    .selectFrom('entries')
    .select(['slot', 'folded_key', sql<SqlBool>`${inValues ? everyWord : sql`false`}`.as('inValue')])
    .where('dictionary_id', '=', id)
    .execute();
  const matches: { slot: number; rank: number; length: number }[] = [];
  for (const { slot, folded_key, inValue } of rows) {
    const rank = rankOf(folded_key, wanted, Boolean(inValue));
    if (rank !== undefined) matches.push({ slot, rank, length: folded_key.length });
  }
  return matches.sort((a, b) => a.rank - b.rank || a.length - b.length || a.slot - b.slot).map(({ slot }) => slot);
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

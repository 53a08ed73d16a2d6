import { pagingOf, type Paging } from '../storage/page.ts';
import type { Sql } from '../storage/schema.ts';
import { entriesAt, entriesOf, type StoredEntry } from './entry-store.ts';
import type { Dictionary } from './shelf.ts';

export const SORTS = ['slots', 'alphabet'] as const;
export type Sort = (typeof SORTS)[number];

const ENTRIES_PER_PAGE = 15;
const FRENCH = new Intl.Collator('fr', { numeric: true });

export interface Listing extends Paging {
  readonly entries: readonly StoredEntry[];
}

export async function listEntries(db: Sql, dictionary: Dictionary, sort: Sort, page: number): Promise<Listing> {
  const paging = pagingOf(dictionary.size, ENTRIES_PER_PAGE, page);
  const { offset } = paging;
  if (sort === 'slots') {
    return {
      ...paging,
      entries: await entriesOf(db, dictionary).orderBy('slot').offset(offset).limit(ENTRIES_PER_PAGE).execute(),
    };
  }
  // Neither engine sorts French by itself. Their order is close to it, which leaves the collator little to do.
  const keys = await db
    .selectFrom('entries')
    .select(['slot', 'key'])
    .where('dictionary_id', '=', dictionary.id)
    .orderBy('folded_key')
    .execute();
  const slots = keys.sort((a, b) => FRENCH.compare(a.key, b.key) || a.slot - b.slot).map(({ slot }) => slot);
  return { ...paging, entries: await entriesAt(db, dictionary, slots.slice(offset, offset + ENTRIES_PER_PAGE)) };
}

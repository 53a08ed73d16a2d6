import { pagingOf, type Paging } from '../storage/page.ts';
import type { Reader } from '../storage/store.ts';
import type { Dictionary } from './dictionary-rules.ts';
import type { StoredEntry } from './entry-rules.ts';
import { entriesAt, entriesBySlot, keysByFoldedOrder } from './entry-store.ts';
import { turnToScan } from './search-store.ts';

export const SORTS = ['slots', 'alphabet'] as const;
export type Sort = (typeof SORTS)[number];

export const ENTRIES_PER_PAGE = 15;
const FRENCH = new Intl.Collator('fr', { numeric: true });

export interface Listing extends Paging {
  readonly entries: readonly StoredEntry[];
}

export async function listEntries(db: Reader, dictionary: Dictionary, sort: Sort, page: number): Promise<Listing> {
  const paging = pagingOf(dictionary.size, ENTRIES_PER_PAGE, page);
  const { offset } = paging;
  if (sort === 'slots') {
    return {
      ...paging,
      entries: await entriesBySlot(db, dictionary, offset, ENTRIES_PER_PAGE),
    };
  }
  await turnToScan(dictionary);
  // Neither engine sorts French by itself. Their order is close to it, which leaves the collator little to do.
  const keys = await keysByFoldedOrder(db, dictionary);
  const slots = keys.sort((a, b) => FRENCH.compare(a.key, b.key) || a.slot - b.slot).map(({ slot }) => slot);
  return { ...paging, entries: await entriesAt(db, dictionary, slots.slice(offset, offset + ENTRIES_PER_PAGE)) };
}

import { pagingOf, type Paging } from '../storage/page.ts';
import type { Reader } from '../storage/store.ts';
import { fold, identityOf } from '../text/normalise.ts';
import type { Dictionary } from './dictionary-rules.ts';
import type { StoredEntry } from './entry-rules.ts';
import { entriesAt, findEntry } from './entry-store.ts';
import { rankOf, searchFor } from './search-rules.ts';
import { candidatePages, keysContaining, SUGGESTIONS } from './search-store.ts';

export const NEAREST = 5;
export const RESULTS_PER_PAGE = 10;

/** Enter takes the first suggestion, so that is the key as it was typed, accents included. */
export async function completeKey(db: Reader, dictionary: Dictionary, typed: string): Promise<string[]> {
  const [wanted, spelt] = [fold(typed), identityOf(typed)];
  const keys = await keysContaining(db, dictionary, wanted);
  const exact = fold(keys[0] ?? '') === wanted ? await findEntry(db, dictionary, typed) : undefined;
  const sameAccents = spelt === wanted ? [] : keys.filter((key) => identityOf(key).startsWith(spelt));
  return [...new Set([...(exact ? [exact.key] : []), ...sameAccents, ...keys])].slice(0, SUGGESTIONS);
}

async function rankedSlots(db: Reader, dictionary: Dictionary, text: string, inValues: boolean): Promise<number[]> {
  const wanted = searchFor(fold(text));
  if (wanted.text === '') return [];
  const exact = await findEntry(db, dictionary, text);
  const matches: { rank: number; length: number; slot: number }[] = [];
  for await (const page of candidatePages(db, dictionary, inValues ? wanted.words : [])) {
    for (const { slot, key, value } of page) {
      const rank = slot === exact?.slot ? -1 : rankOf(key, value, wanted);
      if (rank !== undefined) matches.push({ rank, length: key.length, slot });
    }
  }
  return matches.sort((a, b) => a.rank - b.rank || a.length - b.length || a.slot - b.slot).map(({ slot }) => slot);
}

export async function nearestEntries(db: Reader, dictionary: Dictionary, key: string): Promise<StoredEntry[]> {
  return entriesAt(db, dictionary, (await rankedSlots(db, dictionary, key, false)).slice(0, NEAREST));
}

export interface Results extends Paging {
  readonly total: number;
  readonly entries: readonly StoredEntry[];
}

export async function search(db: Reader, dictionary: Dictionary, text: string, page: number): Promise<Results> {
  const slots = await rankedSlots(db, dictionary, text, true);
  const paging = pagingOf(slots.length, RESULTS_PER_PAGE, page);
  const entries = await entriesAt(db, dictionary, slots.slice(paging.offset, paging.offset + RESULTS_PER_PAGE));
  return { ...paging, total: slots.length, entries };
}

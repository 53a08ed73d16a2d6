import { sql, type RawBuilder, type SqlBool } from 'kysely';
import { inPages, nextTurn, pagingOf, prepared, type Paging } from '../core/db/queries.ts';
import type { Reader } from '../core/db/store.ts';
import { fold, identityOf } from '../core/text.ts';
import type { Dictionary, StoredEntry } from './rules.ts';
import { entriesAt, entriesBySlot, findEntry, keysByFoldedOrder } from './store.ts';

// All texts here are folded: no case, no accents, no ligatures.

/** Whether at most `typos` letters added, dropped, changed or swapped turn one text into the other. */
function isWithinTypos(a: string, b: string, typos: number, i = 0, j = 0): boolean {
  if (Math.abs(a.length - i - (b.length - j)) > typos) return false;
  while (i < a.length && a.charCodeAt(i) === b.charCodeAt(j)) {
    i++;
    j++;
  }
  if (i >= a.length || j >= b.length) return Math.max(a.length - i, b.length - j) <= typos;
  if (typos === 0) return false;
  const swapped = a[i] === b[j + 1] && a[i + 1] === b[j];
  return (
    isWithinTypos(a, b, typos - 1, i + 1, j + 1) ||
    isWithinTypos(a, b, typos - 1, i + 1, j) ||
    isWithinTypos(a, b, typos - 1, i, j + 1) ||
    (swapped && isWithinTypos(a, b, typos - 1, i + 2, j + 2))
  );
}

const WORD_BREAK = /[ '(,/-]/;

function hasTypos(key: string, wanted: string, typos: number): boolean {
  if (isWithinTypos(key, wanted, typos)) return true;
  return (
    key.length > wanted.length &&
    WORD_BREAK.test(key) &&
    key.split(WORD_BREAK).some((word) => isWithinTypos(word, wanted, typos))
  );
}

const LETTER = /[\p{L}\p{N}]/u;

function isBreak(text: string, position: number): boolean {
  return !LETTER.test(text.charAt(position));
}

function hasWholeWord(text: string, word: string): boolean {
  for (let at = text.indexOf(word); at !== -1; at = text.indexOf(word, at + 1))
    if (isBreak(text, at - 1) && isBreak(text, at + word.length)) return true;
  return false;
}

const RANKS = {
  sameKey: 0,
  wordOfKey: 1,
  sameValue: 2,
  wordOfValue: 3,
  startOfKey: 4,
  startOfWord: 5,
  partOfKey: 6,
  partOfValue: 7,
  oneTypo: 8,
  twoTypos: 9,
} as const;

interface Search {
  readonly text: string;
  readonly words: readonly string[];
}

/** That of a sentence: the signs of `c#`, `50%` and `-ment` belong to the word. */
const PUNCTUATION_AROUND = /^[^\P{P}#%&@_-]+|[^\P{P}#%&@_-]+$/gu;

function searchFor(text: string): Search {
  const typed = text.split(' ');
  const words = typed.filter((word) => /\P{P}/u.test(word)).map((word) => word.replace(PUNCTUATION_AROUND, ''));
  return { text, words: [...new Set(words.length > 0 ? words : typed)] };
}

function rankOfWord(key: string, value: string, word: string): number | undefined {
  const position = key.indexOf(word);
  if (position !== -1 && hasWholeWord(key, word)) return RANKS.wordOfKey;
  if (hasWholeWord(value, word)) return RANKS.wordOfValue;
  if (position === 0) return RANKS.startOfKey;
  if (position > 0) return isBreak(key, position - 1) ? RANKS.startOfWord : RANKS.partOfKey;
  return value.includes(word) ? RANKS.partOfValue : undefined;
}

function rankOfTypos(key: string, text: string): number | undefined {
  // A short word is one or two letters away from too many others.
  if (text.length >= 3 && hasTypos(key, text, 1)) return RANKS.oneTypo;
  return text.length >= 7 && hasTypos(key, text, 2) ? RANKS.twoTypos : undefined;
}

/** How well an entry answers a search, lowest first: as well as the word that it has least. Undefined if it does not. */
function rankOf(key: string, value: string, { text, words }: Search): number | undefined {
  if (key === text) return RANKS.sameKey;
  let worst = 0;
  for (const word of words) {
    const rank = rankOfWord(key, value, word);
    if (rank === undefined) return rankOfTypos(key, text);
    worst = Math.max(worst, rank);
  }
  return value === text ? Math.min(worst, RANKS.sameValue) : worst;
}

const WORDS_BEFORE = 3;

/** A value from just before the first word that matches a search, so that a short excerpt shows the match. */
export function excerptAround(value: string, searched: string): string {
  const wanted = fold(searched).split(' ').filter(Boolean);
  const words = value.split(/\s+/);
  const folded = words.map(fold);
  const whole = folded.findIndex((word) => wanted.some((each) => hasWholeWord(word, each)));
  const first = whole === -1 ? folded.findIndex((word) => wanted.some((each) => word.includes(each))) : whole;
  const start = first - WORDS_BEFORE;
  return start > WORDS_BEFORE ? `… ${words.slice(start).join(' ')}` : value;
}

// All texts here are folded.

const SUGGESTIONS = 25;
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
async function keysContaining(db: Reader, { id }: Dictionary, text: string): Promise<string[]> {
  const { rows } = await selectKeys(db, { id, start: `${literally(text)}%`, anywhere: `%${literally(text)}%` });
  return rows.map(({ key }) => key);
}

/** Before a read of every entry. One that fits a page is short, and must not queue behind other members' long ones. */
function turnToScan({ size }: Dictionary): Promise<void> {
  return size > CANDIDATES_PER_PAGE ? nextTurn() : Promise.resolve();
}

interface Candidate {
  readonly slot: number;
  readonly key: string;
  /** Empty unless the entry has every word, in its key or its value. */
  readonly value: string;
}

/** Every entry, in pages by slot, which is about the order in which they lie in the file. With no words, keys alone. */
function candidatePages(db: Reader, dictionary: Dictionary, words: readonly string[]): AsyncGenerator<Candidate[]> {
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

const NEAREST = 5;
const RESULTS_PER_PAGE = 10;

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

export const SORTS = ['slots', 'alphabet'] as const;
export type Sort = (typeof SORTS)[number];

const ENTRIES_PER_PAGE = 15;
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

// Finds entries: the pages of /dico liste, the suggestions for a key, and the search of /dico chercher.
// Texts are compared once folded, which ignores case and accents.

import { sql, type RawBuilder, type SqlBool } from 'kysely';
import { inPages, nextTurn, pagingOf, prepared, type Paging } from '../core/db/queries.ts';
import type { Reader } from '../core/db/store.ts';
import { foldCase, foldForSearch } from '../core/text.ts';
import { isShown, NO_CHAPTER, type Chapter } from './chapters.ts';
import type { Dictionary, StoredEntry } from './rules.ts';
import { entriesAt, entriesOf, findEntry } from './store.ts';

const ENTRIES_PER_PAGE = 15;
const RESULTS_PER_PAGE = 10;
const SUGGESTIONS = 25;
const NEAREST_KEYS = 5;
const ROWS_PER_SCAN = 512;

/** Scans of large dictionaries take turns, so as not to stall the bot. A small one is quick, and skips the wait. */
function waitToScan({ size }: Dictionary): Promise<void> {
  return size > ROWS_PER_SCAN ? nextTurn() : Promise.resolve();
}

// Listing

export const SORTS = ['slots', 'alphabet'] as const;
export type Sort = (typeof SORTS)[number];

const FRENCH = new Intl.Collator('fr', { numeric: true });

export interface EntryPage extends Paging {
  readonly entries: readonly StoredEntry[];
}

/** One page of a dictionary, or of one of its chapters. */
export async function listEntries(
  db: Reader,
  dictionary: Dictionary,
  sort: Sort,
  page: number,
  chapter?: Chapter,
): Promise<EntryPage> {
  const paging = pagingOf((chapter ?? dictionary).size, ENTRIES_PER_PAGE, page);
  const { offset } = paging;
  const listed = entriesOf(db, dictionary, chapter?.id).clearSelect();
  // No index holds the entries that have no chapter, so finding them may read the whole dictionary too.
  if (sort === 'alphabet' || chapter?.id === NO_CHAPTER) await waitToScan(dictionary);
  if (sort === 'slots') {
    // Slots come first, because PostgreSQL works out every column of the rows that an offset skips.
    const rows = await listed.select('slot').orderBy('slot').offset(offset).limit(ENTRIES_PER_PAGE).execute();
    return {
      ...paging,
      entries: await entriesAt(
        db,
        dictionary,
        rows.map(({ slot }) => slot),
      ),
    };
  }
  // Neither engine sorts French by itself. The order of folded keys is close, which leaves the collator little to do.
  const keys = await listed.select(['slot', 'key']).orderBy('folded_key').execute();
  const slots = keys.sort((a, b) => FRENCH.compare(a.key, b.key) || a.slot - b.slot).map(({ slot }) => slot);
  return { ...paging, entries: await entriesAt(db, dictionary, slots.slice(offset, offset + ENTRIES_PER_PAGE)) };
}

// Suggesting keys

function escapeLike(text: string): string {
  return text.replace(/[!%_]/g, '!$&');
}

function like(column: `folded_${'key' | 'value' | 'note'}`, pattern: string): RawBuilder<SqlBool> {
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

/**
 * Suggests one's own keys that start with the text, then those that contain it.
 * Enter takes the first suggestion, so keys whose accents match what was typed come before the others.
 */
export async function completeKey(db: Reader, dictionary: Dictionary, typed: string): Promise<string[]> {
  const [wanted, spelt] = [foldForSearch(typed), foldCase(typed)];
  const start = `${escapeLike(wanted)}%`;
  const keys = (await selectKeys(db, { id: dictionary.id, start, anywhere: `%${start}` })).rows.map(({ key }) => key);
  const exact = foldForSearch(keys[0] ?? '') === wanted ? await findEntry(db, dictionary, typed) : undefined;
  const sameAccents = spelt === wanted ? [] : keys.filter((key) => foldCase(key).startsWith(spelt));
  return [...new Set([...(exact ? [exact.key] : []), ...sameAccents, ...keys])].slice(0, SUGGESTIONS);
}

// Searching

/** Loads the other lists that a search may turn to. It is not called if the first dictionary answers. */
export type OtherLists = () => Promise<readonly Dictionary[]>;

export interface SearchResults extends EntryPage {
  /** The one list that all the results come from. */
  readonly dictionary: Dictionary;
  readonly total: number;
  /** The slots of this page's entries that would not match without their note. */
  readonly byNote: ReadonlySet<number>;
}

/** Turns to the other lists if the first has no match, or only matches with a typo. */
export async function searchEntries(
  db: Reader,
  first: Dictionary,
  text: string,
  page: number,
  otherLists?: OtherLists,
): Promise<SearchResults> {
  const found = await findMatches(db, first, text, true);
  const others = otherLists && bestRank(found) >= MATCH_RANKS.oneTypo ? await otherLists() : [];
  const { dictionary, matches } = await findBetterMatches(db, found, others, text, true);
  const paging = pagingOf(matches.length, RESULTS_PER_PAGE, page);
  const shown = matches.slice(paging.offset, paging.offset + RESULTS_PER_PAGE);
  const inNotes = shown.filter(({ rank }) => rank === MATCH_RANKS.wordOfNote || rank === MATCH_RANKS.partOfNote);
  const entries = await entriesAt(db, dictionary, slotsOf(shown));
  return { ...paging, dictionary, total: matches.length, entries, byNote: new Set(slotsOf(inNotes)) };
}

/** The entries to offer when a key is not found, from the list that comes closest. A whole word of a value counts. */
export async function nearestEntries(
  db: Reader,
  first: Dictionary,
  key: string,
  others: readonly Dictionary[] = [],
): Promise<{ dictionary: Dictionary; entries: StoredEntry[] }> {
  const found = await findMatches(db, first, key, false);
  const { dictionary, matches } = await findBetterMatches(db, found, others, key, false);
  return { dictionary, entries: await entriesAt(db, dictionary, slotsOf(matches.slice(0, NEAREST_KEYS))) };
}

type Match = Readonly<Record<'rank' | 'length' | 'slot', number>>;

/** The matches in one list, the best first. */
type Found = { readonly dictionary: Dictionary; readonly matches: readonly Match[] };

function slotsOf(matches: readonly Match[]): number[] {
  return matches.map(({ slot }) => slot);
}

function bestRank({ matches }: Found): number {
  return matches[0]?.rank ?? Infinity;
}

/** Keeps the list that has the best match, and the earliest of those that tie. */
async function findBetterMatches(
  db: Reader,
  first: Found,
  others: readonly Dictionary[],
  typed: string,
  isFullText: boolean,
): Promise<Found> {
  let best = first;
  for (const other of others) {
    if (bestRank(best) === MATCH_RANKS.exactKey) break;
    // Many small lists add up to a long read, so even those take turns.
    await nextTurn();
    const found = await findMatches(db, other, typed, isFullText);
    if (bestRank(found) < bestRank(best)) best = found;
  }
  return best;
}

async function findMatches(db: Reader, dictionary: Dictionary, typed: string, isFullText: boolean): Promise<Found> {
  const text = foldForSearch(typed);
  const matches: Match[] = [];
  if (text === '') return { dictionary, matches };
  const query = { text, words: searchedWords(text), parts: partsOf(text) };
  const exact = await findEntry(db, dictionary, typed);
  function rankOf(key: string, texts: string): number | undefined {
    const rank = rankEntry(key, texts, query);
    return isFullText || !FULL_TEXT_RANKS.has(rank) ? rank : rankEntry(key, '', query);
  }
  async function scan(words: readonly string[], slips: number): Promise<void> {
    for await (const page of scanEntries(db, dictionary, words, slips)) {
      for (const { slot, key, texts } of page) {
        const rank = slot === exact?.slot ? MATCH_RANKS.exactKey : rankOf(key, texts);
        if (rank !== undefined) matches.push({ rank, length: key.length, slot });
      }
    }
  }
  await scan(query.words, 0);
  // Finding a mistyped phrase in a value means reading many values, so it is the last resort.
  if (isFullText && matches.length === 0 && query.parts.length > 1) await scan(query.parts, 1);
  return { dictionary, matches: matches.sort((a, b) => a.rank - b.rank || a.length - b.length || a.slot - b.slot) };
}

/** A sentence's punctuation around a word. The signs in `c#`, `50%` and `-ment` are part of the word, and stay. */
const PUNCTUATION_AROUND = /^[^\P{P}#%&@_-]+|[^\P{P}#%&@_-]+$/gu;

function searchedWords(text: string): string[] {
  const typed = text.split(' ');
  const words = typed.filter((word) => /\P{P}/u.test(word)).map((word) => word.replace(PUNCTUATION_AROUND, ''));
  return [...new Set(words.length > 0 ? words : typed)];
}

/** `texts` is the value and the note, on a line each. Folding leaves no other line break. */
type FoldedEntry = Pick<StoredEntry, 'slot' | 'key'> & { readonly texts: string };

/**
 * Reads every key, because any of them may match with a typo. Slot order is used as it is close to the order on disk.
 * Values and notes are long, so they are read only if their entry contains all the words but `slips`, and else
 * come back empty.
 */
function scanEntries(
  db: Reader,
  dictionary: Dictionary,
  words: readonly string[],
  slips: number,
): AsyncGenerator<FoldedEntry[]> {
  const patterns = words.map((word) => `%${escapeLike(word)}%`);
  const hasEach = patterns.map(
    (each) => sql`(${like('folded_key', each)} or ${like('folded_value', each)} or ${like('folded_note', each)})`,
  );
  const counts = hasEach.map((has) => sql`cast(${has} as integer)`);
  // Unlike a sum, `and` stops at the first word that is missing.
  const isWanted =
    slips === 0 ? sql.join(hasEach, sql` and `) : sql`${sql.join(counts, sql` + `)} >= ${words.length - slips}`;
  const texts = sql<string>`case when ${isWanted} then folded_value || '\n' || folded_note else '' end`;
  const page = db
    .selectFrom('entries')
    .select(['slot', 'folded_key as key', texts.as('texts')])
    .where('dictionary_id', '=', dictionary.id)
    .where(isShown(dictionary))
    .orderBy('slot')
    .limit(ROWS_PER_SCAN);
  return inPages((last) => waitToScan(dictionary).then(() => page.where('slot', '>', last?.slot ?? -1).execute()));
}

// Ranking

/** A folded text, its `words` as spaces part them, and its `parts`, which hyphens and apostrophes part too. */
type Query = { readonly text: string; readonly words: readonly string[]; readonly parts: readonly string[] };

const MATCH_RANKS = {
  /** With the same accents too. */
  exactKey: -1,
  sameKey: 0,
  wordOfKey: 1,
  sameValue: 2,
  wordOfValue: 3,
  startOfKey: 4,
  startOfWord: 5,
  partOfKey: 6,
  partOfValue: 7,
  wordOfNote: 8,
  partOfNote: 9,
  oneTypo: 10,
  twoTypos: 11,
} as const;

/** These say too little of an entry to offer it in place of a missing key. */
const FULL_TEXT_RANKS = new Set<number | undefined>([
  MATCH_RANKS.partOfValue,
  MATCH_RANKS.wordOfNote,
  MATCH_RANKS.partOfNote,
]);

/** An entry gets the worst of its ranks for the searched words. Lower is better, and undefined is no match. */
function rankEntry(key: string, texts: string, query: Query): number | undefined {
  const { text, words } = query;
  if (key === text) return MATCH_RANKS.sameKey;
  const [value = '', note = ''] = texts ? texts.split('\n') : [];
  let worst = 0;
  for (const word of words) {
    const rank = rankWord(key, value, note, word);
    if (rank === undefined) return rankTypos(key, query) ?? (value ? rankTypos(value, query) : undefined);
    worst = Math.max(worst, rank);
  }
  return value === text ? Math.min(worst, MATCH_RANKS.sameValue) : worst;
}

function rankWord(key: string, value: string, note: string, word: string): number | undefined {
  const position = key.indexOf(word);
  if (position !== -1 && hasWholeWord(key, word)) return MATCH_RANKS.wordOfKey;
  if (hasWholeWord(value, word)) return MATCH_RANKS.wordOfValue;
  if (position === 0) return MATCH_RANKS.startOfKey;
  if (position > 0) return isBreak(key, position - 1) ? MATCH_RANKS.startOfWord : MATCH_RANKS.partOfKey;
  if (value.includes(word)) return MATCH_RANKS.partOfValue;
  if (!note.includes(word)) return undefined;
  return hasWholeWord(note, word) ? MATCH_RANKS.wordOfNote : MATCH_RANKS.partOfNote;
}

function hasWholeWord(text: string, word: string): boolean {
  for (let at = text.indexOf(word); at !== -1; at = text.indexOf(word, at + 1))
    if (isBreak(text, at - 1) && isBreak(text, at + word.length)) return true;
  return false;
}

function isBreak(text: string, position: number): boolean {
  return !/[\p{L}\p{N}]/u.test(text.charAt(position));
}

/** Short texts are allowed fewer typos, because they are one or two letters away from too many words. */
function rankTypos(key: string, query: Query): number | undefined {
  const { length } = query.text;
  if (length >= 3 && matchesWithinTypos(key, query, 1)) return MATCH_RANKS.oneTypo;
  return length >= 7 && matchesWithinTypos(key, query, 2) ? MATCH_RANKS.twoTypos : undefined;
}

const WORD_BREAK = /[ '(),;.!?/-]/;

function partsOf(text: string): string[] {
  return text.split(WORD_BREAK).filter(Boolean);
}

/** Compares the text with a whole key or value. Failing that, it must have all of its words but one, and nearly that one. */
function matchesWithinTypos(key: string, { text, parts }: Query, typos: number): boolean {
  if (isWithinTypos(key, text, typos)) return true;
  if (key.length + typos < text.length || !WORD_BREAK.test(key)) return false;
  const at = parts.findIndex((part) => !hasWholeWord(key, part));
  const slip = parts[at];
  if (!slip || (typos > 1 && slip.length < 7) || !parts.slice(at + 1).every((part) => hasWholeWord(key, part)))
    return false;
  return partsOf(key).some((word) => isWithinTypos(word, slip, typos) && !parts.includes(word));
}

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

/** Whether two keys have the same longest word or, from five letters, nearly: `le loyer` and `un loyer`. */
export function haveSameMainWord(a: string, b: string): boolean {
  const [one = '', other = ''] = [a, b].map((key) =>
    partsOf(foldForSearch(key)).reduce((longest, word) => (word.length >= longest.length ? word : longest), ''),
  );
  return one !== '' && isWithinTypos(one, other, Math.max(one.length, other.length) >= 5 ? 1 : 0);
}

const WORDS_BEFORE_MATCH = 3;

/** Starts a value or a note just before the first word that matches a search, so that a short excerpt shows the match. */
export function excerptAround(value: string, searched: string): string {
  const wanted = searchedWords(foldForSearch(searched)).filter(Boolean);
  const words = value.split(/\s+/);
  const folded = words.map(foldForSearch);
  const whole = folded.findIndex((word) => wanted.some((each) => hasWholeWord(word, each)));
  const first = whole === -1 ? folded.findIndex((word) => wanted.some((each) => word.includes(each))) : whole;
  const start = first - WORDS_BEFORE_MATCH;
  return start > WORDS_BEFORE_MATCH ? `… ${words.slice(start).join(' ')}` : value;
}

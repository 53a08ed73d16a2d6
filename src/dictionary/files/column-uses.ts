// Gives each column of a file its use: the key, the value, the chapter, or else a line of the note.
// The member's choice comes first, then the columns' names, then what the columns hold.

import { foldCase, foldForSearch } from '../../core/text.ts';
import { mostly, type GridRow } from '../../files/grid.ts';
import { CHAPTER_LIMIT, CHAPTER_NAME_LIMIT } from '../limits.ts';
import { areYears, cellOf, PROFILES, type Column } from './columns.ts';
import { wordCount, type ColumnName } from './header.ts';
import { BETWEEN_FORMS, BETWEEN_MEANINGS, GROUP_COLUMN, type ReadOptions } from './reading.ts';

export interface ColumnUses extends Pair {
  /** What joins the value's columns, if there are several. */
  readonly between: string;
  readonly notes: readonly number[];
  readonly chapter?: number;
  /** For the key's column or the value's, another that is read where it is empty. */
  readonly standIns: ReadonlyMap<number, number>;
}

interface Pair {
  readonly key: number;
  readonly values: readonly number[];
  readonly isSure: boolean;
}

/** Rows that have the same columns: a whole file, or the Anki notes of one type. */
export interface Table {
  readonly rows: readonly GridRow[];
  readonly columns: readonly Column[];
  /** The columns that an Anki card's question shows. */
  readonly asked?: readonly number[];
  readonly hidden?: readonly number[];
}

export function chooseUses(table: Table, options: ReadOptions): ColumnUses {
  const { rows, columns, hidden = [] } = table;
  const pair = withMembersChoice(columns, guessPair(table), options);
  const hasGroups = rows.some(({ group }) => group !== undefined);
  const others = columns.filter(({ index }) => index !== pair.key && !pair.values.includes(index));
  const free = [...others.map(({ index }) => index), ...(hasGroups ? [GROUP_COLUMN] : [])];

  const visible = others.filter(({ index }) => !hidden.includes(index));
  const undecided = visible.filter(({ index }) => !options.noteColumns?.includes(index));
  const { chapterColumn = guessChapter(rows, undecided, hasGroups) } = options;
  const chapter = free.find((index) => index === chapterColumn);
  const texts = visible.filter(({ isText, role }) => isText || role === 'note').map(({ index }) => index);
  const { noteColumns = [...texts, GROUP_COLUMN].filter((index) => index !== chapter) } = options;

  const joined = columns.filter(({ index }) => pair.values.includes(index));
  const areForms = joined.some(
    ({ role }, at) => role === 'form' || joined.slice(0, at).some((earlier) => likeness(earlier, joined[at]) >= 0.5),
  );
  const standIns = columns
    .filter(({ index }) => index === pair.key || pair.values.includes(index))
    .flatMap((side) =>
      visible
        .filter((other) => canStandIn(other, side))
        .slice(0, 1)
        .map(({ index }): [number, number] => [side.index, index]),
    );
  const notes = free.filter((index) => noteColumns.includes(index));
  return { ...pair, between: areForms ? BETWEEN_FORMS : BETWEEN_MEANINGS, notes, chapter, standIns: new Map(standIns) };
}

/** A word that has no kanji is found in the column of kana, and one language may be spread over `de` and `de_nom`. */
function canStandIn(other: Column, side: Column): boolean {
  if (side.language) return other.language === side.language;
  const isKana = mostly(
    other.texts,
    (text) => /^[^\p{Script=Han}]*[ぁ-ヺ][^\p{Script=Han}]*$/u.test(text.slice(0, 30)),
    0.8,
  );
  return isKana && mostly(side.texts, (text) => /\p{Script=Han}/u.test(text), 0.8);
}

/** A column that the member takes from one side is replaced by the one that it frees, so that the two swap. */
function withMembersChoice(all: readonly Column[], guess: Pair, { keyColumn, valueColumns = [] }: ReadOptions): Pair {
  const indexes = all.map(({ index }) => index);
  const givenKey = indexes.find((index) => index === keyColumn);
  const given = indexes.filter((index) => valueColumns.includes(index) && index !== givenKey);
  if (givenKey === undefined && given.length === 0) return guess;
  const spare = [guess.key, ...guess.values, ...indexes].find((index) => index !== givenKey && !given.includes(index));
  const values = given.length > 0 ? given : guess.values.filter((index) => index !== givenKey);
  return { key: givenKey ?? spare ?? guess.key, values: values.length > 0 ? values : [guess.key], isSure: true };
}

// The key and the value

/** Columns are compared in pairs, so only this many are candidates. */
const COLUMNS_COMPARED = 25;

function guessPair({ columns, asked = [], hidden = [] }: Table): Pair {
  const all = columns.slice(0, COLUMNS_COMPARED);
  const ranks = new Map(all.map((column) => [column, rankOf(column, all, hidden)]));
  const ranked = all.toSorted((left, right) => (ranks.get(left) ?? 0) - (ranks.get(right) ?? 0));
  const special = verbTable(all, ranked) ?? datedList(all, ranked);
  if (special) return special;

  const named = chooseByNames(all, ranked);
  const bestTwo = ranked.slice(0, 2).toSorted((left, right) => left.index - right.index);
  const key = named.key ?? (named.value ? ranked : bestTwo).find((column) => column !== named.value);
  const value = named.value ?? ranked.find((column) => column !== key);
  const keyIndex = key?.index ?? (value?.index === 0 ? 1 : 0);
  const valueIndex = value?.index ?? keyIndex + 1;
  // An Anki card is asked as its template asks it.
  if (asked.includes(valueIndex) && !asked.includes(keyIndex))
    return { key: valueIndex, values: [keyIndex], isSure: true };

  const isNamed = (column?: Column): boolean => column === named.key || column === named.value;
  const isGood = (column?: Column): boolean =>
    !!column && (isNamed(column) || (ranks.get(column) === 0 && !column.role));
  // An unknown column of words that was passed over may be the key after all, or another language.
  const isPassedOver = (column: Column): boolean =>
    column.index < keyIndex &&
    column !== value &&
    column.profile === 'words' &&
    isMain(column) &&
    !column.language &&
    !isGrammar(column);
  // A sentence that uses its word may be an example, or a definition.
  const mayBeExample = (column: Column): boolean =>
    column.index <= valueIndex &&
    !column.role &&
    isExample(column, all) &&
    all.some((later) => later.index > column.index && ranks.get(later) === 0);
  const isUnclear = (): boolean =>
    (key?.role !== 'key' && all.some(isPassedOver)) || (!named.value && all.some(mayBeExample));
  return {
    key: keyIndex,
    values: [valueIndex],
    isSure: all.length <= 2 || (isGood(key) && isGood(value) && !isUnclear()),
  };
}

const isMain = ({ role }: Column): boolean =>
  role === undefined || role === 'key' || role === 'value' || role === 'form';

const isReadable = ({ profile }: Column): boolean => profile === 'words' || profile === 'pronunciation';

/** Lower is better, and a column of words gets 0. So does a first column in kana or pinyin, which may be the key. */
function rankOf(column: Column, all: readonly Column[], hidden: readonly number[]): number {
  const rank = column === all.find(isReadable) ? 0 : PROFILES.indexOf(column.profile);
  if (!isMain(column) || hidden.includes(column.index)) return rank + 1.5;
  if (rank > 0 || all.length <= 2 || column.name) return rank;
  // A theme or an article repeats itself, even in a list too short for the `repeated` profile.
  const isBetter = (other: Column): boolean =>
    other.distinct === 1 && other.profile === 'words' && !isExample(other, all);
  const isCategory = column.distinct <= 0.8 && all.filter(isBetter).length >= 2;
  return isCategory || isExample(column, all) ? 0.5 : 0;
}

const SENTENCE = /\s\S+\s.*[.!?…]["»”]?$|.{4}[。！？]$/s;

/** Examples are longer texts that use the word before them, and sentences after those are their translations. */
function isExample(column: Column, all: readonly Column[]): boolean {
  const [words, ...others] = all.filter(
    (other) => other.index < column.index && isReadable(other) && !isGrammar(other),
  );
  if (!words) return false;
  const usesWord = (examples: Column): boolean => {
    const rows = examples.cells.slice(0, 50).map((text, row) => ({ text, word: words.cells[row] ?? '' }));
    const holds = ({ text, word }: { text: string; word: string }): boolean =>
      (SENTENCE.test(text) ? !SENTENCE.test(word) : wordCount(text) > wordCount(word) + 1) &&
      foldForSearch(text).includes(stemOf(word));
    return mostly(rows, holds, 0.5);
  };
  return usesWord(column) || (mostly(column.texts, (text) => SENTENCE.test(text), 0.6) && others.some(usesWord));
}

/** The start of a key's longest word, which its inflected forms mostly keep. */
function stemOf(key: string): string {
  const words = foldForSearch(key).split(/[^\p{L}\p{M}]+/u);
  const longest = words.reduce((best, word) => (word.length >= best.length ? word : best));
  return longest.slice(0, Math.min(5, Math.max(longest.length - 2, Math.ceil(longest.length / 2)))) || key;
}

/** The columns that the names point to: by role (`mot`, `sens`), by two languages, or by one of each. */
function chooseByNames(all: readonly Column[], ranked: readonly Column[]): { key?: Column; value?: Column } {
  const hasTwoBetter = all.filter((column) => column.profile === 'words' && isMain(column)).length >= 2;
  const usable = all.filter(
    ({ profile, role }) =>
      !hasTwoBetter || (role === 'value' && profile !== 'empty') || !['numbers', 'codes', 'empty'].includes(profile),
  );
  const withRole = (role: ColumnName['role']): Column | undefined =>
    ranked.find((column) => column.role === role && usable.includes(column));
  const [key, value] = [withRole('key'), withRole('value')];
  if (key && value) return { key, value };
  const first = usable.find(({ language }) => language);
  const second = usable.find(({ language }) => language && language !== first?.language);
  if (first && second) return { key: first, value: second };
  const lone = usable.find((column) => column.language && column !== key && column !== value);
  if (key ?? value) return { key: key ?? lone, value: value ?? lone };
  const comesFirst = ranked.slice(0, 2).every(({ index }) => index >= (lone?.index ?? 0));
  return comesFirst ? { key: lone } : { value: lone };
}

/** Numbers in the first column are the keys if they look like years, or stand before two columns of proper names. */
function datedList(all: readonly Column[], ranked: readonly Column[]): Pair | undefined {
  const [first, next, third] = all;
  if (!first?.isText || !next || first.distinct <= 0.8 || next !== ranked[0]) return undefined;
  if (all.some(({ role, language }) => role === 'key' || language)) return undefined;
  const areNames = (column?: Column): boolean => mostly(column?.texts ?? [], (text) => /^\p{Lu}/u.test(text), 0.8);
  const isDated = areYears(first.texts);
  if (!isDated && !(first.profile === 'numbers' && areNames(next) && areNames(third))) return undefined;
  const namesEvents = areNames(next) || mostly(next.texts, (text) => wordCount(text) > 2, 0.5);
  return { key: first.index, values: [next.index], isSure: !third || (isDated && namesEvents) };
}

// Verb tables

/** More than this is a whole conjugation, which nobody types as one answer. */
const TENSE_LIMIT = 5;

const initialOf = (text = ''): string => foldForSearch(text.replace(/^to /i, '')).charAt(0);

/** The share of rows in which two columns begin with the same letter, as the forms of one verb do. */
function likeness(left?: Column, right?: Column): number {
  const rows = left?.cells.slice(0, 100) ?? [];
  const alike = rows.filter((text, row) => text !== '' && initialOf(text) === initialOf(right?.cells[row]));
  return alike.length / Math.max(1, rows.length);
}

/** The meaning is the key, and the verb's forms are the value. With no meaning, the base form is the key. */
function verbTable(all: readonly Column[], ranked: readonly Column[]): Pair | undefined {
  const words = ranked.filter((column) => isReadable(column) && isMain(column));
  const named = all.filter((column) => column.role === 'form' && words.includes(column));
  // Under « Present;Past », the first named tense is the base form.
  const startsWithBase =
    named.length > 1 &&
    !words.some((other) => !named.includes(other) && named.some((form) => likeness(other, form) >= 0.3));
  const forms = named.length > 0 ? named.slice(startsWithBase ? 1 : 0) : unnamedForms(all);
  // The base form is found by its spelling, because a column « Infinitif » may hold the French meaning instead.
  const closeness = (column: Column): number => Math.max(...forms.map((form) => likeness(column, form)));
  const rest = words.filter((column) => !forms.includes(column));
  const [base] = rest.toSorted((left, right) => closeness(right) - closeness(left));
  if (!base || forms.length === 0 || closeness(base) < 0.3) return undefined;
  // Other tenses may have names that are not known.
  const unknown = rest.filter(
    (column) => column === base || (closeness(column) >= 0.6 && !column.role && !column.language),
  );
  const [first = base, ...later] = all.filter((column) => unknown.includes(column));
  const tenses = all.filter((column) => later.includes(column) || forms.includes(column));
  if (tenses.length > TENSE_LIMIT) return undefined;
  const meanings = rest.filter((column) => !unknown.includes(column) && column.distinct > 0.8);
  const meaning =
    meanings.find(({ role }) => role === 'value') ?? meanings.find(({ language }) => language) ?? meanings[0];
  const values = (meaning ? [first, ...tenses] : tenses).map(({ index }) => index);
  return {
    key: (meaning ?? first).index,
    values,
    isSure: named.length > 0 && (!meaning || meaning.role !== undefined || meaning.language !== undefined),
  };
}

/** With no names to go by: the last two of three neighbouring columns of single words that begin alike. */
function unnamedForms(all: readonly Column[]): Column[] {
  const isSingle = ({ texts, role, language, profile }: Column): boolean =>
    !role &&
    !language &&
    profile === 'words' &&
    texts.length >= 5 &&
    mostly(texts, (text) => /^(?:to )?\S+$/i.test(text), 0.7);
  const triples = all
    .map((_, at) => all.slice(at, at + 3))
    .filter((three) => three.length === 3 && three.every(isSingle));
  // Past tenses stray the most: went, was, ate.
  return (
    triples
      .find(([base, past, participle]) => likeness(base, past) >= 0.5 && likeness(base, participle) >= 0.8)
      ?.slice(1) ?? []
  );
}

// The chapter

/** Parts of speech, genders and articles: they sort words, but are not chapters. */
const GRAMMAR =
  /^(?:[mfnv]|der|die|das|l[ea']|les|el|il|une?|de|het|noms?|nouns?|verbe?s?|adj|adv|adjecti(?:f|ve)s?|adverbe?s?|masculine?|feminine?)(?![\p{L}\d ])/u;

function isGrammar({ texts }: Column): boolean {
  return mostly(texts, (text) => GRAMMAR.test(foldForSearch(text)), 0.6);
}

/** A column named like a chapter, the format's own groups, a column named like a theme, or one in unbroken runs. */
function guessChapter(rows: readonly GridRow[], columns: readonly Column[], hasGroups: boolean): number | undefined {
  const runsOf = (index: number): { runs: number; distinct: number; filled: number } => {
    const names = rows.map((row) => cellOf(row, index).trim()).filter((name) => name !== '');
    const starts = names.filter((name, at) => name !== names[at - 1]).map(foldCase);
    return {
      runs: starts.filter((name, at) => name !== starts[at - 1]).length,
      distinct: new Set(starts).size,
      filled: names.length,
    };
  };
  const fits = ({ index, texts }: Column): boolean => texts.length > 0 && runsOf(index).distinct <= CHAPTER_LIMIT;
  // Some of these names have other meanings: « Unit » may list metres and volts, a different one on each row.
  const isTheme = ({ role, texts, cells, distinct }: Column): boolean =>
    role === 'theme' && (distinct < 1 || texts.length < Math.max(8, cells.length / 2));
  const named = columns.find((column) => column.role === 'chapter' && fits(column));
  if (named) return named.index;
  if (hasGroups && runsOf(GROUP_COLUMN).distinct <= CHAPTER_LIMIT) return GROUP_COLUMN;
  const theme = columns.find((column) => isTheme(column) && !isGrammar(column) && fits(column));
  const comesInRuns = (column: Column): boolean => {
    const isShort = mostly(column.texts, ({ length }) => length <= 2 * CHAPTER_NAME_LIMIT, 0.8);
    if (
      column.distinct > 0.75 ||
      !column.isText ||
      column.role === 'note' ||
      column.role === 'value' ||
      !isShort ||
      isGrammar(column)
    )
      return false;
    const { runs, distinct, filled } = runsOf(column.index);
    return runs === distinct && distinct > 1 && distinct <= CHAPTER_LIMIT && filled >= Math.max(4, 0.9 * rows.length);
  };
  return (theme ?? columns.find(comesInRuns))?.index;
}

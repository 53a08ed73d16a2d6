// Chooses which column of a file holds the keys and which the values. Each column is first described by its name
// (header.ts knows the names) and by what its cells look like, and the best two are then picked.

import { shorten, tidyLine } from '../../core/text.ts';
import { filledColumns, hasSeveralCells, mostly, type GridRow } from '../../files/grid.ts';
import { hasCloze, readField } from './anki-fields.ts';
import { areNumbers, columnName, NUMBER_CELL, type ColumnName } from './header.ts';
import type { ColumnPreview, EntryColumns, ReadOptions } from './reading.ts';

/** As many columns as a Discord menu can offer. */
const OFFERED_COLUMNS = 25;
const ROWS_DESCRIBED = 500;
const LENGTH_LOOKED_AT = 400;
const SHOWN_LENGTH = 50;
/** A column with at most this share of distinct texts may be a category. Keys repeat too, but less often than that. */
const CATEGORY_SHARE = 0.8;

/** What a column's texts look like, from the likeliest to be a key or a value to the least. */
const PROFILES = ['words', 'pronunciation', 'numbers', 'sparse', 'repeated', 'codes', 'rare', 'empty'] as const;
type Profile = (typeof PROFILES)[number];

/** A link, a file, a date, or an identifier such as `w_012`, `B1.02` or `4fb1d80d`. */
const CODE =
  /^(?:https?:\/\/|\[sound:|\d{4}-\d\d-\d\d)|\.(?:mp3|wav|ogg|png|jpe?g|svg|webp)$|^(?![a-z]{3,}\d+$)(?=\D*\d)[!-~]+$/i;

/** The phonetic alphabet, pinyin's tones, or nothing but hiragana or bopomofo. */
const PRONUNCIATION = /^\/.*\/$|^\[.*\]$|[ˈˌːəɪʊɔɛʃʒɑʌāēīōūǎěǐǒǔǚㄅ-ㄩ]|^[\p{Script=Hiragana}ー ]+$/u;

interface DescribedColumn extends ColumnPreview, Omit<ColumnName, 'isSure'> {
  readonly profile: Profile;
  readonly distinct: number;
  readonly isRowNumbers: boolean;
}

// Describing the columns

export function describeColumns(
  body: readonly GridRow[],
  names: readonly string[],
  isHtml: boolean,
): DescribedColumn[] {
  const complete = body.filter((row) => hasSeveralCells(row) && !row.cells.some(hasCloze));
  const typical = complete.length > 0 ? complete : body;
  const rows = typical.slice(0, ROWS_DESCRIBED);
  const shown = (text: string): string => shorten(tidyLine(text.slice(0, LENGTH_LOOKED_AT)), SHOWN_LENGTH);
  const indexes = filledColumns([{ line: 0, cells: names }, ...typical], OFFERED_COLUMNS);
  return indexes.map((index) => {
    const starts = rows.map(({ cells }) => cells[index]?.slice(0, LENGTH_LOOKED_AT) ?? '');
    const texts = starts.map((start) => (isHtml ? readField(start).text : start).trim());
    const name = shown(names[index] ?? '') || undefined;
    const { role, language } = columnName(name ?? '') ?? {};
    return {
      index,
      name,
      sample: shown(texts.find(Boolean) ?? ''),
      role,
      language,
      profile: profileOf(texts),
      distinct: distinctShare(texts),
      isRowNumbers: areRowNumbers(texts),
    };
  });
}

/** `cells` are one column's cells, trimmed, including the empty ones. */
function profileOf(cells: readonly string[]): Profile {
  const texts = cells.filter((cell) => cell !== '');
  if (texts.length === 0) return 'empty';
  if (texts.length < cells.length / 10) return 'rare';
  if (texts.length < cells.length / 2) return 'sparse';
  if (distinctShare(texts) <= 0.5) return 'repeated';
  if (areNumbers(texts, 0.9)) return 'numbers';
  if (mostly(texts, (text) => CODE.test(text), 0.9)) return 'codes';
  return mostly(texts, (text) => PRONUNCIATION.test(text), 0.6) ? 'pronunciation' : 'words';
}

/** The share of the filled cells that are distinct: 1 when no text comes twice. */
function distinctShare(cells: readonly string[]): number {
  const texts = cells.filter((cell) => cell !== '');
  return new Set(texts).size / Math.max(1, texts.length);
}

/** Whether the cells count 1, 2, 3, rather than hold years or prices. */
function areRowNumbers(cells: readonly string[]): boolean {
  const numbers = cells.filter((cell) => NUMBER_CELL.test(cell)).map((cell) => Number(cell.replace('#', '')));
  const follows = numbers.map((number, at) => numbers[at - 1] === number - 1 || numbers[at + 1] === number + 1);
  return areNumbers(cells, 0.9) && mostly(follows, Boolean, 0.9);
}

// Choosing two of them

/** Follows the member's choice first, then the columns' names, then what the columns hold. */
export function chooseColumns(
  all: readonly DescribedColumn[],
  options: ReadOptions = {},
): EntryColumns & { isSure: boolean } {
  const ranked = all.toSorted((left, right) => columnRank(left, all) - columnRank(right, all));
  const named = chooseByNames(all, ranked);
  const givenKey = all.find(({ index }) => index === options.keyColumn);
  const givenValue = all.find(({ index }) => index === options.valueColumn);
  const takenForValue = givenValue ?? named.value;
  const bestTwo = ranked.slice(0, 2).toSorted((left, right) => left.index - right.index);
  const keyChoices = [named.key, named.value, ...(takenForValue ? ranked : bestTwo)];
  const key = givenKey ?? keyChoices.find((column) => column && column !== takenForValue);
  const value = [givenValue, named.value, named.key, ...ranked].find((column) => column && column !== key);
  const keyIndex = key?.index ?? (value?.index === 0 ? 1 : 0);

  const isGood = (column?: DescribedColumn): boolean =>
    [givenKey, givenValue, named.key, named.value].includes(column) ||
    (column !== undefined && columnRank(column, all) === 0 && !column.role && !mayBeCategory(column, all));
  // When the key's column is named after a language, an unknown column of words to its left may be another language.
  const mayBeLanguage = (column: DescribedColumn): boolean =>
    column.index < keyIndex && column !== value && column.profile === 'words' && !column.role && !column.language;
  const skipsLanguage = key !== givenKey && key?.language !== undefined && all.some(mayBeLanguage);
  const isSure = all.length <= 2 || (isGood(key) && isGood(value) && !skipsLanguage);
  return { key: keyIndex, value: value?.index ?? keyIndex + 1, isSure };
}

/** Lower is better, and a column of words gets 0. So does a first column in kana or pinyin, which may be the key. */
function columnRank(column: DescribedColumn, all: readonly DescribedColumn[]): number {
  const isFirst = column === all.find(({ profile }) => profile === 'words' || profile === 'pronunciation');
  const rank = isFirst ? 0 : PROFILES.indexOf(column.profile);
  return column.role === 'aside' ? rank + 1.5 : rank;
}

/** The columns that the names point to: by role (`mot`, `sens`), by two languages, or by one of each. */
function chooseByNames(
  all: readonly DescribedColumn[],
  ranked: readonly DescribedColumn[],
): { key?: DescribedColumn; value?: DescribedColumn } {
  const hasTwoBetter = all.filter(({ profile, role }) => profile === 'words' && role !== 'aside').length >= 2;
  const usable = all.filter(({ profile }) => !hasTwoBetter || !['numbers', 'codes', 'empty'].includes(profile));
  const withRole = (role: ColumnName['role']): DescribedColumn | undefined =>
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

/** Catches a column of themes or articles in a short list, where it repeats too little for the `repeated` profile. */
function mayBeCategory(column: DescribedColumn, all: readonly DescribedColumn[]): boolean {
  const better = all.filter((other) => other.distinct === 1 && columnRank(other, all) === 0);
  return column.distinct <= CATEGORY_SHARE && better.length >= 2;
}

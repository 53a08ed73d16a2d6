import { filledColumns, hasSeveralCells, type Row } from '../../spreadsheet/grid.ts';
import { shorten, tidyLine } from '../../text/normalise.ts';
import { hasCloze } from './anki-cloze.ts';
import { readField } from './anki-html.ts';
import { columnName, type ColumnName } from './column-names.ts';
import { countsRows, distinctShare, profileOf, PROFILES, type Profile } from './column-profile.ts';
import type { Column, ReadOptions } from './options.ts';
import type { Columns } from './source.ts';

export interface DescribedColumn extends Column, Omit<ColumnName, 'isSure'> {
  readonly profile: Profile;
  readonly distinct: number;
  readonly isRowNumbers: boolean;
}

/** As many as a Discord menu holds. */
const COLUMN_LIMIT = 25;
const ROWS_LOOKED_AT = 500;
const LENGTH_LOOKED_AT = 400;
const SHOWN_LENGTH = 50;
/** Second meanings seldom bring a column's share of distinct texts this low. */
const CATEGORY_SHARE = 0.8;

export function describeColumns(body: readonly Row[], names: readonly string[], isHtml: boolean): DescribedColumn[] {
  const complete = body.filter((row) => hasSeveralCells(row) && !row.cells.some(hasCloze));
  const rows = (complete.length > 0 ? complete : body).slice(0, ROWS_LOOKED_AT);
  const shown = (text: string): string => shorten(tidyLine(text.slice(0, LENGTH_LOOKED_AT)), SHOWN_LENGTH);
  const indexes = filledColumns([{ line: 0, cells: names }, ...(complete.length > 0 ? complete : body)], COLUMN_LIMIT);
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
      isRowNumbers: countsRows(texts),
    };
  });
}

/** The key's column and the value's: the member's choice first, then the names, then what the columns hold. */
export function chooseColumns(
  all: readonly DescribedColumn[],
  options: ReadOptions = {},
): Columns & { isSure: boolean } {
  const given = (index?: number): DescribedColumn | undefined => all.find((column) => column.index === index);
  const ranked = all.toSorted((left, right) => rankOf(left, all) - rankOf(right, all));
  const named = byNames(all, ranked);
  const [givenKey, givenValue] = [given(options.keyColumn), given(options.valueColumn)];
  const firstBut = (
    other: DescribedColumn | undefined,
    ...columns: (DescribedColumn | undefined)[]
  ): DescribedColumn | undefined => columns.find((column) => column && column !== other);
  const takenForValue = givenValue ?? named.value;
  const bestTwo = ranked.slice(0, 2).toSorted((left, right) => left.index - right.index);
  const key = givenKey ?? firstBut(takenForValue, named.key, named.value, ...(takenForValue ? ranked : bestTwo));
  const value = firstBut(key, givenValue, named.value, named.key, ...ranked);
  const isGood = (column?: DescribedColumn): boolean =>
    [givenKey, givenValue, named.key, named.value].includes(column) ||
    (column !== undefined && rankOf(column, all) === 0 && !column.role && !mayBeCategory(column, all));
  const index = key?.index ?? (value?.index === 0 ? 1 : 0);
  // Before two languages, a column of words with an unknown name may well be a third.
  const passesOver =
    key !== givenKey &&
    key?.language !== undefined &&
    all.some(
      (column) =>
        column.index < index && column !== value && column.profile === 'words' && !column.role && !column.language,
    );
  const isSure = all.length <= 2 || (isGood(key) && isGood(value) && !passesOver);
  return { key: index, value: value?.index ?? index + 1, isSure };
}

/** In a short list, a theme or an article comes again too seldom for its profile to show it. */
function mayBeCategory(column: DescribedColumn, all: readonly DescribedColumn[]): boolean {
  const better = all.filter((other) => other.distinct === 1 && rankOf(other, all) === 0);
  return column.distinct <= CATEGORY_SHARE && better.length >= 2;
}

/** 0 for a column of words. The first such column may well be in kana or pinyin, and still be the key. */
function rankOf(column: DescribedColumn, all: readonly DescribedColumn[]): number {
  const isFirst = column === all.find(({ profile }) => profile === 'words' || profile === 'pronunciation');
  const rank = isFirst ? 0 : PROFILES.indexOf(column.profile);
  return column.role === 'aside' ? rank + 1.5 : rank;
}

function byNames(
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

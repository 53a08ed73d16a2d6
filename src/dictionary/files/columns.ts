// Describes each column of a file by its name (header.ts knows the names) and by what its cells look like.
// column-uses.ts then gives each one its use.

import { shorten, tidyLine } from '../../core/text.ts';
import { COLUMN_LIMIT, filledColumns, hasSeveralCells, isFilled, mostly, type GridRow } from '../../files/grid.ts';
import { hasCloze, readField } from './anki-fields.ts';
import { areNumbers, columnName, NUMBER_CELL, type ColumnName } from './header.ts';
import { GROUP_COLUMN, type ColumnPreview } from './reading.ts';

const ROWS_DESCRIBED = 500;
const LENGTH_LOOKED_AT = 400;
const SHOWN_LENGTH = 50;

/** What a column's texts look like, from the likeliest to be a key or a value to the least. */
export const PROFILES = ['words', 'pronunciation', 'numbers', 'sparse', 'repeated', 'codes', 'rare', 'empty'] as const;
type Profile = (typeof PROFILES)[number];

/** A link, a file or a time stamp. */
const REFERENCE = /^(?:https?:\/\/\S+$|\[sound:|<img\s|\d{4}-\d\d-\d\d)|\.(?:mp3|m4a|wav|ogg|png|jpe?g|gif|svg|webp)$/i;
/** Such as `w_012`, `B1.02` or `4fb1d80d`. */
const CODE = /^(?![a-z]{3,}\d+$)(?=\D*\d)[!-~]+$/i;
/** The phonetic alphabet, pinyin's tones, furigana, or nothing but hiragana or bopomofo. */
const PRONUNCIATION = /^\/.*\/$|^\[.*\]$|[ˈˌːəɪʊɔɛʃʒɑʌāēīōūǎěǐǒǔǚㄅ-ㄩ]|\[[ぁ-ん]+\]|^[\p{Script=Hiragana}ー ]+$/u;
/** Only pinyin has these, while its other tones look like French accents. */
const THIRD_TONE = /[ǎǐǒǔǚ]/;
/** What programs write for a setting. */
const FLAG = /^(?:true|false|vrai|faux|null|y|0|1)$/i;

export interface Column extends ColumnPreview, Omit<ColumnName, 'isSure'> {
  /** Its first cells, trimmed and without HTML, the empty ones included. */
  readonly cells: readonly string[];
  /** Those that are not empty. */
  readonly texts: readonly string[];
  readonly profile: Profile;
  /** The share of its texts that are distinct: 1 when none comes twice. */
  readonly distinct: number;
  /** False for row numbers, identifiers, media and the like, which tell a learner nothing. */
  readonly isText: boolean;
}

export function cellOf({ cells, group }: GridRow, column: number): string {
  return (column === GROUP_COLUMN ? group : cells[column]) ?? '';
}

export function describeColumns(body: readonly GridRow[], names: readonly string[], isHtml: boolean): Column[] {
  const complete = body.filter((row) => hasSeveralCells(row) && !row.cells.some(hasCloze));
  const typical = complete.length > 0 ? complete : body;
  const rows = typical.slice(0, ROWS_DESCRIBED);
  const shown = (text: string): string => shorten(tidyLine(text.slice(0, LENGTH_LOOKED_AT)), SHOWN_LENGTH);
  return filledColumns([{ line: 0, cells: names }, ...typical], COLUMN_LIMIT).map((index) => {
    const starts = rows.map(({ cells }) => cells[index]?.slice(0, LENGTH_LOOKED_AT) ?? '');
    const cells = starts.map((start) => (isHtml ? readField(start).text : start).trim());
    const texts = cells.filter((cell) => cell !== '');
    const name = shown(names[index] ?? '') || undefined;
    const { role, language } = columnName(name ?? '') ?? {};
    const distinct = new Set(texts).size / Math.max(1, texts.length);
    // A column may begin below the rows that are described.
    const isText =
      texts.length > 0
        ? !isMachineData(texts, distinct, role === 'id')
        : !starts.some(isFilled) && typical.some((row) => isFilled(row.cells[index]));
    const profile = profileOf(texts, cells.length, distinct);
    return { index, name, sample: shown(texts[0] ?? ''), role, language, cells, texts, profile, distinct, isText };
  });
}

function profileOf(texts: readonly string[], rows: number, distinct: number): Profile {
  if (texts.length === 0) return 'empty';
  if (texts.length < rows / 10) return 'rare';
  if (texts.length < rows / 2) return 'sparse';
  if (distinct <= 0.5) return 'repeated';
  if (areNumbers(texts, 0.9)) return 'numbers';
  if (mostly(texts, (text) => REFERENCE.test(text) || CODE.test(text), 0.9)) return 'codes';
  const isPinyin = mostly(texts, (text) => THIRD_TONE.test(text), 0.15);
  return isPinyin || mostly(texts, (text) => PRONUNCIATION.test(text), 0.6) ? 'pronunciation' : 'words';
}

function isMachineData(texts: readonly string[], distinct: number, isNamedId: boolean): boolean {
  const all = (pattern: RegExp, share = 0.9): boolean => mostly(texts, (text) => pattern.test(text), share);
  if (all(REFERENCE) || all(FLAG, 1)) return true;
  if (isNamedId && (all(/\d/, 0.5) || (distinct === 1 && all(/^\S+$/)))) return true;
  const isTimeline = texts.length < 100 && areYears(texts);
  if (areNumbers(texts, 0.9)) return distinct > 0.9 && ((countsRows(texts) && !isTimeline) || all(/^\d{5,}$/));
  // `H2O` and `A1` are text, and so are `1914-1918` and `14/07/1789`.
  if (distinct > 0.9 && all(CODE)) return all(/_|\p{L}.*\d\d|\d\d.*\p{L}/u, 0.5);
  // Translation tools write the two languages on every row.
  const few = distinct <= 0.5 ? [...new Set(texts)] : [];
  return few.length <= 8 && mostly(few, (text) => text.length > 3 && columnName(text)?.language !== undefined, 1);
}

/** Such as `1515`, `1914-1918` or `14/07/1789`. The others may be earlier years. */
export function areYears(texts: readonly string[]): boolean {
  return mostly(texts, (text) => /^(?:\d\d?\/\d\d?\/)?(?:1\d|20)\d\d(?: ?[-–] ?\d{2,4})?$/.test(text), 0.5);
}

/** Row numbers fill most of their range, in any order. Years and prices do not. */
function countsRows(texts: readonly string[]): boolean {
  const numbers = texts.filter((text) => NUMBER_CELL.test(text)).map((text) => Number(text.replace('#', '')));
  const all = new Set(numbers);
  return mostly(numbers, (number) => [-2, -1, 1, 2].some((step) => all.has(number + step)), 0.75);
}

// Reads text that has one entry on each line: CSV, TSV, Quizlet's export, or a list typed as `mot : valeur`.
// It also reads lists that put a key and its value on two lines, or all their entries on one.

import {
  COLUMN_MARKS,
  cutGrid,
  findSeparator,
  gridOf,
  sampleOf,
  statedSeparator,
  type SeparatorMark,
} from '../../files/csv-reader.ts';
import {
  filledColumns,
  filledLines,
  hasSeveralCells,
  isFilled,
  mostly,
  take,
  type FileRefusal,
  type Grid,
  type GridRow,
  type PlainText,
} from '../../files/grid.ts';
import { namesBothColumns } from './header.ts';
import type { Doubt, ReadOptions, SkippedLine, Source } from './reading.ts';

/** What people type between a word and its meaning, the strongest evidence first. */
export const TYPED_MARKS: readonly SeparatorMark[] = [
  { separator: ' : ', pattern: /\s:|:(?=\s|$)/, weight: 30 },
  { separator: ' → ', pattern: /→|\s--?>|\s=>/, weight: 22 },
  { separator: ' = ', pattern: /\s=(?!>)|=(?=\s|$)/, weight: 21 },
  { separator: ' - ', pattern: /(?<=\S)\s{1,9}[-–—](?=\s|$)/, weight: 20 },
  { separator: ':', pattern: /(?<!\d):(?!\/\/)|:(?![\d/])/, weight: 7 },
  { separator: '=', pattern: /=/, weight: 6 },
];

/** These are too common in prose to be separators, unless most lines have them. */
const WEAK_MARKS: readonly SeparatorMark[] = [
  { separator: ' ~ ', pattern: /\s~(?=\s)/, weight: 14 },
  { separator: '#', pattern: /(?<=[^\s#&]) ?#(?!#)/, weight: 4 },
  { separator: '  ', pattern: /(?<=\S) {2,}(?=\S)/, weight: 3 },
];
/** A space is a separator only if the member chooses it, because a list of expressions would look the same. */
const SPACE: SeparatorMark = { separator: ' ', pattern: /(?<=\S) +(?=\S)/, weight: 0 };

/** These marks cut a line only once, into a key and a value. The others cut it into columns. */
const CUT_ONCE = [...TYPED_MARKS, ...WEAK_MARKS, SPACE];

/**
 * Quizlet lets people make up a separator, and they usually repeat a sign, as in `###`. With no bound on the repeats,
 * a long run of dashes would take quadratic time.
 */
const CUSTOM_SEPARATOR = /(?<=[^\s:])\s?(([#~@$%|:/>-])\2{1,39})\s?[^\s/>-]/;
/** If most lines also have another mark of at least this weight, the member is warned that it may be the separator. */
const RIVAL_WEIGHT = 15;
const BULLET = /^\s*(?:[-–•*]|\d{1,4}[.)])\s+(?![\s:=–-]\s|[\s:=])/;
const LINES_LOOKED_AT = 200;

export function readLines(content: PlainText, filename: string, options: ReadOptions): Source | FileRefusal {
  const { text } = content;
  const cards = options.twoLines ? undefined : cardsOnOneLine(text, options.separator || undefined);
  if (cards) return toSource(gridOf(cards.rows, cards.separator));

  const sample = sampleOf(text);
  const marks = marksFor(filename, sample);
  const separator = options.separator || findSeparator(text, marks, namesBothColumns);
  const isOnMostLines = (mark: SeparatorMark, share: number): boolean =>
    mostly(sample, (line) => mark.pattern.test(line), share);
  const isCut =
    Boolean(options.separator) || marks.some((mark) => mark.separator === separator && isOnMostLines(mark, 0.75));
  if (options.twoLines ?? (!isCut && comesInTwoLines(text)))
    return toSource(gridOf(twoLineRows(text)), { twoLines: true });
  if (typeof separator !== 'string') return separator;

  const typed = CUT_ONCE.find((mark) => mark.separator === separator);
  const grid = typed ? gridOf(typedRows(text, typed), separator) : cutGrid(content, separator);
  if (grid.kind === 'refused') return grid;
  const { rows, skipped, doubts } = mendUnquoted(withoutPadding(grid.rows, separator), separator);
  const isSettled = separator === '\t' || statedSeparator(text, namesBothColumns) !== undefined;
  const isRival = (mark: SeparatorMark): boolean =>
    !mark.separator.includes(separator.trim()) &&
    !separator.includes(mark.separator) &&
    mark.weight >= RIVAL_WEIGHT &&
    isOnMostLines(mark, 0.8);
  if (!isSettled && marks.some(isRival)) doubts.unshift({ cause: 'otherSeparator', line: grid.rows[0]?.line ?? 1 });
  return toSource(grid, { rows, skipped, doubts });
}

function toSource(grid: Grid | FileRefusal, more: Partial<Source> = {}): Source | FileRefusal {
  return grid.kind === 'refused' ? grid : { ...grid, kind: 'source', format: 'lines', ...more };
}

/** The marks that may be this file's separator, with their weights. */
function marksFor(filename: string, sample: readonly string[]): SeparatorMark[] {
  // In a file that calls itself CSV, ` : ` is more likely part of a cell.
  const trust = /\.[ct]sv$/i.test(filename) ? 0.5 : 1;
  const faint = WEAK_MARKS.filter(
    ({ pattern }) => sample.length > 2 && mostly(sample, (line) => pattern.test(line), 0.75),
  );
  const marks = [
    ...COLUMN_MARKS,
    ...[...TYPED_MARKS, ...faint].map((mark) => ({ ...mark, weight: mark.weight * trust })),
  ];
  const separator = CUSTOM_SEPARATOR.exec(sample.at(sample.length / 2) ?? '')?.[1];
  if (separator === undefined || !mostly(sample, (line) => line.includes(separator), 0.8)) return marks;
  return [...marks, { separator, pattern: new RegExp(separator.replace(/./g, '[$&]')), weight: 44 }];
}

// Typed lists

/** Cuts each line once at the list's usual mark. A line that lacks it is cut at any other typed mark. */
function* typedRows(text: string, usual: SeparatorMark): Generator<GridRow> {
  const marks = [usual, ...TYPED_MARKS];
  for (const { line, text: typed } of filledLines(text)) {
    const cells = cutOnce(typed.replace(BULLET, '').trimStart(), marks);
    yield { line, cells: cells.length > 1 ? cells : [typed] };
  }
}

export function cutOnce(line: string, marks: readonly Pick<SeparatorMark, 'pattern'>[]): string[] {
  for (const { pattern } of marks) {
    const match = pattern.exec(line);
    if (match) return [line.slice(0, match.index), line.slice(match.index + match[0].length)];
  }
  return [line];
}

// Repairing CSV

/** In a list of two columns, a run of tabs or spaces only lines the values up. */
function withoutPadding(rows: readonly GridRow[], separator: string): readonly GridRow[] {
  if (isFilled(separator) || rows.some(({ cells }) => cells.filter(isFilled).length > 2)) return rows;
  return rows.map((row) => {
    // An empty first cell is a missing key, not padding. A row with only a key is also left as it is.
    const [first = '', ...rest] = row.cells;
    return rest.some(isFilled) ? { ...row, cells: [first, ...rest.filter(isFilled)] } : row;
  });
}

/** Quizlet and people do not quote the commas and semicolons in their text. This rejoins the cells that they split. */
function mendUnquoted(
  cut: readonly GridRow[],
  separator: string,
): { rows: readonly GridRow[]; skipped: SkippedLine[]; doubts: Doubt[] } {
  const top = cut.find(hasSeveralCells)?.cells ?? [];
  const isHeader = namesBothColumns(top);
  const isRegular = cut.length > 4 && top.length > 3 && mostly(cut, ({ cells }) => cells.length === top.length, 0.9);
  if ((separator !== ',' && separator !== ';') || (isHeader && top.length > 2) || isRegular)
    return { rows: cut, skipped: [], doubts: [] };
  const data = separator === ',' ? cut.map(rejoinProse) : cut;
  const complete = data.filter(hasSeveralCells);
  const widths = complete.map(({ cells }) => cells.length);
  const usual = widths.toSorted((left, right) => left - right).at(widths.length / 2) ?? 2;
  const thirds = complete.flatMap(({ cells }) => cells.slice(2, 3)).filter(isFilled);
  const hasExamples = thirds.length > 1 && mostly(thirds, (cell) => /^\S+ \S+ \S.*[.!?]$/.test(cell), 0.6);
  // In a list of two columns, a further separator belongs to the value. In a wider table, it starts a column.
  const isTwoWide =
    isHeader ||
    (!hasExamples && (usual === 2 || (widths.includes(2) && !mostly(widths, (width) => width === usual, 0.75))));
  const [, second = 1] = filledColumns(complete, 2);
  const rows: GridRow[] = [];
  const skipped: SkippedLine[] = [];
  const doubts: Doubt[] = [];
  for (const row of data) {
    const { line, cells } = row;
    const isDecimal = (column: number): boolean => separator === ',' && followsDigits(cells, column);
    if (cells.length <= 2) rows.push(row);
    else if (isDecimal(second) || (!isTwoWide && cells.length === 3 && isDecimal(second + 1)))
      skipped.push({ line, cause: 'decimalComma' });
    else if (!isTwoWide) rows.push(row);
    else {
      rows.push(rejoinValue(row, separator));
      // With no space after it, the sign may have begun a third column.
      const mayBeColumn = cells.some((cell, column) => column > 1 && /^\S/.test(cell) && !isDecimal(column));
      if (mayBeColumn && doubts.length === 0) doubts.push({ cause: 'separatorLeft', line });
    }
  }
  return { rows, skipped, doubts };
}

/** Whether the comma before this cell stands between two digits. */
function followsDigits(cells: readonly string[], column: number): boolean {
  return /^\d\d$/.test(`${cells[column - 1]?.at(-1)}${cells[column]?.[0]}`);
}

/** In `bonjour, salut,hello`, the comma with no space after it is the separator, and the other is prose. */
function rejoinProse(row: GridRow): GridRow {
  const { cells } = row;
  const hasBareComma = cells.some((cell, column) => column > 0 && /^\S/.test(cell) && !followsDigits(cells, column));
  if (cells.length <= 2 || !hasBareComma) return row;
  const joined: string[] = [];
  for (const cell of cells) joined.push(joined.length > 0 && /^\s+\S/.test(cell) ? `${joined.pop()},${cell}` : cell);
  return { ...row, cells: joined };
}

/** Joins every cell after the first into the value. */
function rejoinValue(row: GridRow, separator: string): GridRow {
  const [key = '', ...rest] = row.cells;
  while (rest.at(-1)?.trim() === '') rest.pop();
  return { ...row, cells: [key, rest.join(separator)] };
}

// An entry on two lines

function comesInTwoLines(text: string): boolean {
  const sizes = blockSizes(text);
  return sizes.length > 2 && mostly(sizes, (size) => size === 2, 0.75);
}

/** How many lines each of the first paragraphs has. */
function blockSizes(text: string): number[] {
  const lines = take(filledLines(text), LINES_LOOKED_AT);
  const starts = lines.flatMap(({ line }, at) => (lines[at - 1]?.line === line - 1 ? [] : [at]));
  return starts.map((start, at) => (starts[at + 1] ?? lines.length) - start);
}

/**
 * Pairs each key's line with the next. Unless the text is double-spaced, pairing restarts after a blank line, so that
 * one stray line does not shift all the later pairs.
 */
function* twoLineRows(text: string): Generator<GridRow> {
  const isDoubleSpaced = mostly(blockSizes(text), (size) => size === 1, 0.75);
  let first: { line: number; text: string } | undefined;
  for (const next of filledLines(text)) {
    const isPair = first !== undefined && (isDoubleSpaced || next.line === first.line + 1);
    if (first) yield { line: first.line, cells: isPair ? [first.text, next.text] : [first.text] };
    first = isPair ? undefined : next;
  }
  if (first) yield { line: first.line, cells: [first.text] };
}

// All entries on one line

/** Quizlet can put every card on one line, with a semicolon between two cards. Undefined for any other text. */
function cardsOnOneLine(text: string, chosen?: string): { rows: Iterable<GridRow>; separator: string } | undefined {
  const line = text.trim();
  if (line.includes('\n')) return undefined;
  // `a,b;c,d` could be one row of a semicolon file, so the second card must be followed by a semicolon too.
  const startsTwoCards = (sign: string): boolean => new RegExp(`^(?:[^\t${sign};]+${sign}[^\t;]+;){2}`).test(line);
  const separator = /^[^\t]+\t[^\t;]*;[^\t]+\t/.test(line) ? '\t' : [':', '=', ','].find(startsTwoCards);
  return separator && (chosen ?? separator) === separator ? { rows: cutCards(line, separator), separator } : undefined;
}

function* cutCards(line: string, separator: string): Generator<GridRow> {
  for (let start = 0; start < line.length;) {
    const cut = line.indexOf(separator, start);
    const semicolon = line.indexOf(';', cut);
    const nextCut = semicolon === -1 ? -1 : line.indexOf(separator, semicolon);
    const end = nextCut === -1 ? line.length : line.lastIndexOf(';', nextCut);
    yield { line: 1, cells: [line.slice(start, cut), line.slice(cut + 1, end).replace(/;$/, '')] };
    start = end + 1;
  }
}

import { filledColumns, hasSeveralCells, type Row } from '../../spreadsheet/grid.ts';
import { namesBothColumns } from './column-names.ts';
import { mostly } from './column-profile.ts';
import type { Doubt, SkippedLine } from './reading.ts';

/** Quizlet and people leave commas and semicolons unquoted: puts back in the text those that cut nothing. */
export function mendUnquoted(
  cut: readonly Row[],
  separator: string,
): { rows: readonly Row[]; skipped: SkippedLine[]; doubts: Doubt[] } {
  const top = cut.find(hasSeveralCells)?.cells ?? [];
  const isHeader = namesBothColumns(top);
  const isRegular = cut.length > 4 && top.length > 3 && mostly(cut, ({ cells }) => cells.length === top.length, 0.9);
  if ((separator !== ',' && separator !== ';') || (isHeader && top.length > 2) || isRegular)
    return { rows: cut, skipped: [], doubts: [] };
  const data = separator === ',' ? cut.map(rejoinProse) : cut;
  const complete = data.filter(hasSeveralCells);
  const widths = complete.map(({ cells }) => cells.length);
  const usual = widths.toSorted((left, right) => left - right).at(widths.length / 2) ?? 2;
  const isTwoWide =
    isHeader || usual === 2 || (widths.includes(2) && !mostly(widths, (width) => width === usual, 0.75));
  const [, second = 1] = filledColumns(complete, 2);
  const rows: Row[] = [];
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
function rejoinProse(row: Row): Row {
  const { cells } = row;
  const hasBareComma = cells.some((cell, column) => column > 0 && /^\S/.test(cell) && !followsDigits(cells, column));
  if (cells.length <= 2 || !hasBareComma) return row;
  const joined: string[] = [];
  for (const cell of cells) joined.push(joined.length > 0 && /^\s+\S/.test(cell) ? `${joined.pop()},${cell}` : cell);
  return { ...row, cells: joined };
}

/** In a list of two columns, any further separator belongs to the value. */
function rejoinValue(row: Row, separator: string): Row {
  const [key = '', ...rest] = row.cells;
  while (rest.at(-1)?.trim() === '') rest.pop();
  return { ...row, cells: [key, rest.join(separator)] };
}

/** Quizlet can put every card on one line, with a semicolon between two cards. Undefined for any other text. */
export function cardsOnOneLine(text: string, chosen?: string): { rows: Iterable<Row>; separator: string } | undefined {
  const line = text.trim();
  if (line.includes('\n')) return undefined;
  // Two cards with commas would also be one row of a semicolon file, unless a semicolon ends them.
  const startsTwoCards = (sign: string): boolean => new RegExp(`^(?:[^\t${sign};]+${sign}[^\t;]+;){2}`).test(line);
  const separator = /^[^\t]+\t[^\t;]*;[^\t]+\t/.test(line) ? '\t' : [':', '=', ','].find(startsTwoCards);
  return separator && (chosen ?? separator) === separator ? { rows: cutCards(line, separator), separator } : undefined;
}

function* cutCards(line: string, separator: string): Generator<Row> {
  for (let start = 0; start < line.length;) {
    const cut = line.indexOf(separator, start);
    const semicolon = line.indexOf(';', cut);
    const nextCut = semicolon === -1 ? -1 : line.indexOf(separator, semicolon);
    const end = nextCut === -1 ? line.length : line.lastIndexOf(';', nextCut);
    yield { line: 1, cells: [line.slice(start, cut), line.slice(cut + 1, end).replace(/;$/, '')] };
    start = end + 1;
  }
}

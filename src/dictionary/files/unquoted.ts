import type { Row } from '../../spreadsheet/rows.ts';

/** Whether the comma before this cell stands between two digits. */
export function followsDigits(cells: readonly string[], column: number): boolean {
  return /^\d\d$/.test(`${cells[column - 1]?.at(-1)}${cells[column]?.[0]}`);
}

/** In `bonjour, salut,hello`, the comma with no space after it is the separator, and the other is prose. */
export function rejoinProse(row: Row): Row {
  const { cells } = row;
  const hasBareComma = cells.some((cell, column) => column > 0 && /^\S/.test(cell) && !followsDigits(cells, column));
  if (cells.length <= 2 || !hasBareComma) return row;
  const joined: string[] = [];
  for (const cell of cells) joined.push(joined.length > 0 && /^\s+\S/.test(cell) ? `${joined.pop()},${cell}` : cell);
  return { ...row, cells: joined };
}

/** In a list of two columns, any further separator belongs to the value. */
export function rejoinValue(row: Row, separator: string): Row {
  const [key = '', ...rest] = row.cells;
  while (rest.at(-1)?.trim() === '') rest.pop();
  return { ...row, cells: [key, rest.join(separator)] };
}

/** Quizlet can put every card on one line, with a semicolon between two cards. Undefined for any other text. */
export function cardsOnOneLine(text: string): Iterable<Row> | undefined {
  const line = text.trim();
  if (line.includes('\n')) return undefined;
  if (/^[^\t]+\t[^\t;]*;[^\t]+\t/.test(line)) return cutCards(line, '\t');
  // Two cards with commas would also be one row of a semicolon file, unless a semicolon ends them.
  return /^(?:[^\t,;]+,[^\t;]+;){2}/.test(line) ? cutCards(line, ',') : undefined;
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

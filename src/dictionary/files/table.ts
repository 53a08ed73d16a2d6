import { unguard } from '../../spreadsheet/csv.ts';
import { type Notice, noticeOf } from '../../spreadsheet/outcomes.ts';
import { filledColumns, hasSeveralCells, HEADING_ROWS, isFilled, type Row } from '../../spreadsheet/rows.ts';
import type { Table } from '../../spreadsheet/text-table.ts';
import { type Columns, readHeader } from './header.ts';
import type { Candidate, Candidates } from './reading.ts';
import { followsDigits, rejoinProse, rejoinValue } from './unquoted.ts';

interface Layout {
  readonly titles: readonly Row[];
  readonly header?: Row & Columns;
  readonly body: readonly Row[];
}

/** The entries of a spreadsheet, a CSV file or a typed list. */
export function readTable({ rows, separator, notices }: Table): Candidates {
  const { titles, header, body } = layoutOf(rows);
  const mayBeUnquoted = (separator === ',' || separator === ';') && (!header || header.cells.length === 2);
  const data = mayBeUnquoted && separator === ',' ? body.map(rejoinProse) : body;
  const complete = data.filter(hasSeveralCells);
  const isTwoWide = mayBeUnquoted && (header !== undefined || complete.some(({ cells }) => cells.length === 2));
  const [first = 0, second = first + 1] = filledColumns(complete, 2);
  const { key, value } = header ?? { key: first, value: second };
  const withExtras: Row[] = [];

  function hasDecimalComma({ cells }: Row): boolean {
    if (!mayBeUnquoted || separator !== ',' || cells.length <= 2) return false;
    return followsDigits(cells, second) || (!isTwoWide && followsDigits(cells, second + 1));
  }

  function candidateOf(cut: Row): Candidate {
    const { line } = cut;
    if (hasDecimalComma(cut)) return { line, cause: 'decimalComma' };
    if (cut.errors?.some((column) => column === key || column === value)) return { line, cause: 'cellError' };
    const { cells } = isTwoWide && key < value && cut.cells.length > 2 ? rejoinValue(cut, separator) : cut;
    const entry = { key: cells[key] ?? '', value: cells[value] ?? '' };
    const hasExtras = cells.some((cell, column) => column !== key && column !== value && isFilled(cell));
    if (hasExtras && isFilled(entry.key) && isFilled(entry.value)) withExtras.push(cut);
    // An export always has a header; in any other list, an apostrophe is the member's own.
    return header ? { line, key: unguard(entry.key), value: unguard(entry.value) } : { line, ...entry };
  }

  function* lines(): Generator<Candidate> {
    for (const row of data) yield candidateOf(row);
  }

  const heading: Notice[] = header ? [{ kind: 'header', line: header.line }] : [];
  return {
    kind: 'candidates',
    lines: lines(),
    notices: () => [...notices, ...noticeOf('title', titles), ...heading, ...noticeOf('extraColumns', withExtras)],
  };
}

/** Only the first row of several cells can be a header: further down, `front;back` is a word to learn. */
function layoutOf(rows: readonly Row[]): Layout {
  const start = rows.slice(0, HEADING_ROWS).findIndex((row) => hasSeveralCells(row) && !isComment(row));
  const first = rows[start];
  if (!first) return { titles: [], body: rows };
  const columns = readHeader(first.cells);
  if (columns) return { titles: rows.slice(0, start), header: { ...first, ...columns }, body: rows.slice(start + 1) };
  // With no header to close the title, a lone cell past the first row is more likely a key that lacks its value.
  const end = rows.findIndex((row, index) => index === start || (index > 0 && !isComment(row)));
  return { titles: rows.slice(0, end), body: rows.slice(end) };
}

function isComment(row: Row): boolean {
  const [start = ''] = row.cells;
  return start.startsWith('# ') && (start.includes(':') || !hasSeveralCells(row));
}

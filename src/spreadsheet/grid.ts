import type { Notice } from './notice.ts';

/** A row that holds something. Its cells are untrimmed, and the empty ones keep their place. */
export interface Row {
  readonly line: number;
  readonly cells: readonly string[];
  /** The columns where a workbook shows an error in place of a value. */
  readonly errors?: readonly number[];
}

/** The rows of a file, whatever its format. */
export interface Grid {
  readonly kind: 'grid';
  readonly rows: readonly Row[];
  /** Absent from a workbook, whose cells need no cutting. */
  readonly separator?: string;
  readonly notices: readonly Notice[];
}

/** How far down a header may stand. */
export const HEADING_ROWS = 10;

export function isFilled(cell: string | undefined): boolean {
  return cell !== undefined && cell.trim() !== '';
}

export function hasSeveralCells({ cells }: Row): boolean {
  return cells.findIndex(isFilled) !== cells.findLastIndex(isFilled);
}

/** The columns that hold something in at least one of these rows, from left to right. */
export function filledColumns(rows: readonly Row[], atMost: number): number[] {
  const columns = new Set<number>();
  for (const { cells } of rows) {
    let found = 0;
    for (let column = 0; column < cells.length && found < atMost; column++) {
      if (!isFilled(cells[column])) continue;
      columns.add(column);
      found++;
    }
  }
  return [...columns].toSorted((left, right) => left - right).slice(0, atMost);
}

export function countLineEnds(text: string, end = '\n'): number {
  let count = 0;
  for (let at = text.indexOf(end); at !== -1; at = text.indexOf(end, at + 1)) count++;
  return count;
}

/** The lines that are not blank, with their numbers. */
export function* filledLines(text: string): Generator<{ line: number; text: string }> {
  const filled = /\S/g;
  for (let line = 1, start = 0; filled.test(text);) {
    const from = text.lastIndexOf('\n', filled.lastIndex - 1) + 1;
    const end = endOfLine(text, from);
    line += countLineEnds(text.slice(start, from));
    yield { line, text: text.slice(from, end) };
    start = filled.lastIndex = end;
  }
}

export function endOfLine(text: string, from: number): number {
  const end = text.indexOf('\n', from);
  return end === -1 ? text.length : end;
}

/** The first items of a sequence that may be very long. */
export function take<Item>(items: Iterable<Item>, count: number): Item[] {
  const taken: Item[] = [];
  for (const item of items) if (taken.push(item) >= count) break;
  return taken;
}

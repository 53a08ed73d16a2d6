import { filledLines, take, type Row } from '../../spreadsheet/grid.ts';
import { mostly } from './column-profile.ts';

const LINES_LOOKED_AT = 200;

/** The sizes of the first groups of lines that blank ones set apart. */
function blockSizes(text: string): number[] {
  const lines = take(filledLines(text), LINES_LOOKED_AT);
  const starts = lines.flatMap(({ line }, at) => (lines[at - 1]?.line === line - 1 ? [] : [at]));
  return starts.map((start, at) => (starts[at + 1] ?? lines.length) - start);
}

export function comesInTwoLines(text: string): boolean {
  const sizes = blockSizes(text);
  return sizes.length > 2 && mostly(sizes, (size) => size === 2, 0.75);
}

/** Lines two by two. A blank line starts afresh, so that one odd line shifts no other, unless every line has one. */
export function* twoLineRows(text: string): Generator<Row> {
  const isDoubleSpaced = mostly(blockSizes(text), (size) => size === 1, 0.75);
  let first: { line: number; text: string } | undefined;
  for (const next of filledLines(text)) {
    const isPair = first !== undefined && (isDoubleSpaced || next.line === first.line + 1);
    if (first) yield { line: first.line, cells: isPair ? [first.text, next.text] : [first.text] };
    first = isPair ? undefined : next;
  }
  if (first) yield { line: first.line, cells: [first.text] };
}

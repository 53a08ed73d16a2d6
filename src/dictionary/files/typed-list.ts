import { filledLines, type Row } from '../../spreadsheet/grid.ts';
import type { Mark } from '../../spreadsheet/separator.ts';

/** What people type between a word and its meaning, the most telling first. */
export const TYPED_MARKS: readonly Mark[] = [
  { separator: ' : ', pattern: /\s:|:(?=\s|$)/, weight: 30 },
  { separator: ' → ', pattern: /→|\s--?>|\s=>/, weight: 22 },
  { separator: ' = ', pattern: /\s=(?!>)|=(?=\s|$)/, weight: 21 },
  { separator: ' - ', pattern: /(?<=\S)\s{1,9}[-–—](?=\s|$)/, weight: 20 },
  { separator: ':', pattern: /(?<!\d):(?!\/\/)|:(?![\d/])/, weight: 7 },
  { separator: '=', pattern: /=/, weight: 6 },
];

/** Too common in prose to cut a line, unless most lines have them. */
export const FAINT_MARKS: readonly Mark[] = [
  { separator: ' ~ ', pattern: /\s~(?=\s)/, weight: 14 },
  { separator: '#', pattern: /(?<=[^\s#&]) ?#(?!#)/, weight: 4 },
  { separator: '  ', pattern: /(?<=\S) {2,}(?=\S)/, weight: 3 },
];
/** Only on a member's word: a list of expressions looks the same. */
export const SPACE: Mark = { separator: ' ', pattern: /(?<=\S) +(?=\S)/, weight: 0 };

const BULLET = /^\s*(?:[-–•*]|\d{1,4}[.)])\s+(?![\s:=–-]\s|[\s:=])/;

/** Lines such as `mot : valeur`, cut once at the list's usual mark or, on a line that lacks it, at another. */
export function* typedRows(text: string, usual: Mark): Generator<Row> {
  const marks = [usual, ...TYPED_MARKS];
  for (const { line, text: typed } of filledLines(text)) {
    const cells = cutOnce(typed.replace(BULLET, '').trimStart(), marks);
    yield { line, cells: cells.length > 1 ? cells : [typed] };
  }
}

export function cutOnce(line: string, marks: readonly Pick<Mark, 'pattern'>[]): string[] {
  for (const { pattern } of marks) {
    const match = pattern.exec(line);
    if (match) return [line.slice(0, match.index), line.slice(match.index + match[0].length)];
  }
  return [line];
}

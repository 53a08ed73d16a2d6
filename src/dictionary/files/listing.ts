import { ROW_LIMIT } from '../../limits/spreadsheet.ts';
import { filledLines, HEADING_ROWS, take } from '../../spreadsheet/grid.ts';
import type { FileRefusal } from '../../spreadsheet/refusal.ts';
import type { Entry } from '../entry-rules.ts';
import type { SkippedLine } from './reading.ts';
import type { Source } from './source.ts';
import { cutOnce, TYPED_MARKS } from './typed-list.ts';

export const LISTING_START = 'DEBUT\n';
export const LISTING_END = 'FIN\n';

const START = /^(?:D[EÉ]BUT|BEGIN)$/;
const END = /^(?:FIN|END)$/;
const INDENT = '  ';
const MARKS = [{ pattern: / : / }, ...TYPED_MARKS.slice(0, 1)];

/** The further lines of a value are indented, and a colon in a key gets a no-break space so as not to cut it. */
export function listingLine({ key, value }: Entry): string {
  return `${key.replace(/ :(?= |$)/g, '\u00a0:')} : ${value.replaceAll('\n', `\n${INDENT}`)}\n`;
}

export function isListing(text: string): boolean {
  const lines = take(filledLines(text), HEADING_ROWS).map((line) => line.text.trim());
  const start = lines.findIndex((line) => START.test(line));
  // Below a quote or a separator, DEBUT is a cell of a table; with no FIN, it is the title of one.
  const isCell = lines.slice(0, start).some((line) => /["\t;]/.test(line));
  return start !== -1 && !isCell && /\n[ \t]*(?:FIN|END)[ \t]*(?:\n|$)/.test(text);
}

export function readListing(text: string): Source | FileRefusal {
  const rows: { line: number; cells: [string, string] }[] = [];
  const skipped: SkippedLine[] = [];
  let isInside = false;
  let margin: number | undefined;
  let previous = 0;
  for (const { line, text: typed } of filledLines(text)) {
    const indent = typed.length - typed.trimStart().length;
    const last = rows.at(-1);
    if (margin !== undefined && indent >= margin + INDENT.length && last) {
      last.cells[1] += '\n'.repeat(line - previous) + typed.slice(margin + INDENT.length);
    } else if (START.test(typed.trim()) || END.test(typed.trim())) {
      isInside = START.test(typed.trim());
      margin = undefined;
    } else if (isInside) {
      const [key = '', value = ''] = cutOnce(typed, MARKS);
      rows.push({ line, cells: [key, value] });
      margin ??= indent;
    } else skipped.push({ line, cause: 'outsideListing' });
    if (rows.length + skipped.length > ROW_LIMIT) return { kind: 'refused', cause: 'tooManyRows' };
    previous = line;
  }
  return { kind: 'source', format: 'listing', rows, skipped };
}

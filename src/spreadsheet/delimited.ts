import { countLineEnds, endOfLine, isFilled, type Row } from './grid.ts';

/** Whether the quotes around this content are CSV's own, rather than part of the text. */
export type QuoteRule = (content: string) => boolean;

/** Past Excel's last column, the rest of a line stays in one cell. */
const CELL_LIMIT = 16_384;

/**
 * Cuts CSV or TSV into rows. A quote that does not wrap a whole cell is text: Quizlet and people write
 * `"Je pense" dit-il` as it is, and a CSV library would swallow the lines that follow.
 */
export function* splitRows(text: string, separator: string, isQuoting: QuoteRule = () => true): Generator<Row> {
  const code = `\\u{${separator.codePointAt(0)?.toString(16)}}`;
  const content = new RegExp(`[^\\s${code}]`, 'gu');
  const opening = new RegExp(`[^\\S\\n${code}]*"`, 'uy');
  const closing = new RegExp(`"[^\\S\\n${code}]*(?=[\\n${code}]|$)`, 'uy');
  const plain = new RegExp(`[^\\n${code}]*`, 'uy');

  function cellAt(start: number): { cell: string; end: number } {
    const from = endOfMatch(opening, text, start);
    const quote = from === -1 ? -1 : nextLoneQuote(text, from);
    const end = quote === -1 ? -1 : endOfMatch(closing, text, quote);
    if (end !== -1 && isQuoting(text.slice(from, quote))) {
      return { cell: text.slice(from, quote).replaceAll('""', '"'), end };
    }
    const plainEnd = endOfMatch(plain, text, start);
    return { cell: text.slice(start, plainEnd), end: plainEnd };
  }

  function restOfLine(start: number): { cell: string; end: number } {
    const end = endOfLine(text, start);
    return { cell: text.slice(start, end), end };
  }

  function rowAt(start: number): { cells: string[]; end: number } {
    const firstLine = text.slice(start, endOfLine(text, start));
    if (firstLine.length < CELL_LIMIT && !firstLine.includes('"'))
      return { cells: firstLine.split(separator), end: start + firstLine.length };
    const cells: string[] = [];
    for (let at = start; ;) {
      const { cell, end } = cells.length < CELL_LIMIT ? cellAt(at) : restOfLine(at);
      cells.push(cell);
      if (!text.startsWith(separator, end)) return { cells, end };
      at = end + separator.length;
    }
  }

  for (let line = 1, previous = 0; content.test(text);) {
    const start = text.lastIndexOf('\n', content.lastIndex - 1) + 1;
    line += countLineEnds(text.slice(previous, start));
    const { cells, end } = rowAt(start);
    if (cells.some(isFilled)) yield { line, cells };
    previous = start;
    content.lastIndex = end;
  }
}

function endOfMatch(sticky: RegExp, text: string, start: number): number {
  sticky.lastIndex = start;
  return sticky.test(text) ? sticky.lastIndex : -1;
}

function nextLoneQuote(text: string, from: number): number {
  let at = text.indexOf('"', from);
  while (at !== -1 && text[at + 1] === '"') at = text.indexOf('"', at + 2);
  return at;
}

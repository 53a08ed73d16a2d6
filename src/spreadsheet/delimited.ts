import { parse } from 'csv-parse/sync';
import { ROW_LIMIT } from '../limits/spreadsheet.ts';
import { countLineEnds, filledLines, type Row } from './grid.ts';

// Cuts CSV and TSV into rows, including what Quizlet and people write with quotes that are only text.

/** Whether the quotes around this content are CSV's own, rather than part of the text. */
export type QuoteRule = (content: string) => boolean;

/** Stops one row past the limit, which is enough to refuse the file. */
export function splitRows(text: string, separator: string, isQuoting: QuoteRule = () => true): Iterable<Row> {
  if (separator.length > 1 || separator === '"') return splitUnquoted(text, separator);
  const rows: Row[] = [];
  parse(toPlainCsv(text, separator, isQuoting), {
    delimiter: separator,
    record_delimiter: '\n',
    relax_quotes: true,
    relax_column_count: true,
    skip_empty_lines: true,
    skip_records_with_empty_values: true,
    to: ROW_LIMIT + 1,
    // `lines` is where the row ends.
    on_record: (cells, { lines }) => void rows.push({ line: lines - countLineEnds(cells.join('')), cells }),
  });
  return rows;
}

/**
 * The parser lets any quote at the start of a cell run over the next lines, and ignores one that follows a space.
 * So quotes that wrap a whole cell lose the spaces around them, and any other opening quote is escaped.
 * Rows of empty cells become blank lines, which it skips far faster: a spreadsheet may save a million of them.
 */
function toPlainCsv(text: string, separator: string, isQuoting: QuoteRule): string {
  const code = `\\u${separator.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const [inCell, spaces] = [`[^\\n${code}]`, `[^\\S\\n${code}]*`];
  const wrapped = `${spaces}"([^"]*(?:""[^"]*)*)"${spaces}(?!${inCell})`;
  const emptyRow = `(?<![^\\n])[ ${code}]+(?![^\\n])`;
  const pattern = new RegExp(`(?<!${inCell})(?:${wrapped}|"${inCell}*)|${emptyRow}`, 'g');
  const cells = new RegExp(`${inCell}+`, 'g');
  return text.replace(pattern, (found, content: string | undefined) => {
    if (!found.includes('"')) return '';
    if (content !== undefined && isQuoting(content)) return `"${content}"`;
    return found.replace(cells, (cell) => `"${cell.replaceAll('"', '""')}"`);
  });
}

/** For a separator that a member made up, such as `###`. */
function* splitUnquoted(text: string, separator: string): Generator<Row> {
  for (const { line, text: typed } of filledLines(text)) yield { line, cells: typed.split(separator) };
}

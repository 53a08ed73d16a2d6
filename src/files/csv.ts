import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import {
  countLineEnds,
  filledLines,
  HEADING_ROWS,
  LINE_LIMIT,
  ROW_LIMIT,
  take,
  type Encoding,
  type FileRefusal,
  type Grid,
  type Row,
} from './grid.ts';

// Cuts CSV and TSV into rows, including what Quizlet and people write with quotes that are only text.

/** Whether the quotes around this content are CSV's own, rather than part of the text. */
type QuoteRule = (content: string) => boolean;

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

/** A sign that a line is cut at `separator`, and how telling that sign is. */
export interface Mark {
  readonly separator: string;
  readonly pattern: RegExp;
  readonly weight: number;
}

/** Before ` : `, tabs only line the values up. */
const TAB: Mark = { separator: '\t', pattern: /\t(?!\s{0,40}[:=]\s)/, weight: 50 };
const BARE_SEMICOLON: Mark = { separator: ';', pattern: /;\S/, weight: 45 };
const BARE_COMMA: Mark = { separator: ',', pattern: /(?<!\d),\S|,[^\s\d]/, weight: 42 };

/** Prose puts a space after its punctuation and a comma between digits; programs do neither. */
export const COLUMN_MARKS: readonly Mark[] = [
  TAB,
  BARE_SEMICOLON,
  BARE_COMMA,
  { separator: '|', pattern: /\S\|\S/, weight: 40 },
  { separator: ';', pattern: /;/, weight: 25 },
  { separator: '|', pattern: /\|/, weight: 15 },
  { separator: ',', pattern: /,\s/, weight: 5 },
  { separator: ',', pattern: /,/, weight: 2 },
];

/** From this weight on, a mark makes those further along the line look like part of the value. */
const TELLING = 20;
const SAMPLE_LINES = 200;
const SAMPLE_LENGTH = 32_000;
const QUOTED_CELL = /(?<=^|[\n\t;,|]) {0,4}"(?:[^"]|"")*" {0,4}(?=[\n\t;,|]|$)/g;

/** The first lines, each quoted cell reduced to a sign that is neither a letter nor a separator. */
export function sampleOf(text: string): string[] {
  const start = text.trimStart().slice(0, SAMPLE_LENGTH).replace(QUOTED_CELL, '§');
  return take(filledLines(start), SAMPLE_LINES).map((line) => line.text.trim());
}

/** The separator under which one of the first lines is a header. */
function headerSeparator(sample: readonly string[], isHeader: (cells: string[]) => boolean): string | undefined {
  for (const line of sample.slice(0, HEADING_ROWS)) {
    const found = COLUMN_MARKS.find(({ separator }) => isHeader(line.split(separator)));
    if (found) return found.separator;
  }
  return undefined;
}

/** In `a:b;c`, the colon that every line has outranks the semicolon that only some have. */
function withoutRare(sample: readonly string[], marks: readonly Mark[]): readonly Mark[] {
  const shareOf = (holds: (line: string) => boolean): number => sample.filter(holds).length / sample.length;
  const isEverywhere = ({ pattern, weight }: Mark): boolean =>
    weight > 5 && shareOf((line) => pattern.test(line)) >= 0.95;
  if (sample.length < 5 || !marks.some(isEverywhere)) return marks;
  return marks.filter(
    (mark) => mark === TAB || isEverywhere(mark) || shareOf((line) => line.includes(mark.separator.trim())) > 0.6,
  );
}

/** The separator that the lines vote for. */
export function likeliestSeparator(sample: readonly string[], marks: readonly Mark[]): string | undefined {
  const scores = new Map<string, number>();
  const contenders = withoutRare(sample, marks);
  for (const line of sample) {
    const found = contenders.map((mark) => ({ ...mark, at: line.search(mark.pattern) })).filter(({ at }) => at !== -1);
    const firstTelling = Math.min(...found.filter(({ weight }) => weight >= TELLING).map(({ at }) => at));
    const votes = new Map<string, number>();
    for (const { separator, weight, at } of found) {
      const vote = at > firstTelling && separator !== TAB.separator ? weight * 0.45 : weight;
      votes.set(separator, Math.max(vote, votes.get(separator) ?? 0));
    }
    for (const [separator, vote] of votes) scores.set(separator, vote + (scores.get(separator) ?? 0));
  }
  return [...scores].toSorted((left, right) => right[1] - left[1])[0]?.[0];
}

/** French Excel leaves commas unquoted and Google Sheets semicolons, so `chat,chatte;cat` may come from either. */
function couldBeSemicolons(sample: readonly string[]): boolean {
  return sample.every((line) => line.includes(';')) && sample.some((line) => BARE_SEMICOLON.pattern.test(line));
}

/** Text whose lines all end in `\n`, each still at its number. */
export interface PlainText {
  readonly kind: 'text';
  readonly text: string;
  readonly fromWindows: boolean;
  /** Absent where nobody can say otherwise: for pasted text, and after a byte order mark. */
  readonly encoding?: Encoding;
}

const SEP_LINE = /^(\s*)"?sep=([^\n"])"?[\t;, ]*(?=\n|$)/i;
const MARKDOWN_RULE = /^(?=[ |:]{0,4}--)[ |:-]+$/m;

export function plainText(raw: string, encoding?: Encoding): PlainText | FileRefusal {
  if (['\n', '\r'].some((end) => countLineEnds(raw, end) > LINE_LIMIT))
    return { kind: 'refused', cause: 'tooManyRows' };
  const lines = raw.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
  // A list copied from a chat often comes with its code fence.
  const isFenced = /^\s*```\w*\n/.test(lines) && lines.trimEnd().endsWith('\n```');
  const text = isFenced
    ? lines
        .trimEnd()
        .slice(0, -3)
        .replace(/```\w*/, '')
    : lines;
  return { kind: 'text', text, fromWindows: raw.includes('\r\n'), encoding };
}

/** The separator that Excel's `sep=` line says or a header shows. */
export function statedSeparator({ text }: PlainText, isHeader: (cells: string[]) => boolean): string | undefined {
  return SEP_LINE.exec(text)?.[2] ?? headerSeparator(sampleOf(text), isHeader);
}

/** What cuts the lines: the file states it, or else the lines vote. */
export function findSeparator(
  source: PlainText,
  marks: readonly Mark[],
  isHeader: (cells: string[]) => boolean,
): string | FileRefusal {
  const { text } = source;
  const sample = sampleOf(text);
  const certain = statedSeparator(source, isHeader);
  if (certain !== undefined) return certain;
  const [first] = filledLines(text);
  if (!first) return { kind: 'refused', cause: 'empty' };
  const { line } = first;
  const likeliest = likeliestSeparator(sample, marks);
  if (likeliest === ',' && couldBeSemicolons(sample)) return { kind: 'refused', cause: 'ambiguousSeparator', line };
  return likeliest ?? { kind: 'refused', cause: 'noSeparator', line };
}

export function cutGrid(source: PlainText, separator: string): Grid | FileRefusal {
  const text = source.text.replace(SEP_LINE, '$1');
  const body = separator === '|' ? text.replace(MARKDOWN_RULE, '') : text;
  return gridOf(splitRows(body, separator, separator === '\t' ? tabQuoteRule(source) : undefined), separator);
}

export function gridOf(source: Iterable<Row>, separator?: string): Grid | FileRefusal {
  const rows = take(source, ROW_LIMIT + 1);
  if (rows.length > ROW_LIMIT) return { kind: 'refused', cause: 'tooManyRows' };
  return { kind: 'grid', rows, separator, notices: [] };
}

/** Quizlet never quotes, so between tabs a pair of quotes is text unless a spreadsheet had a reason to add it. */
function tabQuoteRule({ text, fromWindows }: PlainText): QuoteRule {
  const sample = sampleOf(text.replace(SEP_LINE, ''));
  const withLetters = sample.filter((line) => /\p{L}/u.test(line));
  // The last line of a sample may be cut inside its quotes.
  const quotesEverything = withLetters.length === 0 || (sample.length > 9 && withLetters.length < sample.length / 9);
  const reason = fromWindows ? /["\n\t,;]/ : /["\n\t]/;
  return (content) => quotesEverything || (reason.test(content) && !(content.includes('\n') && content.includes('\t')));
}

/** Without it, Excel takes a CSV file for Windows-1252. */
export const BYTE_ORDER_MARK = '\ufeff';

// Text that already starts with apostrophes gets one more, so that taking one off always restores it.
const FORMULA = /^'*[=+\-@＝＋－＠]/;

/** Rows as French Excel opens them by double-click, with an apostrophe before whatever it would run. */
export function csvRows(rows: readonly (readonly string[])[]): string {
  const guarded = rows.map((cells) => cells.map((cell) => (FORMULA.test(cell) ? `'${cell}` : cell)));
  // LibreOffice also cuts at commas and tabs by default, which could start a cell with `=`.
  return stringify(guarded, { delimiter: ';', record_delimiter: '\r\n', quoted_match: /[,\t\n]/ });
}

export function csvFile(rows: readonly (readonly string[])[]): Buffer {
  return Buffer.from(BYTE_ORDER_MARK + csvRows(rows));
}

/** A cell without the apostrophe that `csvRows` added. */
export function unguard(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}

// Reads CSV: guesses the separator, and cuts the text into rows.
// Members' files are seldom strict CSV: Quizlet never quotes, and people type quotes that are part of the text.

import { parse } from 'csv-parse/sync';
import {
  countLineEnds,
  filledLines,
  HEADING_ROWS,
  isFilled,
  ROW_LIMIT,
  take,
  type FileRefusal,
  type Grid,
  type GridRow,
  type PlainText,
} from './grid.ts';

// Guessing the separator

/** A pattern that suggests a line is cut at `separator`. A greater weight is stronger evidence. */
export interface SeparatorMark {
  readonly separator: string;
  readonly pattern: RegExp;
  readonly weight: number;
}

/** Tabs before ` : ` are ignored, because they only line the values up. */
const TAB: SeparatorMark = { separator: '\t', pattern: /\t(?!\s{0,40}[:=]\s)/, weight: 50 };
const BARE_SEMICOLON: SeparatorMark = { separator: ';', pattern: /;\S/, weight: 45 };
const BARE_COMMA: SeparatorMark = { separator: ',', pattern: /(?<!\d),\S|,[^\s\d]/, weight: 42 };

/** A comma or semicolon with no space after it weighs more, because in prose that only happens in a number: `1,5`. */
export const COLUMN_MARKS: readonly SeparatorMark[] = [
  TAB,
  BARE_SEMICOLON,
  BARE_COMMA,
  { separator: '|', pattern: /\S\|\S/, weight: 40 },
  { separator: ';', pattern: /;/, weight: 25 },
  { separator: '|', pattern: /\|/, weight: 15 },
  { separator: ',', pattern: /,\s/, weight: 5 },
  { separator: ',', pattern: /,/, weight: 2 },
];

/** After a mark of this weight, the other marks on the line are probably part of the value, and count for less. */
const STRONG_WEIGHT = 20;
const SAMPLE_LINES = 200;
const SAMPLE_LENGTH = 32_000;
const QUOTED_CELL = /(?<=^|[\n\t;,|]) {0,4}"(?:[^"]|"")*" {0,4}(?=[\n\t;,|]|$)/g;
/** The line by which Excel states its separator, such as `sep=;`. */
const SEP_LINE = /^(\s*)"?sep=([^\n"])"?[\t;, ]*(?=\n|$)/i;
const MARKDOWN_RULE = /^(?=[ |:]{0,4}--)[ |:-]+$/m;

type HeaderTest = (cells: string[]) => boolean;

/** The separator that the file states, or else the one that its first lines vote for. */
export function findSeparator(
  text: string,
  marks: readonly SeparatorMark[],
  isHeader: HeaderTest,
): string | FileRefusal {
  const stated = statedSeparator(text, isHeader);
  if (stated !== undefined) return stated;
  const [first] = filledLines(text);
  if (!first) return { kind: 'refused', cause: 'empty' };
  const { line } = first;
  const sample = sampleOf(text);
  const likeliest = likeliestSeparator(sample, marks);
  // French Excel does not quote commas, nor does Google Sheets quote semicolons, so either may write `chat,chatte;cat`.
  const couldBeSemicolons =
    sample.every((each) => each.includes(';')) && sample.some((each) => BARE_SEMICOLON.pattern.test(each));
  if (likeliest === ',' && couldBeSemicolons) return { kind: 'refused', cause: 'ambiguousSeparator', line };
  return likeliest ?? { kind: 'refused', cause: 'noSeparator', line };
}

/** The separator of a `sep=` line, or one that cuts one of the first lines into a header. */
export function statedSeparator(text: string, isHeader: HeaderTest): string | undefined {
  const headerMarks = sampleOf(text)
    .slice(0, HEADING_ROWS)
    .map((line) => COLUMN_MARKS.find(({ separator }) => isHeader(line.split(separator))));
  return SEP_LINE.exec(text)?.[2] ?? headerMarks.find(Boolean)?.separator;
}

/** The first lines. Each quoted cell becomes `§`, so that the separators inside it get no vote. */
export function sampleOf(text: string): string[] {
  const start = text.trimStart().slice(0, SAMPLE_LENGTH).replace(QUOTED_CELL, '§');
  return take(filledLines(start), SAMPLE_LINES).map((line) => line.text.trim());
}

/** Each line votes for the separators that it holds, with the weight of their marks. */
export function likeliestSeparator(sample: readonly string[], marks: readonly SeparatorMark[]): string | undefined {
  const scores = new Map<string, number>();
  const contenders = withoutRare(sample, marks);
  for (const line of sample) {
    const found = contenders.map((mark) => ({ ...mark, at: line.search(mark.pattern) })).filter(({ at }) => at !== -1);
    const firstStrong = Math.min(...found.filter(({ weight }) => weight >= STRONG_WEIGHT).map(({ at }) => at));
    const votes = new Map<string, number>();
    for (const { separator, weight, at } of found) {
      const vote = at > firstStrong && separator !== TAB.separator ? weight * 0.45 : weight;
      votes.set(separator, Math.max(vote, votes.get(separator) ?? 0));
    }
    for (const [separator, vote] of votes) scores.set(separator, vote + (scores.get(separator) ?? 0));
  }
  return [...scores].toSorted((left, right) => right[1] - left[1])[0]?.[0];
}

/** If a mark is on nearly every line, drops the marks that many lines lack, so that a weak `:` can beat a rare `;`. */
function withoutRare(sample: readonly string[], marks: readonly SeparatorMark[]): readonly SeparatorMark[] {
  const shareOf = (holds: (line: string) => boolean): number => sample.filter(holds).length / sample.length;
  const isEverywhere = ({ pattern, weight }: SeparatorMark): boolean =>
    weight > 5 && shareOf((line) => pattern.test(line)) >= 0.95;
  if (sample.length < 5 || !marks.some(isEverywhere)) return marks;
  return marks.filter(
    (mark) => mark === TAB || isEverywhere(mark) || shareOf((line) => line.includes(mark.separator.trim())) > 0.6,
  );
}

// Cutting rows

/** Tells whether the quotes around this content are CSV syntax, rather than part of the text. */
type QuoteRule = (content: string) => boolean;

export function cutGrid(source: PlainText, separator: string): Grid | FileRefusal {
  const text = source.text.replace(SEP_LINE, '$1');
  const body = separator === '|' ? text.replace(MARKDOWN_RULE, '') : text;
  return gridOf(splitRows(body, separator, separator === '\t' ? tabQuoteRule(source) : undefined), separator);
}

/** Collects rows, and stops as soon as there are too many. */
export function gridOf(source: Iterable<GridRow>, separator?: string): Grid | FileRefusal {
  const rows = take(source, ROW_LIMIT + 1);
  if (rows.length > ROW_LIMIT) return { kind: 'refused', cause: 'tooManyRows' };
  return { kind: 'grid', rows, separator, notices: [] };
}

/** Quizlet's tab-separated files never quote, so quotes are kept as text unless a spreadsheet would have added them. */
function tabQuoteRule({ text, fromWindows }: PlainText): QuoteRule {
  const sample = sampleOf(text.replace(SEP_LINE, ''));
  const withLetters = sample.filter((line) => /\p{L}/u.test(line));
  // The last line of a sample may be cut inside its quotes.
  const quotesEverything = withLetters.length === 0 || (sample.length > 9 && withLetters.length < sample.length / 9);
  const reason = fromWindows ? /["\n\t,;]/ : /["\n\t]/;
  return (content) => quotesEverything || (reason.test(content) && !(content.includes('\n') && content.includes('\t')));
}

/** The rows that are not empty, with their line numbers. */
export function* splitRows(text: string, separator: string, isQuoting: QuoteRule = () => true): Generator<GridRow> {
  // A separator that a member made up, such as `###`, comes with no quoting.
  const isMadeUp = separator.length > 1 || separator === '"';
  const csv = isMadeUp ? text : toPlainCsv(text, separator, isQuoting);
  if (!isMadeUp && csv.includes('"')) return yield* parseQuoted(csv, separator);
  // Without quotes, a plain split gives the same rows as csv-parse in far less time.
  for (const { line, text: typed } of filledLines(csv)) {
    const cells = typed.split(separator);
    if (isMadeUp || cells.some(isFilled)) yield { line, cells };
  }
}

/** Stops just past ROW_LIMIT, which is enough to refuse the file. */
function parseQuoted(csv: string, separator: string): GridRow[] {
  const rows: GridRow[] = [];
  let lastLine = 0;
  // csv-parse builds an Error, which is slow, for each row whose width differs from its first row's. So the top rows,
  // where a title may stand, are parsed apart from the rest.
  for (const count of [HEADING_ROWS, ROW_LIMIT]) {
    parse(csv, {
      delimiter: separator,
      record_delimiter: '\n',
      relax_quotes: true,
      relax_column_count: true,
      skip_empty_lines: true,
      skip_records_with_empty_values: true,
      from_line: lastLine + 1,
      to: count,
      on_record(cells, { lines }): undefined {
        lastLine = lines;
        rows.push({ line: lastLine - countLineEnds(cells.join('')), cells });
      },
    });
  }
  return rows;
}

/**
 * Rewrites loose quoting as standard CSV. csv-parse lets any quote that opens a cell run over the next lines, and
 * ignores one that follows a space. So quotes around a whole cell lose the spaces outside them, and any other opening
 * quote is escaped. Rows of empty cells become blank lines, which are quick to skip: a spreadsheet may save a million.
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

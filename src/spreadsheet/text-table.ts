import { type QuoteRule, splitRows } from './delimited.ts';
import { type FileRefusal, LINE_LIMIT, type Notice, ROW_LIMIT } from './outcomes.ts';
import { countLineEnds, filledLines, type Row, take } from './rows.ts';
import { couldBeSemicolons, headerSeparator, likeliestSeparator, type Mark, sampleOf } from './separator.ts';

export interface Table {
  readonly kind: 'table';
  readonly rows: readonly Row[];
  /** Absent from a workbook, whose cells need no cutting. */
  readonly separator?: string;
  readonly notices: readonly Notice[];
}

/** Text whose lines all end in `\n`, each still at its number. */
export interface PlainText {
  readonly kind: 'text';
  readonly text: string;
  readonly fromWindows: boolean;
}

const SEP_LINE = /^(\s*)"?sep=([^\n"])"?[\t;, ]*(?=\n|$)/i;
const MARKDOWN_RULE = /^(?=[ |:]{0,4}--)[ |:-]+$/m;

export function plainText(raw: string): PlainText | FileRefusal {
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
  return { kind: 'text', text, fromWindows: raw.includes('\r\n') };
}

/** What cuts the lines: Excel's `sep=` line says it, else a header shows it, else the lines vote. */
export function findSeparator(
  { text }: PlainText,
  marks: readonly Mark[],
  isHeader: (cells: string[]) => boolean,
): string | FileRefusal {
  const sample = sampleOf(text);
  const certain = SEP_LINE.exec(text)?.[2] ?? headerSeparator(sample, isHeader);
  if (certain !== undefined) return certain;
  const [first] = filledLines(text);
  if (!first) return { kind: 'refused', cause: 'empty' };
  const { line } = first;
  const likeliest = likeliestSeparator(sample, marks);
  if (likeliest === ',' && couldBeSemicolons(sample)) return { kind: 'refused', cause: 'ambiguousSeparator', line };
  return likeliest ?? { kind: 'refused', cause: 'noSeparator', line };
}

export function cutTable(source: PlainText, separator: string): Table | FileRefusal {
  const text = source.text.replace(SEP_LINE, '$1');
  const body = separator === '|' ? text.replace(MARKDOWN_RULE, '') : text;
  return tableOf(splitRows(body, separator, separator === '\t' ? tabQuoteRule(source) : undefined), separator);
}

export function tableOf(source: Iterable<Row>, separator?: string): Table | FileRefusal {
  const rows = take(source, ROW_LIMIT + 1);
  if (rows.length > ROW_LIMIT) return { kind: 'refused', cause: 'tooManyRows' };
  return { kind: 'table', rows, separator, notices: [] };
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

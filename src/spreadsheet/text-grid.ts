import { LINE_LIMIT, ROW_LIMIT } from '../limits/spreadsheet.ts';
import { splitRows, type QuoteRule } from './delimited.ts';
import type { Encoding } from './encodings.ts';
import { countLineEnds, filledLines, take, type Grid, type Row } from './grid.ts';
import type { FileRefusal } from './refusal.ts';
import { couldBeSemicolons, headerSeparator, likeliestSeparator, sampleOf, type Mark } from './separator.ts';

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

import { ROW_LIMIT } from '../../limits/spreadsheet.ts';
import { filledLines, take, type Row } from '../../spreadsheet/grid.ts';
import type { FileRefusal } from '../../spreadsheet/refusal.ts';
import type { PlainText } from '../../spreadsheet/text-grid.ts';
import { readLines } from './lines.ts';
import type { ReadOptions } from './options.ts';
import type { Doubt, SkippedLine } from './reading.ts';
import type { Source } from './source.ts';

const HEADING = /^ {0,3}#{1,6}\s+/;
const ITEM = /^\s*(?:>\s*)?(?:[-*+•➢]|\d{1,4}[.)])\s+(?:\[[ x]\]\s+)?/;
const TABLE_RULE = /^(?=[^|]*\|)(?=[^-]*-)[\s|:-]+$/;
/** A rule, a fence, a line break or a comment. */
const DECORATION = /^\s*(?:[-*_=][-*_=\s]{2,}|```\w*\s*|<br\s?\/?>\s*|<!--.*-->\s*)$/;
const FRONT_MATTER = /^---\n(?:\w+:.*\n){1,30}---$/m;
/** An escaped sign, code, a link or a picture, then bold, italics or struck text. */
const INLINE =
  /\\([^\w\s|])|`([^`]+)`|!?\[([^[\]]*)\]\([^()]*\)|(?<![\\*])(\*{1,3})(?=[^\s*])([^*]{1,2000})\*{1,3}|(?<!\w)(_{1,2}|~~)(?=[^\s_~])([^_~]{1,2000})(?<!\s)\6(?!\w)/g;

export function isMarkdown(text: string, filename: string): boolean {
  if (/\.(?:md|markdown)$/i.test(filename)) return true;
  const lines = take(filledLines(text), 30).map((line) => line.text);
  if (/\.csv$/i.test(filename)) return false;
  if (lines.some((line) => /^(?:\S{1,4} )?\*\*[^*]+\*\*/.test(line))) return true;
  const hasHeading = lines.some((line) => HEADING.test(line));
  const hasTabs = lines.some((line) => line.includes('\t'));
  return !hasTabs && lines.some((line) => TABLE_RULE.test(line) || (hasHeading && ITEM.test(line)));
}

function withoutMarks(text: string): string {
  return text.replace(
    INLINE,
    (
      _,
      escaped?: string,
      code?: string,
      link?: string,
      _stars?: string,
      starred?: string,
      _sign?: string,
      other?: string,
    ) => escaped ?? code ?? withoutMarks(link ?? starred ?? other ?? ''),
  );
}

/** Its tables if it has more rows than list items, and otherwise its lines, as a typed list. */
export function readMarkdown(content: PlainText, options: ReadOptions): Source | FileRefusal {
  const text = content.text.startsWith('---\n')
    ? content.text.replace(FRONT_MATTER, (matter) => matter.replace(/.+/g, ''))
    : content.text;
  const all = take(filledLines(text), ROW_LIMIT + 1);
  if (all.length > ROW_LIMIT) return { kind: 'refused', cause: 'tooManyRows' };
  // Over two lines, a lesser heading is the key of the text below it.
  const isTitle = (line: string): boolean => (options.twoLines ? line.startsWith('# ') : HEADING.test(line));
  const titles = all.filter((line) => isTitle(line.text));
  const lines = all.filter((line) => !isTitle(line.text) && !DECORATION.test(line.text));
  const count = (holds: (line: string) => boolean): number => lines.filter((line) => holds(line.text)).length;
  const isTable =
    count((line) => TABLE_RULE.test(line)) > 0 &&
    count((line) => line.includes('|')) > count((line) => ITEM.test(line));
  if (isTable && (options.separator ?? '|') === '|' && !options.twoLines) return { ...tablesOf(lines), titles };
  const plain = lines.map(
    ({ line, text: typed }, at) =>
      '\n'.repeat(line - (lines[at - 1]?.line ?? 1)) + withoutMarks(typed.replace(HEADING, '').replace(ITEM, '')),
  );
  const source = readLines({ ...content, text: plain.join('') }, '', options);
  return source.kind === 'refused' ? source : { ...source, format: 'markdown', titles };
}

function tablesOf(lines: readonly { line: number; text: string }[]): Source {
  const rows: Row[] = [];
  const headers: Row[] = [];
  const skipped: SkippedLine[] = [];
  for (const [at, { line, text }] of lines.entries()) {
    if (TABLE_RULE.test(text)) continue;
    const inner = text.trim().replace(/^\||(?<!\\)\|$/g, '');
    const cells = inner
      .split(/(?<!\\)\|/)
      .map((cell) => withoutMarks(cell.replaceAll('\\|', '|').trim()).replace(/<br\s?\/?>/g, '\n'));
    const isHeader = TABLE_RULE.test(lines[at + 1]?.text ?? '');
    if (!text.includes('|')) skipped.push({ line, cause: 'outsideTable' });
    else if (isHeader) headers.push({ line, cells });
    if (text.includes('|') && cells.some(Boolean) && (!isHeader || headers.length === 1)) rows.push({ line, cells });
  }
  const unlike = headers.find(({ cells }) => cells.length !== headers[0]?.cells.length);
  const doubts: Doubt[] = unlike ? [{ cause: 'otherColumns', line: unlike.line }] : [];
  return { kind: 'source', format: 'markdown', rows, separator: '|', headerLine: headers[0]?.line, skipped, doubts };
}

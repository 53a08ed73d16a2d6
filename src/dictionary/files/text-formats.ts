import { COLUMN_MARKS, gridOf, likeliestSeparator, sampleOf, splitRows, type PlainText } from '../../files/csv.ts';
import {
  countLineEnds,
  filledLines,
  HEADING_ROWS,
  ROW_LIMIT,
  take,
  type FileRefusal,
  type Row,
} from '../../files/grid.ts';
import type { Entry } from '../rules.ts';
import { ANSWER_RULE, hasCloze, writeField } from './anki-fields.ts';
import { cutOnce, readLines, TYPED_MARKS } from './lines.ts';
import type { Doubt, ReadOptions, SkippedLine, Source } from './reading.ts';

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

export const ANKI_START = '#separator:tab\n#html:true\n';

const SETTING = /^#(separator|html|tags|columns|notetype|deck|if matches|(?:guid|notetype|deck|tags) column):(.*)/is;
const SETTING_LINES = 30;
const SEPARATORS = new Map([
  ['tab', '\t'],
  ['comma', ','],
  ['semicolon', ';'],
  ['space', ' '],
  ['pipe', '|'],
  ['colon', ':'],
]);

export function ankiLine({ key, value }: Entry): string {
  return `${writeField(key)}\t${writeField(value)}\n`;
}

/** The `#` lines that open the text, and the text with those lines left blank. */
function readSettings(text: string): { settings: Map<string, string>; notes: string } {
  const settings = new Map<string, string>();
  let end = 0;
  for (const { text: typed } of take(filledLines(text), SETTING_LINES)) {
    const [, name, value = ''] = SETTING.exec(typed) ?? [];
    if (name !== undefined) {
      settings.set(name.toLowerCase(), value);
      end = text.indexOf(typed, end) + typed.length;
    } else if (!typed.startsWith('#') || typed.includes('\t')) break;
  }
  return { settings, notes: '\n'.repeat(countLineEnds(text.slice(0, end))) + text.slice(end) };
}

/** Before its `#` lines existed, only a cloze or the rule above an answer told Anki's text from any other. */
export function isAnki(text: string): boolean {
  const hasSign = ({ text: line }: { text: string }): boolean => hasCloze(line) || ANSWER_RULE.test(line);
  const top = take(filledLines(text), SETTING_LINES);
  return readSettings(text).settings.size > 0 || (top[0]?.text.includes('\t') === true && top.some(hasSign));
}

export function readAnki(text: string, options: ReadOptions): Source | FileRefusal {
  const { settings, notes } = readSettings(text);
  const separator = options.separator || separatorOf(settings.get('separator') ?? '', notes);
  const grid = gridOf(splitRows(notes, separator));
  if (grid.kind === 'refused') return grid;
  const [first] = grid.rows;
  if (first && grid.rows.every(({ cells }) => cells.length === 1 && !cells.some(hasCloze))) {
    return { kind: 'refused', cause: 'noSeparator', line: first.line };
  }
  const notFields = [...settings].filter(([name]) => name.endsWith(' column')).map(([, at]) => parseInt(at) - 1);
  const fieldsOf = (cells: readonly string[]): readonly string[] =>
    notFields.length === 0 ? cells : cells.map((cell, column) => (notFields.includes(column) ? '' : cell));
  const html = settings.size === 0 ? 'true' : settings.get('html');
  return {
    kind: 'source',
    format: 'ankiText',
    rows: grid.rows.map(({ line, cells }) => ({ line, cells: fieldsOf(cells) })),
    names: fieldsOf(settings.get('columns')?.split(separator) ?? []),
    separator,
    html: html === undefined ? undefined : /^\s*true/i.test(html),
  };
}

/** Anki takes a separator's name or the character itself. */
function separatorOf(setting: string, notes: string): string {
  const named = SEPARATORS.get(/^\s*([a-z]*)/i.exec(setting)?.[1]?.toLowerCase() ?? '');
  return named ?? /^[\t ,;|:]/.exec(setting)?.[0] ?? likeliestSeparator(sampleOf(notes), COLUMN_MARKS) ?? '\t';
}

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

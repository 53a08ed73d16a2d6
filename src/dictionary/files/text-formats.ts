// Recognises and reads three text formats that have a syntax of their own: the listing between DEBUT and FIN, Anki's
// text export, and Markdown. write.ts writes the first two.

import { LISTING_INDENT } from './write.ts';
import { COLUMN_MARKS, gridOf, likeliestSeparator, sampleOf, splitRows } from '../../files/csv-reader.ts';
import {
  countLineEnds,
  filledLines,
  hasSeveralCells,
  HEADING_ROWS,
  ROW_LIMIT,
  take,
  type FileRefusal,
  type GridRow,
  type PlainText,
} from '../../files/grid.ts';
import { ANSWER_HR_TAG, deckPath, hasCloze, isOcclusion } from './anki-fields.ts';
import { unusedTitles, withGroups, type GroupPath } from './groups.ts';
import { cutOnce, readLines, TYPED_MARKS } from './lines.ts';
import type { Doubt, NoteType, ReadOptions, SkippedLine, Source } from './reading.ts';

// A listing: `clé : valeur` lines between DEBUT and FIN. An indented line continues the value above it.

const LISTING_START = /^(?:D[EÉ]BUT|BEGIN)$/;
const LISTING_END = /^(?:FIN|END)$/;
const LISTING_MARKS = [{ pattern: / : / }, ...TYPED_MARKS.slice(0, 1)];

export function isListing(text: string): boolean {
  const lines = take(filledLines(text), HEADING_ROWS).map((line) => line.text.trim());
  const start = lines.findIndex((line) => LISTING_START.test(line));
  // After a quote or a separator, DEBUT is only a cell of a table. Without FIN, it is only a table's title.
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
    if (margin !== undefined && indent >= margin + LISTING_INDENT.length && last) {
      last.cells[1] += '\n'.repeat(line - previous) + typed.slice(margin + LISTING_INDENT.length);
    } else if (LISTING_START.test(typed.trim()) || LISTING_END.test(typed.trim())) {
      isInside = LISTING_START.test(typed.trim());
      margin = undefined;
    } else if (isInside) {
      const [key = '', value = ''] = cutOnce(typed, LISTING_MARKS);
      rows.push({ line, cells: [key, value] });
      margin ??= indent;
    } else skipped.push({ line, cause: 'outsideListing' });
    if (rows.length + skipped.length > ROW_LIMIT) return { kind: 'refused', cause: 'tooManyRows' };
    previous = line;
  }
  return { kind: 'source', format: 'listing', rows, skipped, isOwnExport: true };
}

// Anki's text export: `#name:value` settings, then one note on each line.

const SETTING = /^#(separator|html|tags|columns|notetype|deck|if matches|(?:guid|notetype|deck|tags) column):(.*)/is;
const SETTING_LINES = 30;
/** Choosing columns for each type takes time, so with more types than this all notes share one choice. */
const NOTE_TYPE_LIMIT = 30;

const SEPARATOR_NAMES = new Map([
  ['tab', '\t'],
  ['comma', ','],
  ['semicolon', ';'],
  ['space', ' '],
  ['pipe', '|'],
  ['colon', ':'],
]);

/** The settings of Besace's own exports, and how many cells their lines have. */
const OWN_WIDTHS = new Map([
  ['separator:tab,html:true', 2],
  ['separator:tab,html:true,deck column:3', 3],
]);

/** Older Anki wrote no settings. Its exports are recognised by a cloze, or by the `<hr>` above an answer. */
export function isAnki(text: string): boolean {
  const hasSign = ({ text: line }: { text: string }): boolean => hasCloze(line) || ANSWER_HR_TAG.test(line);
  const top = take(filledLines(text), SETTING_LINES);
  return readAnkiSettings(text).settings.size > 0 || (top[0]?.text.includes('\t') === true && top.some(hasSign));
}

export function readAnki(text: string, options: ReadOptions): Source | FileRefusal {
  const { settings, notes } = readAnkiSettings(text);
  const separator = options.separator || ankiSeparator(settings.get('separator') ?? '', notes);
  const grid = gridOf(splitRows(notes, separator));
  if (grid.kind === 'refused') return grid;
  const [first] = grid.rows;
  if (first && grid.rows.every(({ cells }) => cells.length === 1 && !cells.some(hasCloze))) {
    return { kind: 'refused', cause: 'noSeparator', line: first.line };
  }
  // Settings such as `#tags column:3` name the columns that are not fields of the note.
  const notFields = [...settings].filter(([name]) => name.endsWith(' column')).map(([, at]) => parseInt(at) - 1);
  const fieldsOf = (cells: readonly string[]): readonly string[] =>
    notFields.length === 0 ? cells : cells.map((cell, column) => (notFields.includes(column) ? '' : cell));
  const columnIn = (setting: string, { cells }: GridRow): string =>
    cells[parseInt(settings.get(setting) ?? '') - 1] ?? '';
  const names = fieldsOf(settings.get('columns')?.split(separator) ?? []);
  const noteTypeNamed = once((): NoteType => ({ names }));
  const hasTypes = new Set(grid.rows.map((row) => columnIn('notetype column', row))).size <= NOTE_TYPE_LIMIT;
  const rows = grid.rows.map((row) => ({
    line: row.line,
    cells: fieldsOf(row.cells),
    noteType: hasTypes ? noteTypeNamed(columnIn('notetype column', row)) : undefined,
    isOcclusion: isOcclusion(row.cells),
  }));
  const pathOf = once(deckPath);
  const decks = grid.rows.map((row) => pathOf(columnIn('deck column', row)));
  const width = OWN_WIDTHS.get(Array.from(settings, (setting) => setting.join(':')).join());
  const isOwnExport = grid.rows.every(({ cells }) => cells.length === width);
  const html = settings.size === 0 ? 'true' : settings.get('html');
  return {
    kind: 'source',
    format: 'ankiText',
    // Besace's decks are `Dictionary::Chapter`, so even a lone subdeck is a chapter.
    rows:
      isOwnExport && decks.every(([top]) => top === decks[0]?.[0])
        ? rows.map((row, at) => ({ ...row, group: decks[at]?.slice(1).join('::') || undefined }))
        : withGroups(rows, (_, at) => decks[at]),
    names,
    separator,
    html: html === undefined ? undefined : /^\s*true/i.test(html),
    isOwnExport,
  };
}

/** Makes one object for each name, which all the rows that have this name then share. */
function once<Made>(make: (name: string) => Made): (name: string) => Made {
  const made = new Map<string, Made>();
  return (name) => {
    const one = made.get(name) ?? make(name);
    made.set(name, one);
    return one;
  };
}

/** Reads the `#` lines at the top. In `notes` they are left blank, so that the other lines keep their numbers. */
function readAnkiSettings(text: string): { settings: Map<string, string>; notes: string } {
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

/** The setting holds a separator's name or the character itself. Without it, the separator is guessed. */
function ankiSeparator(setting: string, notes: string): string {
  const named = SEPARATOR_NAMES.get(/^\s*([a-z]*)/i.exec(setting)?.[1]?.toLowerCase() ?? '');
  // The comma of `{{c1,2::…}}` does not separate two fields.
  const sample = sampleOf(notes).map((line) => line.replace(/\{\{c\d[^{}]*/g, ''));
  return named ?? /^[\t ,;|:]/.exec(setting)?.[0] ?? likeliestSeparator(sample, COLUMN_MARKS) ?? '\t';
}

// Markdown

const HEADING = /^ {0,3}(#{1,6})\s+/;
/** A heading may also be a paragraph of one line above `===` or `---`. With a separator in it, that line is an entry. */
const UNDERLINED = /(?<=^|\n\n)(\p{L}(?:(?! [-–—] )[^\n\t|:;,=→])*)\n(={3,}|-{3,})(?=\n|$)/gu;
const ITEM = /^\s*(?:>\s*)?(?:[-*+•➢]|\d{1,4}[.)])\s+(?:\[[ x]\]\s+)?/;
const TABLE_RULE = /^(?=[^|]*\|)(?=[^-]*-)[\s|:-]+$/;
/** A rule, a fence, a line break or a comment. */
const DECORATION = /^\s*(?:[-*_=][-*_=\s]{2,}|```\w*\s*|<br\s?\/?>\s*|<!--.*-->\s*)$/;
const FRONT_MATTER = /^---\n\w+:.*\n(?:(?:[\w-]+:|[ \t]|- ).*\n){0,60}---(?=\n|$)/;
/** In a list of definitions, each is on the line below its term. */
const DEFINITION = /\n: (.*)/g;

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

/** Reads the tables if there are more table rows than list items. Otherwise, reads the lines as a typed list. */
export function readMarkdown(content: PlainText, options: ReadOptions): Source | FileRefusal {
  const text = content.text.replace(FRONT_MATTER, (matter) => matter.replace(/.+/g, '')).replace(DEFINITION, ' : $1\n');
  const toHeading = (_: string, name: string, rule: string): string => `${rule.startsWith('=') ? '#' : '##'} ${name}\n`;
  const all = take(filledLines(options.twoLines ? text : text.replace(UNDERLINED, toHeading)), ROW_LIMIT + 1);
  if (all.length > ROW_LIMIT) return { kind: 'refused', cause: 'tooManyRows' };
  // When entries take two lines, a subheading is the key of the text below it, so only `#` is a title.
  const isTitle = (line: string): boolean => (options.twoLines ? line.startsWith('# ') : HEADING.test(line));
  const headings = all.filter((line) => isTitle(line.text));
  const lines = all.filter((line) => !isTitle(line.text) && !DECORATION.test(line.text));
  const count = (holds: (line: string) => boolean): number => lines.filter((line) => holds(line.text)).length;
  const isTable =
    count((line) => TABLE_RULE.test(line)) > 0 &&
    count((line) => line.includes('|')) > count((line) => ITEM.test(line));
  if (isTable && (options.separator ?? '|') === '|' && !options.twoLines)
    return underHeadings(readTables(lines), headings);
  // Removed lines become blank, so that the others keep their numbers.
  const plain = lines.map(
    ({ line, text: typed }, at) =>
      '\n'.repeat(line - (lines[at - 1]?.line ?? 1)) + stripMarkdown(typed.replace(HEADING, '').replace(ITEM, '')),
  );
  const source = readLines({ ...content, text: plain.join('') }, '', options);
  return source.kind === 'refused' ? source : underHeadings({ ...source, format: 'markdown' }, headings);
}

/** Gives each row its chapter. The headings that name none are titles. */
function underHeadings(source: Source, lines: readonly { line: number; text: string }[]): Source {
  const levels: string[] = [];
  const headings = lines.map(({ line, text }) => {
    const name = headingText(text);
    levels.length = (HEADING.exec(text)?.[1]?.length ?? 1) - 1;
    levels.push(name);
    return { line, name, path: levels.filter(Boolean) };
  });
  let next = 0;
  let path: GroupPath = [];
  const rows = withGroups(source.rows, (row) => {
    for (let heading; (heading = headings[next]) && heading.line < row.line; next++) path = heading.path;
    // A line that is no entry, such as an introduction, does not count when the chapters are named.
    return hasSeveralCells(row) ? path : undefined;
  });
  return { ...source, rows, titles: unusedTitles(headings, rows) };
}

/** Drops the marks, an anchor as HTML or as `{#name}`, and a closing colon. */
function headingText(line: string): string {
  const text = stripMarkdown(line.replace(HEADING, '')).replace(/<\/?[a-z][^<>]*>|\{#[^{}]*\}/g, '');
  return text
    .trim()
    .replace(/(?::|:? #{1,6})$/, '')
    .trim();
}

function readTables(lines: readonly { line: number; text: string }[]): Source {
  const rows: GridRow[] = [];
  const headers: GridRow[] = [];
  const skipped: SkippedLine[] = [];
  for (const [at, { line, text }] of lines.entries()) {
    if (TABLE_RULE.test(text)) continue;
    const inner = text.trim().replace(/^\||(?<!\\)\|$/g, '');
    const cells = inner
      .split(/(?<!\\)\|/)
      .map((cell) => stripMarkdown(cell.replaceAll('\\|', '|').trim()).replace(/<br\s?\/?>/g, '\n'));
    const isHeader = TABLE_RULE.test(lines[at + 1]?.text ?? '');
    if (!text.includes('|')) skipped.push({ line, cause: 'outsideTable' });
    else if (isHeader) headers.push({ line, cells });
    if (text.includes('|') && cells.some(Boolean) && (!isHeader || headers.length === 1)) rows.push({ line, cells });
  }
  const unlike = headers.find(({ cells }) => cells.length !== headers[0]?.cells.length);
  const doubts: Doubt[] = unlike ? [{ cause: 'otherColumns', line: unlike.line }] : [];
  return { kind: 'source', format: 'markdown', rows, separator: '|', headerLine: headers[0]?.line, skipped, doubts };
}

function stripMarkdown(text: string): string {
  return text.replace(INLINE, (_match, ...groups: (string | undefined)[]) => {
    const [escaped, code, link, , starred, , other] = groups;
    return escaped ?? code ?? stripMarkdown(link ?? starred ?? other ?? '');
  });
}

import { splitRows } from '../../spreadsheet/delimited.ts';
import { type FileRefusal, noticeOf } from '../../spreadsheet/outcomes.ts';
import { countLineEnds, filledLines, isFilled, type Row, take } from '../../spreadsheet/rows.ts';
import { COLUMN_MARKS, likeliestSeparator, sampleOf } from '../../spreadsheet/separator.ts';
import { tableOf } from '../../spreadsheet/text-table.ts';
import { type Entry, VALUE_LIMIT } from '../entry.ts';
import { readField, writeField } from './anki-html.ts';
import type { Candidate, Candidates } from './reading.ts';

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
/** Room for the longest value with every character written as an entity. */
const HTML_LENGTH_LIMIT = 10 * VALUE_LIMIT;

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

export function isAnki(text: string): boolean {
  return readSettings(text).settings.size > 0;
}

export function readAnki(text: string): Candidates | FileRefusal {
  const { settings, notes } = readSettings(text);
  const table = tableOf(splitRows(notes, separatorOf(settings.get('separator') ?? '', notes)));
  if (table.kind === 'refused') return table;
  const [first] = table.rows;
  if (first && table.rows.every(({ cells }) => cells.length === 1)) {
    return { kind: 'refused', cause: 'noSeparator', line: first.line };
  }
  const isHtml = /^\s*true/i.test(settings.get('html') ?? '');
  const notFields = [...settings].filter(([name]) => name.endsWith(' column')).map(([, at]) => parseInt(at) - 1);
  const withMedia: Row[] = [];
  const withExtras: Row[] = [];

  function candidateOf(row: Row): Candidate {
    const { line } = row;
    const fields = row.cells.filter((_, column) => !notFields.includes(column));
    const [key = '', value = ''] = fields;
    if (fields.findLastIndex(isFilled) > 1) withExtras.push(row);
    if (!isHtml) return { line, key, value };
    if (key.length > HTML_LENGTH_LIMIT) return { line, cause: 'longKey' };
    if (value.length > HTML_LENGTH_LIMIT) return { line, cause: 'longValue' };
    const [front, back] = [readField(key), readField(value)];
    if (front.hasMedia || back.hasMedia) withMedia.push(row);
    return { line, key: front.text, value: back.text };
  }

  function* lines(rows: readonly Row[]): Generator<Candidate> {
    for (const row of rows) yield candidateOf(row);
  }

  return {
    kind: 'candidates',
    lines: lines(table.rows),
    notices: () => [...noticeOf('extraColumns', withExtras), ...noticeOf('media', withMedia)],
  };
}

/** Anki takes a separator's name or the character itself. */
function separatorOf(setting: string, notes: string): string {
  const named = SEPARATORS.get(/^\s*([a-z]*)/i.exec(setting)?.[1]?.toLowerCase() ?? '');
  return named ?? /^[\t ,;|:]/.exec(setting)?.[0] ?? likeliestSeparator(sampleOf(notes), COLUMN_MARKS) ?? '\t';
}

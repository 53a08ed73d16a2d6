import { splitRows } from '../../spreadsheet/delimited.ts';
import { countLineEnds, filledLines, take } from '../../spreadsheet/grid.ts';
import type { FileRefusal } from '../../spreadsheet/refusal.ts';
import { COLUMN_MARKS, likeliestSeparator, sampleOf } from '../../spreadsheet/separator.ts';
import { gridOf } from '../../spreadsheet/text-grid.ts';
import type { Entry } from '../entry-rules.ts';
import { hasCloze } from './anki-cloze.ts';
import { ANSWER_RULE, writeField } from './anki-html.ts';
import type { ReadOptions } from './options.ts';
import type { Source } from './source.ts';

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

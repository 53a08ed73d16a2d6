import { IMPORT_CHARACTER_LIMIT, VALUE_LIMIT } from '../../limits/dictionary.ts';
import { ROW_LIMIT } from '../../limits/spreadsheet.ts';
import { unguard } from '../../spreadsheet/csv.ts';
import { hasSeveralCells, isFilled } from '../../spreadsheet/grid.ts';
import { noticeOf, type Notice } from '../../spreadsheet/notice.ts';
import type { FileRefusal } from '../../spreadsheet/refusal.ts';
import { lengthOf } from '../../text/normalise.ts';
import { clozeEntry, clozeNumbers, hasCloze } from './anki-cloze.ts';
import { ANSWER_RULE, readField } from './anki-html.ts';
import { bothSides, schedulesOf } from './anki-schedule.ts';
import { mostly } from './column-profile.ts';
import type { Candidate, EntryAtLine } from './reading.ts';
import type { Columns, SourceRow } from './source.ts';

/** How the cells of a row become a key and a value. */
export interface Conversion {
  readonly columnsOf: (row: SourceRow) => Columns;
  /** Columns that only number the rows: leaving them out loses nothing. */
  readonly rowNumbers: readonly number[];
  readonly html: boolean;
  readonly continuation: boolean;
  /** Whether a lone cell is a line with no separator, rather than a key with no value. */
  readonly isText: boolean;
  /** Whether clozes and card exports are understood. */
  readonly isFromAnki: boolean;
  /** An export always has a header; in any other list, an apostrophe before `=` is the member's own. */
  readonly hasHeader: boolean;
}

/** Room for the longest value with every character written as an entity. */
const HTML_LENGTH_LIMIT = 10 * VALUE_LIMIT;

export function candidatesOf(
  rows: readonly SourceRow[],
  conversion: Conversion,
): { kind: 'candidates'; lines: Candidate[]; notices: Notice[] } | FileRefusal {
  const lines: Candidate[] = [];
  const withExtras: SourceRow[] = [];
  let characters = 0;
  for (const row of rows) {
    const { key, value } = conversion.columnsOf(row);
    const last = lines.at(-1);
    const continues =
      conversion.continuation &&
      !hasSeveralCells(row) &&
      ((conversion.isText && row.cells.length === 1) || !isFilled(row.cells[key]));
    for (const raw of continues
      ? [{ line: row.line, key: '', value: row.cells.join('') }]
      : rawEntries(row, conversion)) {
      // A text that a workbook shares between its rows counts each time.
      if ('key' in raw) characters += lengthOf(raw.key) + lengthOf(raw.value);
      if (characters > IMPORT_CHARACTER_LIMIT) return { kind: 'refused', cause: 'tooMuchText' };
      if (continues && last && 'key' in last && 'key' in raw)
        lines[lines.length - 1] = { ...last, value: `${last.value}\n${raw.value}` };
      else if (lines.push(raw) > ROW_LIMIT) return { kind: 'refused', cause: 'tooManyRows' };
    }
    const expected = [key, value, ...conversion.rowNumbers];
    const hasExtras = row.cells.some((cell, column) => isFilled(cell) && !expected.includes(column));
    if (hasExtras && isFilled(row.cells[key]) && isFilled(row.cells[value])) withExtras.push(row);
  }

  const withMedia: { line: number }[] = [];
  const dropsQuestion =
    conversion.isFromAnki && !conversion.html && lines.length > 1 && mostly(lines, repeatsQuestion, 0.9);
  for (const [at, line] of lines.entries()) {
    if ('cause' in line) continue;
    if (conversion.html) lines[at] = asShown(line, withMedia);
    else if (dropsQuestion && repeatsQuestion(line)) lines[at] = { ...line, value: line.value.slice(line.key.length) };
  }
  return {
    kind: 'candidates',
    lines,
    notices: [...noticeOf('extraColumns', withExtras), ...noticeOf('media', withMedia)],
  };
}

function* rawEntries(row: SourceRow, { columnsOf, isFromAnki, hasHeader }: Conversion): Generator<Candidate> {
  const { line, cells, errors, cards } = row;
  const { key, value } = columnsOf(row);
  const cloze = isFromAnki ? cells.find(hasCloze) : undefined;
  const cell = (column: number): string => (hasHeader ? unguard(cells[column] ?? '') : (cells[column] ?? ''));
  if (errors?.some((column) => column === key || column === value)) yield { line, cause: 'cellError' };
  else if (cloze === undefined)
    yield { line, key: cell(key), value: cell(value), schedules: cards && schedulesOf(cards, key, value) };
  else if (cloze.length > HTML_LENGTH_LIMIT) yield { line, cause: 'longKey' };
  else {
    for (const number of clozeNumbers(cloze)) {
      const card = cards?.find(({ ordinal }) => ordinal === number - 1);
      yield {
        line,
        ...clozeEntry(cloze, number),
        schedules: bothSides(card?.schedule, undefined, card?.schedule.suspended),
      };
    }
  }
}

/** Without HTML, nothing but this marks an export of cards. */
function repeatsQuestion(line: Candidate): boolean {
  return 'key' in line && line.value.startsWith(line.key) && /^\s+\S/.test(line.value.slice(line.key.length));
}

function asShown(entry: EntryAtLine, withMedia: { line: number }[]): Candidate {
  const { line, key, value } = entry;
  if (key.length > HTML_LENGTH_LIMIT) return { line, cause: 'longKey' };
  if (value.length > HTML_LENGTH_LIMIT) return { line, cause: 'longValue' };
  const [front, back] = [readField(key), readField(value.split(ANSWER_RULE).at(-1) ?? '')];
  if (front.hasMedia || back.hasMedia) withMedia.push({ line });
  return { line, key: front.text, value: back.text, schedules: entry.schedules };
}

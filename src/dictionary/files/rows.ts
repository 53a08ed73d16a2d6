// Makes an entry of each row, once every column has its use: strips Anki's HTML, expands clozes, and writes the note.
// entries.ts then checks the entries and reports on them.

import { lengthOf } from '../../core/text.ts';
import { unescapeFormula } from '../../files/csv.ts';
import { hasSeveralCells, isFilled, mostly, ROW_LIMIT, type FileRefusal } from '../../files/grid.ts';
import { IMPORT_CHARACTER_LIMIT, KEY_LIMIT, NOTE_LIMIT, VALUE_LIMIT } from '../limits.ts';
import { ANSWER_HR_TAG, clozeEntry, clozeNumbers, hasCloze, readField } from './anki-fields.ts';
import type { ColumnUses, Table } from './column-uses.ts';
import { cellOf } from './columns.ts';
import { NUMBER_CELL, wordCount } from './header.ts';
import {
  BETWEEN_FORMS,
  GROUP_COLUMN,
  type EntryAtLine,
  type NoteType,
  type SkippedLine,
  type Source,
  type SourceRow,
} from './reading.ts';
import { pairSchedules, schedulesOf } from './schedules.ts';
import { ANKI_NOTE_TAG } from './write.ts';

/** Room for the longest value with every character written as an entity. */
const HTML_LENGTH_LIMIT = 10 * VALUE_LIMIT;
/** Each card of a cloze repeats the whole note as its key. More gaps than this, with a space between each, do not fit. */
const CLOZE_LIMIT = KEY_LIMIT / 2;

/** What people write in a cell that has nothing to say. */
const PLACEHOLDER = /^(?:[-–—/]|n\/a)$/i;

/** What a row gives, before the rules for entries are checked. */
export type Candidate = EntryAtLine | SkippedLine;

export interface Conversion {
  readonly source: Source;
  /** The table of each Anki note type. Any other file has one, under `undefined`. */
  readonly tables: ReadonlyMap<NoteType | undefined, Table & { readonly uses: ColumnUses }>;
  readonly html: boolean;
  readonly continuation: boolean;
  readonly hasHeader: boolean;
  readonly isOwnExport: boolean;
}

interface Converted {
  readonly kind: 'converted';
  readonly lines: readonly Candidate[];
  /** How many rows had pictures, and how many had sounds. */
  readonly pictures: number;
  readonly sounds: number;
}

/** Makes the entries of one row. */
type RowReader = (row: SourceRow) => Candidate[];

export function convertRows(rows: readonly SourceRow[], conversion: Conversion): Converted | FileRefusal {
  const { source, tables, html, continuation } = conversion;
  const readers = new Map([...tables].map(([type, table]) => [type, rowReader(table, conversion)]));
  const askedByMedia = html ? findAskedByMedia(rows, conversion) : undefined;
  const lines: Candidate[] = [];
  let characters = 0;
  for (const row of rows) {
    const { line, cells, noteType } = row;
    const last = lines.at(-1);
    // In a workbook, a lone first cell is a key with no value, not a line with no separator.
    const lacksSeparator = source.format !== 'workbook' && cells.length === 1;
    const lacksKey = (): boolean => !isFilled(cells[tables.get(noteType)?.uses.key ?? 0]);
    if (continuation && !hasSeveralCells(row) && (lacksSeparator || lacksKey()) && last && 'key' in last) {
      const more = html ? readField(cells.join('').slice(0, HTML_LENGTH_LIMIT)).text : cells.join('');
      lines[lines.length - 1] = { ...last, value: `${last.value}\n${more}` };
      characters += more.length;
    } else if (row.isOcclusion || askedByMedia?.has(row)) lines.push({ line, cause: 'onlyMedia' });
    else {
      for (const made of readers.get(noteType)?.(row) ?? []) {
        if ('key' in made)
          characters += lengthOf(made.key) + lengthOf(made.value) + Math.min(made.note?.length ?? 0, NOTE_LIMIT);
        lines.push(made);
      }
    }
    // A small workbook can repeat one long text in every row, so the file's size does not bound this total.
    if (characters > IMPORT_CHARACTER_LIMIT) return { kind: 'refused', cause: 'tooMuchText' };
    if (lines.length > ROW_LIMIT) return { kind: 'refused', cause: 'tooManyRows' };
  }

  const dropsQuestion = isFromAnki(source) && !html && lines.length > 1 && mostly(lines, repeatsQuestion, 0.9);
  const shortened = (line: Candidate): Candidate =>
    'key' in line && repeatsQuestion(line) ? { ...line, value: line.value.slice(line.key.length) } : line;
  const countWith = (medium: 'hasPicture' | 'hasSound'): number =>
    html
      ? rows.filter(({ cells }) => cells.some((cell) => MAYBE_MEDIA.test(cell) && readShort(cell)[medium])).length
      : 0;
  const [pictures, sounds] = [countWith('hasPicture'), countWith('hasSound')];
  return { kind: 'converted', lines: dropsQuestion ? lines.map(shortened) : lines, pictures, sounds };
}

function rowReader(table: Table & { uses: ColumnUses }, conversion: Conversion): RowReader {
  const { source, html, hasHeader, isOwnExport } = conversion;
  const { key, values, between, notes, chapter: chapterColumn, standIns } = table.uses;
  // The bot's CSV exports put an apostrophe before `=`, and always have a header. Without one, the member typed it.
  const raw = (row: SourceRow, at: number): string => (hasHeader ? unescapeFormula(cellOf(row, at)) : cellOf(row, at));
  const plain = (text: string): string => (html ? readShort(text).text : text);
  const cell = (row: SourceRow, at: number): string => (at === GROUP_COLUMN ? cellOf(row, at) : plain(raw(row, at)));
  const chapterOf = chapterColumn === undefined ? undefined : chapterReader(table, chapterColumn, cell, conversion);
  const labels = new Map(
    table.columns.map(({ index, name, role }) => [index, name && role !== 'note' ? `${name} : ` : '']),
  );

  function noteOf(row: SourceRow, columns: readonly number[]): string {
    let note = '';
    for (const at of columns) {
      if (note.length > 2 * NOTE_LIMIT) break;
      const text = row.errors?.includes(at) ? '' : cell(row, at).trim();
      if (text !== '' && (isOwnExport || !PLACEHOLDER.test(text)))
        note += `${note && '\n'}${labels.get(at) ?? ''}${text}`;
    }
    return note;
  }

  /** An Anki cloze gives an entry for each of its cards, and its other fields are their note. */
  function readCloze(row: SourceRow, cloze: string): Candidate[] {
    const { line, cards } = row;
    if (cloze.length > HTML_LENGTH_LIMIT || clozeNumbers(cloze).length > CLOZE_LIMIT)
      return [{ line, cause: 'longKey' }];
    const isText = (at: number): boolean => table.columns.find(({ index }) => index === at)?.isText ?? true;
    const extras = [...[key, ...values].filter(isText), ...notes].filter((at) => cellOf(row, at) !== cloze);
    const details = { note: noteOf(row, extras) || undefined, chapter: chapterOf?.(row) };
    return clozeNumbers(cloze).map((number) => {
      const schedule = cards?.find(({ ordinal }) => ordinal === number - 1)?.schedule;
      const schedules = pairSchedules(schedule, undefined, schedule?.suspended);
      const gap = clozeEntry(cloze, number);
      return withoutHtml({ line, ...gap, ...details, schedules });
    });
  }

  function withoutHtml(entry: EntryAtLine): Candidate {
    if (!html) return entry;
    const { line } = entry;
    const [answer = '', ownNote] = (entry.value.split(ANSWER_HR_TAG).at(-1) ?? '').split(ANKI_NOTE_TAG);
    if (entry.key.length > HTML_LENGTH_LIMIT) return { line, cause: 'longKey' };
    if (answer.length > HTML_LENGTH_LIMIT) return { line, cause: 'longValue' };
    const [front, back] = [readField(entry.key), readField(answer)];
    // A cloze's gap alone under a picture asks nothing.
    const isMedia = [front, back].some(
      ({ text, hasPicture, hasSound }) => !isFilled(text.replace('[…]', '')) && (hasPicture || hasSound),
    );
    const note = ownNote === undefined ? entry.note : [plain(ownNote), entry.note].filter(Boolean).join('\n');
    return isMedia ? { line, cause: 'onlyMedia' } : { ...entry, key: front.text, value: back.text, note };
  }

  const [first = key + 1] = values;
  const columnFor = (row: SourceRow, at: number): number => (isFilled(row.cells[at]) ? at : (standIns.get(at) ?? at));
  const valueOf = (row: SourceRow): string =>
    values.length === 1
      ? raw(row, columnFor(row, first))
      : values
          .map((at) => raw(row, at).trim())
          // A comma would end the whole answer, so the variants of one form take a slash: `be - was/were - been`.
          .map((text) => (between === BETWEEN_FORMS ? text.replace(/ ?[,;] ?/g, '/') : text))
          .filter(Boolean)
          .join(between);
  return (row) => {
    const { line, cells, errors, cards } = row;
    const cloze = isFromAnki(source) ? cells.find(hasCloze) : undefined;
    if (cloze !== undefined) return readCloze(row, cloze);
    const chapter = chapterOf?.(row);
    if (errors?.some((column) => column === key || values.includes(column))) return [{ line, cause: 'cellError' }];
    const isSpare = (at: number): boolean => at !== columnFor(row, key) && at !== columnFor(row, first);
    const note = notes.length > 0 ? noteOf(row, notes.filter(isSpare)) : undefined;
    const schedules = cards && schedulesOf(cards, key, first);
    return [withoutHtml({ line, key: raw(row, columnFor(row, key)), value: valueOf(row), note, chapter, schedules })];
  };
}

/** Call it on every row in turn, because a chapter may be written only on its first row, as a merged cell is. */
function chapterReader(
  { rows, columns }: Table,
  at: number,
  cell: (row: SourceRow, at: number) => string,
  { isOwnExport }: Conversion,
): (row: SourceRow) => string {
  if (isOwnExport || at === GROUP_COLUMN) return (row) => cell(row, at);
  const names = rows.map((row) => cellOf(row, at)).filter(isFilled);
  const fillsDown = isFilled(rows[0]?.cells[at]) && new Set(names).size === names.length;
  const label = columns.find(({ index }) => index === at)?.name;
  let current = '';
  return (row) => {
    const name = cell(row, at).trim();
    // Under « Leçon », a chapter `3` is « Leçon 3 ».
    if (name !== '' || !fillsDown) current = label && NUMBER_CELL.test(name) ? `${label} ${name}` : name;
    return current;
  };
}

// Anki

const isFromAnki = ({ format }: Source): boolean => format === 'ankiText' || format === 'ankiPackage';
const readShort = (html: string): ReturnType<typeof readField> => readField(html.slice(0, HTML_LENGTH_LIMIT));
const MAYBE_MEDIA = /<(?:img|svg|audio|video|object|embed)|\[(?:sound|anki):/i;
/** A word that has several meanings may have a picture or a sound for each, but seldom this many. */
const MEANINGS_WITH_MEDIA = 4;

/** When Anki exports cards rather than notes, each answer starts with its question. */
function repeatsQuestion(line: Candidate): boolean {
  return 'key' in line && line.value.startsWith(line.key) && /^\s+\S/.test(line.value.slice(line.key.length));
}

/** The notes that ask the same thing about different pictures or sounds, such as « Quel est ce drapeau ? ». */
function findAskedByMedia(rows: readonly SourceRow[], { tables }: Conversion): Set<SourceRow> {
  const byQuestion = new Map<string, { rows: SourceRow[]; answers: Set<string>; isAboutMedia: boolean }>();
  for (const row of rows) {
    const { uses, asked = [] } = tables.get(row.noteType) ?? {};
    if (!uses) continue;
    const cloze = row.cells.find(hasCloze)?.slice(0, HTML_LENGTH_LIMIT);
    const { key, value } = cloze
      ? clozeEntry(cloze, clozeNumbers(cloze)[0] ?? 1)
      : { key: cellOf(row, uses.key), value: uses.values.map((at) => cellOf(row, at)).join() };
    if (![key, ...asked.map((at) => cellOf(row, at))].some((field) => MAYBE_MEDIA.test(field))) continue;
    const { text } = readShort(key);
    const isAboutMedia = wordCount(text) > 2 || cloze !== undefined || /[?？]\s*$/.test(text);
    const same = byQuestion.get(text.trim()) ?? { rows: [], answers: new Set(), isAboutMedia };
    same.rows.push(row);
    same.answers.add(value);
    byQuestion.set(text.trim(), same);
  }
  const alike = [...byQuestion.values()].filter(
    ({ answers, isAboutMedia }) => answers.size >= (isAboutMedia ? 2 : MEANINGS_WITH_MEDIA),
  );
  return new Set(alike.flatMap((same) => same.rows));
}

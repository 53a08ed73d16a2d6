// Exports a dictionary as CSV, a workbook, Anki text, JSON or a listing, in parts small enough to attach and to import
// again. Every format reads back to the same keys and values. backup.ts writes backups.

import { BYTE_ORDER_MARK, csvRows, unescapeFormula } from '../../files/csv.ts';
import { FILE_BYTES_LIMIT, ROW_LIMIT } from '../../files/grid.ts';
import { xlsxFile } from '../../files/xlsx.ts';
import type { Entry } from '../rules.ts';

/** In the `texte` format, what a value's further lines start with. */
export const LISTING_INDENT = '  ';

/** In the `anki` format, this separates the value from the note, since Anki's basic cards have only two fields. */
export const ANKI_NOTE_TAG = '<hr class=note>';

export const EXPORT_FORMATS = ['csv', 'xlsx', 'anki', 'json', 'texte'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export interface ExportOptions {
  /** The names of the columns, as an import knows them. Leave out `note` or `chapter` if no entry has one. */
  readonly header: Entry;
  /** The Anki deck whose subdecks the chapters are. */
  readonly deck: string;
  /** The largest size of a part. An entry is never split, so a size under 16 kB may be exceeded. */
  readonly partBytes: number;
}

type Pages<Item> = AsyncIterable<readonly Item[]> | Iterable<readonly Item[]>;

/** How a format frames a file and writes one entry. */
interface Writer {
  readonly extension: 'csv' | 'txt' | 'json';
  readonly start: string;
  readonly line: (entry: Entry) => string;
  readonly between?: string;
  readonly end?: string;
}

/** Each part is a complete file. A dictionary with no entries gives no part. */
export function writeEntries(
  pages: Pages<Entry>,
  format: ExportFormat,
  { header, deck, partBytes }: ExportOptions,
): { extension: Writer['extension'] | 'xlsx'; parts: AsyncIterable<Buffer> } {
  const fields = (['key', 'value', 'note', 'chapter'] as const).filter((field) => header[field] !== undefined);
  const names = fields.map((field) => header[field] ?? '');
  function cellsOf(entry: Entry): string[] {
    const cells = fields.map((field) => entry[field] ?? '');
    // An import skips a repeated header, so an entry that is identical to the header gets a trailing space.
    return cells.every((cell, at) => cell === names[at]) ? cells.with(1, `${entry.value} `) : cells;
  }
  if (format === 'xlsx') return { extension: 'xlsx', parts: writeWorkbooks(pages, names, cellsOf, partBytes) };
  const hasDecks = header.chapter !== undefined;
  const writers: Record<typeof format, Writer> = {
    csv: { extension: 'csv', start: BYTE_ORDER_MARK + csvRows([names]), line: (entry) => csvRows([cellsOf(entry)]) },
    anki: {
      extension: 'txt',
      start: `#separator:tab\n#html:true\n${hasDecks ? '#deck column:3\n' : ''}`,
      line: (entry) => ankiLine(entry, hasDecks ? deck : undefined),
    },
    json: { extension: 'json', start: '{\n', line: jsonLine, between: ',\n', end: '\n}\n' },
    texte: { extension: 'txt', start: 'DEBUT\n', line: listingLine, end: 'FIN\n' },
  };
  return { extension: writers[format].extension, parts: writeParts(pages, writers[format], partBytes) };
}

async function* writeParts(pages: Pages<Entry>, writer: Writer, partBytes: number): AsyncGenerator<Buffer> {
  const { start, line, between = '', end = '' } = writer;
  const room = Math.min(partBytes, FILE_BYTES_LIMIT) - Buffer.byteLength(start + end);
  for await (const { text } of joinLines(pages, line, room, between)) yield Buffer.from(start + text + end);
}

/** An import takes the apostrophe off `'=1`, since the workbook may be a CSV export that was saved again. */
function keepApostrophe(cell: string): string {
  return unescapeFormula(cell) === cell ? cell : `'${cell}`;
}

async function* writeWorkbooks(
  pages: Pages<Entry>,
  names: readonly string[],
  cellsOf: (entry: Entry) => string[],
  partBytes: number,
): AsyncGenerator<Buffer> {
  // A workbook's size is known only once it is compressed, so one that turns out too large is written again in halves.
  async function* fitting(entries: readonly Entry[]): AsyncGenerator<Buffer> {
    const file = await xlsxFile([names, ...entries.map((entry) => cellsOf(entry).map(keepApostrophe))]);
    const half = Math.ceil(entries.length / 2);
    if (file.length <= Math.min(partBytes, FILE_BYTES_LIMIT) || entries.length === 1) yield file;
    else for (const some of [entries.slice(0, half), entries.slice(half)]) yield* fitting(some);
  }
  // With no more text than a CSV file may hold, a part is also within an import's limits once unpacked.
  for await (const { items } of joinLines(pages, (entry) => cellsOf(entry).join(''), FILE_BYTES_LIMIT))
    yield* fitting(items);
}

/** Writes each item as a line, and joins the lines into texts of at most `room` bytes and under ROW_LIMIT lines. */
export async function* joinLines<Item>(
  pages: Pages<Item>,
  line: (item: Item) => string,
  room: number,
  between = '',
): AsyncGenerator<{ text: string; items: Item[] }> {
  const lines: string[] = [];
  const items: Item[] = [];
  let used = 0;
  for await (const page of pages) {
    for (const item of page) {
      const text = line(item);
      const bytes = Buffer.byteLength(text) + between.length;
      if (lines.length > 0 && (used + bytes > room || lines.length + 1 >= ROW_LIMIT))
        yield { text: lines.splice(0).join(between), items: items.splice(0) };
      used = (lines.length > 0 ? used : 0) + bytes;
      lines.push(text);
      items.push(item);
    }
  }
  if (lines.length > 0) yield { text: lines.join(between), items };
}

function ankiLine({ key, value, note, chapter }: Entry, deck: string | undefined): string {
  const fields = [ankiField(key), ankiField(value) + (note ? ANKI_NOTE_TAG + ankiField(note) : '')];
  if (deck !== undefined) {
    // A deck's name is not HTML, so it is quoted as in CSV.
    const path = (chapter ? [deck, chapter] : [deck]).map((name) => name.replace(/::+/g, ':')).join('::');
    fields.push(path.includes('"') ? `"${path.replaceAll('"', '""')}"` : path);
  }
  return `${fields.join('\t')}\n`;
}

/** HTML that Anki shows as exactly this text. It has no character that would need quoting in Anki's file. */
function ankiField(text: string): string {
  return text
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replaceAll('"', '&quot;')
    .replace(/\t|^#|\[(?=sound:|anki:|\[type:)|\{(?=\{c\d)/g, (sign) => `&#${sign.charCodeAt(0)};`)
    .replaceAll('\n', '<br>');
}

function jsonLine({ key, value }: Entry): string {
  return `  ${JSON.stringify(key)}: ${JSON.stringify(value)}`;
}

/** Indents a value's further lines. A colon in a key gets a no-break space, so that an import does not cut there. */
function listingLine({ key, value }: Entry): string {
  return `${key.replace(/ :(?= |$)/g, '\u00a0:')} : ${value.replaceAll('\n', `\n${LISTING_INDENT}`)}\n`;
}

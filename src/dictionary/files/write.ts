// Exports a dictionary as CSV, Anki text, JSON or a listing, in parts small enough to attach and to import again.
// Every format reads back to the same entries. backup.ts writes backups.

import { BYTE_ORDER_MARK, csvRows } from '../../files/csv.ts';
import { FILE_BYTES_LIMIT, ROW_LIMIT } from '../../files/grid.ts';
import type { Entry } from '../rules.ts';

/** In the `texte` format, what a value's further lines start with. */
export const LISTING_INDENT = '  ';

/** In the `anki` format, this parts the value from the note, since Anki's basic cards have only two fields. */
export const ANKI_NOTE_TAG = '<hr class=note>';

export const EXPORT_FORMATS = ['csv', 'anki', 'json', 'texte'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export interface ExportOptions {
  /** The header of a CSV file. Use names that an import knows, such as « clé » and « valeur ». */
  readonly header: readonly [keyColumn: string, valueColumn: string];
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
  { header, partBytes }: ExportOptions,
): { extension: Writer['extension']; parts: AsyncIterable<Buffer> } {
  const writers: Record<ExportFormat, Writer> = {
    csv: { extension: 'csv', start: BYTE_ORDER_MARK + csvRows([header]), line: (entry) => csvLine(entry, header) },
    anki: { extension: 'txt', start: '#separator:tab\n#html:true\n', line: ankiLine },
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

/** An import skips a repeated header, so an entry that is identical to the header gets a trailing space. */
function csvLine({ key, value }: Entry, header: ExportOptions['header']): string {
  return csvRows([[key, key === header[0] && value === header[1] ? `${value} ` : value]]);
}

function ankiLine({ key, value }: Entry): string {
  return `${ankiField(key)}\t${ankiField(value)}\n`;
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

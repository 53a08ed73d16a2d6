import { BYTE_ORDER_MARK, csvRows } from '../../files/csv.ts';
import { FILE_BYTES_LIMIT, ROW_LIMIT } from '../../files/grid.ts';
import type { Entry } from '../rules.ts';
import { ANKI_START, ankiLine, LISTING_END, LISTING_START, listingLine } from './text-formats.ts';

export const EXPORT_FORMATS = ['csv', 'anki', 'json', 'texte'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export interface ExportOptions {
  /** For CSV. Names that an import knows, such as clé and valeur or key and value. */
  readonly header: readonly [keyColumn: string, valueColumn: string];
  /** An entry is never split, so under 16 kB a part may exceed this. */
  readonly partBytes: number;
}

interface Export {
  readonly extension: 'csv' | 'txt' | 'json';
  /** Each is a whole file. No entries make no part. */
  readonly parts: AsyncIterable<Buffer>;
}

type Pages = AsyncIterable<readonly Entry[]> | Iterable<readonly Entry[]>;

interface Writer {
  readonly extension: Export['extension'];
  readonly start: string;
  readonly line: (entry: Entry) => string;
  readonly between?: string;
  readonly end?: string;
}

function writerOf(format: ExportFormat, header: ExportOptions['header']): Writer {
  switch (format) {
    case 'csv':
      return { extension: 'csv', start: BYTE_ORDER_MARK + csvRows([header]), line: (entry) => csvLine(entry, header) };
    case 'anki':
      return { extension: 'txt', start: ANKI_START, line: ankiLine };
    case 'json':
      return { extension: 'json', start: '{\n', line: jsonLine, between: ',\n', end: '\n}\n' };
    case 'texte':
      return { extension: 'txt', start: LISTING_START, line: listingLine, end: LISTING_END };
  }
}

/** An import skips a header that comes again, so an entry that reads like it gets a space. */
function csvLine({ key, value }: Entry, header: ExportOptions['header']): string {
  return csvRows([[key, key === header[0] && value === header[1] ? `${value} ` : value]]);
}

function jsonLine({ key, value }: Entry): string {
  return `  ${JSON.stringify(key)}: ${JSON.stringify(value)}`;
}

async function* partsOf(pages: Pages, writer: Writer, partBytes: number): AsyncGenerator<Buffer> {
  const { start, line, between = '', end = '' } = writer;
  const room = Math.min(partBytes, FILE_BYTES_LIMIT) - Buffer.byteLength(start + end);
  const lines: string[] = [];
  const part = (): Buffer => Buffer.from(start + lines.splice(0).join(between) + end);
  let used = 0;
  for await (const page of pages) {
    for (const text of page.map(line)) {
      const bytes = Buffer.byteLength(text) + between.length;
      if (lines.length > 0 && (used + bytes > room || lines.length + 1 >= ROW_LIMIT)) yield part();
      used = (lines.length > 0 ? used : 0) + bytes;
      lines.push(text);
    }
  }
  if (lines.length > 0) yield part();
}

export function writeEntries(pages: Pages, format: ExportFormat, { header, partBytes }: ExportOptions): Export {
  const writer = writerOf(format, header);
  return { extension: writer.extension, parts: partsOf(pages, writer, partBytes) };
}

import { BYTE_ORDER_MARK, csvRows } from '../../spreadsheet/csv.ts';
import { FILE_BYTES_LIMIT, ROW_LIMIT } from '../../spreadsheet/outcomes.ts';
import type { Entry } from '../entry.ts';
import { ANKI_START, ankiLine } from './anki.ts';
import { LISTING_END, LISTING_START, listingLine } from './listing.ts';

export const EXPORT_FORMATS = ['csv', 'anki', 'json', 'texte'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export interface ExportOptions {
  /** For CSV. Names that an import knows, such as clé and valeur or key and value. */
  readonly header: readonly [keyColumn: string, valueColumn: string];
  /** An entry is never split, so under 16 kB a part may exceed this. */
  readonly partBytes: number;
}

export interface Export {
  readonly extension: 'csv' | 'txt' | 'json';
  /** Each is a whole file. No entries make no part. */
  readonly parts: Buffer[];
}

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
      return { extension: 'csv', start: BYTE_ORDER_MARK + csvRows([header]), line: csvLine };
    case 'anki':
      return { extension: 'txt', start: ANKI_START, line: ankiLine };
    case 'json':
      return { extension: 'json', start: '{\n', line: jsonLine, between: ',\n', end: '\n}\n' };
    case 'texte':
      return { extension: 'txt', start: LISTING_START, line: listingLine, end: LISTING_END };
  }
}

function csvLine({ key, value }: Entry): string {
  return csvRows([[key, value]]);
}

function jsonLine({ key, value }: Entry): string {
  return `  ${JSON.stringify(key)}: ${JSON.stringify(value)}`;
}

export function writeEntries(entries: readonly Entry[], format: ExportFormat, options: ExportOptions): Export {
  const { extension, start, line, between = '', end = '' } = writerOf(format, options.header);
  const room = Math.min(options.partBytes, FILE_BYTES_LIMIT) - Buffer.byteLength(start + end);
  const groups: { lines: string[]; bytes: number }[] = [];
  for (const text of entries.map(line)) {
    const bytes = Buffer.byteLength(text) + between.length;
    const group = groups.at(-1);
    if (group && group.bytes + bytes <= room && group.lines.length + 1 < ROW_LIMIT) {
      group.lines.push(text);
      group.bytes += bytes;
    } else groups.push({ lines: [text], bytes });
  }
  return { extension, parts: groups.map(({ lines }) => Buffer.from(start + lines.join(between) + end)) };
}

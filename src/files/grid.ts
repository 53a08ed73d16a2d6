// What all readers of members' files share: the limits, the rows that a file becomes, and the reasons to refuse one.
// open.ts tells the formats apart, and csv-reader.ts and sheets.ts produce the rows.

/** The largest file that is read or written. Anki packages and backups have a higher limit of their own. */
export const FILE_BYTES_LIMIT = 5 * 1024 * 1024;
/** The most non-empty rows in a file: room for everything that one member may own, and for some faulty lines. */
export const ROW_LIMIT = 60_000;
/** The most rows when empty ones are counted too. This is Excel's own limit. */
export const LINE_LIMIT = 1_048_576;
/** The most columns that a workbook may use. */
export const COLUMN_LIMIT = 100;
/** The most that the sheets and texts of a workbook may weigh once unpacked. */
export const UNPACKED_BYTES_LIMIT = 40 * 1024 * 1024;
/** A header is looked for in this many rows at the top of a file. */
export const HEADING_ROWS = 10;

/** The encodings that a member may choose: the WHATWG label, then the name that people know. */
export const ENCODINGS = {
  'utf-8': 'UTF-8',
  'utf-16le': 'UTF-16',
  'windows-1252': 'Windows-1252',
  macintosh: 'Mac Roman',
  'iso-8859-15': 'ISO 8859-15',
  'windows-1250': 'Windows-1250',
  'windows-1251': 'Windows-1251',
  'windows-1253': 'Windows-1253',
  'windows-1254': 'Windows-1254',
  'windows-1255': 'Windows-1255',
  'windows-1256': 'Windows-1256',
  shift_jis: 'Shift JIS',
  'euc-jp': 'EUC-JP',
  gb18030: 'GB 18030',
  big5: 'Big5',
  'euc-kr': 'EUC-KR',
} as const;

export type Encoding = keyof typeof ENCODINGS;

/** Decoded text. Its line ends are all `\n`, and its lines keep the numbers that they had in the file. */
export interface PlainText {
  readonly kind: 'text';
  readonly text: string;
  readonly fromWindows: boolean;
  /** Absent when the member has no encoding to choose: the text was pasted, or has a byte order mark. */
  readonly encoding?: Encoding;
}

/** A row that is not empty. Its cells are untrimmed, and the empty ones keep their place. */
export interface GridRow {
  readonly line: number;
  readonly cells: readonly string[];
  /** The columns where a workbook shows an error in place of a value. */
  readonly errors?: readonly number[];
  /** The sheet, heading, JSON group or Anki subdeck that it is in, if the file has several. */
  readonly group?: string;
}

/** The rows of a file, whatever its format. */
export interface Grid {
  readonly kind: 'grid';
  readonly rows: readonly GridRow[];
  /** Absent from a workbook, whose cells need no cutting. */
  readonly separator?: string;
  /** The columns that a workbook hides. */
  readonly hiddenColumns?: readonly number[];
  readonly notices: readonly ReadWarning[];
}

export type UnsupportedFormat =
  | 'pdf'
  | 'picture'
  /** A workbook with a password, or of a rare kind such as `.fods`: to be saved as `.xlsx` or CSV. */
  | 'otherSpreadsheet'
  /** Word, PowerPoint, Writer, Pages, RTF, HTML or XML: its lines can be pasted instead. */
  | 'document'
  /** zip, gzip, 7z or rar: the file inside is the one to send. */
  | 'archive'
  /** Anything else that is not text. */
  | 'binary';

/** Why a whole file is refused. */
export type FileRefusal = { readonly kind: 'refused' } & (
  | { readonly cause: RefusalCause }
  | { readonly cause: LineRefusalCause; readonly line: number }
  | { readonly cause: 'unsupported'; readonly format: UnsupportedFormat }
);

type RefusalCause =
  | 'tooLarge' // Over FILE_BYTES_LIMIT, or PACKAGE_BYTES_LIMIT for an Anki package or a backup.
  | 'empty' // No row, or only a title and a header.
  | 'tooManyRows' // Over ROW_LIMIT or LINE_LIMIT.
  | 'tooSlow' // The child process ran out of time.
  | 'readerDied' // The child process ended without an answer, most likely out of memory.
  | 'readerBroken' // The child process could not start, or threw: the bot's fault, as when its files are being replaced.
  | 'hugeWorkbook' // Over UNPACKED_BYTES_LIMIT or COLUMN_LIMIT, or larger than Excel itself allows.
  | 'damagedWorkbook'
  // Only a dictionary import meets the causes below.
  | 'tooMuchText' // Over IMPORT_CHARACTER_LIMIT.
  | 'hugePackage' // An Anki package over COLLECTION_BYTES_LIMIT or COLLECTION_CHARACTER_LIMIT.
  | 'damagedPackage'
  | 'hugeBackup' // Over MEMBER_CHARACTER_LIMIT.
  | 'tooManyAnswers' // A backup over BACKUP_ANSWER_LIMIT, which Besace never writes.
  | 'damagedBackup'
  | 'unzippedBackup' // One of the files that a backup holds.
  | 'newerBackup' // Written by a later release.
  | 'noJsonPairs'; // JSON that holds texts, but no key with a value.

type LineRefusalCause =
  | 'noSeparator' // No line has two columns.
  | 'ambiguousSeparator' // Commas and semicolons both fit. A header or a `sep=;` line would settle it.
  | 'invalidJson'
  | 'invalidBackup'; // The line is not a valid entry, or is one entry too many.

/** Tells the member about a part of the file that was left out without being a fault. Each kind comes at most once. */
export type ReadWarning =
  /** `count` lines above the data, from `line` on, were taken for a title. */
  | { readonly kind: 'title'; readonly line: number; readonly count: number }
  /** This line was taken for column names. */
  | { readonly kind: 'header'; readonly line: number }
  /** `count` lines, from `line` on, were read without what they hold in further columns. Catalogues only. */
  | { readonly kind: 'extraColumns'; readonly line: number; readonly count: number }
  /** Only the sheets `read` were read, although the visible sheets `ignored` hold something too. */
  | { readonly kind: 'otherSheets'; readonly read: readonly string[]; readonly ignored: readonly string[] };

/** One warning that counts these rows, or none if there are no rows. */
export function warningsFor(kind: 'title' | 'extraColumns', rows: readonly { line: number }[]): ReadWarning[] {
  const [first] = rows;
  return first ? [{ kind, line: first.line, count: rows.length }] : [];
}

export function isFilled(cell: string | undefined): boolean {
  return cell !== undefined && cell.trim() !== '';
}

export function hasSeveralCells({ cells }: GridRow): boolean {
  return cells.findIndex(isFilled) !== cells.findLastIndex(isFilled);
}

/** The columns that hold something in at least one of these rows, from left to right. */
export function filledColumns(rows: readonly GridRow[], atMost: number): number[] {
  const columns = new Set<number>();
  for (const { cells } of rows) {
    let found = 0;
    for (let column = 0; column < cells.length && found < atMost; column++) {
      if (!isFilled(cells[column])) continue;
      columns.add(column);
      found++;
    }
  }
  return [...columns].toSorted((left, right) => left - right).slice(0, atMost);
}

export function countLineEnds(text: string, end = '\n'): number {
  let count = 0;
  for (let at = text.indexOf(end); at !== -1; at = text.indexOf(end, at + 1)) count++;
  return count;
}

/** The lines that are not blank, with their numbers. */
export function* filledLines(text: string): Generator<{ line: number; text: string }> {
  const filled = /\S/g;
  for (let line = 1, start = 0; filled.test(text);) {
    const from = text.lastIndexOf('\n', filled.lastIndex - 1) + 1;
    const lineEnd = text.indexOf('\n', from);
    const end = lineEnd === -1 ? text.length : lineEnd;
    line += countLineEnds(text.slice(start, from));
    yield { line, text: text.slice(from, end) };
    start = filled.lastIndex = end;
  }
}

/** The first items of a sequence that may be very long. */
export function take<Item>(items: Iterable<Item>, count: number): Item[] {
  const taken: Item[] = [];
  for (const item of items) if (taken.push(item) >= count) break;
  return taken;
}

/** Whether at least `share` (0 to 1) of the items pass the test. False for an empty list. */
export function mostly<Item>(items: readonly Item[], holds: (item: Item) => boolean, share: number): boolean {
  return items.length > 0 && items.filter(holds).length >= share * items.length;
}

/** The largest file that is read or written. */
export const FILE_BYTES_LIMIT = 5 * 1024 * 1024;
/** The most non-empty rows in a file: room for everything that one member may own, and for some faulty lines. */
export const ROW_LIMIT = 60_000;
/** The last column of a workbook that may hold a value. */
export const COLUMN_LIMIT = 100;
/** The most rows, empty ones included: all that Excel has. */
export const LINE_LIMIT = 1_048_576;
/** The most that the sheets and texts of a workbook may weigh once unpacked. */
export const UNPACKED_BYTES_LIMIT = 40 * 1024 * 1024;

/** How long the process that reads a file may work without giving any entries. */
export const READ_TIME_LIMIT_MS = 30_000;
/** All that it may hold in memory, Node itself included, and the 64 MiB of dead buffers that V8 lets pile up. */
export const READ_MEMORY_LIMIT = 200 * 1024 * 1024;

export type UnsupportedFormat =
  | 'pdf'
  | 'picture'
  /** `.xls`, `.xlsb`, `.ods`, `.numbers` or a workbook with a password: to be saved as `.xlsx` or CSV. */
  | 'otherSpreadsheet'
  /** Word, PowerPoint, Writer, Pages, RTF, HTML or XML: its lines can be pasted instead. */
  | 'document'
  /** zip, gzip, 7z or rar: the file inside is the one to send. */
  | 'archive'
  /** Anything else that is not text. */
  | 'binary';

/** Why nothing at all was read. */
export type FileRefusal = { readonly kind: 'refused' } & (
  | {
      readonly cause:
        /** Over FILE_BYTES_LIMIT. */
        | 'tooLarge'
        /** No row, or only a title and a header. */
        | 'empty'
        /** Over ROW_LIMIT, or over LINE_LIMIT with the empty ones. */
        | 'tooManyRows'
        /** Past UNPACKED_BYTES_LIMIT or COLUMN_LIMIT, or larger than Excel itself allows. */
        | 'hugeWorkbook'
        /** Over IMPORT_CHARACTER_LIMIT. Dictionaries only. */
        | 'tooMuchText'
        /** Still not read after READ_TIME_LIMIT_MS. */
        | 'tooSlow'
        /** The process that read it ended with no answer, most likely past READ_MEMORY_LIMIT. */
        | 'readerDied'
        /** An `.xlsx` that is cut short or corrupt. */
        | 'damagedWorkbook'
        /** An Anki package past COLLECTION_BYTES_LIMIT or COLLECTION_CHARACTER_LIMIT. Dictionaries only. */
        | 'hugePackage'
        /** One that is cut short or corrupt. Dictionaries only. */
        | 'damagedPackage'
        /** A backup that is cut short or corrupt, past MEMBER_CHARACTER_LIMIT, or from a later release. */
        | 'damagedBackup'
        | 'hugeBackup'
        | 'newerBackup'
        /** JSON that holds only lone texts. Dictionaries only. */
        | 'noJsonPairs';
    }
  | {
      readonly cause:
        /** No line has two columns; `line` is the first one. */
        | 'noSeparator'
        /** Every line could be cut at a comma or at a semicolon: a header or a `sep=;` line settles it. */
        | 'ambiguousSeparator'
        /** Broken JSON syntax on `line`. Dictionaries only. */
        | 'invalidJson'
        /** A backup whose `line` is no valid entry, or one too many. */
        | 'invalidBackup';
      readonly line: number;
    }
  | { readonly cause: 'unsupported'; readonly format: UnsupportedFormat }
);

/** Something in a file that was read, but that became neither data nor a fault. Each kind comes at most once. */
export type ReadWarning =
  /** `count` lines above the data, from `line` on, were taken for a title. */
  | { readonly kind: 'title'; readonly line: number; readonly count: number }
  /** This line was taken for column names. */
  | { readonly kind: 'header'; readonly line: number }
  /** `count` lines, from `line` on, were read without what they hold in further columns. */
  | { readonly kind: 'extraColumns'; readonly line: number; readonly count: number }
  /** `count` Anki notes, from `line` on, were read without their pictures and sounds. Dictionaries only. */
  | { readonly kind: 'media'; readonly line: number; readonly count: number }
  /** Only the sheet `read` was read, although the sheets `ignored` hold something too. */
  | { readonly kind: 'otherSheets'; readonly read: string; readonly ignored: readonly string[] };

/** The notice for these lines, if there is any. */
export function noticeOf(kind: 'title' | 'extraColumns' | 'media', rows: readonly { line: number }[]): ReadWarning[] {
  const [first] = rows;
  return first ? [{ kind, line: first.line, count: rows.length }] : [];
}

/** What a member may say that a text is in: the WHATWG label, and the name that people know. */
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

/** A row that holds something. Its cells are untrimmed, and the empty ones keep their place. */
export interface Row {
  readonly line: number;
  readonly cells: readonly string[];
  /** The columns where a workbook shows an error in place of a value. */
  readonly errors?: readonly number[];
}

/** The rows of a file, whatever its format. */
export interface Grid {
  readonly kind: 'grid';
  readonly rows: readonly Row[];
  /** Absent from a workbook, whose cells need no cutting. */
  readonly separator?: string;
  readonly notices: readonly ReadWarning[];
}

/** How far down a header may stand. */
export const HEADING_ROWS = 10;

export function isFilled(cell: string | undefined): boolean {
  return cell !== undefined && cell.trim() !== '';
}

export function hasSeveralCells({ cells }: Row): boolean {
  return cells.findIndex(isFilled) !== cells.findLastIndex(isFilled);
}

/** The columns that hold something in at least one of these rows, from left to right. */
export function filledColumns(rows: readonly Row[], atMost: number): number[] {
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
    const end = endOfLine(text, from);
    line += countLineEnds(text.slice(start, from));
    yield { line, text: text.slice(from, end) };
    start = filled.lastIndex = end;
  }
}

function endOfLine(text: string, from: number): number {
  const end = text.indexOf('\n', from);
  return end === -1 ? text.length : end;
}

/** The first items of a sequence that may be very long. */
export function take<Item>(items: Iterable<Item>, count: number): Item[] {
  const taken: Item[] = [];
  for (const item of items) if (taken.push(item) >= count) break;
  return taken;
}

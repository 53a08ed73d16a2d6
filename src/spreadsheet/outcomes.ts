/** The largest file that is read or written. */
export const FILE_BYTES_LIMIT = 5 * 1024 * 1024;
/** The most non-empty rows in a file: room for everything that one member may own, and for some faulty lines. */
export const ROW_LIMIT = 60_000;
/** The most rows, empty ones included: all that Excel has. */
export const LINE_LIMIT = 1_048_576;
/** The most that the sheets and texts of a workbook may weigh once unpacked. */
export const UNPACKED_BYTES_LIMIT = 40 * 1024 * 1024;
/** The last column of a workbook that may hold a value. */
export const COLUMN_LIMIT = 100;

export type ForeignFormat =
  | 'pdf'
  | 'picture'
  /** `.apkg` or `.colpkg`: Anki's plain-text export is the one to send. */
  | 'ankiPackage'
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
        /** An `.xlsx` that is cut short or corrupt. */
        | 'damagedWorkbook'
        /** JSON, but not one object of key to value. Dictionaries only. */
        | 'notJsonObject';
    }
  | {
      readonly cause:
        /** No line has two columns; `line` is the first one. */
        | 'noSeparator'
        /** Every line could be cut at a comma or at a semicolon: a header or a `sep=;` line settles it. */
        | 'ambiguousSeparator'
        /** Broken JSON syntax on `line`. Dictionaries only. */
        | 'invalidJson';
      readonly line: number;
    }
  | { readonly cause: 'unsupported'; readonly format: ForeignFormat }
);

/** Something in a file that was read, but that became neither data nor a fault. Each kind comes at most once. */
export type Notice =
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
export function noticeOf(kind: 'title' | 'extraColumns' | 'media', rows: readonly { line: number }[]): Notice[] {
  const [first] = rows;
  return first ? [{ kind, line: first.line, count: rows.length }] : [];
}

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

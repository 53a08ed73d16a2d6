import type { Encoding } from '../../spreadsheet/encodings.ts';

/** A member's word on how to read a file. Whatever is left out is decided from the file, under the other options. */
export interface ReadOptions {
  /** Columns count from 0. One that the file lacks is ignored. */
  readonly keyColumn?: number;
  readonly valueColumn?: number;
  /** Whether the first row under the titles holds column names. */
  readonly header?: boolean;
  /** One of SEPARATORS, or any text. */
  readonly separator?: string;
  /** A key on one line and its value on the next, in place of a separator. */
  readonly twoLines?: boolean;
  /** Whether a line with no key and value of its own continues the value above. */
  readonly continuation?: boolean;
  readonly html?: boolean;
  readonly encoding?: Encoding;
}

export interface Column {
  readonly index: number;
  readonly name?: string;
  /** The start of its first text. */
  readonly sample: string;
}

/** How a file was read, and how else it could be. */
export interface Layout {
  /** Those in force: given back, they read the file in the same way. */
  readonly options: ReadOptions;
  /** Those that this format takes. */
  readonly applicable: readonly (keyof ReadOptions)[];
  /** Those that hold something, at most 25. */
  readonly columns: readonly Column[];
}

import type { Row } from '../../spreadsheet/grid.ts';
import type { Notice } from '../../spreadsheet/notice.ts';
import type { AnkiCard } from './anki-schedule.ts';
import type { Doubt, SkippedLine } from './reading.ts';

export interface Columns {
  readonly key: number;
  readonly value: number;
}

export interface SourceRow extends Row {
  /** For an Anki note: where its own note type has the key and the value, and its cards. */
  readonly columns?: Columns;
  readonly cards?: readonly AnkiCard[];
}

/** What every format becomes: rows of texts, and the little that the format itself says about them. */
export interface Source {
  readonly kind: 'source';
  readonly format: 'workbook' | 'lines' | 'markdown' | 'ankiText' | 'ankiPackage' | 'json' | 'listing';
  readonly rows: readonly SourceRow[];
  /** Column names that stand in no row. */
  readonly names?: readonly string[];
  /** The line that the format marks as a header. */
  readonly headerLine?: number;
  /** For an Anki package: those of its main note type. */
  readonly columns?: Columns;
  readonly separator?: string;
  readonly twoLines?: boolean;
  readonly html?: boolean;
  readonly titles?: readonly { readonly line: number }[];
  /** Lines that could not become rows. */
  readonly skipped?: readonly SkippedLine[];
  readonly notices?: readonly Notice[];
  readonly doubts?: readonly Doubt[];
}

import type { Notice } from '../../spreadsheet/notice.ts';
import type { FileRefusal } from '../../spreadsheet/refusal.ts';
import type { Entry, EntryFault, IndexedEntry } from '../entry-rules.ts';
import type { Schedules } from './anki-schedule.ts';
import type { Layout } from './options.ts';

/** How many skipped lines a reading details; the rest are only counted. */
export const SKIPPED_DETAILS_LIMIT = 1000;

export type SkipCause =
  /** `emptyKey`, `emptyValue` (also a line with no separator), `longKey` or `longValue` (also once joined). */
  | EntryFault
  /** In a comma-separated file, a comma that may be a decimal one, as in `1,5,un et demi`: quotes or `;` settle it. */
  | 'decimalComma'
  /** A JSON list or object among pairs of texts. */
  | 'notText'
  /** A workbook cell that shows an error such as `#N/A`, or a formula saved without its result. */
  | 'cellError'
  /** A line before DEBUT or after FIN. */
  | 'outsideListing'
  /** A line of Markdown beside its tables. */
  | 'outsideTable';

export interface SkippedLine {
  readonly line: number;
  readonly cause: SkipCause;
}

/** Why the member should check a reading, and the first line that shows it. */
export interface Doubt {
  readonly line: number;
  readonly cause:
    /** Most lines could be cut at another sign too. */
    | 'otherSeparator'
    /** Many keys hold a separator, as whole lines would. */
    | 'wholeLines'
    | 'separatorLeft'
    | 'tagsLeft'
    | 'manySkipped'
    /** No two columns stand out, or they are not the same all along. */
    | 'otherColumns'
    /** A few keys take all the values, as a category would. */
    | 'fewKeys'
    /** The line was read as an entry. */
    | 'maybeHeader'
    /** The line was read as a header. */
    | 'maybeEntry';
}

export interface EntryAtLine extends Entry {
  readonly line: number;
  readonly schedules?: Schedules;
}

export interface ImportedEntry extends IndexedEntry {
  /** From an Anki package or a backup, for cards that were studied or suspended. */
  readonly schedules?: Schedules;
  /** From a backup. */
  readonly slot?: number;
}

/** Entries that wait packed, a few hundred to a slice. */
export interface PackedEntries {
  readonly count: number;
  readonly slices: readonly Uint8Array[];
}

/** Lines count from 1, as a text editor shows them; in a workbook they are rows, and in an Anki package notes. */
export interface Reading<Item extends Entry = ImportedEntry> {
  readonly kind: 'read';
  /** Tidied and valid, in file order, no two with the same key. Empty when every line was skipped. */
  readonly entries: readonly Item[];
  /** How many second meanings were added to the value of an earlier line. */
  readonly joined: number;
  /** In file order, at most SKIPPED_DETAILS_LIMIT of them. */
  readonly skipped: readonly SkippedLine[];
  readonly skippedCount: number;
  readonly notices: readonly Notice[];
  /** The most telling first. */
  readonly doubts: readonly Doubt[];
  readonly layout: Layout;
  /** All the entries of a backup, of which `entries` has only the first few. */
  readonly backup?: PackedEntries;
}

/** It has a layout when other options might read the file. */
export type ReadRefusal = FileRefusal & { readonly layout?: Layout };

/** What is made of one row, before the rules for entries apply. */
export type Candidate = EntryAtLine | SkippedLine;

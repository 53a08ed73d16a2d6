import type { Notice } from '../../spreadsheet/outcomes.ts';
import type { Entry, EntryFault } from '../entry.ts';

/** How many skipped lines a reading details; the rest are only counted. */
export const SKIPPED_DETAILS_LIMIT = 1000;

export type SkipCause =
  /** `emptyKey`, `emptyValue` (also a line with no separator), `longKey` or `longValue`. */
  | EntryFault
  /** An earlier line has the same key, and is the one kept. */
  | 'duplicate'
  /** In a comma-separated file, a comma that may be a decimal one, as in `1,5,un et demi`: quotes or `;` settle it. */
  | 'decimalComma'
  /** A JSON value that is a list or an object. */
  | 'notText'
  /** A workbook cell that shows an error such as `#N/A`, or a formula saved without its result. */
  | 'cellError'
  /** A line before DEBUT or after FIN. */
  | 'outsideListing';

export interface SkippedLine {
  readonly line: number;
  readonly cause: SkipCause;
}

/** Lines count from 1, as a text editor shows them; in a workbook they are row numbers. */
export interface Reading {
  readonly kind: 'read';
  /** Tidied and valid, in file order, no two with the same key. Empty when every line was skipped. */
  readonly entries: readonly (Entry & { readonly line: number })[];
  /** In file order, at most SKIPPED_DETAILS_LIMIT of them. */
  readonly skipped: readonly SkippedLine[];
  readonly skippedCount: number;
  readonly notices: readonly Notice[];
}

/** What a format makes of one line, before the rules for entries apply. */
export type Candidate = (Entry & { readonly line: number }) | SkippedLine;

export interface Candidates {
  readonly kind: 'candidates';
  /** Lazy where a line is costly to convert, so that a long file can be read in slices. */
  readonly lines: Iterable<Candidate>;
  /** Complete once `lines` has been gone through. */
  readonly notices: () => readonly Notice[];
}

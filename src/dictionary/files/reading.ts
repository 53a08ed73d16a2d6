import type { State } from 'ts-fsrs';
import type { Encoding, FileRefusal, ReadWarning, Row } from '../../files/grid.ts';
import type { Entry, EntryFault, IndexedEntry } from '../rules.ts';

/** What FSRS knows of a card, under its own names. Times are in milliseconds since 1970. */
interface CardMemory {
  readonly due: number;
  readonly last_review?: number;
  readonly stability: number;
  readonly difficulty: number;
  readonly scheduled_days: number;
  readonly learning_steps: number;
  readonly reps: number;
  readonly lapses: number;
  readonly state: State;
}

export interface Schedule {
  /** Absent from a card that was suspended before its first review. */
  readonly memory?: CardMemory;
  readonly suspended: boolean;
}

/** By the side that the card shows. */
export type Schedules = Partial<Readonly<Record<'key' | 'value', Schedule>>>;

export interface AnkiCard {
  /** Its template's place in the note type or, for a cloze, its number less one. */
  readonly ordinal: number;
  /** The fields that its question shows. */
  readonly shows: readonly number[];
  readonly schedule: Schedule;
  /** Every card of its note is suspended. */
  readonly suspendsNote: boolean;
}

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
  readonly notices: readonly ReadWarning[];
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
  readonly notices?: readonly ReadWarning[];
  readonly doubts?: readonly Doubt[];
}

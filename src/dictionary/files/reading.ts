// The types of an import, in the order in which they appear: the member's options, the rows that a format's reader
// gives, the entries made from them, and the `Reading` that reports on it all. read.ts is the entry point.

import type { State } from 'ts-fsrs';
import type { Encoding, FileRefusal, GridRow, ReadWarning } from '../../files/grid.ts';
import type { ChapterState } from '../chapters.ts';
import type { Entry, EntryFault, IndexedEntry } from '../rules.ts';

/** The member's choices on how to read a file. Whatever they leave out is guessed from the file. */
export interface ReadOptions {
  /** Columns count from 0. A column that the file does not have is ignored. */
  readonly keyColumn?: number;
  /** Several are joined. */
  readonly valueColumns?: readonly number[];
  readonly noteColumns?: readonly number[];
  /** Null for no chapters. */
  readonly chapterColumn?: number | null;
  /** Whether the first row under the titles holds column names. */
  readonly header?: boolean;
  /** One of OFFERED_SEPARATORS, or any text. */
  readonly separator?: string;
  /** A key on one line and its value on the next, in place of a separator. */
  readonly twoLines?: boolean;
  /** Whether a line with no key and value of its own continues the value above. */
  readonly continuation?: boolean;
  readonly html?: boolean;
  readonly encoding?: Encoding;
  /** The place, among a workbook's visible sheets, of the first one to read. */
  readonly sheet?: number;
  /** False keeps the commas in values that look like a verb's forms. */
  readonly dashes?: boolean;
}

/** Stands for the sheet, heading, JSON group or Anki subdeck of each row, as if that were one more column. */
export const GROUP_COLUMN = 1000;

export const BETWEEN_MEANINGS = ' ; ';
export const BETWEEN_FORMS = ' - ';

// Rows

/** The separators that a member can choose from. lines.ts says how each one cuts. */
export const OFFERED_SEPARATORS: readonly string[] = [
  '\t',
  ';',
  ',',
  '|',
  ' : ',
  ' → ',
  ' = ',
  ' - ',
  ':',
  '=',
  ' ~ ',
  '#',
  '  ',
  ' ',
];

/** A kind of Anki note. Each has its own columns. */
export interface NoteType {
  /** The names of its fields. A text export has none. */
  readonly names: readonly string[];
  /** The fields that the question of its first template shows, if the file says. */
  readonly asked?: readonly number[];
}

export interface SourceRow extends GridRow {
  /** For an Anki note. Notes of one type share the same object. */
  readonly noteType?: NoteType;
  /** An Anki note whose cards are masks on a picture, and so give no entry. */
  readonly isOcclusion?: boolean;
  readonly cards?: readonly AnkiCard[];
}

/** What each format's reader returns: rows of text, and whatever the format itself says about them. */
export interface Source {
  readonly kind: 'source';
  readonly format: 'workbook' | 'lines' | 'markdown' | 'ankiText' | 'ankiPackage' | 'json' | 'listing';
  readonly rows: readonly SourceRow[];
  /** Column names that the format gives outside its rows. */
  readonly names?: readonly string[];
  /** The line that the format marks as a header. */
  readonly headerLine?: number;
  readonly hiddenColumns?: readonly number[];
  /** It has the shape of one of Besace's own exports, whose texts must come back exactly. */
  readonly isOwnExport?: boolean;
  readonly separator?: string;
  readonly twoLines?: boolean;
  readonly html?: boolean;
  readonly titles?: readonly { readonly line: number }[];
  /** Lines that could not become rows. */
  readonly skipped?: readonly SkippedLine[];
  readonly notices?: readonly ReadWarning[];
  readonly doubts?: readonly Doubt[];
}

// Review progress, from an Anki package or a backup

/** A card's FSRS state, with the field names of ts-fsrs. Times are in milliseconds since 1970. */
export interface CardMemory {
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

/** An entry's two cards, named by the side that the question shows. */
export type Schedules = Partial<Readonly<Record<'key' | 'value', Schedule>>>;

/** One answer that the member gave in a revision session. `day` is in their time zone. */
export interface SavedAnswer {
  readonly at: number;
  readonly day: string;
  readonly side: 'key' | 'value';
  readonly mode: 'cards' | 'choice' | 'typed';
  readonly grade: 'again' | 'hard' | 'good' | 'easy';
  /** Whether the card was known after it. */
  readonly known: boolean;
  readonly overruled: boolean;
}

export interface AnkiCard {
  /** Its template's place in the note type or, for a cloze, its number minus one. */
  readonly ordinal: number;
  /** The fields that its question shows. */
  readonly shows: readonly number[];
  /** Absent if it is new. */
  readonly schedule?: Schedule;
  /** Every card of its note is suspended. */
  readonly suspendsNote: boolean;
}

// Entries

export interface EntryAtLine extends Entry {
  readonly line: number;
  readonly schedules?: Schedules;
}

export interface ImportedEntry extends IndexedEntry {
  /** From an Anki package or a backup, for cards that were studied or suspended. */
  readonly schedules?: Schedules;
  /** Both from a backup. */
  readonly slot?: number;
  readonly answers?: readonly SavedAnswer[];
}

export type SavedChapter = ChapterState & { readonly name: string };

/** A backup's entries, compressed in slices of a few hundred while they wait to be saved. */
export interface PackedEntries {
  readonly count: number;
  readonly answerCount: number;
  /** The days of the member's streak, which also counts answers on other lists. */
  readonly streak: readonly string[];
  /** In their order. */
  readonly chapters: readonly SavedChapter[];
  readonly slices: readonly Uint8Array[];
}

// The result

/** How many skipped lines a reading details; the rest are only counted. */
export const SKIPPED_DETAILS_LIMIT = 1000;

export type SkipCause =
  | EntryFault // `emptyValue` is also a line with no separator, and `longValue` a value too long once joined.
  | 'decimalComma' // In `1,5,un et demi`, the first comma may be a decimal one. Quotes or `;` would settle it.
  | 'onlyMedia' // An Anki card whose question or answer is a picture or a sound.
  | 'notText' // A JSON list or object among pairs of texts.
  | 'cellError' // A workbook cell that shows an error such as `#N/A`, or a formula saved without its result.
  | 'outsideListing' // A line before DEBUT or after FIN.
  | 'outsideTable'; // A line of Markdown that is not in one of its tables.

export interface SkippedLine {
  readonly line: number;
  readonly cause: SkipCause;
}

/** Why the member should check a reading, and the first line that shows it. */
export interface Doubt {
  readonly line: number;
  readonly cause:
    | 'otherSeparator' // Most lines could be cut at another sign too.
    | 'wholeLines' // Many keys contain a separator, so the lines were probably cut at the wrong one.
    | 'separatorLeft' // Values contain a separator, which may have started another column.
    | 'largerSheet' // A sheet that was not read has more rows than those that were.
    | 'tagsLeft' // The entries contain HTML.
    | 'manySkipped'
    | 'otherColumns' // No two columns stand out, or the columns change along the file.
    | 'fewKeys' // A few keys take all the values, so the key's column may be a category.
    | 'maybeHeader' // The line was read as an entry, but may be a header.
    | 'maybeEntry'; // The line was read as a header, but may be an entry.
}

export interface ColumnPreview {
  readonly index: number;
  readonly name?: string;
  /** The start of its first text. */
  readonly sample: string;
}

/** How a file was read, and how else it could be. */
export interface ReadLayout {
  /** The options that were used. Passing them back reads the file in the same way. */
  readonly options: ReadOptions;
  /** The options that make sense for this format. */
  readonly applicable: readonly (keyof ReadOptions)[];
  /** The columns that are not empty. */
  readonly columns: readonly ColumnPreview[];
  /** The names of a workbook's visible sheets, if they cannot all be read together. */
  readonly sheets?: readonly string[];
}

/** What a reading kept besides keys and values, and what it could not. */
export interface ReadingSummary {
  readonly inNote: readonly ColumnPreview[];
  readonly leftOut: readonly ColumnPreview[];
  /** How many entries have a note, and how many chapters there are. */
  readonly notes: number;
  readonly chapters: number;
  readonly cutNotes: number;
  readonly cutChapters: number;
  /** How many keys came again in another chapter. */
  readonly inTwoChapters: number;
  /** How many Anki notes had pictures, and how many had sounds. */
  readonly pictures: number;
  readonly sounds: number;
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
  /** The most important first. */
  readonly doubts: readonly Doubt[];
  readonly layout: ReadLayout;
  /** Absent from a backup. */
  readonly summary?: ReadingSummary;
  /** All the entries of a backup, of which `entries` has only the first few. */
  readonly backup?: PackedEntries;
}

/** A refusal has a layout when other options might read the file. */
export type ReadRefusal = FileRefusal & { readonly layout?: ReadLayout };

/** The name of an Anki package. */
export const PACKAGE_NAME = /\.(?:apkg|colpkg)$/i;

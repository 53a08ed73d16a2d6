// Turns the rows of any format into a `Reading`: finds the header (header.ts), gives each column its use
// (column-uses.ts), makes an entry of each row (rows.ts), checks them like typed entries, and lists what looks doubtful.

import { clip, foldCase, foldForSearch, lengthOf, tidy, tidyLine } from '../../core/text.ts';
import { isFilled, mostly, warningsFor, type ReadWarning } from '../../files/grid.ts';
import { CHAPTER_NAME_LIMIT, KEY_LIMIT, NOTE_LIMIT, VALUE_LIMIT } from '../limits.ts';
import { findEntryFault, type Entry } from '../rules.ts';
import { chooseUses, type ColumnUses, type Table } from './column-uses.ts';
import { cellOf, describeColumns } from './columns.ts';
import { groupUnderHeadings } from './groups.ts';
import { columnName, isOwnHeader, splitSections, type Sections } from './header.ts';
import {
  BETWEEN_FORMS,
  BETWEEN_MEANINGS,
  GROUP_COLUMN,
  SKIPPED_DETAILS_LIMIT,
  type ColumnPreview,
  type Doubt,
  type EntryAtLine,
  type NoteType,
  type Reading,
  type ReadingSummary,
  type ReadLayout,
  type ReadOptions,
  type ReadRefusal,
  type SkipCause,
  type SkippedLine,
  type Source,
  type SourceRow,
} from './reading.ts';
import { convertRows, type Candidate, type Conversion } from './rows.ts';
import { mergeSchedules } from './schedules.ts';

/** A text over this many times its limit is not tidied whole: that would be slow, and would not make it fit. */
const UNTIDIED_LENGTH_FACTOR = 4;

const COMMON_OPTIONS = ['keyColumn', 'valueColumns', 'noteColumns', 'chapterColumn', 'html'] as const;
export const LINE_OPTIONS = [...COMMON_OPTIONS, 'header', 'separator', 'twoLines', 'continuation'] as const;
/** The options that a member may set for each format. */
const APPLICABLE: Readonly<Record<Source['format'], ReadLayout['applicable']>> = {
  lines: LINE_OPTIONS,
  markdown: LINE_OPTIONS,
  workbook: [...COMMON_OPTIONS, 'header', 'continuation'],
  ankiText: [...COMMON_OPTIONS, 'separator', 'continuation'],
  ankiPackage: COMMON_OPTIONS,
  json: COMMON_OPTIONS,
  listing: COMMON_OPTIONS,
};

const byLine = (left: { line: number }, right: { line: number }): number => left.line - right.line;

export function toEntries(source: Source, options: ReadOptions): Reading<EntryAtLine> | ReadRefusal {
  const { format, separator, twoLines = false } = source;
  const applicable = APPLICABLE[format];
  const sections: Sections = applicable.includes('header')
    ? splitSections({ ...source, rows: groupUnderHeadings(source.rows, source.hiddenColumns) }, options.header)
    : { titles: [], body: source.rows };
  const { header, body } = sections;
  const hasHeader = header !== undefined;
  const isOwnExport = source.isOwnExport ?? (hasHeader && isOwnHeader(header.cells));
  const html = options.html ?? source.html ?? false;
  const continuation = applicable.includes('continuation') && options.continuation === true;
  const { main, tables } = tablesOf(
    source,
    sections,
    html,
    header && isOwnExport ? { ...ownColumns(header.cells, source, options), ...options } : options,
  );
  const { key: keyColumn, values: valueColumns, notes: noteColumns, chapter: chapterColumn = null } = main.uses;
  const layout: ReadLayout = {
    options: {
      keyColumn,
      valueColumns,
      noteColumns,
      chapterColumn,
      header: hasHeader,
      separator,
      twoLines,
      continuation,
      html,
    },
    applicable,
    columns: previewsOf(main),
  };

  const converted = convertRows(body, { source, tables, html, continuation, hasHeader, isOwnExport });
  if (converted.kind === 'refused') return converted;
  const all = source.skipped?.length ? [...converted.lines, ...source.skipped].toSorted(byLine) : converted.lines;
  if (all.length === 0) return { kind: 'refused', cause: 'empty', layout: header && layout };
  const hasForms = !isOwnExport && areFormsBetweenCommas(all);
  const dashes = hasForms && options.dashes !== false;
  const collected = collectEntries(dashes ? all.map(withDashes) : all);

  const titles = [...(source.titles ?? []), ...sections.titles].toSorted(byLine);
  const heading: ReadWarning[] = header ? [{ kind: 'header', line: header.line }] : [];
  const doubts = [...(source.doubts ?? []), ...findDoubts(collected, source, hasHeader)];
  if (sections.doubt) doubts.push(sections.doubt);
  // A single row of many cells may be a whole list typed on one line.
  const mayBeOneLine = format === 'lines' && !header && body.length === 1 && main.columns.length > 2;
  // Two tables side by side repeat their names.
  const keyName = main.columns.find(({ index }) => index === keyColumn)?.name;
  const isSideBySide = keyName !== undefined && main.columns.filter(({ name }) => name === keyName).length > 1;
  if (!main.uses.isSure || mayBeOneLine || isSideBySide)
    doubts.push({ cause: 'otherColumns', line: body[0]?.line ?? 1 });
  const { entries, joined, skipped, counts } = collected;
  return {
    kind: 'read',
    entries,
    joined,
    skipped: skipped.slice(0, SKIPPED_DETAILS_LIMIT),
    skippedCount: skipped.length,
    notices: [...(source.notices ?? []), ...warningsFor('title', titles), ...heading],
    doubts: unsettledDoubts(doubts, options),
    layout: hasForms
      ? { ...layout, options: { ...layout.options, dashes }, applicable: [...applicable, 'dashes'] }
      : layout,
    summary: { ...columnsByUse(tables), ...counts, pictures: converted.pictures, sounds: converted.sounds },
  };
}

// Columns

type UsedTable = Table & { readonly uses: ColumnUses };

/** The key, the value and the chapter of Besace's own CSV or workbook are known, unless the member picks others. */
function ownColumns(
  names: readonly string[],
  { hiddenColumns }: Source,
  { keyColumn, valueColumns }: ReadOptions,
): ReadOptions {
  if (keyColumn !== undefined || valueColumns) return {};
  const last = names.length - 1;
  const chapterColumn = names[last]?.startsWith('Chap') && !hiddenColumns?.includes(last) ? last : null;
  return { keyColumn: 0, valueColumns: [1], chapterColumn };
}

/**
 * Each Anki note type has its own columns. The member's choices are for the most used one, and the others only follow
 * when those choices swap the key and the value.
 */
function tablesOf(
  source: Source,
  { header, body }: Sections,
  html: boolean,
  options: ReadOptions,
): { main: UsedTable; tables: Conversion['tables'] } {
  const byType = new Map<NoteType | undefined, SourceRow[]>();
  for (const row of body) {
    const rows = byType.get(row.noteType);
    if (rows) rows.push(row);
    else byType.set(row.noteType, [row]);
  }
  const describe = (type: NoteType | undefined): Table => {
    const rows = byType.get(type) ?? [];
    const names = type?.names.length ? type.names : (header?.cells ?? source.names ?? []);
    return { rows, columns: describeColumns(rows, names, html), asked: type?.asked, hidden: source.hiddenColumns };
  };
  const [mainType, ...others] = [...byType].toSorted(([, a], [, b]) => b.length - a.length).map(([type]) => type);
  const described = describe(mainType);
  const main = { ...described, uses: chooseUses(described, options) };
  const tables = new Map([[mainType, main]]);
  const isSwapped = others.length > 0 && chooseUses(described, {}).values.includes(main.uses.key);
  const { chapterColumn, noteColumns } = options;
  const shared = {
    chapterColumn: chapterColumn === null || chapterColumn === GROUP_COLUMN ? chapterColumn : undefined,
    noteColumns: noteColumns?.length === 0 ? noteColumns : undefined,
  };
  for (const type of others) {
    const table = describe(type);
    const uses = chooseUses(table, shared);
    tables.set(type, {
      ...table,
      uses: isSwapped ? chooseUses(table, { ...shared, keyColumn: uses.values[0] }) : uses,
    });
  }
  return { main, tables };
}

function previewsOf({ rows, columns }: Table): ColumnPreview[] {
  const group = rows.find((row) => row.group !== undefined)?.group;
  const groups = group === undefined ? [] : [{ index: GROUP_COLUMN, sample: clip(group, CHAPTER_NAME_LIMIT) }];
  return [...columns.map(({ index, name, sample }) => ({ index, name, sample })), ...groups];
}

function columnsByUse(tables: Conversion['tables']): Pick<ReadingSummary, 'inNote' | 'leftOut'> {
  const inNote: ColumnPreview[] = [];
  const leftOut: ColumnPreview[] = [];
  for (const table of tables.values()) {
    const { key, values, notes, chapter } = table.uses;
    const holdsSomething = ({ index }: ColumnPreview): boolean =>
      table.rows.some((row) => isFilled(cellOf(row, index)));
    const others = previewsOf(table).filter(
      ({ index }) => index !== key && index !== chapter && !values.includes(index),
    );
    for (const column of others.filter(holdsSomething)) (notes.includes(column.index) ? inNote : leftOut).push(column);
  }
  return { inNote, leftOut };
}

// Verb forms between commas

const THREE_WORDS = /^\s*([\p{L}'/-]{1,40}) ?, ?([\p{L}'/-]{1,40}) ?, ?([\p{L}'/-]{1,40})\s*$/u;
const FORMS_ROWS_NEEDED = 5;

/** Commas part meanings, of which one is enough. `swim, swam, swum` are forms, which are all required. */
function areFormsBetweenCommas(lines: readonly Candidate[]): boolean {
  if (!lines.every((line) => 'cause' in line || !isFilled(line.value) || THREE_WORDS.test(line.value))) return false;
  const values = lines.flatMap((line) => ('value' in line && isFilled(line.value) ? line.value : []));
  const beginAlike = (value: string): boolean =>
    new Set(value.split(',').map((word) => foldForSearch(word)[0])).size === 1;
  return values.length >= FORMS_ROWS_NEEDED && values.filter(beginAlike).length > values.length / 2;
}

function withDashes(line: Candidate): Candidate {
  return 'value' in line ? { ...line, value: line.value.replace(/ ?, ?/g, BETWEEN_FORMS) } : line;
}

// Checking the entries

interface Collected {
  readonly entries: readonly EntryAtLine[];
  readonly joined: number;
  readonly skipped: readonly SkippedLine[];
  readonly counts: Pick<ReadingSummary, 'notes' | 'chapters' | 'cutNotes' | 'cutChapters' | 'inTwoChapters'>;
}

/**
 * Applies the rules for a typed entry, but cuts a long note or chapter. When a key comes again, its new meaning and
 * note are added to the earlier ones.
 */
function collectEntries(lines: readonly Candidate[]): Collected {
  const entries = new Map<string, EntryAtLine>();
  /** For each key that came again, the identities of the meanings that it has so far. */
  const meanings = new Map<string, Set<string>>();
  const chapters = new ChapterNames();
  const [cutNotes, inTwoChapters] = [new Set<string>(), new Set<string>()];
  let joined = 0;

  function keep(texts: EntryAtLine): SkipCause | undefined {
    const { line, schedules } = texts;
    if (texts.key.trim().length > UNTIDIED_LENGTH_FACTOR * KEY_LIMIT) return 'longKey';
    if (texts.value.trim().length > UNTIDIED_LENGTH_FACTOR * VALUE_LIMIT) return 'longValue';
    const [key, value] = [tidyLine(texts.key), tidy(texts.value)];
    const fault = findEntryFault({ key, value });
    if (fault) return fault;
    const identity = foldCase(key);
    const note = texts.note && fitNote(identity, tidy(texts.note.slice(0, UNTIDIED_LENGTH_FACTOR * NOTE_LIMIT)));
    const entry = { line, key, value, note, chapter: texts.chapter && chapters.fit(texts.chapter), schedules };
    const earlier = entries.get(identity);
    if (earlier) return join(identity, earlier, entry);
    entries.set(identity, entry);
    return undefined;
  }

  function fitNote(identity: string, note: string): string {
    if (lengthOf(note) > NOTE_LIMIT) cutNotes.add(identity);
    return clip(note, NOTE_LIMIT);
  }

  function join(identity: string, earlier: EntryAtLine, later: EntryAtLine): SkipCause | undefined {
    const known = meanings.get(identity) ?? new Set([foldCase(earlier.value)]);
    meanings.set(identity, known);
    const meaning = foldCase(later.value);
    const value = known.has(meaning) ? earlier.value : earlier.value + BETWEEN_MEANINGS + later.value;
    if (lengthOf(value) > VALUE_LIMIT) return 'longValue';
    if (!known.has(meaning)) joined++;
    known.add(meaning);
    const noteLines = new Set([earlier.note, later.note].flatMap((note) => (note ? note.split('\n') : [])));
    const note = later.note ? fitNote(identity, [...noteLines].join('\n')) : earlier.note;
    if (earlier.chapter && later.chapter && earlier.chapter !== later.chapter) inTwoChapters.add(identity);
    const schedules = mergeSchedules(earlier.schedules, later.schedules);
    entries.set(identity, { ...earlier, value, note, chapter: earlier.chapter || later.chapter, schedules });
    return undefined;
  }

  const skipped: SkippedLine[] = [];
  for (const candidate of lines) {
    const cause = 'cause' in candidate ? candidate.cause : keep(candidate);
    if (cause) skipped.push({ line: candidate.line, cause });
  }
  const kept = [...entries.values()];
  const counts = {
    notes: kept.filter(({ note }) => note).length,
    chapters: new Set(kept.map(({ chapter }) => chapter).filter(Boolean)).size,
    cutNotes: cutNotes.size,
    cutChapters: chapters.cut,
    inTwoChapters: inTwoChapters.size,
  };
  return { entries: kept, joined, skipped, counts };
}

/** Gives each chapter of a file one spelling that fits. */
class ChapterNames {
  cut = 0;
  readonly #byIdentity = new Map<string, string>([['', '']]);
  readonly #taken = new Set<string>();

  fit(typed: string): string {
    const whole = tidyLine(typed.slice(0, NOTE_LIMIT));
    const identity = foldCase(whole);
    const known = this.#byIdentity.get(identity);
    if (known !== undefined) return known;
    let name = clip(whole, CHAPTER_NAME_LIMIT);
    if (name !== whole) this.cut++;
    // Long names often differ only by their end, which must then stay.
    const end = Array.from(whole)
      .slice(-CHAPTER_NAME_LIMIT / 2)
      .join('');
    if (this.#taken.has(foldCase(name))) name = clip(whole, CHAPTER_NAME_LIMIT / 2) + end;
    this.#taken.add(foldCase(name));
    this.#byIdentity.set(identity, name);
    return name;
  }
}

// Doubts

const TAG = /<\/[a-z]\w*>|<(?:br|hr)\s?\/?>|<img\s|&(?:nbsp|amp|quot|lt|gt|#\d+);|\[sound:/i;
const SEPARATOR = /[;|]|\s[:=→–-]\s/;

/** The doubts from the most important to the least, each with the option by which a member settles it. */
const SETTLED_BY: readonly (readonly [Doubt['cause'], (keyof ReadOptions)?])[] = [
  ['otherSeparator', 'separator'],
  ['wholeLines', 'separator'],
  ['fewKeys', 'keyColumn'],
  ['manySkipped'],
  ['otherColumns', 'keyColumn'],
  ['separatorLeft', 'separator'],
  ['tagsLeft', 'html'],
  ['maybeEntry', 'header'],
  ['maybeHeader', 'header'],
];

/** Looks for signs of a misread file in the entries themselves. */
function findDoubts({ entries, joined, skipped }: Collected, source: Source, hasHeader: boolean): Doubt[] {
  const doubts: Doubt[] = [];
  const doubt = (cause: Doubt['cause'], at?: { line: number }): void => {
    if (at) doubts.push({ cause, line: at.line });
  };
  const { separator, html } = source;
  const lines = entries.length + joined + skipped.length;
  if (skipped.length >= lines / (skipped.length > 1 ? 10 : 2)) doubt('manySkipped', skipped[0]);
  // Cards written over several lines start each one with a label, such as `Q`, `R` or `Verso`.
  const isLabel = ({ key }: Entry): boolean => /^[a-z]$/i.test(key) || columnName(key) !== undefined;
  const areLabels = entries.length > 1 && joined >= entries.length && entries.every(isLabel);
  if (areLabels || (joined > 4 && entries.length <= joined / 4)) doubt('fewKeys', entries[0]);
  const hasTags = ({ key, value, note = '' }: Entry): boolean => TAG.test(key) || TAG.test(value) || TAG.test(note);
  if (html === undefined) doubt('tagsLeft', entries.find(hasTags));

  // A tab or a header leaves no doubt about where a line is cut.
  if (separator === undefined || separator === '\t' || hasHeader || source.format === 'ankiText') return doubts;
  const isWholeLine = ({ key }: Entry): boolean => SEPARATOR.test(key);
  const keepsSeparator = ({ value }: Entry): boolean =>
    value.includes('\t') || (separator.length > 1 && value.includes(separator));
  if (mostly(entries, isWholeLine, 0.25)) doubt('wholeLines', entries.find(isWholeLine));
  if (mostly(entries, keepsSeparator, 0.5)) doubt('separatorLeft', entries.find(keepsSeparator));
  return doubts;
}

/** Keeps one doubt of each cause, in order of importance, unless the member has already set its option. */
function unsettledDoubts(doubts: readonly Doubt[], options: ReadOptions): Doubt[] {
  return SETTLED_BY.flatMap(([cause, option]) =>
    option && options[option] !== undefined ? [] : (doubts.find((doubt) => doubt.cause === cause) ?? []),
  );
}

// Turns rows of text, from any format, into dictionary entries. It sets the header apart (header.ts), picks two columns
// (columns.ts), makes a key and a value of each row, checks them like typed entries, and lists what looks doubtful.

import { foldCase, lengthOf } from '../../core/text.ts';
import { unescapeFormula } from '../../files/csv.ts';
import {
  hasSeveralCells,
  isFilled,
  mostly,
  ROW_LIMIT,
  warningsFor,
  type FileRefusal,
  type ReadWarning,
} from '../../files/grid.ts';
import { IMPORT_CHARACTER_LIMIT, KEY_LIMIT, VALUE_LIMIT } from '../limits.ts';
import { findEntryFault, tidyEntry, type Entry } from '../rules.ts';
import { ANSWER_HR_TAG, clozeEntry, clozeNumbers, hasCloze, readField } from './anki-fields.ts';
import { mergeSchedules, pairSchedules, schedulesOf } from './schedules.ts';
import { chooseColumns, describeColumns } from './columns.ts';
import { columnName, splitSections, type Sections } from './header.ts';
import {
  SKIPPED_DETAILS_LIMIT,
  type Doubt,
  type EntryAtLine,
  type EntryColumns,
  type Reading,
  type ReadLayout,
  type ReadOptions,
  type ReadRefusal,
  type SkipCause,
  type SkippedLine,
  type Source,
  type SourceRow,
} from './reading.ts';

export const BETWEEN_MEANINGS = ' ; ';
/** Room for the longest value with every character written as an entity. */
const HTML_LENGTH_LIMIT = 10 * VALUE_LIMIT;
/** Each card of a cloze repeats the whole note as its key. More gaps than this, with a space between each, do not fit. */
const CLOZE_LIMIT = KEY_LIMIT / 2;
/** A text over this many times its limit is skipped at once: tidying it would be slow, and would not make it fit. */
const UNTIDIED_LENGTH_FACTOR = 4;

const COMMON_OPTIONS = ['keyColumn', 'valueColumn', 'html'] as const;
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

/** What a row gives, before the rules for entries are checked. */
type EntryCandidate = EntryAtLine | SkippedLine;

const byLine = (left: { line: number }, right: { line: number }): number => left.line - right.line;

export function toEntries(source: Source, options: ReadOptions): Reading<EntryAtLine> | ReadRefusal {
  const { format, separator, twoLines = false } = source;
  const applicable = APPLICABLE[format];
  const sections: Sections = applicable.includes('header')
    ? splitSections(source, options.header)
    : { titles: [], body: source.rows };
  const { header, body } = sections;
  const hasHeader = header !== undefined;
  const html = options.html ?? source.html ?? false;
  const continuation = applicable.includes('continuation') && options.continuation === true;
  // In an Anki package, only the notes of the most used note type are described.
  const typical = body.filter((row: SourceRow) => row.columns === source.columns);
  const columns = describeColumns(typical, header?.cells ?? source.names ?? [], html);
  const chosen = chooseColumns(columns, options);
  const keyAndValue = { keyColumn: chosen.key, valueColumn: chosen.value };
  const layout: ReadLayout = {
    options: { ...keyAndValue, header: hasHeader, separator, twoLines, continuation, html },
    applicable,
    columns: columns.map(({ index, name, sample }) => ({ index, name, sample })),
  };

  const rowNumbers = columns.filter(({ isRowNumbers }) => isRowNumbers).map(({ index }) => index);
  const candidates = convertRows(body, { source, chosen, rowNumbers, html, continuation, hasHeader });
  if (candidates.kind === 'refused') return candidates;
  const lines = source.skipped?.length ? [...candidates.lines, ...source.skipped].toSorted(byLine) : candidates.lines;
  if (lines.length === 0) return { kind: 'refused', cause: 'empty', layout: header && layout };
  const collected = collectEntries(lines);

  const titles = [...(source.titles ?? []), ...sections.titles].toSorted(byLine);
  const heading: ReadWarning[] = header ? [{ kind: 'header', line: header.line }] : [];
  const doubts = [...(source.doubts ?? []), ...findDoubts(collected, source, hasHeader)];
  if (sections.doubt) doubts.push(sections.doubt);
  // A single row of many cells may be a whole list typed on one line.
  const mayBeOneLine = format === 'lines' && !header && body.length === 1 && columns.length > 2;
  if (!chosen.isSure || mayBeOneLine) doubts.push({ cause: 'otherColumns', line: body[0]?.line ?? 1 });
  return {
    kind: 'read',
    ...collected,
    skipped: collected.skipped.slice(0, SKIPPED_DETAILS_LIMIT),
    skippedCount: collected.skipped.length,
    notices: [...(source.notices ?? []), ...warningsFor('title', titles), ...heading, ...candidates.notices],
    doubts: unsettledDoubts(doubts, options),
    layout,
  };
}

// From rows to keys and values

interface Conversion {
  readonly source: Source;
  readonly chosen: EntryColumns;
  /** Columns that only number the rows. Leaving them out needs no warning. */
  readonly rowNumbers: readonly number[];
  readonly html: boolean;
  readonly continuation: boolean;
  readonly hasHeader: boolean;
}

const isFromAnki = ({ format }: Source): boolean => format === 'ankiText' || format === 'ankiPackage';

function convertRows(
  rows: readonly SourceRow[],
  conversion: Conversion,
): { kind: 'candidates'; lines: EntryCandidate[]; notices: ReadWarning[] } | FileRefusal {
  const { source, rowNumbers, html, continuation } = conversion;
  const lines: EntryCandidate[] = [];
  const withExtras: SourceRow[] = [];
  let characters = 0;
  for (const row of rows) {
    const { line, cells } = row;
    const { key, value } = columnsForRow(row, conversion);
    const last = lines.at(-1);
    // In a workbook, a lone first cell is a key with no value, not a line with no separator.
    const lacksSeparator = source.format !== 'workbook' && cells.length === 1;
    const continues = continuation && !hasSeveralCells(row) && (lacksSeparator || !isFilled(cells[key]));
    for (const raw of continues ? [{ line, key: '', value: cells.join('') }] : convertRow(row, conversion)) {
      // A small workbook can repeat one long text in every row, so the file's size does not bound this total.
      if ('key' in raw) characters += lengthOf(raw.key) + lengthOf(raw.value);
      if (characters > IMPORT_CHARACTER_LIMIT) return { kind: 'refused', cause: 'tooMuchText' };
      if (continues && last && 'key' in last && 'key' in raw)
        lines[lines.length - 1] = { ...last, value: `${last.value}\n${raw.value}` };
      else if (lines.push(raw) > ROW_LIMIT) return { kind: 'refused', cause: 'tooManyRows' };
    }
    const expected = [key, value, ...rowNumbers];
    const hasExtras = cells.some((cell, column) => isFilled(cell) && !expected.includes(column));
    if (hasExtras && isFilled(cells[key]) && isFilled(cells[value])) withExtras.push(row);
  }

  const withMedia: { line: number }[] = [];
  const dropsQuestion = isFromAnki(source) && !html && lines.length > 1 && mostly(lines, repeatsQuestion, 0.9);
  for (const [at, line] of lines.entries()) {
    if ('cause' in line) continue;
    if (html) lines[at] = stripHtml(line, withMedia);
    else if (dropsQuestion && repeatsQuestion(line)) lines[at] = { ...line, value: line.value.slice(line.key.length) };
  }
  const notices = [...warningsFor('extraColumns', withExtras), ...warningsFor('media', withMedia)];
  return { kind: 'candidates', lines, notices };
}

/**
 * In an Anki package, the chosen columns apply to the most used note type. The other types keep their own columns,
 * which are swapped when the member swapped the main type's.
 */
function columnsForRow({ columns: own }: SourceRow, { chosen, source: { columns: main } }: Conversion): EntryColumns {
  if (!own || !main || own === main) return chosen;
  return chosen.key === main.value ? { key: own.value, value: own.key } : own;
}

/** A row gives one candidate, except an Anki cloze, which gives one for each of its cards. */
function* convertRow(row: SourceRow, conversion: Conversion): Generator<EntryCandidate> {
  const { line, cells, errors, cards } = row;
  const { key, value } = columnsForRow(row, conversion);
  const cloze = isFromAnki(conversion.source) ? cells.find(hasCloze) : undefined;
  // The bot's CSV exports put an apostrophe before `=`, and always have a header. Without one, the member typed it.
  const cell = (at: number): string => (conversion.hasHeader ? unescapeFormula(cells[at] ?? '') : (cells[at] ?? ''));
  if (errors?.some((column) => column === key || column === value)) yield { line, cause: 'cellError' };
  else if (cloze === undefined)
    yield { line, key: cell(key), value: cell(value), schedules: cards && schedulesOf(cards, key, value) };
  else if (cloze.length > HTML_LENGTH_LIMIT || clozeNumbers(cloze).length > CLOZE_LIMIT)
    yield { line, cause: 'longKey' };
  else {
    for (const number of clozeNumbers(cloze)) {
      const schedule = cards?.find(({ ordinal }) => ordinal === number - 1)?.schedule;
      yield { line, ...clozeEntry(cloze, number), schedules: pairSchedules(schedule, undefined, schedule?.suspended) };
    }
  }
}

/** When Anki exports cards rather than notes, each answer starts with its question. */
function repeatsQuestion(line: EntryCandidate): boolean {
  return 'key' in line && line.value.startsWith(line.key) && /^\s+\S/.test(line.value.slice(line.key.length));
}

/** Replaces HTML by the text that it shows. A line that loses a picture or a sound is added to `withMedia`. */
function stripHtml(entry: EntryAtLine, withMedia: { line: number }[]): EntryCandidate {
  const { line, key, value } = entry;
  if (key.length > HTML_LENGTH_LIMIT) return { line, cause: 'longKey' };
  if (value.length > HTML_LENGTH_LIMIT) return { line, cause: 'longValue' };
  const [front, back] = [readField(key), readField(value.split(ANSWER_HR_TAG).at(-1) ?? '')];
  if ([front, back].some((field) => field.hasPicture || field.hasSound)) withMedia.push({ line });
  return { line, key: front.text, value: back.text, schedules: entry.schedules };
}

// Checking the entries

interface Collected {
  readonly entries: readonly EntryAtLine[];
  readonly joined: number;
  readonly skipped: readonly SkippedLine[];
}

/** Applies the rules for a typed entry. When a key comes again, its new meaning is added to the earlier value. */
function collectEntries(lines: readonly EntryCandidate[]): Collected {
  const entries = new Map<string, EntryAtLine>();
  /** For each key that came again, the identities of the meanings that it has so far. */
  const meanings = new Map<string, Set<string>>();
  let joined = 0;

  function keep(candidate: EntryAtLine): SkipCause | undefined {
    if (candidate.key.trim().length > UNTIDIED_LENGTH_FACTOR * KEY_LIMIT) return 'longKey';
    if (candidate.value.trim().length > UNTIDIED_LENGTH_FACTOR * VALUE_LIMIT) return 'longValue';
    const { key, value } = tidyEntry(candidate);
    const fault = findEntryFault({ key, value });
    if (fault) return fault;
    const identity = foldCase(key);
    const entry = { line: candidate.line, key, value, schedules: candidate.schedules };
    const earlier = entries.get(identity);
    if (earlier) return join(identity, earlier, entry);
    entries.set(identity, entry);
    return undefined;
  }

  function join(identity: string, earlier: EntryAtLine, later: EntryAtLine): SkipCause | undefined {
    const known = meanings.get(identity) ?? new Set([foldCase(earlier.value)]);
    meanings.set(identity, known);
    const meaning = foldCase(later.value);
    const value = known.has(meaning) ? earlier.value : earlier.value + BETWEEN_MEANINGS + later.value;
    if (lengthOf(value) > VALUE_LIMIT) return 'longValue';
    if (!known.has(meaning)) joined++;
    known.add(meaning);
    entries.set(identity, { ...earlier, value, schedules: mergeSchedules(earlier.schedules, later.schedules) });
    return undefined;
  }

  const skipped: SkippedLine[] = [];
  for (const candidate of lines) {
    const cause = 'cause' in candidate ? candidate.cause : keep(candidate);
    if (cause) skipped.push({ line: candidate.line, cause });
  }
  return { entries: [...entries.values()], joined, skipped };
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
  const hasTags = ({ key, value }: Entry): boolean => TAG.test(key) || TAG.test(value);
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

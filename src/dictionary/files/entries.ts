import { identityOf, lengthOf } from '../../core/text.ts';
import { unguard } from '../../files/csv.ts';
import {
  hasSeveralCells,
  HEADING_ROWS,
  isFilled,
  noticeOf,
  ROW_LIMIT,
  type FileRefusal,
  type ReadWarning,
  type Row,
} from '../../files/grid.ts';
import { IMPORT_CHARACTER_LIMIT, KEY_LIMIT, VALUE_LIMIT } from '../limits.ts';
import { faultOf, indexed, tidyEntry } from '../rules.ts';
import {
  ANSWER_RULE,
  bothSides,
  clozeEntry,
  clozeNumbers,
  hasCloze,
  merged,
  readField,
  schedulesOf,
} from './anki-fields.ts';
import {
  areNumbers,
  chooseColumns,
  columnName,
  describeColumns,
  mostly,
  namesBothColumns,
  NUMBER,
  varietyOf,
} from './columns.ts';
import {
  SKIPPED_DETAILS_LIMIT,
  type Candidate,
  type Columns,
  type Doubt,
  type EntryAtLine,
  type ImportedEntry,
  type Layout,
  type Reading,
  type ReadOptions,
  type ReadRefusal,
  type SkipCause,
  type SkippedLine,
  type Source,
  type SourceRow,
} from './reading.ts';

interface Sections {
  readonly titles: readonly Row[];
  readonly header?: Row;
  readonly body: readonly Row[];
  readonly doubt?: Doubt;
}

/** The two doubts say which way the row was read: `maybeEntry` as a header, `maybeHeader` as an entry. */
type Verdict = 'header' | 'maybeEntry' | 'maybeHeader' | 'entry';

const ROWS_LOOKED_AT = 200;
const CELLS_LOOKED_AT = 30;
/** Under this many rows, a first row that looks unlike the others is chance. */
const ENOUGH_ROWS = 6;

/** Sorts rows into titles, a header and a body. `isHeader` is the member's word on the first row of several cells. */
function sectionsOf({ rows, headerLine }: Source, isHeader?: boolean): Sections {
  const start = startOf(rows.slice(0, HEADING_ROWS));
  const first = rows[start];
  if (!first) return { titles: [], body: rows };
  const below = rows.slice(start + 1);
  const said = isHeader ?? (first.line === headerLine ? true : undefined);
  const verdict = said === undefined ? verdictOn(first, below) : said ? 'header' : 'entry';
  const doubt = verdict === 'header' || verdict === 'entry' ? undefined : { cause: verdict, line: first.line };
  if (verdict === 'header' || verdict === 'maybeEntry') {
    return { titles: rows.slice(0, start), header: first, body: below.filter((row) => !repeats(row, first)), doubt };
  }
  // With no header to close the title, a lone cell past the first row is more likely a key that lacks its value.
  const end = rows.findIndex((row, index) => index === start || (index > 0 && !isComment(row)));
  return { titles: rows.slice(0, end), body: rows.slice(end), doubt };
}

/** Further down, `front;back` is a word to learn, unless the rows above are too narrow to be entries. */
function startOf(top: readonly Row[]): number {
  const widths = top.map((row) => (isComment(row) ? 0 : row.cells.filter(isFilled).length));
  const named = top.findIndex(
    ({ cells }, at) => (widths[at] ?? 0) > Math.max(1, ...widths.slice(0, at)) && namesBothColumns(cells),
  );
  return named === -1 ? widths.findIndex((width) => width > 1) : named;
}

function isComment(row: Row): boolean {
  const [start = ''] = row.cells;
  return start.startsWith('# ') && (start.includes(':') || !hasSeveralCells(row));
}

/** Files put end to end repeat their header, byte order mark included. */
function repeats({ cells }: Row, header: Row): boolean {
  return (
    cells.length === header.cells.length && cells.every((cell, at) => cell.replace(/^\ufeff/, '') === header.cells[at])
  );
}

function verdictOn(first: Row, below: readonly Row[]): Verdict {
  const cells = first.cells.slice(0, CELLS_LOOKED_AT);
  const others = below.slice(0, ROWS_LOOKED_AT).filter((row) => hasSeveralCells(row) && !repeats(row, first));
  const named = cells.filter((cell) => columnName(cell));
  const comesAgain = (row: Row): boolean =>
    named.every((cell) => row.cells.includes(cell)) &&
    row.cells.some((cell) => isFilled(cell) && !cells.includes(cell));
  const verdicts = [
    others.some(comesAgain) || (named.length === 1 && cells.some(isSentence))
      ? 'entry'
      : verdictByNames(named, cells.filter(isFilled).length),
    verdictByLooks(cells, others),
  ];
  return (['header', 'maybeEntry', 'maybeHeader'] as const).find((verdict) => verdicts.includes(verdict)) ?? 'entry';
}

function isCapitalised(cell: string): boolean {
  return /^\s*\p{Lu}/u.test(cell);
}

function isSentence(cell: string): boolean {
  return cell.length > 20 && /[.!]\s*$/.test(cell);
}

function verdictByNames(cells: readonly string[], width: number): Verdict {
  const names = cells.flatMap((cell) => columnName(cell) ?? []);
  const main = names.filter(({ role }) => role !== 'aside');
  const asides = names.filter(({ role, isSure }) => role === 'aside' && isSure).length;
  if (varietyOf(main) > 1 || (main.length > 0 && asides > 0) || asides > 2) return 'header';
  const [name] = main;
  if (!name) return 'entry';
  // `mot;word` and `anglais;English` are words to learn, while `Word;Mot` may name two columns.
  if (main.length > 1 && main.every(({ isSure, language }) => isSure || language))
    return cells.every(isCapitalised) ? 'maybeEntry' : 'entry';
  // Nothing but its meaning sets `polish;cirer` apart from the pairs below.
  const isPlainPair = width === 2 && cells.length === 1 && cells.every((cell) => /^\s*\p{Ll}+\s*$/u.test(cell));
  if (name.isSure && main.length === 1) return isPlainPair ? 'maybeEntry' : 'header';
  if (!name.role) return 'entry';
  return cells.some(isCapitalised) ? 'maybeEntry' : 'maybeHeader';
}

function verdictByLooks(cells: readonly string[], others: readonly Row[]): Verdict {
  const columns = cells
    .map((top, at) => ({
      top: top.trim(),
      texts: others.map((row) => row.cells[at]?.slice(0, 100).trim() ?? '').filter(isFilled),
    }))
    .filter(({ texts }) => texts.length > 1);
  const isAboveNumbers = ({ top, texts }: (typeof columns)[number], at: number): boolean => {
    if (/\d/.test(top)) return false;
    if (at === 0 && columns.length > 2) return areNumbers(texts, 1);
    return (at === 0 || (top !== '' && columns.length > 2)) && texts.every((text) => NUMBER.test(text));
  };
  if (columns.some(isAboveNumbers)) return 'header';
  if (others.length < ENOUGH_ROWS || cells.some((cell) => cell.length > 30)) return 'entry';
  const isLatin = (text: string): boolean => /\p{Script=Latin}/u.test(text);
  const underLatin = columns.filter(({ top }) => /^[\p{Script=Latin} _]+$/u.test(top));
  if (underLatin.some(({ texts }) => !texts.some(isLatin))) return 'header';
  if (underLatin.some(({ texts }) => !mostly(texts, isLatin, 0.2))) return 'maybeHeader';
  const stands = columns.filter(
    ({ top, texts }) => /^\p{Lu}/u.test(top) && mostly(texts, (text) => /^\p{Ll}/u.test(text), 0.9),
  );
  return stands.length > 1 ? 'maybeHeader' : 'entry';
}

/** How the cells of a row become a key and a value. */
interface Conversion {
  readonly columnsOf: (row: SourceRow) => Columns;
  /** Columns that only number the rows: leaving them out loses nothing. */
  readonly rowNumbers: readonly number[];
  readonly html: boolean;
  readonly continuation: boolean;
  /** Whether a lone cell is a line with no separator, rather than a key with no value. */
  readonly isText: boolean;
  /** Whether clozes and card exports are understood. */
  readonly isFromAnki: boolean;
  /** An export always has a header; in any other list, an apostrophe before `=` is the member's own. */
  readonly hasHeader: boolean;
}

/** Room for the longest value with every character written as an entity. */
const HTML_LENGTH_LIMIT = 10 * VALUE_LIMIT;

function candidatesOf(
  rows: readonly SourceRow[],
  conversion: Conversion,
): { kind: 'candidates'; lines: Candidate[]; notices: ReadWarning[] } | FileRefusal {
  const lines: Candidate[] = [];
  const withExtras: SourceRow[] = [];
  let characters = 0;
  for (const row of rows) {
    const { key, value } = conversion.columnsOf(row);
    const last = lines.at(-1);
    const continues =
      conversion.continuation &&
      !hasSeveralCells(row) &&
      ((conversion.isText && row.cells.length === 1) || !isFilled(row.cells[key]));
    for (const raw of continues
      ? [{ line: row.line, key: '', value: row.cells.join('') }]
      : rawEntries(row, conversion)) {
      // A text that a workbook shares between its rows counts each time.
      if ('key' in raw) characters += lengthOf(raw.key) + lengthOf(raw.value);
      if (characters > IMPORT_CHARACTER_LIMIT) return { kind: 'refused', cause: 'tooMuchText' };
      if (continues && last && 'key' in last && 'key' in raw)
        lines[lines.length - 1] = { ...last, value: `${last.value}\n${raw.value}` };
      else if (lines.push(raw) > ROW_LIMIT) return { kind: 'refused', cause: 'tooManyRows' };
    }
    const expected = [key, value, ...conversion.rowNumbers];
    const hasExtras = row.cells.some((cell, column) => isFilled(cell) && !expected.includes(column));
    if (hasExtras && isFilled(row.cells[key]) && isFilled(row.cells[value])) withExtras.push(row);
  }

  const withMedia: { line: number }[] = [];
  const dropsQuestion =
    conversion.isFromAnki && !conversion.html && lines.length > 1 && mostly(lines, repeatsQuestion, 0.9);
  for (const [at, line] of lines.entries()) {
    if ('cause' in line) continue;
    if (conversion.html) lines[at] = asShown(line, withMedia);
    else if (dropsQuestion && repeatsQuestion(line)) lines[at] = { ...line, value: line.value.slice(line.key.length) };
  }
  return {
    kind: 'candidates',
    lines,
    notices: [...noticeOf('extraColumns', withExtras), ...noticeOf('media', withMedia)],
  };
}

function* rawEntries(row: SourceRow, { columnsOf, isFromAnki, hasHeader }: Conversion): Generator<Candidate> {
  const { line, cells, errors, cards } = row;
  const { key, value } = columnsOf(row);
  const cloze = isFromAnki ? cells.find(hasCloze) : undefined;
  const cell = (column: number): string => (hasHeader ? unguard(cells[column] ?? '') : (cells[column] ?? ''));
  if (errors?.some((column) => column === key || column === value)) yield { line, cause: 'cellError' };
  else if (cloze === undefined)
    yield { line, key: cell(key), value: cell(value), schedules: cards && schedulesOf(cards, key, value) };
  else if (cloze.length > HTML_LENGTH_LIMIT) yield { line, cause: 'longKey' };
  else {
    for (const number of clozeNumbers(cloze)) {
      const card = cards?.find(({ ordinal }) => ordinal === number - 1);
      yield {
        line,
        ...clozeEntry(cloze, number),
        schedules: bothSides(card?.schedule, undefined, card?.schedule.suspended),
      };
    }
  }
}

/** Without HTML, nothing but this marks an export of cards. */
function repeatsQuestion(line: Candidate): boolean {
  return 'key' in line && line.value.startsWith(line.key) && /^\s+\S/.test(line.value.slice(line.key.length));
}

function asShown(entry: EntryAtLine, withMedia: { line: number }[]): Candidate {
  const { line, key, value } = entry;
  if (key.length > HTML_LENGTH_LIMIT) return { line, cause: 'longKey' };
  if (value.length > HTML_LENGTH_LIMIT) return { line, cause: 'longValue' };
  const [front, back] = [readField(key), readField(value.split(ANSWER_RULE).at(-1) ?? '')];
  if (front.hasMedia || back.hasMedia) withMedia.push({ line });
  return { line, key: front.text, value: back.text, schedules: entry.schedules };
}

interface Collected {
  readonly entries: readonly EntryAtLine[];
  readonly joined: number;
  readonly skipped: readonly SkippedLine[];
}

export const BETWEEN_MEANINGS = ' ; ';
/** Tidying is slow on a huge text, and does not shrink real text by more than this. */
const SHRINKAGE = 4;

/** Sorts the lines of any format into entries and skipped lines, by the rules for a typed entry. */
function collect(lines: readonly Candidate[]): Collected {
  const entries = new Map<string, EntryAtLine>();
  /** The identities of its values, for each key that came again. */
  const meanings = new Map<string, Set<string>>();
  let joined = 0;

  function keep(candidate: EntryAtLine): SkipCause | undefined {
    if (candidate.key.trim().length > SHRINKAGE * KEY_LIMIT) return 'longKey';
    if (candidate.value.trim().length > SHRINKAGE * VALUE_LIMIT) return 'longValue';
    const { key, value } = tidyEntry(candidate);
    const fault = faultOf({ key, value });
    if (fault) return fault;
    const identity = identityOf(key);
    const entry = { line: candidate.line, key, value, schedules: candidate.schedules };
    const earlier = entries.get(identity);
    if (earlier) return join(identity, earlier, entry);
    entries.set(identity, entry);
    return undefined;
  }

  function join(identity: string, earlier: EntryAtLine, later: EntryAtLine): SkipCause | undefined {
    const known = meanings.get(identity) ?? new Set([identityOf(earlier.value)]);
    meanings.set(identity, known);
    const meaning = identityOf(later.value);
    const value = known.has(meaning) ? earlier.value : earlier.value + BETWEEN_MEANINGS + later.value;
    if (lengthOf(value) > VALUE_LIMIT) return 'longValue';
    if (!known.has(meaning)) joined++;
    known.add(meaning);
    entries.set(identity, { ...earlier, value, schedules: merged(earlier.schedules, later.schedules) });
    return undefined;
  }

  const skipped = lines.flatMap((candidate) => {
    const cause = 'cause' in candidate ? candidate.cause : keep(candidate);
    return cause ? [{ line: candidate.line, cause }] : [];
  });
  return { entries: [...entries.values()], joined, skipped };
}

/** An entry as the bot is given it. */
export function imported(entry: EntryAtLine): ImportedEntry {
  return entry.schedules ? { ...indexed(entry), schedules: entry.schedules } : indexed(entry);
}

const TAG = /<\/[a-z]\w*>|<(?:br|hr)\s?\/?>|<img\s|&(?:nbsp|amp|quot|lt|gt|#\d+);|\[sound:/i;
const SEPARATOR = /[;|]|\s[:=→–-]\s/;

/** Each doubt, from the most telling, with the option by which a member settles it. */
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

/** What starts each line of a card: `Q`, `R`, `Verso`. */
function isLabel({ key }: EntryAtLine): boolean {
  return /^[a-z]$/i.test(key) || columnName(key) !== undefined;
}

/** What looks wrong in the entries themselves. */
function doubtsOn({ entries, joined, skipped }: Collected, source: Source, hasHeader: boolean): Doubt[] {
  const doubts: Doubt[] = [];
  const doubt = (cause: Doubt['cause'], at?: { line: number }): void => {
    if (at) doubts.push({ cause, line: at.line });
  };
  const common = (holds: (entry: EntryAtLine) => boolean, share: number): EntryAtLine | undefined =>
    mostly(entries, holds, share) ? entries.find(holds) : undefined;
  const { separator, html } = source;
  const lines = entries.length + joined + skipped.length;
  if (skipped.length >= lines / (skipped.length > 1 ? 10 : 2)) doubt('manySkipped', skipped[0]);
  const areLabels = entries.length > 1 && joined >= entries.length && entries.every(isLabel);
  if (areLabels || (joined > 4 && entries.length <= joined / 4)) doubt('fewKeys', entries[0]);
  if (html === undefined)
    doubt(
      'tagsLeft',
      entries.find(({ key, value }) => TAG.test(key) || TAG.test(value)),
    );
  // A tab or a header leaves no doubt on where a line is cut.
  if (separator !== undefined && separator !== '\t' && !hasHeader && source.format !== 'ankiText') {
    doubt(
      'wholeLines',
      common(({ key }) => SEPARATOR.test(key), 0.25),
    );
    doubt(
      'separatorLeft',
      common(({ value }) => value.includes('\t') || (separator.length > 1 && value.includes(separator)), 0.5),
    );
  }
  return doubts;
}

/** Those on which the member has not had their say, in order. */
function openDoubts(doubts: readonly (Doubt | undefined)[], options: ReadOptions): Doubt[] {
  return SETTLED_BY.flatMap(([cause, option]) =>
    option && options[option] !== undefined ? [] : (doubts.find((doubt) => doubt?.cause === cause) ?? []),
  );
}

const ALWAYS = ['keyColumn', 'valueColumn', 'html'] as const;
export const FOR_LINES = [...ALWAYS, 'header', 'separator', 'twoLines', 'continuation'] as const;
const APPLICABLE: Readonly<Record<Source['format'], Layout['applicable']>> = {
  lines: FOR_LINES,
  markdown: FOR_LINES,
  workbook: [...ALWAYS, 'header', 'continuation'],
  ankiText: [...ALWAYS, 'separator', 'continuation'],
  ankiPackage: ALWAYS,
  json: ALWAYS,
  listing: ALWAYS,
};

const byLine = (left: { line: number }, right: { line: number }): number => left.line - right.line;

/** The one way from rows of texts to entries, whatever format they came from. */
export function readSource(source: Source, options: ReadOptions): Reading<EntryAtLine> | ReadRefusal {
  const applicable = APPLICABLE[source.format];
  const sections: Sections = applicable.includes('header')
    ? sectionsOf(source, options.header)
    : { titles: [], body: source.rows };
  const { header, body } = sections;
  const html = options.html ?? source.html ?? false;
  const continuation = applicable.includes('continuation') && options.continuation === true;
  // In a package, the names are those of the main note type.
  const typical = body.filter((row: SourceRow) => row.columns === source.columns);
  const columns = describeColumns(typical, header?.cells ?? source.names ?? [], html);
  const chosen = chooseColumns(columns, options);
  const { separator, twoLines = false } = source;
  const layout: Layout = {
    options: {
      keyColumn: chosen.key,
      valueColumn: chosen.value,
      header: header !== undefined,
      separator,
      twoLines,
      continuation,
      html,
    },
    applicable,
    columns: columns.map(({ index, name, sample }) => ({ index, name, sample })),
  };

  const candidates = candidatesOf(body, {
    columnsOf: (row) => columnsOf(row, chosen, source.columns),
    rowNumbers: columns.filter(({ isRowNumbers }) => isRowNumbers).map(({ index }) => index),
    html,
    continuation,
    isText: source.format !== 'workbook',
    isFromAnki: source.format === 'ankiText' || source.format === 'ankiPackage',
    hasHeader: header !== undefined,
  });
  if (candidates.kind === 'refused') return candidates;
  const lines = source.skipped?.length ? [...candidates.lines, ...source.skipped].toSorted(byLine) : candidates.lines;
  if (lines.length === 0) return { kind: 'refused', cause: 'empty', layout: header && layout };
  const collected = collect(lines);

  const titles = [...(source.titles ?? []), ...sections.titles].toSorted(byLine);
  const heading: ReadWarning[] = header ? [{ kind: 'header', line: header.line }] : [];
  // A lone row of many cells is as likely to be a whole list on one line.
  const isSure = chosen.isSure && !(source.format === 'lines' && !header && body.length === 1 && columns.length > 2);
  const unsure: Doubt | undefined = isSure ? undefined : { cause: 'otherColumns', line: body[0]?.line ?? 1 };
  const doubts = [
    ...(source.doubts ?? []),
    sections.doubt,
    unsure,
    ...doubtsOn(collected, source, header !== undefined),
  ];
  return {
    kind: 'read',
    ...collected,
    skipped: collected.skipped.slice(0, SKIPPED_DETAILS_LIMIT),
    skippedCount: collected.skipped.length,
    notices: [...(source.notices ?? []), ...noticeOf('title', titles), ...heading, ...candidates.notices],
    doubts: openDoubts(doubts, options),
    layout,
  };
}

/** A choice of columns is about a package's main note type: the others keep theirs, and only turn round with it. */
function columnsOf({ columns: own }: SourceRow, chosen: Columns, main?: Columns): Columns {
  if (!own || !main || own === main) return chosen;
  return chosen.key === main.value ? { key: own.value, value: own.key } : own;
}

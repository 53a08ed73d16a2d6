// Picks the reader for a file or for pasted text, in any of the formats that docs/files.md lists: lines.ts,
// text-formats.ts, json.ts or anki-package.ts. Each gives a `Source`, rows of text that entries.ts turns into entries.
// The bot loads this file at its first import, through read.ts.

import { scratchPath } from '../../files/child-process.ts';
import { hasSeveralCells, type FileRefusal, type Grid, type PlainText } from '../../files/grid.ts';
import { openFile, plainText } from '../../files/open.ts';
import { joinSheets, type Workbook } from '../../files/sheets.ts';
import { isZip, listZip } from '../../files/zip.ts';
import { PACKAGE_BYTES_LIMIT } from '../limits.ts';
import { LINE_OPTIONS, toEntries } from './entries.ts';
import { isJson, readJson } from './json.ts';
import { continueSheet } from './later-sheets.ts';
import { readLines } from './lines.ts';
import {
  PACKAGE_NAME,
  type EntryAtLine,
  type Reading,
  type ReadLayout,
  type ReadOptions,
  type ReadRefusal,
  type Source,
} from './reading.ts';
import { isAnki, isListing, isMarkdown, readAnki, readListing, readMarkdown } from './text-formats.ts';

/** The names of a package's database, newest first. If there are two, the older only holds a note to update Anki. */
const COLLECTIONS = ['collection.anki21b', 'collection.anki21', 'collection.anki2'];

/** How each of the two files in a backup begins, even once an editor has indented it. */
const BACKUP_FILE_START = /^\s*\{\s*(?:"format":\s*"besace-dictionary"|"slot":\s*\d+,\s*"key":)/;

/** Reads a file in this process. */
export async function parseFile(
  filename: string,
  bytes: Uint8Array,
  options: ReadOptions = {},
  scratchFile = scratchPath(),
): Promise<Reading<EntryAtLine> | ReadRefusal> {
  const content =
    (await openPackage(filename, bytes, scratchFile)) ?? (await openFile(filename, bytes, options.encoding));
  if (content.kind === 'refused') return content;
  if (content.kind === 'source') return toEntries(content, options);
  if (content.kind === 'workbook') return readSheets(content, options);
  const reading = readPlainText(content, filename, options);
  const { encoding } = content;
  if (!reading.layout || !encoding) return reading;
  const { options: others, applicable, columns } = reading.layout;
  return { ...reading, layout: { options: { ...others, encoding }, applicable: [...applicable, 'encoding'], columns } };
}

export function parseText(text: string, options: ReadOptions = {}): Reading<EntryAtLine> | ReadRefusal {
  const content = plainText(text);
  return content.kind === 'text' ? readPlainText(content, '', options) : content;
}

/** Opens an Anki package. Undefined for any other file. */
async function openPackage(
  filename: string,
  bytes: Uint8Array,
  scratchFile: string,
): Promise<Source | FileRefusal | undefined> {
  if (bytes.length > PACKAGE_BYTES_LIMIT) return { kind: 'refused', cause: 'tooLarge' };
  if (!isZip(bytes)) return undefined;
  const files = await listZip(bytes);
  const name = COLLECTIONS.find((each) => files?.has(each));
  const collection = files?.get(name ?? '');
  if (!collection) return PACKAGE_NAME.test(filename) ? { kind: 'refused', cause: 'damagedPackage' } : undefined;
  const { readPackage } = await import('./anki-package.ts');
  return readPackage(collection, name === COLLECTIONS[0], scratchFile);
}

function readSheets(workbook: Workbook, options: ReadOptions): Reading<EntryAtLine> | ReadRefusal {
  const grid = joinSheets(workbook, continueSheet, options.sheet);
  if (grid.kind === 'refused') return grid;
  const reading = readGrid(grid, options);
  const others = grid.notices.find((notice) => notice.kind === 'otherSheets');
  if (!others) return reading;

  const sheets = workbook.sheets.map(({ name }) => name);
  const { options: used, applicable = [], columns = [] } = reading.layout ?? {};
  const sheet = sheets.indexOf(others.read[0] ?? '');
  const layout: ReadLayout = { options: { ...used, sheet }, applicable: [...applicable, 'sheet'], columns, sheets };
  const hasLarger = workbook.sheets.some(({ rows }) => rows.length > grid.rows.length);
  if (reading.kind === 'refused' || !hasLarger || options.sheet !== undefined) return { ...reading, layout };
  return { ...reading, layout, doubts: [{ cause: 'largerSheet', line: 1 }, ...reading.doubts] };
}

/** A sheet of one column is often a list that was pasted whole, with its separator in each cell. */
function readGrid(grid: Grid, options: ReadOptions): Reading<EntryAtLine> | ReadRefusal {
  const { rows, notices } = grid;
  if (rows.some(hasSeveralCells)) return toEntries({ ...grid, kind: 'source', format: 'workbook' }, options);
  // Each row stays on the line of its number.
  const lines = rows.map(
    ({ line, cells }, at) =>
      '\n'.repeat(Math.max(0, line - (rows[at - 1]?.line ?? 1))) + cells.join('').replace(/[\r\n]+/g, ' '),
  );
  const reading = parseText(lines.join(''), options);
  return reading.kind === 'read' ? { ...reading, notices: [...notices, ...reading.notices] } : reading;
}

function readPlainText(content: PlainText, filename: string, options: ReadOptions): Reading<EntryAtLine> | ReadRefusal {
  const source = readTextFormat(content, filename, options);
  if (source.kind === 'source') return toEntries(source, options);
  // The member can settle an unclear separator, so that refusal comes with options to choose from.
  const isUnclear = source.cause === 'noSeparator' || source.cause === 'ambiguousSeparator';
  return isUnclear ? { ...source, layout: { options, applicable: LINE_OPTIONS, columns: [] } } : source;
}

function readTextFormat(content: PlainText, filename: string, options: ReadOptions): Source | FileRefusal {
  const { text } = content;
  if (BACKUP_FILE_START.test(text)) return { kind: 'refused', cause: 'unzippedBackup' };
  if (isJson(text, filename)) return readJson(text);
  if (isAnki(text)) return readAnki(text, options);
  if (isListing(text)) return readListing(text);
  return isMarkdown(text, filename) ? readMarkdown(content, options) : readLines(content, filename, options);
}

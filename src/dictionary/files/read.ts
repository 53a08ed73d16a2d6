// Reads a dictionary's entries from a file or from pasted text: in the bot if it is a short text, and otherwise in a
// child process. parse.ts picks the format's reader, backup.ts reads backups, and reading.ts has the types.

import { inBatches } from '../../core/db/queries.ts';
import { readInChild } from '../../files/child-process.ts';
import { FILE_BYTES_LIMIT, type FileRefusal } from '../../files/grid.ts';
import { isCompound, isZip } from '../../files/zip.ts';
import { PACKAGE_BYTES_LIMIT, SHORT_TEXT_BYTES } from '../limits.ts';
import { indexEntry } from '../rules.ts';
import {
  PACKAGE_NAME,
  type EntryAtLine,
  type ImportedEntry,
  type Reading,
  type ReadOptions,
  type ReadRefusal,
} from './reading.ts';

/** The size of the largest file that is worth downloading under this name. */
export function byteLimitOf(filename: string): number {
  return PACKAGE_NAME.test(filename) || /\.zip$/i.test(filename) ? PACKAGE_BYTES_LIMIT : FILE_BYTES_LIMIT;
}

/** The refusal for a file past that size. Half of a backup must not be told to be cut further. */
export function refuseOversized(filename: string): FileRefusal {
  return { kind: 'refused', cause: filename === 'entries.jsonl' ? 'unzippedBackup' : 'tooLarge' };
}

/** Whether the bot can read a file itself without stalling. An archive or a workbook may be any size once opened. */
export function isShortText(bytes: Uint8Array): boolean {
  return bytes.length <= SHORT_TEXT_BYTES && !isZip(bytes) && !isCompound(bytes);
}

/** Call it from bulk work only, unless the file is a short text. */
export async function readEntriesFile(
  filename: string,
  bytes: Uint8Array,
  options: ReadOptions = {},
): Promise<Reading | ReadRefusal> {
  if (isShortText(bytes)) return withIndex(await (await import('./parse.ts')).parseFile(filename, bytes, options));
  const task = { program: 'read-entries', filename, bytes, options };
  const answer = await readInChild<ReadOptions, Reading | ReadRefusal, EntryAtLine | Uint8Array>(task);
  if (answer.kind === 'refused') return answer;
  const { result, items } = answer;
  if (result.kind !== 'read') return result;
  return result.backup
    ? { ...result, backup: { ...result.backup, slices: items.filter((item) => item instanceof Uint8Array) } }
    : withIndex({ ...result, entries: items.filter((item) => 'key' in item) });
}

/** Reads lines pasted into a form, which Discord keeps short. */
export async function readEntriesText(text: string, options: ReadOptions = {}): Promise<Reading | ReadRefusal> {
  return withIndex((await import('./parse.ts')).parseText(text, options));
}

/** Adds the folded texts that the database indexes. A child process, whose code is never warm, would be slower at it. */
async function withIndex(reading: Reading<EntryAtLine> | ReadRefusal): Promise<Reading | ReadRefusal> {
  if (reading.kind !== 'read') return reading;
  const entries: ImportedEntry[] = [];
  await inBatches(reading.entries, async (batch) => entries.push(...batch.map(toImportedEntry)));
  return { ...reading, entries };
}

function toImportedEntry(entry: EntryAtLine): ImportedEntry {
  return entry.schedules ? { ...indexEntry(entry), schedules: entry.schedules } : indexEntry(entry);
}

import { PACKAGE_BYTES_LIMIT } from '../../limits/dictionary.ts';
import { FILE_BYTES_LIMIT } from '../../limits/spreadsheet.ts';
import { readInChild } from '../../spreadsheet/process/parent.ts';
import { imported } from './collector.ts';
import type { ReadOptions } from './options.ts';
import { PACKAGE_NAME, readText } from './read.ts';
import type { ImportedEntry, Reading, ReadRefusal } from './reading.ts';

/** The most that is worth downloading under this name. */
export function byteLimitOf(filename: string): number {
  return PACKAGE_NAME.test(filename) || /\.zip$/i.test(filename) ? PACKAGE_BYTES_LIMIT : FILE_BYTES_LIMIT;
}

/** Reads an attached file, in a process of its own. */
export async function readEntriesFile(
  filename: string,
  bytes: Uint8Array,
  options: ReadOptions = {},
): Promise<Reading | ReadRefusal> {
  const task = { script: new URL('child', import.meta.url), filename, bytes, options };
  const answer = await readInChild<ReadOptions, Reading | ReadRefusal, ImportedEntry | Uint8Array>(task);
  if (answer.kind === 'refused') return answer;
  const { result, items } = answer;
  if (result.kind !== 'read') return result;
  return result.backup
    ? { ...result, backup: { ...result.backup, slices: items.filter((item) => item instanceof Uint8Array) } }
    : { ...result, entries: items.filter((item) => 'key' in item) };
}

/** Reads lines pasted into a form, here and now as Discord keeps them short. */
export function readEntriesText(text: string, options: ReadOptions = {}): Reading | ReadRefusal {
  const reading = readText(text, options);
  return reading.kind === 'read' ? { ...reading, entries: reading.entries.map(imported) } : reading;
}

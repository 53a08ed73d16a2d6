// What a first reading and « Mal lu ? » have in common.

import type { ReadOptions } from '../../src/dictionary/files/options.ts';
import type { Reading, ReadRefusal } from '../../src/dictionary/files/reading.ts';
import { readEntriesFile, readEntriesText } from '../../src/dictionary/files/upload.ts';
import { importEntries, type Importing, type Receipt } from '../../src/dictionary/import-service.ts';
import type { ImportSource } from '../../src/dictionary/uploads.ts';
import type { Request } from '../../src/discord/request.ts';
import { progressImport } from '../../src/learning/import-service.ts';
import type { Logger } from '../../src/runtime/log.ts';
import type { Context } from '../../src/storage/context.ts';
import { logReaderFailure } from '../files/report.ts';
import { targetOf } from './access.ts';

export async function readSource(
  log: Logger,
  { filename, bytes }: ImportSource,
  options: ReadOptions = {},
): Promise<Reading | ReadRefusal> {
  if (filename === undefined) return readEntriesText(bytes.toString(), options);
  const read = await readEntriesFile(filename, bytes, options);
  if (read.kind === 'refused') logReaderFailure(log, read, bytes.length);
  return read;
}

export function storeReading(
  request: Request,
  context: Context,
  { dictionaryId, replace }: ImportSource,
  { entries, backup }: Reading,
  previous?: Receipt,
): Promise<Importing> {
  const options = { progress: progressImport(request.memberId), previous };
  return importEntries(context, targetOf(request, dictionaryId), backup ?? entries, replace, options);
}

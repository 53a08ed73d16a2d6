import type { ReadOptions } from '../../src/dictionary/files/options.ts';
import type { Reading, ReadRefusal } from '../../src/dictionary/files/reading.ts';
import { readEntriesFile, readEntriesText } from '../../src/dictionary/files/upload.ts';
import { importEntries, type ImportOptions, type Importing } from '../../src/dictionary/import-service.ts';
import { restoreEntries } from '../../src/dictionary/restore-service.ts';
import type { UploadNotes } from '../../src/dictionary/uploads/upload-rules.ts';
import type { Request } from '../../src/discord/request.ts';
import { progressImport } from '../../src/learning/import-service.ts';
import type { Logger } from '../../src/runtime/log.ts';
import type { Context } from '../../src/storage/context.ts';
import { logReaderFailure } from '../files/report.ts';
import { targetOf } from './access.ts';

// What a first reading and « Mal lu ? » have in common.

/** What the member asked for. */
export type ImportOrder = Pick<UploadNotes, 'dictionaryId' | 'replace' | 'filename'>;

export async function readUpload(
  log: Logger,
  { filename }: ImportOrder,
  bytes: Buffer,
  options: ReadOptions,
): Promise<Reading | ReadRefusal> {
  if (filename === undefined) return readEntriesText(bytes.toString(), options);
  const read = await readEntriesFile(filename, bytes, options);
  if (read.kind === 'refused') logReaderFailure(log, read, bytes.length);
  return read;
}

export function storeReading(
  request: Request,
  context: Context,
  { dictionaryId, replace }: ImportOrder,
  { entries, backup }: Reading,
  upload: ImportOptions['upload'],
): Promise<Importing> {
  const progress = progressImport(request.memberId);
  const target = targetOf(request, dictionaryId);
  if (backup) return restoreEntries(context, target, backup, replace, progress);
  return importEntries(context, target, entries, replace, { progress, upload });
}

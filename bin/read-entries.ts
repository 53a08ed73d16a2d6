// The child process that `readEntriesFile` starts to read one file. It sends the entries back in batches.

import { parseFile } from '../src/dictionary/files/parse.ts';
import type { EntryAtLine, Reading, ReadOptions, ReadRefusal } from '../src/dictionary/files/reading.ts';
import { serveReading } from '../src/files/child-process.ts';
import { isZip } from '../src/files/zip.ts';

/** A batch holds at most 200,000 characters. */
const BATCH_SIZE = 100;

serveReading<ReadOptions, Reading | ReadRefusal, EntryAtLine | Uint8Array>(
  async (filename, bytes, options, scratchFile, emit) => {
    const backup =
      isZip(bytes) &&
      (await (await import('../src/dictionary/files/backup.ts')).readBackup(bytes, (slice) => emit([slice])));
    if (backup) return backup;
    const reading = await parseFile(filename, bytes, options, scratchFile);
    if (reading.kind === 'refused') return reading;
    const { entries } = reading;
    for (let at = 0; at < entries.length; at += BATCH_SIZE) await emit(entries.slice(at, at + BATCH_SIZE));
    return { ...reading, entries: [] };
  },
);

import { closeSync, openSync, readSync, rmSync, writeSync } from 'node:fs';
import Database from 'better-sqlite3';
import { Decompress } from 'fzstd';
import { COLLECTION_BYTES_LIMIT } from '../../limits/dictionary.ts';
import type { FileRefusal } from '../../spreadsheet/refusal.ts';
import type { ZippedFile } from '../../spreadsheet/zip.ts';
import { readCollection } from './anki-collection.ts';
import type { Source } from './source.ts';

class TooHeavy extends Error {}

/** A whole number of pages, whatever their size. */
const BLOCK_BYTES = 65_536;

/**
 * The notes in a package's collection. It is unpacked to `scratchFile`, since years of reviews would not fit in the
 * reader's memory, and nothing else in the package is.
 */
export async function readPackage(
  file: ZippedFile,
  isZstd: boolean,
  scratchFile: string,
): Promise<Source | FileRefusal> {
  if (file.size > COLLECTION_BYTES_LIMIT) return { kind: 'refused', cause: 'hugePackage' };
  const scratch = openSync(scratchFile, 'wx+', 0o600);
  let db: Database.Database | undefined;
  try {
    await unpackTo(scratch, file, isZstd);
    makeReadable(scratch);
    db = new Database(scratchFile, { readonly: true });
    db.pragma('trusted_schema = off');
    db.pragma('cache_size = -2000');
    return readCollection(db);
  } catch (error) {
    // The host's disk is not the package's fault.
    if (error instanceof Error && 'syscall' in error) throw error;
    return { kind: 'refused', cause: error instanceof TooHeavy ? 'hugePackage' : 'damagedPackage' };
  } finally {
    db?.close();
    closeSync(scratch);
    rmSync(scratchFile, { force: true });
  }
}

async function unpackTo(scratch: number, file: ZippedFile, isZstd: boolean): Promise<void> {
  let size = 0;
  const write = (piece: Uint8Array): void => {
    if ((size += piece.length) > COLLECTION_BYTES_LIMIT) throw new TooHeavy();
    writeSync(scratch, piece);
  };
  const zstd = isZstd ? new Decompress(write) : undefined;
  for await (const piece of file.unpack()) {
    if (zstd) zstd.push(piece);
    else write(piece);
  }
  zstd?.push(new Uint8Array(), true);
}

/**
 * Two things stop a plain read-only SQLite: the header's WAL flags, for which it would create files, and a collation
 * of Anki's own, without which the tables of fields and templates do not open. No query here sorts by it.
 */
function makeReadable(scratch: number): void {
  writeSync(scratch, Buffer.of(1, 1), 0, 2, 18);
  const block = Buffer.alloc(BLOCK_BYTES);
  for (let start = 0, size; (size = readSync(scratch, block, 0, BLOCK_BYTES, start)) > 0; start += size) {
    for (let at = -1; (at = block.subarray(0, size).indexOf('COLLATE unicase', at + 1)) !== -1;) {
      writeSync(scratch, 'COLLATE nocase ', start + at);
    }
  }
}

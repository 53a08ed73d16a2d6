// Reads and writes zip archives: workbooks, Anki packages and backups. Files are unpacked as streams, so that a small
// archive with a huge content never fills the memory.

import { crc32 } from 'node:zlib';
import { Zip, ZipDeflate, type ZipInputFile } from 'fflate';
import type { Entry, ZipFile } from 'yauzl';

/** One file of a zip archive, still packed. */
export interface ZippedFile {
  /** The size that the archive announces. Unpacking stops as soon as the file outgrows it. */
  readonly size: number;
  /** Streams the content. A damaged file throws `DamagedZip`, possibly only after its last piece. */
  unpack(): AsyncIterable<Buffer>;
}

export class DamagedZip extends Error {}

export function isZip(bytes: Uint8Array): boolean {
  return ['504b0304', '504b0506'].includes(Buffer.from(bytes.subarray(0, 4)).toString('hex'));
}

/** Office's container before zip: .xls and .doc, and any newer file that has a password. */
export function isCompound(bytes: Uint8Array): boolean {
  return Buffer.from(bytes.subarray(0, 8)).toString('hex') === 'd0cf11e0a1b11ae1';
}

/** The files of an archive by name, with nothing unpacked; undefined if its directory is damaged. */
export async function listZip(bytes: Uint8Array): Promise<Map<string, ZippedFile> | undefined> {
  // Only child processes list archives, so the bot need not load this.
  const { default: yauzl } = await import('yauzl');
  const files = new Map<string, ZippedFile>();
  try {
    const zip = await yauzl.fromBufferPromise(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
    for await (const entry of zip.eachEntry()) {
      files.set(entry.fileName, { size: entry.uncompressedSize, unpack: () => unpack(zip, entry) });
    }
  } catch {
    return undefined;
  }
  return files;
}

async function* unpack(zip: ZipFile, entry: Entry): AsyncGenerator<Buffer> {
  // yauzl checks sizes, but not the checksum.
  let checksum = 0;
  try {
    const pieces: AsyncIterable<Buffer> = await zip.openReadStreamPromise(entry);
    for await (const piece of pieces) {
      checksum = crc32(piece, checksum);
      yield piece;
    }
  } catch (cause) {
    throw new DamagedZip('The file cannot be unpacked', { cause });
  }
  if (checksum !== entry.crc32) throw new DamagedZip('The checksum is wrong');
}

/** A file that is already compressed, as raw deflate `blocks`. `size` and `crc` are those of its content. */
interface PackedFile {
  readonly filename: string;
  readonly size: number;
  readonly crc: number;
  readonly blocks: readonly Uint8Array<ArrayBuffer>[];
}

/** The zip format's number for this compression method. */
const DEFLATE = 8;

/** Zips a few short texts with one large file, which the caller has compressed off the event loop. */
export function writeZip(texts: Readonly<Record<string, string>>, { blocks, ...large }: PackedFile): Buffer {
  const pieces: Uint8Array[] = [];
  const zip = new Zip((error, piece) => {
    if (error) throw error;
    pieces.push(piece);
  });
  for (const [path, text] of Object.entries(texts)) {
    // Some readers cannot find the end of an uncompressed file in a streamed zip.
    const file = new ZipDeflate(path);
    zip.add(file);
    file.push(Buffer.from(text), true);
  }
  const packed: ZipInputFile = { ...large, compression: DEFLATE };
  zip.add(packed);
  for (const [at, block] of blocks.entries()) packed.ondata?.(null, block, at === blocks.length - 1);
  zip.end();
  return Buffer.concat(pieces);
}

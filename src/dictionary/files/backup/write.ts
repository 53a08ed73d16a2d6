import { promisify } from 'node:util';
import { constants, crc32, deflateRaw, deflateRawSync } from 'node:zlib';
import { Zip, ZipPassThrough, type ZipInputFile } from 'fflate';
import type { Entry } from '../../entry-rules.ts';
import type { Schedules } from '../anki-schedule.ts';
import { ENTRIES_NAME, MANIFEST, MANIFEST_NAME } from './format.ts';

export interface BackedUpEntry extends Entry {
  readonly slot: number;
  readonly cards?: Schedules;
}

const DEFLATE = 8;
const LAST_BLOCK = deflateRawSync('');
/** More than the manifest and the zip's own records take. */
const OVERHEAD_BYTES = 512;
const CHUNK_BYTES = 256 * 1024;

const deflate = promisify(deflateRaw);

/** Whole lines, about that many bytes at a time. */
async function* chunksOf(pages: AsyncIterable<readonly BackedUpEntry[]>, bytes: number): AsyncGenerator<Buffer> {
  const lines: Buffer[] = [];
  let size = 0;
  for await (const page of pages) {
    for (const { slot, key, value, cards } of page) {
      const line = Buffer.from(`${JSON.stringify({ slot, key, value, cards })}\n`);
      if (size > 0 && size + line.length > bytes) yield Buffer.concat(lines.splice(0));
      size = (lines.length > 0 ? size : 0) + line.length;
      lines.push(line);
    }
  }
  if (lines.length > 0) yield Buffer.concat(lines);
}

/** The entries of one part, packed. */
interface Packed {
  readonly blocks: Buffer<ArrayBuffer>[];
  packedSize: number;
  size: number;
  crc: number;
}

function zipOf({ blocks, size, crc }: Packed): Buffer {
  const pieces: Uint8Array[] = [];
  const zip = new Zip((error, piece) => {
    if (error) throw error;
    pieces.push(piece);
  });
  const manifest = new ZipPassThrough(MANIFEST_NAME);
  zip.add(manifest);
  manifest.push(Buffer.from(JSON.stringify(MANIFEST)), true);
  const entries: ZipInputFile = { filename: ENTRIES_NAME, compression: DEFLATE, size, crc };
  zip.add(entries);
  for (const block of [...blocks.splice(0), LAST_BLOCK]) entries.ondata?.(null, block, block === LAST_BLOCK);
  zip.end();
  return Buffer.concat(pieces);
}

/** Each part is a whole backup. An entry is never split, so under 16 kB a part may exceed `partBytes`. */
export async function* writeBackup(
  pages: AsyncIterable<readonly BackedUpEntry[]>,
  partBytes: number,
): AsyncGenerator<Buffer> {
  const empty = (): Packed => ({ blocks: [], packedSize: OVERHEAD_BYTES, size: 0, crc: 0 });
  let part = empty();
  for await (const chunk of chunksOf(pages, Math.min(CHUNK_BYTES, partBytes / 2))) {
    // Off the event loop, and in blocks that can follow any other: their size then says where a part must end.
    const block = await deflate(chunk, { finishFlush: constants.Z_SYNC_FLUSH });
    if (part.size > 0 && part.packedSize + block.length > partBytes) {
      yield zipOf(part);
      part = empty();
    }
    part.blocks.push(block);
    part.packedSize += block.length;
    part.size += chunk.length;
    part.crc = crc32(chunk, part.crc);
  }
  if (part.size > 0) yield zipOf(part);
}

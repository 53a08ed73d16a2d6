import { promisify } from 'node:util';
import { crc32, inflateRaw } from 'node:zlib';

/** One file of a zip archive, still packed. */
export interface Packed {
  /** The size that the archive announces, which may be a lie. */
  readonly size: number;
  readonly checksum: number;
  readonly isStored: boolean;
  readonly data: Buffer;
}

const END_OF_DIRECTORY = Buffer.from('PK\x05\x06', 'latin1');
const DIRECTORY_ENTRY = 0x02014b50;
const IN_ZIP64_FIELD = 0xffffffff;

export function isZip(bytes: Uint8Array): boolean {
  return ['504b0304', '504b0506'].includes(Buffer.from(bytes.subarray(0, 4)).toString('hex'));
}

/** The files of an archive by name, with nothing unpacked; undefined if its directory is damaged. */
export function listZip(zip: Buffer): Map<string, Packed> | undefined {
  const files = new Map<string, Packed>();
  const end = zip.lastIndexOf(END_OF_DIRECTORY);
  if (end === -1) return undefined;
  try {
    for (let at = zip.readUInt32LE(end + 16); zip.readUInt32LE(at) === DIRECTORY_ENTRY;) {
      const extra = at + 46 + zip.readUInt16LE(at + 28);
      const comment = extra + zip.readUInt16LE(at + 30);
      files.set(zip.toString('utf8', at + 46, extra), packedAt(zip, at, zip.subarray(extra, comment)));
      at = comment + zip.readUInt16LE(at + 32);
    }
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
  return files;
}

function packedAt(zip: Buffer, entry: number, extra: Buffer): Packed {
  // Streaming writers put even small sizes in the zip64 field, in this order.
  let wide = 0;
  while (wide + 4 <= extra.length && extra.readUInt16LE(wide) !== 1) wide += 4 + extra.readUInt16LE(wide + 2);
  const [size = 0, packedSize = 0, header = 0] = [24, 20, 42].map((field) => {
    const value = zip.readUInt32LE(entry + field);
    return value === IN_ZIP64_FIELD ? Number(extra.readBigUInt64LE((wide += 8) - 4)) : value;
  });
  const start = header + 30 + zip.readUInt16LE(header + 26) + zip.readUInt16LE(header + 28);
  const isStored = zip.readUInt16LE(entry + 10) === 0;
  return { size, checksum: zip.readUInt32LE(entry + 16), isStored, data: zip.subarray(start, start + packedSize) };
}

/** Unpacks off the main thread, and stops as soon as the file outgrows the size that it announced. */
export async function unpack({ size, checksum, isStored, data }: Packed): Promise<Buffer | 'oversized' | 'damaged'> {
  try {
    const plain = isStored
      ? data
      : await promisify(inflateRaw)(data, { maxOutputLength: size + 1, chunkSize: 262_144 });
    if (plain.length > size) return 'oversized';
    return crc32(plain) === checksum ? plain : 'damaged';
  } catch (error) {
    return error instanceof RangeError ? 'oversized' : 'damaged';
  }
}

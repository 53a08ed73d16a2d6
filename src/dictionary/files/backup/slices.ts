import { promisify } from 'node:util';
import { deserialize, serialize } from 'node:v8';
import { deflateRawSync, inflateRaw } from 'node:zlib';
import type { ImportedEntry, PackedEntries } from '../reading.ts';

// All that a member may hold would outgrow the bot's memory as strings, so a backup waits for its transaction packed.

export const SLICE_SIZE = 256;

const inflate = promisify(inflateRaw);

export function packSlice(entries: readonly ImportedEntry[]): Uint8Array {
  return deflateRawSync(serialize(entries), { level: 1 });
}

export async function* unpackSlices({ slices }: PackedEntries): AsyncGenerator<ImportedEntry[]> {
  for (const slice of slices) yield deserialize(await inflate(slice, { chunkSize: 2 ** 20 }));
}

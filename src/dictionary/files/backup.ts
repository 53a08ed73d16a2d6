import { promisify } from 'node:util';
import { deserialize, serialize } from 'node:v8';
import { constants, crc32, deflateRaw, deflateRawSync, inflateRaw } from 'node:zlib';
import { Zip, ZipPassThrough, type ZipInputFile } from 'fflate';
import { State } from 'ts-fsrs';
import { z } from 'zod';
import { DamagedZip, type ZippedFile } from '../../files/zip.ts';
import { MEMBER_CHARACTER_LIMIT, POWER_LIMIT } from '../limits.ts';
import { characterCount, faultOf, indexed, tidyEntry, type Entry } from '../rules.ts';
import type { ImportedEntry, PackedEntries, Reading, ReadRefusal, Schedules } from './reading.ts';

// A backup as docs/files.md describes it. Whatever would be misread by an earlier release takes a new version.

const MANIFEST_NAME = 'besace.json';
const ENTRIES_NAME = 'entries.jsonl';
const MANIFEST = { format: 'besace-dictionary', version: 1 } as const;

const manifestSchema = z.object({ format: z.literal(MANIFEST.format), version: z.int().min(1) });

const time = z.int().min(0).max(Date.UTC(9999, 0));
const count = z.int().min(0).max(1e9);

/** Within what FSRS accepts: a card outside it would fail at each review. */
const memorySchema = z.object({
  due: time,
  last_review: time.optional(),
  stability: z.number().min(0.001).max(36_500),
  difficulty: z.number().min(1).max(10),
  scheduled_days: count,
  learning_steps: count,
  reps: count,
  lapses: count,
  state: z.literal([State.Learning, State.Review, State.Relearning]),
});

const cardSchema = z
  .object({ memory: memorySchema.optional(), suspended: z.boolean() })
  .refine(({ memory, suspended }) => memory !== undefined || suspended);

const lineSchema = z.object({
  slot: z
    .int()
    .min(0)
    .lt(2 ** POWER_LIMIT),
  key: z.string(),
  value: z.string(),
  cards: z.object({ key: cardSchema.optional(), value: cardSchema.optional() }).optional(),
});

// All that a member may hold would outgrow the bot's memory as strings, so a backup waits for its transaction packed.

const SLICE_SIZE = 256;

const inflate = promisify(inflateRaw);

function packSlice(entries: readonly ImportedEntry[]): Uint8Array {
  return deflateRawSync(serialize(entries), { level: 1 });
}

export async function* unpackSlices({ slices }: PackedEntries): AsyncGenerator<ImportedEntry[]> {
  for (const slice of slices) yield deserialize(await inflate(slice, { chunkSize: 2 ** 20 }));
}

/** Far more than the longest entry with every character escaped. */
const LINE_LENGTH_LIMIT = 40_000;
/** Far more than the fullest dictionary takes. */
const UNPACKED_LIMIT = 512 * 2 ** 20;
const FIRST_FEW = 5;

class Unreadable extends Error {}

async function* linesOf(file: ZippedFile): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let rest = '';
  for await (const piece of file.unpack()) {
    const lines = (rest + decoder.decode(piece, { stream: true })).split('\n');
    if (lines.some(({ length }) => length > LINE_LENGTH_LIMIT)) throw new Unreadable();
    rest = lines.pop() ?? '';
    yield* lines;
  }
  yield rest;
}

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

async function versionOf(manifest: ZippedFile): Promise<number | undefined> {
  if (manifest.size > LINE_LENGTH_LIMIT) return undefined;
  let json = '';
  for await (const line of linesOf(manifest)) json += line;
  return manifestSchema.safeParse(parsed(json)).data?.version;
}

type Emit = (slice: Uint8Array) => Promise<unknown>;

async function readEntries(file: ZippedFile, emit: Emit): Promise<Reading | ReadRefusal> {
  const identities = new Set<string>();
  const first: ImportedEntry[] = [];
  const slice: ImportedEntry[] = [];
  let [line, characters] = [0, 0];
  for await (const text of linesOf(file)) {
    line++;
    if (text.trim() === '') continue;
    const { data } = lineSchema.safeParse(parsed(text));
    const entry = data && indexed(tidyEntry(data));
    if (!entry || faultOf(entry) || identities.has(entry.identity) || identities.size === 2 ** POWER_LIMIT)
      return { kind: 'refused', cause: 'invalidBackup', line };
    if ((characters += characterCount([entry])) > MEMBER_CHARACTER_LIMIT)
      return { kind: 'refused', cause: 'hugeBackup' };
    identities.add(entry.identity);
    if (first.length < FIRST_FEW) first.push(entry);
    if (slice.push({ ...entry, slot: data.slot, schedules: data.cards }) === SLICE_SIZE)
      await emit(packSlice(slice.splice(0)));
  }
  if (slice.length > 0) await emit(packSlice(slice));
  if (identities.size === 0) return { kind: 'refused', cause: 'empty' };
  const layout = { options: {}, applicable: [], columns: [] };
  const backup = { count: identities.size, slices: [] };
  return {
    kind: 'read',
    entries: first,
    backup,
    joined: 0,
    skipped: [],
    skippedCount: 0,
    notices: [],
    doubts: [],
    layout,
  };
}

/** Undefined for any other archive. Its slices go to `emit` as they are read, since they would not all fit here. */
export async function readBackup(
  files: ReadonlyMap<string, ZippedFile>,
  emit: Emit,
): Promise<Reading | ReadRefusal | undefined> {
  // Unpacked and packed again, it is often in a folder.
  const path = [...files.keys()].find((name) => name.split('/').at(-1) === MANIFEST_NAME);
  const manifest = files.get(path ?? '');
  if (!path || !manifest) return undefined;
  const entries = files.get(path.slice(0, -MANIFEST_NAME.length) + ENTRIES_NAME);
  try {
    const version = await versionOf(manifest);
    if (version !== undefined && version > MANIFEST.version) return { kind: 'refused', cause: 'newerBackup' };
    if (version === undefined || !entries || entries.size > UNPACKED_LIMIT) throw new Unreadable();
    return await readEntries(entries, emit);
  } catch (error) {
    if (error instanceof Unreadable || error instanceof DamagedZip) return { kind: 'refused', cause: 'damagedBackup' };
    throw error;
  }
}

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

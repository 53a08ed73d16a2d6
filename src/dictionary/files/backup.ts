// Reads and writes a dictionary's backup: a zip of a manifest and one JSON line per entry, with its progress.
// docs/files.md describes the format. Raise its version for any change that an earlier release would misread.

import { basename } from 'node:path/posix';
import { promisify } from 'node:util';
import { deserialize, serialize } from 'node:v8';
import { constants, crc32, deflateRaw, deflateRawSync, inflateRaw } from 'node:zlib';
import { State } from 'ts-fsrs';
import * as z from 'zod';
import { lengthOf } from '../../core/text.ts';
import { DamagedZip, listZip, writeZip, type ZippedFile } from '../../files/zip.ts';
import { NO_STATE } from '../chapters.ts';
import { BACKUP_ANSWER_LIMIT, CHAPTER_NAME_LIMIT, MEMBER_CHARACTER_LIMIT, POWER_LIMIT } from '../limits.ts';
import {
  characterCount,
  findDetailFault,
  findEntryFault,
  indexEntry,
  tidyChapter,
  tidyEntry,
  type Entry,
} from '../rules.ts';
import type { ImportedEntry, PackedEntries, Reading, ReadRefusal, SavedAnswer, Schedules } from './reading.ts';
import { UNANSWERED } from './schedules.ts';
import { joinLines } from './write.ts';

const MANIFEST_NAME = 'besace.json';
const ENTRIES_NAME = 'entries.jsonl';
const MANIFEST = { format: 'besace-dictionary', version: 2 } as const;

const savedChapterSchema = z
  .object({
    name: z
      .string()
      .transform(tidyChapter)
      .refine((name) => name !== '' && lengthOf(name) <= CHAPTER_NAME_LIMIT),
    hidden: z.boolean().default(false),
    due: z.iso.date().nullable().default(null),
  })
  .transform(({ name, hidden, due }) => ({ name, hidden: Number(hidden), due_day: due }));

const versionSchema = z.object({ format: z.literal(MANIFEST.format), version: z.int().min(1) });
const manifestSchema = versionSchema.extend({
  streak: z.array(z.iso.date()).default([]),
  /** In their order. A backup without this list knows neither notes nor chapters, and leaves the member's alone. */
  chapters: z.array(savedChapterSchema).optional(),
});
type Manifest = z.infer<typeof manifestSchema>;

const time = z.int().min(0).max(Date.UTC(9999, 0));
const count = z.int().min(0).max(1e9);

/** These ranges are the ones that FSRS accepts. A card outside them would fail at every review. */
const savedMemorySchema = z.object({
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

const unansweredSchema = z.object({ state: z.literal(State.New) }).transform(() => UNANSWERED);

const savedCardSchema = z
  .object({ memory: savedMemorySchema.or(unansweredSchema).optional(), suspended: z.boolean() })
  .refine(({ memory, suspended }) => memory !== undefined || suspended);

const savedAnswerSchema = z.object({
  at: time,
  day: z.iso.date(),
  side: z.enum(['key', 'value']),
  mode: z.enum(['cards', 'choice', 'typed']),
  grade: z.enum(['again', 'hard', 'good', 'easy']),
  known: z.boolean(),
  overruled: z.boolean(),
});

const lineSchema = z.object({
  slot: z
    .int()
    .min(0)
    .lt(2 ** POWER_LIMIT),
  key: z.string(),
  value: z.string(),
  note: z.string().optional(),
  chapter: z.string().optional(),
  cards: z.object({ key: savedCardSchema.optional(), value: savedCardSchema.optional() }).optional(),
  answers: z.array(savedAnswerSchema).optional(),
});

export interface BackedUpEntry extends Entry {
  readonly slot: number;
  readonly cards?: Schedules;
  readonly answers?: readonly SavedAnswer[];
}

// Reading

/** Far more than the longest entry with every character escaped, and all its answers. */
const LINE_LENGTH_LIMIT = 250_000;
/** Far more than the fullest dictionary takes. */
const UNPACKED_LIMIT = 512 * 2 ** 20;
/** How many entries the reading holds uncompressed, to show to the member. The first with a note is added. */
const PREVIEW_SIZE = 5;
/** A whole backup would not fit in memory as strings, so it is held in compressed slices of this many entries. */
const SLICE_SIZE = 256;

class DamagedBackup extends Error {}

type Emit = (slice: Uint8Array) => Promise<unknown>;

const NOT_WHOLE: ReadRefusal = { kind: 'refused', cause: 'damagedBackup' };

/** Undefined for an archive that is not a backup. Each slice goes to `emit` as soon as it is read. */
export async function readBackup(zip: Uint8Array, emit: Emit): Promise<Reading | ReadRefusal | undefined> {
  const files = await listZip(zip);
  // A cut zip has lost its list of files, but still has the name of each one in front of it.
  if (!files)
    return [MANIFEST_NAME, ENTRIES_NAME].some((name) => Buffer.from(zip).includes(name)) ? NOT_WHOLE : undefined;
  // A backup that was unzipped and zipped again often has its files in a folder.
  const find = (name: string): ZippedFile | undefined => [...files].find(([path]) => basename(path) === name)?.[1];
  const [manifest, entries] = [find(MANIFEST_NAME), find(ENTRIES_NAME)];
  if (!manifest) return entries && NOT_WHOLE;
  try {
    const json = await readManifest(manifest);
    const version = versionSchema.safeParse(json).data?.version ?? 0;
    if (version > MANIFEST.version) return { kind: 'refused', cause: 'newerBackup' };
    const { data } = manifestSchema.safeParse(json);
    return data && entries && entries.size <= UNPACKED_LIMIT ? await readBackupEntries(entries, data, emit) : NOT_WHOLE;
  } catch (error) {
    if (error instanceof DamagedBackup || error instanceof DamagedZip) return NOT_WHOLE;
    throw error;
  }
}

async function readManifest(manifest: ZippedFile): Promise<unknown> {
  if (manifest.size > LINE_LENGTH_LIMIT) return undefined;
  let json = '';
  for await (const line of readZippedLines(manifest)) json += line;
  return tryParseJson(json);
}

async function readBackupEntries(file: ZippedFile, manifest: Manifest, emit: Emit): Promise<Reading | ReadRefusal> {
  const noDetails = manifest.chapters && { note: '', chapter: '' };
  const chapters = new Map(manifest.chapters?.map((chapter) => [chapter.name, chapter]));
  const identities = new Set<string>();
  const preview: ImportedEntry[] = [];
  const slice: ImportedEntry[] = [];
  const emitSlice = (): Promise<unknown> => emit(deflateRawSync(serialize(slice.splice(0)), { level: 1 }));
  let [line, characters, answerCount] = [0, 0, 0];
  for await (const text of readZippedLines(file)) {
    line++;
    if (text.trim() === '') continue;
    const { data } = lineSchema.safeParse(tryParseJson(text));
    const entry = data && indexEntry(tidyEntry({ ...noDetails, ...data }));
    if (
      !entry ||
      findEntryFault(entry) ||
      findDetailFault(entry) ||
      identities.has(entry.identity) ||
      identities.size === 2 ** POWER_LIMIT
    )
      return { kind: 'refused', cause: 'invalidBackup', line };
    characters += characterCount([entry]);
    if (characters > MEMBER_CHARACTER_LIMIT) return { kind: 'refused', cause: 'hugeBackup' };
    answerCount += data.answers?.length ?? 0;
    if (answerCount > BACKUP_ANSWER_LIMIT) return { kind: 'refused', cause: 'tooManyAnswers' };
    identities.add(entry.identity);
    if (entry.chapter && !chapters.has(entry.chapter))
      chapters.set(entry.chapter, { name: entry.chapter, ...NO_STATE });
    const isFirstNote = entry.note && !preview.some(({ note }) => note);
    if (preview.length < PREVIEW_SIZE || isFirstNote) preview.push(entry);
    const { slot, cards: schedules, answers } = data;
    if (slice.push({ ...entry, slot, schedules, answers }) === SLICE_SIZE) await emitSlice();
  }
  if (slice.length > 0) await emitSlice();
  if (identities.size === 0) return { kind: 'refused', cause: 'empty' };
  const layout = { options: {}, applicable: [], columns: [] };
  const nothingToReport = { joined: 0, skipped: [], skippedCount: 0, notices: [], doubts: [] };
  const backup = {
    count: identities.size,
    answerCount,
    streak: manifest.streak,
    chapters: [...chapters.values()],
    slices: [],
  };
  return { kind: 'read', entries: preview, backup, layout, ...nothingToReport };
}

async function* readZippedLines(file: ZippedFile): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let rest = '';
  for await (const piece of file.unpack()) {
    const lines = (rest + decoder.decode(piece, { stream: true })).split('\n');
    if (lines.some(({ length }) => length > LINE_LENGTH_LIMIT)) throw new DamagedBackup();
    rest = lines.pop() ?? '';
    yield* lines;
  }
  yield rest;
}

function tryParseJson(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

export async function* unpackSlices({ slices }: Pick<PackedEntries, 'slices'>): AsyncGenerator<ImportedEntry[]> {
  for (const slice of slices) yield deserialize(await promisify(inflateRaw)(slice, { chunkSize: 2 ** 20 }));
}

// Writing

const LAST_BLOCK = deflateRawSync('');
/** More than the zip's own records take. */
const ZIP_OVERHEAD_BYTES = 512;
const CHUNK_BYTES = 256 * 1024;

/** The compressed entries of one part. `size` and `crc` are those of the uncompressed text. */
interface BackupPart {
  readonly blocks: Buffer<ArrayBuffer>[];
  packedSize: number;
  size: number;
  crc: number;
  answerCount: number;
}

/** Each part is a valid backup by itself. An entry is never split, so a very small `partBytes` may be exceeded. */
export async function* writeBackup(
  pages: AsyncIterable<readonly BackedUpEntry[]>,
  { streak, chapters }: Pick<PackedEntries, 'streak' | 'chapters'>,
  partBytes: number,
): AsyncGenerator<Buffer> {
  const saved = chapters.map(({ name, hidden, due_day }) => ({
    name,
    hidden: hidden === 1 || undefined,
    due: due_day ?? undefined,
  }));
  const manifest = JSON.stringify({ ...MANIFEST, streak, chapters: saved });
  const empty = (): BackupPart => ({
    blocks: [],
    packedSize: ZIP_OVERHEAD_BYTES + Buffer.byteLength(manifest),
    size: 0,
    crc: 0,
    answerCount: 0,
  });
  let part = empty();
  const line = ({ slot, key, value, note, chapter, cards, answers }: BackedUpEntry): string =>
    `${JSON.stringify({ slot, key, value, note: note || undefined, chapter: chapter || undefined, cards, answers })}\n`;
  for await (const { text, items } of joinLines(pages, line, Math.min(CHUNK_BYTES, partBytes / 2))) {
    const answerCount = items.reduce((total, { answers = [] }) => total + answers.length, 0);
    const chunk = Buffer.from(text);
    // Each chunk is compressed by itself, off the event loop, so that its size is known before its part is chosen.
    const block = await promisify(deflateRaw)(chunk, { finishFlush: constants.Z_SYNC_FLUSH });
    const isFull = part.packedSize + block.length > partBytes || part.answerCount + answerCount > BACKUP_ANSWER_LIMIT;
    if (part.size > 0 && isFull) {
      yield zipPart(manifest, part);
      part = empty();
    }
    part.blocks.push(block);
    part.packedSize += block.length;
    part.size += chunk.length;
    part.answerCount += answerCount;
    part.crc = crc32(chunk, part.crc);
  }
  if (part.size > 0) yield zipPart(manifest, part);
}

function zipPart(manifest: string, { blocks, size, crc }: BackupPart): Buffer {
  return writeZip(
    { [MANIFEST_NAME]: manifest },
    { filename: ENTRIES_NAME, size, crc, blocks: [...blocks.splice(0), LAST_BLOCK] },
  );
}

import { MEMBER_CHARACTER_LIMIT, POWER_LIMIT } from '../../../limits/dictionary.ts';
import { DamagedZip, type ZippedFile } from '../../../spreadsheet/zip.ts';
import { characterCount, faultOf, indexed, tidyEntry } from '../../entry-rules.ts';
import type { ImportedEntry, Reading, ReadRefusal } from '../reading.ts';
import { ENTRIES_NAME, lineSchema, MANIFEST, MANIFEST_NAME, manifestSchema } from './format.ts';
import { packSlice, SLICE_SIZE } from './slices.ts';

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

import { closeSync, openSync, readSync, rmSync, writeSync } from 'node:fs';
import Database from 'better-sqlite3';
import { Decompress } from 'fzstd';
import { ROW_LIMIT, type FileRefusal } from '../../files/grid.ts';
import type { ZippedFile } from '../../files/zip.ts';
import { COLLECTION_BYTES_LIMIT, COLLECTION_CHARACTER_LIMIT } from '../limits.ts';
import { scheduleOf, type CardRow } from './anki-fields.ts';
import { chooseColumns, describeColumns } from './columns.ts';
import type { AnkiCard, Source, SourceRow } from './reading.ts';

interface Note extends SourceRow {
  columns?: SourceRow['columns'];
  cards?: AnkiCard[];
}

interface NoteType {
  readonly fields: string[];
  /** For each template, the fields that its question shows. */
  readonly questions: number[][];
  readonly notes: Note[];
}

// A member's database may hold anything in any column, so every value is cast.
const whole = (sql: string): string => `coalesce(cast(${sql} as integer), 0)`;
const text = (sql: string): string => `coalesce(cast(${sql} as text), '')`;
const inData = (name: string): string => `coalesce(cast(iif(json_valid(data), data ->> '${name}', 0) as real), 0)`;

const NOTES = `select ${whole('id')} as id, ${whole('mid')} as type, ${text('flds')} as fields from notes order by notes.id`;
// A card in a filtered deck keeps its true due date in `odue`.
const CARDS = `select ${whole('nid')} as note, ${whole('ord')} as ordinal, ${whole('type')} as type, ${whole('queue')} as queue,
  ${whole('iif(odid and odue, odue, due)')} as due, ${whole('ivl')} as interval, ${whole('factor')} as ease,
  ${whole('reps')} as reps, ${whole('lapses')} as lapses, ${inData('s')} as stability, ${inData('d')} as difficulty,
  ${whole(`coalesce(nullif(${inData('lrt')}, 0) * 1000, (select max(id) from revlog where cid = cards.id and ease > 0))`)} as reviewed,
  ${whole('nid not in (select nid from cards where queue != -1)')} as alone
  from cards where type != 0 or queue = -1`;

/** The fields' names or the templates' questions, in order: in tables of their own, or else in the JSON of `col`. */
function partsOf(db: Database.Database, table: 'fields' | 'templates'): { type: number; part: string }[] {
  const [column, list, property] = table === 'fields' ? ['name', 'flds', 'name'] : ['config', 'tmpls', 'qfmt'];
  const sql = db.prepare('select 1 from sqlite_master where name = ?').get(table)
    ? `select ${whole('ntid')} as type, ${table === 'fields' ? text(column) : `hex(${column})`} as part from ${table} order by ntid, ord`
    : `select ${whole('model.key')} as type, ${text(`item.value ->> '${property}'`)} as part
       from col, json_each(col.models) as model, json_each(model.value, '$.${list}') as item`;
  const rows = db.prepare<[], { type: number; part: string }>(sql).all();
  return sql.includes('hex(')
    ? rows.map(({ type, part }) => ({ type, part: questionIn(Buffer.from(part, 'hex')) }))
    : rows;
}

/** A template's settings are a Protocol Buffers message, which opens with its question: a tag, a length, the text. */
function questionIn(settings: Buffer): string {
  const start = settings.findIndex((byte, at) => at > 0 && byte < 0x80) + 1;
  const length = settings.subarray(1, start).reduce((sum, byte, at) => sum + (byte & 0x7f) * 128 ** at, 0);
  return settings[0] === 0x0a ? settings.toString('utf8', start, Math.min(start + length, settings.length)) : '';
}

/** `{{Front}}` and `{{furigana:Front}}` show a field; `{{#Front}}`, `{{type:Back}}` and `{{hint:Back}}` do not. */
function shownBy(question: string, fields: readonly string[]): number[] {
  const tags = Array.from(question.matchAll(/\{\{(?![#^/]|type:|hint:)([^{}]+)\}\}/g), ([, tag = '']) => tag);
  return tags.map((tag) => fields.indexOf(tag.slice(tag.lastIndexOf(':') + 1).trim()));
}

/** One row a note. Each note type has its own key and value, by the same rules as any other file. */
function readCollection(db: Database.Database): Source | FileRefusal {
  const types = new Map<number, NoteType>();
  const typeOf = (id: number): NoteType => {
    const type = types.get(id) ?? { fields: [], questions: [], notes: [] };
    types.set(id, type);
    return type;
  };
  for (const { type, part } of partsOf(db, 'fields')) typeOf(type).fields.push(part);
  for (const { type, part } of partsOf(db, 'templates'))
    typeOf(type).questions.push(shownBy(part, typeOf(type).fields));

  const notes = new Map<number, { note: Note; type: NoteType }>();
  let characters = 0;
  for (const { id, type, fields } of db.prepare<[], { id: number; type: number; fields: string }>(NOTES).iterate()) {
    if (notes.size === ROW_LIMIT) return { kind: 'refused', cause: 'tooManyRows' };
    if ((characters += fields.length) > COLLECTION_CHARACTER_LIMIT) return { kind: 'refused', cause: 'hugePackage' };
    const note: Note = { line: notes.size + 1, cells: fields.split('\x1f'), columns: undefined, cards: undefined };
    notes.set(id, { note, type: typeOf(type) });
    typeOf(type).notes.push(note);
  }

  const createdAt = db.prepare<[], { at: number }>(`select ${whole('crt')} as at from col`).get()?.at ?? 0;
  for (const card of db.prepare<[], CardRow & { note: number; ordinal: number; alone: number }>(CARDS).iterate()) {
    const [owner, schedule] = [notes.get(card.note), scheduleOf(card, createdAt)];
    if (!owner || !schedule) continue;
    const shows = owner.type.questions[card.ordinal] ?? [];
    owner.note.cards = (owner.note.cards ?? []).concat({
      ordinal: card.ordinal,
      shows,
      schedule,
      suspendsNote: card.alone === 1,
    });
  }

  const used = [...types.values()].toSorted((left, right) => right.notes.length - left.notes.length);
  for (const { fields, notes: ofType } of used) {
    const columns = chooseColumns(describeColumns(ofType, fields, true));
    for (const note of ofType) note.columns = columns;
  }
  const rows = Array.from(notes.values(), ({ note }) => note);
  const [main] = used;
  return {
    kind: 'source',
    format: 'ankiPackage',
    rows,
    names: main?.fields,
    columns: main?.notes[0]?.columns,
    html: true,
  };
}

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

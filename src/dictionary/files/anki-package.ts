// Reads an Anki package (.apkg or .colpkg): unpacks its SQLite database to a temporary file, then turns each note into
// a row and each studied card into an FSRS schedule.

import { closeSync, openSync, readSync, rmSync, writeSync } from 'node:fs';
import Database from 'better-sqlite3';
import { Decompress } from 'fzstd';
import type { State } from 'ts-fsrs';
import { DAY_MS } from '../../core/time.ts';
import { ROW_LIMIT, type FileRefusal } from '../../files/grid.ts';
import type { ZippedFile } from '../../files/zip.ts';
import { COLLECTION_BYTES_LIMIT, COLLECTION_CHARACTER_LIMIT } from '../limits.ts';
import { LAST_DATE } from './schedules.ts';
import { deckPath, isOcclusion } from './anki-fields.ts';
import { withGroups, type GroupPath } from './groups.ts';
import type { AnkiCard, NoteType, Schedule, Source, SourceRow } from './reading.ts';

// Unpacking

class PackageTooLarge extends Error {}

/** A multiple of every page size that SQLite allows, so that no page is split between two blocks. */
const BLOCK_BYTES = 65_536;

/** The database goes to `scratchFile`, because years of reviews would not fit in memory. Media is never unpacked. */
export async function readPackage(
  file: ZippedFile,
  isZstd: boolean,
  scratchFile: string,
): Promise<Source | FileRefusal> {
  if (file.size > COLLECTION_BYTES_LIMIT) return { kind: 'refused', cause: 'hugePackage' };
  // SQLite's binary loads at its first use. If that fails, it must not be taken for a damaged package below.
  new Database(':memory:').close();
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
    // A system error, such as a full disk, is the host's problem and does not mean that the package is damaged.
    if (error instanceof Error && 'syscall' in error) throw error;
    return { kind: 'refused', cause: error instanceof PackageTooLarge ? 'hugePackage' : 'damagedPackage' };
  } finally {
    db?.close();
    closeSync(scratch);
    rmSync(scratchFile, { force: true });
  }
}

async function unpackTo(scratch: number, file: ZippedFile, isZstd: boolean): Promise<void> {
  let size = 0;
  const write = (piece: Uint8Array): void => {
    if ((size += piece.length) > COLLECTION_BYTES_LIMIT) throw new PackageTooLarge();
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
 * Patches the file so that a plain read-only SQLite opens it. The header's WAL flags would make SQLite create files,
 * and the tables of fields and templates need a collation that only Anki has. No query here sorts by that collation.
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

// Notes

interface AnkiNote extends SourceRow {
  readonly noteType: PackageNoteType;
  cards?: AnkiCard[];
}

interface PackageNoteType extends NoteType {
  readonly names: string[];
  asked?: number[];
  /** For each template, the fields that its question shows. */
  readonly questions: number[][];
}

// A member's database may hold anything in any column, so every value is cast.
const asInteger = (sql: string): string => `coalesce(cast(${sql} as integer), 0)`;
const asText = (sql: string): string => `coalesce(cast(${sql} as text), '')`;
const inData = (name: string): string => `coalesce(cast(iif(json_valid(data), data ->> '${name}', 0) as real), 0)`;

const NOTES = `select ${asInteger('id')} as id, ${asInteger('mid')} as type, ${asText('flds')} as fields from notes order by notes.id`;

// A card in a filtered deck keeps its true due date in `odue`. A new card matters only if it may be a reversed one.
const CARDS = `select ${asInteger('nid')} as note, ${asInteger('ord')} as ordinal, ${asInteger('type')} as type, ${asInteger('queue')} as queue,
  ${asInteger('iif(odid and odue, odue, due)')} as due, ${asInteger('ivl')} as interval, ${asInteger('factor')} as ease,
  ${asInteger('reps')} as reps, ${asInteger('lapses')} as lapses, ${inData('s')} as stability, ${inData('d')} as difficulty,
  ${asInteger(`coalesce(nullif(${inData('lrt')}, 0) * 1000, (select max(id) from revlog where cid = cards.id and ease > 0))`)} as reviewed,
  ${asInteger('nid not in (select nid from cards where queue != -1)')} as suspendsNote
  from cards where type != 0 or queue = -1 or nid in (select nid from cards where ord > 0)`;

/** A row of the CARDS query. A number that the card lacks is 0. */
type CardRow = Readonly<
  Record<'note' | 'ordinal' | 'type' | 'queue' | 'due' | 'interval' | 'ease' | 'reps' | 'lapses', number> &
    Record<'stability' | 'difficulty' | 'reviewed' | 'suspendsNote', number>
>;

/** Gives one row for each note. */
function readCollection(db: Database.Database): Source | FileRefusal {
  const types = new Map<number, PackageNoteType>();
  const typeOf = (id: number): PackageNoteType => {
    const type = types.get(id) ?? { names: [], questions: [] };
    types.set(id, type);
    return type;
  };
  for (const { type, part } of readNoteTypeParts(db, 'fields')) typeOf(type).names.push(part);
  for (const { type, part } of readNoteTypeParts(db, 'templates')) {
    const noteType = typeOf(type);
    noteType.questions.push(fieldsShownBy(part, noteType.names));
    noteType.asked = noteType.questions[0];
  }

  const notes = new Map<number, AnkiNote>();
  let characters = 0;
  for (const { id, type, fields } of db.prepare<[], { id: number; type: number; fields: string }>(NOTES).iterate()) {
    if (notes.size === ROW_LIMIT) return { kind: 'refused', cause: 'tooManyRows' };
    if ((characters += fields.length) > COLLECTION_CHARACTER_LIMIT) return { kind: 'refused', cause: 'hugePackage' };
    const cells = fields.split('\x1f');
    notes.set(id, { line: notes.size + 1, cells, noteType: typeOf(type), isOcclusion: isOcclusion(cells) });
  }

  const createdAt = db.prepare<[], { at: number }>(`select ${asInteger('crt')} as at from col`).get()?.at ?? 0;
  for (const card of db.prepare<[], CardRow>(CARDS).iterate()) {
    const owner = notes.get(card.note);
    if (!owner) continue;
    const schedule = scheduleOf(card, createdAt);
    const shows = owner.noteType.questions[card.ordinal] ?? [];
    const suspendsNote = card.suspendsNote === 1;
    owner.cards = (owner.cards ?? []).concat({ ordinal: card.ordinal, shows, schedule, suspendsNote });
  }

  const decks = readDecks(db);
  const ids = [...notes.keys()];
  const rows = withGroups([...notes.values()], (_, at) => decks.get(ids[at] ?? 0));
  return { kind: 'source', format: 'ankiPackage', rows, html: true };
}

/**
 * A note is in the deck of its first card, and a card in a filtered deck is at home in `odid`. A deck that mostly holds
 * the other cards of notes only holds their reverse direction, and is no chapter.
 */
const NOTE_DECKS = `with placed as (select nid, ord, iif(odid, odid, did) as deck from cards),
  firsts as materialized (select nid, min(ord), deck from placed group by nid)
  select ${asInteger('nid')} as note, ${asInteger('deck')} as deck from firsts where deck in (
    select placed.deck from placed join firsts using (nid) group by 1 having avg(placed.deck = firsts.deck) >= 0.5)`;

/** The deck of each note, by the note's id. Recent Anki has a table of decks, older Anki JSON in `col`. */
function readDecks(db: Database.Database): Map<number, GroupPath | undefined> {
  const select = hasTable(db, 'decks')
    ? `select ${asInteger('id')} as id, ${asText('name')} as name from decks`
    : `select ${asInteger('deck.key')} as id, ${asText("deck.value ->> 'name'")} as name from col, json_each(col.decks) as deck`;
  const decks = db.prepare<[], { id: number; name: string }>(select).all();
  const paths = new Map(decks.map(({ id, name }) => [id, deckPath(name.replaceAll('\x1f', '::'))]));
  const notes = db.prepare<[], { note: number; deck: number }>(NOTE_DECKS).all();
  return new Map(notes.map(({ note, deck }) => [note, paths.get(deck)]));
}

function hasTable(db: Database.Database, name: string): boolean {
  return db.prepare('select 1 from sqlite_master where name = ?').get(name) !== undefined;
}

/** The field names or the templates' questions, in order. Recent Anki has tables for them, older Anki JSON in `col`. */
function readNoteTypeParts(db: Database.Database, table: 'fields' | 'templates'): { type: number; part: string }[] {
  const all = (sql: string): { type: number; part: string }[] =>
    db.prepare<[], { type: number; part: string }>(sql).all();
  if (!hasTable(db, table)) {
    const [list, property] = table === 'fields' ? ['flds', 'name'] : ['tmpls', 'qfmt'];
    return all(`select ${asInteger('model.key')} as type, ${asText(`item.value ->> '${property}'`)} as part
      from col, json_each(col.models) as model, json_each(model.value, '$.${list}') as item`);
  }
  const select = (part: string): string =>
    `select ${asInteger('ntid')} as type, ${part} as part from ${table} order by ntid, ord`;
  if (table === 'fields') return all(select(asText('name')));
  return all(select('hex(config)')).map(({ type, part }) => ({ type, part: questionIn(Buffer.from(part, 'hex')) }));
}

/** A template's settings are a Protocol Buffers message, which opens with its question: a tag, a length, the text. */
function questionIn(settings: Buffer): string {
  const start = settings.findIndex((byte, at) => at > 0 && byte < 0x80) + 1;
  const length = settings.subarray(1, start).reduce((sum, byte, at) => sum + (byte & 0x7f) * 128 ** at, 0);
  return settings[0] === 0x0a ? settings.toString('utf8', start, Math.min(start + length, settings.length)) : '';
}

/** `{{Front}}` and `{{furigana:Front}}` show a field; `{{#Front}}`, `{{type:Back}}` and `{{hint:Back}}` do not. */
function fieldsShownBy(question: string, fields: readonly string[]): number[] {
  const tags = Array.from(question.matchAll(/\{\{(?![#^/]|type:|hint:)([^{}]+)\}\}/g), ([, tag = '']) => tag);
  return tags.map((tag) => fields.indexOf(tag.slice(tag.lastIndexOf(':') + 1).trim())).filter((field) => field !== -1);
}

// Cards

const SUSPENDED = -1;
/** Anki numbers learning, review and relearning as FSRS does. */
const STATES: readonly State[] = [1, 2, 3];
/** A larger `due` counts seconds since 1970. A smaller one counts days since the collection was created. */
const SECONDS_FROM = 1e9;
const DAYS_LIMIT = 36_500;

const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

/** Undefined for a new card. `createdAt` is when the collection's first day began, in seconds. */
function scheduleOf(card: CardRow, createdAt: number): Schedule | undefined {
  const suspended = card.queue === SUSPENDED;
  const state = STATES[card.type - 1];
  if (state === undefined) return suspended ? { suspended } : undefined;
  const due = clamp(card.due > SECONDS_FROM ? card.due * 1000 : createdAt * 1000 + card.due * DAY_MS, 0, LAST_DATE);
  const days = clamp(card.interval, 0, DAYS_LIMIT);
  const memory = {
    due,
    last_review: clamp(card.reviewed || due - days * DAY_MS, 0, LAST_DATE),
    // Stability is the interval at which 9 answers in 10 are right, which is what Anki's older scheduler aims at.
    stability: clamp(card.stability || days, 0.1, DAYS_LIMIT),
    // The lowest ease, 130%, is the hardest card, and the starting one, 250%, is average.
    difficulty: clamp(card.difficulty || 5 + (2500 - (card.ease || 2500)) / 240, 1, 10),
    scheduled_days: days,
    learning_steps: 0,
    reps: clamp(card.reps, 1, 1e6),
    lapses: clamp(card.lapses, 0, 1e6),
    state,
  };
  return { memory, suspended };
}

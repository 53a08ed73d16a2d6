import type { Database } from 'better-sqlite3';
import { COLLECTION_CHARACTER_LIMIT } from '../../limits/dictionary.ts';
import { ROW_LIMIT } from '../../limits/spreadsheet.ts';
import type { FileRefusal } from '../../spreadsheet/refusal.ts';
import { scheduleOf, type AnkiCard, type CardRow } from './anki-schedule.ts';
import { chooseColumns, describeColumns } from './columns.ts';
import type { Source, SourceRow } from './source.ts';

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
function partsOf(db: Database, table: 'fields' | 'templates'): { type: number; part: string }[] {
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
export function readCollection(db: Database): Source | FileRefusal {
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

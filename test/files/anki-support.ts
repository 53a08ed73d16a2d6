import Database from 'better-sqlite3';
import { zip } from './support.ts';

export const LAYOUTS = ['collection.anki2', 'collection.anki21', 'collection.anki21b'];
export const CREATED_AT = Date.UTC(2024, 0, 1, 3);

const NEW_CARD = {
  ord: 0,
  type: 0,
  queue: 0,
  due: 0,
  ivl: 0,
  factor: 0,
  reps: 0,
  lapses: 0,
  odue: 0,
  odid: 0,
  data: '',
};
const BASIC = {
  fields: ['Recto', 'Verso'],
  questions: ['{{Recto}} {{type:Verso}}', '{{#Recto}}{{text:Verso}}{{/Recto}}'],
};

interface Note {
  fields: string[];
  type?: number;
  cards?: (Partial<typeof NEW_CARD> & { reviewed?: number })[];
}

/** The tables and columns of a collection that an import reads. Note type 0 is basic, with a reversed card. */
export function collection(layout: string, notes: Note[], otherTypes: (typeof BASIC)[] = []) {
  const db = new Database(':memory:');
  const types = [BASIC, ...otherTypes];
  const insert = (table: string, ...values: unknown[]) =>
    db.prepare(`insert into ${table} values (${values.map(() => '?').join()})`).run(values).lastInsertRowid;
  db.exec(`pragma page_size = 512; create table col (crt, models); create table revlog (id, cid, ease);
    create table notes (id integer primary key, mid, flds);
    create table cards (id integer primary key, nid, ${Object.keys(NEW_CARD).join()})`);
  const isNewest = layout.endsWith('b');
  const models = types.map(({ fields, questions }, id) => [
    id,
    { flds: fields.map((name) => ({ name })), tmpls: questions.map((qfmt) => ({ qfmt })) },
  ]);
  insert('col', CREATED_AT / 1000, isNewest ? '' : JSON.stringify(Object.fromEntries(models)));
  for (const table of isNewest ? ['fields', 'templates'] : []) {
    db.exec(`create table ${table} (ntid, ord, name text COLLATE nocase , config, primary key (ntid, ord)) without rowid;
      create unique index ${table}_by_name on ${table} (name, ntid)`);
  }
  for (const [id, { fields, questions }] of isNewest ? types.entries() : []) {
    fields.forEach((name, ord) => insert('fields', id, ord, name, ''));
    const settings = (question: string) => Buffer.from(`\n\x80\x01${question.padEnd(128)}\x12\x09{{Verso}}`, 'latin1');
    questions.forEach((question, ord) => insert('templates', id, ord, `Carte ${ord}`, settings(question)));
  }
  for (const { fields, type = 0, cards = [{}] } of notes) {
    const note = insert('notes', null, type, fields.join('\x1f'));
    for (const { reviewed, ...card } of cards) {
      const id = insert('cards', null, note, ...Object.values({ ...NEW_CARD, ...card }));
      if (reviewed) insert('revlog', reviewed, id, 3);
    }
  }
  // As Anki saves it: with its own collation, and in WAL mode.
  const bytes = Buffer.from(db.serialize().toString('latin1').replaceAll('nocase ', 'unicase'), 'latin1');
  db.close();
  return bytes.fill(2, 18, 20);
}

/** A zstd frame of blocks that are each bytes as they are, or a number of zeros. */
export function zstd(blocks: (Buffer | number)[]) {
  const framed = blocks.flatMap((block, at) => {
    const isRun = typeof block === 'number';
    const header = Buffer.alloc(3);
    header.writeUIntLE((isRun ? block : block.length) * 8 + (isRun ? 2 : 0) + Number(at === blocks.length - 1), 0, 3);
    return [header, isRun ? Buffer.of(0) : block];
  });
  return Buffer.concat([Buffer.from('28b52ffd0038', 'hex'), ...framed]);
}

const PLACEHOLDER = collection('collection.anki2', [{ fields: ['Mets Anki à jour', 'puis recommence'] }]);

export function ankiPackage(layout: string, database: Buffer, media = {}) {
  return zip({
    'collection.anki2': PLACEHOLDER,
    [layout]: layout.endsWith('b') ? zstd([database]) : database,
    ...media,
  });
}

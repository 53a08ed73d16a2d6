// Reads a file as an import would, and builds the files to read: zip archives, workbooks, Anki packages and awkward
// text.

import { crc32, deflateRawSync } from 'node:zlib';
import Database from 'better-sqlite3';
import fc from 'fast-check';
import { parseFile } from '../../src/dictionary/files/parse.ts';
import type { ReadOptions } from '../../src/dictionary/files/reading.ts';

export async function read(content: string | Uint8Array, filename = 'liste.txt', options: ReadOptions = {}) {
  const reading = await parseFile(filename, Buffer.from(content), options);
  if (reading.kind === 'refused') throw new Error(`Refused: ${JSON.stringify(reading)}`);
  return { ...reading, pairs: reading.entries.map(({ key, value }) => [key, value]) };
}

/** Pairs and skipped lines on one line, which keeps a list of cases readable. */
export async function shown(...file: Parameters<typeof read>) {
  const { pairs, skipped } = await read(...file);
  return [...pairs.map((pair) => pair.join(' ⇒ ')), ...skipped.map(({ line, cause }) => `${line}: ${cause}`)].join(
    ' ¦ ',
  );
}

/** A zip archive, whose headers lie about the files named in `announced`. */
export function zip(
  files: Record<string, string | Uint8Array>,
  { announced = new Map<string, number>(), zip64 = false } = {},
) {
  const bodies: Buffer[] = [];
  const directory: Buffer[] = [];
  let offset = 0;
  for (const [path, content] of Object.entries(files)) {
    const [name, plain] = [Buffer.from(path), Buffer.from(content)];
    const packed = deflateRawSync(plain);
    const size = announced.get(path) ?? plain.length;
    const sizes = zip64 ? u32(0xffffffff, 0xffffffff) : u32(packed.length, size);
    const extra = Buffer.concat(zip64 ? [u16(1, 16), u32(size, 0, packed.length, 0)] : []);
    const shared = Buffer.concat([u16(45, 0, 8, 0, 33), u32(crc32(plain)), sizes, u16(name.length, extra.length)]);
    directory.push(u32(0x02014b50), u16(45), shared, u16(0, 0, 0), u32(0, offset), name, extra);
    bodies.push(Buffer.concat([u32(0x04034b50), shared, name, extra, packed]));
    offset += bodies.at(-1)!.length;
  }
  const [entries, count] = [Buffer.concat(directory), bodies.length];
  const end = [u32(0x06054b50), u16(0, 0, count, count), u32(entries.length, offset), u16(0)];
  return Buffer.concat([...bodies, entries, ...end]);
}

const u16 = (...values: number[]) => Buffer.from(Uint16Array.from(values).buffer);
const u32 = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);

/** Rows of inline texts and numbers; a string that starts with `<c` is a cell as it is. */
export function rows(...table: (string | number)[][]) {
  const cell = (value: string | number) => {
    if (typeof value === 'number') return `<c><v>${value}</v></c>`;
    return value.startsWith('<c') ? value : `<c t="inlineStr"><is><t>${value}</t></is></c>`;
  };
  return table.map((cells) => `<row>${cells.map(cell).join('')}</row>`).join('');
}

const SCHEMAS = 'http://schemas.openxmlformats.org';
const TYPES = 'application/vnd.openxmlformats-officedocument.spreadsheetml';

/** The parts of an .xlsx workbook. Style n has `formats[n - 1]`, a built-in id or a code; a sheet named `_…` is hidden. */
export function workbookParts(
  sheets: Record<string, string>,
  { texts = '', formats = new Array<string | number>(), date1904 = false } = {},
): Record<string, string> {
  const names = Object.keys(sheets);
  const state = (name: string) => (name.startsWith('_') ? 'hidden' : 'visible');
  const listed = names.map((name, at) => `<sheet name="${name}" state="${state(name)}" r:id="s${at}"/>`);
  const links = names.map(
    (_, at) =>
      `<Relationship Id="s${at}" Type="${SCHEMAS}/officeDocument/2006/relationships/worksheet" Target="worksheets/${at}.xml"/>`,
  );
  const codes = formats.map((code, at) => `<numFmt numFmtId="${164 + at}" formatCode="${code}"/>`);
  const styles = formats.map((code, at) => `<xf numFmtId="${typeof code === 'number' ? code : 164 + at}"/>`);
  const types = ['sharedStrings', 'styles'].map(
    (part) => `<Override PartName="/xl/${part}.xml" ContentType="${TYPES}.${part}+xml"/>`,
  );
  const sheetOf = (name: string) => `<worksheet><sheetData>${sheets[name]}</sheetData></worksheet>`;
  return {
    '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types">${types.join('')}</Types>`,
    'xl/workbook.xml': `<workbook xmlns="${SCHEMAS}/spreadsheetml/2006/main"><workbookPr date1904="${date1904}"/><sheets>${listed.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${links.join('')}</Relationships>`,
    'xl/sharedStrings.xml': `<sst>${texts}</sst>`,
    'xl/styles.xml': `<styleSheet><numFmts>${codes.join('')}</numFmts><cellXfs><xf numFmtId="0"/>${styles.join('')}</cellXfs></styleSheet>`,
    ...Object.fromEntries(names.map((name, at) => [`xl/worksheets/${at}.xml`, sheetOf(name)])),
  };
}

export function workbook(...description: Parameters<typeof workbookParts>) {
  return zip(workbookParts(...description));
}

// Anki packages

export const LAYOUTS = ['collection.anki2', 'collection.anki21', 'collection.anki21b'];
export const CREATED_AT = Date.UTC(2024, 0, 1, 3);

const NEW_CARD = {
  did: 1,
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

/** What an import reads of a collection. Note type 0 is basic, with a reversed card, and decks count from 1. */
export function collection(layout: string, notes: Note[], otherTypes: (typeof BASIC)[] = [], decks = ['Cours']) {
  const db = new Database(':memory:');
  const types = [BASIC, ...otherTypes];
  const insert = (table: string, ...values: unknown[]) =>
    db.prepare(`insert into ${table} values (${values.map(() => '?').join()})`).run(values).lastInsertRowid;
  db.exec(`pragma page_size = 512; create table col (crt, models, decks); create table revlog (id, cid, ease);
    create table notes (id integer primary key, mid, flds);
    create table cards (id integer primary key, nid, ${Object.keys(NEW_CARD).join()})`);
  const isNewest = layout.endsWith('b');
  const models = types.map(({ fields, questions }, id) => [
    id,
    { flds: fields.map((name) => ({ name })), tmpls: questions.map((qfmt) => ({ qfmt })) },
  ]);
  insert(
    'col',
    CREATED_AT / 1000,
    isNewest ? '' : JSON.stringify(Object.fromEntries(models)),
    isNewest ? '' : JSON.stringify(Object.fromEntries(decks.map((name, at) => [at + 1, { name }]))),
  );
  if (isNewest) db.exec('create table decks (id integer primary key, name text COLLATE nocase )');
  for (const name of isNewest ? decks : []) insert('decks', null, name.replaceAll('::', '\x1f'));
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

// Awkward text

const SIGNS = Array.from('"\'\t\n\r;,:|=+-@#&<>{}[]\\ \u00a0\u200b\ufeff§＝😀é1a');
const WORDS = [
  ['-ment', '=SOMME(A1:A3)', "'=a", '007', '1,5', '__proto__', '   ', ' : ', '```', '\n```', '---'],
  ['clé', 'valeur', 'mot;définition', 'mot,sens', 'sep=;', 'DEBUT', 'FIN', '\nDEBUT\n', '\nFIN\n', '%PDF-'],
  ['#html:true', '#separator:comma', '# note', '<b>', '<br>', '&nbsp;', '&amp;', '[sound:a.mp3]', '<html>'],
  ['[anki:tts lang=fr]a[/anki:tts]', '[anki:play:q:0]', '[[type:a]]', '{{c1,2::a}}', '<sup>', '// ', '/*'],
  ['_x000D_', '_x005F_', '_x0041', '\uffff', '<![CDATA[', ' r="B9"', '<hr class=note>', 'Note', 'Chapitre', '::'],
  ['{{c1::a}}', '{{c2::', '}}', '<hr id=answer>', '**', '|--|', '## ', '[a](b)', '\n\n', 'Anglais'],
].flat();

/** Text made of whatever means something to one of the formats. */
export const nastyText = fc
  .array(fc.oneof(fc.constantFrom(...SIGNS), fc.constantFrom(...WORDS), fc.string({ unit: 'binary', maxLength: 2 })), {
    minLength: 1,
    maxLength: 6,
  })
  .map((pieces) => pieces.join(''));

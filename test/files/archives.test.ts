// Reading the formats that are zip archives, Anki packages and workbooks, including damaged and oversized ones.

import { describe, expect, test } from 'vitest';
import { DAY_MS } from '../../src/core/time.ts';
import { parseFile } from '../../src/dictionary/files/parse.ts';
import { readEntriesFile } from '../../src/dictionary/files/read.ts';
import { COLLECTION_BYTES_LIMIT } from '../../src/dictionary/limits.ts';
import { ROW_LIMIT, UNPACKED_BYTES_LIMIT } from '../../src/files/grid.ts';
import { nextMemory } from '../../src/study/cards.ts';
import { reviewAt } from '../study/review.ts';
import {
  ankiPackage,
  collection,
  CREATED_AT,
  LAYOUTS,
  read,
  rows,
  shown,
  workbook,
  workbookParts,
  zip,
  zstd,
} from './support.ts';

const day = (count: number) => CREATED_AT + count * DAY_MS;
const REVIEW = { type: 2, queue: 2, due: 100, ivl: 30, factor: 2500, reps: 7, lapses: 1 };

describe.each(LAYOUTS)('%s', (layout) => {
  const file = (...content: [Parameters<typeof collection>[1], Parameters<typeof collection>[2]?]) =>
    ankiPackage(layout, collection(layout, ...content));

  test('finds the key and the value of each note type', async () => {
    const notes = [
      { fields: ['recto', '<b>front</b><br>face'] },
      { fields: ['12', 'kite', '[sound:a.mp3]', 'le milan'], type: 1 },
      { fields: ['la buse', 'buzzard'] },
      { fields: ['Le {{c1::faucon}} pique.', 'note'], type: 2 },
    ];
    const bytes = file(notes, [
      { fields: ['ID', 'Meaning', 'Audio', 'Word'], questions: ['{{Word}}'] },
      { fields: ['Texte', 'Extra'], questions: ['{{cloze:Texte}}'] },
    ]);
    expect(await shown(bytes)).toBe(
      'recto ⇒ front\nface ¦ le milan ⇒ kite ¦ la buse ⇒ buzzard ¦ Le […] pique. ⇒ faucon',
    );
    expect(await shown(bytes, 'a', { keyColumn: 1 })).toContain('kite ⇒ le milan ¦ buzzard ⇒ la buse');
  });

  test('gives each card to the side that it shows', async () => {
    const bytes = file([{ fields: ['a', 'b'], cards: [REVIEW, { ...REVIEW, ord: 1, due: 200, queue: -1 }] }]);
    const [first, second] = [
      { memory: { due: day(100) }, suspended: false },
      { memory: { due: day(200) }, suspended: true },
    ];
    expect(await readEntriesFile('a.apkg', bytes)).toMatchObject({
      entries: [{ schedules: { key: first, value: second } }],
    });
    expect((await read(bytes, 'a', { keyColumn: 1 })).entries).toMatchObject([
      { schedules: { key: second, value: first } },
    ]);
  });
});

const entriesOf = async (notes: Parameters<typeof collection>[1]) =>
  (await read(ankiPackage(LAYOUTS[0]!, collection(LAYOUTS[0]!, notes)))).entries;

test.each([
  [
    'from its interval',
    {},
    { due: day(100), last_review: day(70), stability: 30, difficulty: 5, reps: 7, lapses: 1, state: 2 },
  ],
  ['from its ease and its log', { factor: 1300, reviewed: day(68) }, { difficulty: 10, last_review: day(68) }],
  [
    'from FSRS',
    { data: `{"s":41.5,"d":7.25,"lrt":${day(69) / 1000}}` },
    { stability: 41.5, difficulty: 7.25, last_review: day(69) },
  ],
  ['in a filtered deck', { due: -99_999, odue: 120, odid: 5 }, { due: day(120) }],
  ['while it is learnt', { type: 1, queue: 1, due: day(3) / 1000, ivl: 0 }, { due: day(3), state: 1, stability: 0.1 }],
  [
    'from nonsense',
    { due: 1e17, ivl: -600, factor: 1e9, data: '{"s":"x","d":1e999' },
    { difficulty: 1, stability: 0.1 },
  ],
])('knows a card %s, and FSRS goes on from there', async (_, card, expected) => {
  const [entry] = await entriesOf([{ fields: ['a', 'b'], cards: [{ ...REVIEW, ...card }] }]);
  const memory = entry?.schedules?.key?.memory;
  expect(memory).toMatchObject(expected);
  expect(nextMemory(memory, reviewAt(day(130))).due).toBeGreaterThan(day(130));
});

test('keeps the schedule of each cloze, the nearest of two meanings, and none for a new card', async () => {
  const entries = await entriesOf([
    { fields: ['neuf', 'new'] },
    { fields: ['écarté', 'aside'], cards: [{ queue: -1 }] },
    { fields: ['{{c1::a}} {{c2::b}}', ''], cards: [{}, { ...REVIEW, ord: 1 }] },
    { fields: ['vol', 'flight'], cards: [REVIEW] },
    { fields: ['vol', 'theft'], cards: [{ ...REVIEW, due: 50 }] },
  ]);
  const due = (days: number) => ({ key: { suspended: false, memory: expect.objectContaining({ due: day(days) }) } });
  expect(entries.map(({ schedules }) => schedules)).toEqual([
    undefined,
    { key: { suspended: true }, value: { suspended: true } },
    undefined,
    due(100),
    due(50),
  ]);
});

const smallCollection = () => collection('collection.anki2', [{ fields: ['a', 'b'] }]);

test('never unpacks media', async () => {
  expect(
    await shown(zip({ 'collection.anki2': smallCollection(), 0: 'x' }, { announced: new Map([['0', 2 ** 31]]) })),
  ).toBe('a ⇒ b');
});

test.each([
  [
    'announces too much',
    () => zip({ 'collection.anki2': smallCollection() }, { announced: new Map([['collection.anki2', 2 ** 30]]) }),
    'hugePackage',
  ],
  [
    'unpacks to too much',
    () => zip({ 'collection.anki21b': zstd(Array(COLLECTION_BYTES_LIMIT / 2 ** 17 + 1).fill(2 ** 17)) }),
    'hugePackage',
  ],
  ['is not zstd', () => zip({ 'collection.anki21b': smallCollection() }), 'damagedPackage'],
  ['is no database', () => zip({ 'collection.anki2': 'texte' }), 'damagedPackage'],
  ['is cut short', () => zip({ 'collection.anki2': smallCollection() }).subarray(0, 200), 'damagedPackage'],
  ['has no note', () => zip({ 'collection.anki2': collection('', []) }), 'empty'],
])('refuses a package that %s', async (_, make, cause) => {
  expect(await parseFile('a.apkg', make())).toEqual({ kind: 'refused', cause });
});

// Workbooks

const SHEET = 'xl/worksheets/0.xml';
const smallWorkbook = () => workbookParts({ Mots: rows(['a', 'b']) });

test.each([
  [7, '000', '007'],
  [0.5, 9, '50%'],
  [0.5, 12, '1/2'],
  [45323, 'd/m', '1/2'],
  [45323, 14, '01/02/2024'],
  [45323, 'd mmmm yyyy', '1 février 2024'],
  [0.5, 20, '12:00'],
  [0.1 + 0.2, 0, '0,3'],
  [9782070368228, 'General', '9782070368228'],
  [2.5, '0;;;;;', '2,5'],
])('shows %d in the format %s as %s', async (value, format, shown) => {
  const file = workbook({ Mots: rows(['a', `<c s="1"><v>${value}</v></c>`]) }, { formats: [format] });
  expect((await read(file)).pairs).toEqual([['a', shown]]);
});

test('counts dates from 1904 in an old Mac workbook', async () => {
  const file = workbook({ Mots: rows(['a', '<c s="1"><v>43861</v></c>']) }, { formats: [14], date1904: true });
  expect((await read(file)).pairs).toEqual([['a', '01/02/2024']]);
});

test('reads shared and rich texts at their row numbers', async () => {
  const texts = '<si><t>猫</t><rPh><t>ネコ</t></rPh></si><si><r><t>a &amp;</t></r><r><t> b_x000D_\nc</t></r></si>';
  const sheet = '<x:row r="7"><x:c r="C7" t="s"><x:v>0</x:v></x:c><x:c r="E7" t="s"><x:v>1</x:v></x:c></x:row>';
  const formatted = '<row r="1048576"><c r="XFD1048576" s="0"/></row>';
  const { entries } = await read(workbook({ Mots: sheet + formatted }, { texts }));
  expect(entries).toEqual([{ line: 7, key: '猫', value: 'a & b\nc' }]);
});

test('takes the result of a formula, and reports one that has none', async () => {
  const sheet = rows(
    ['a', '<c t="str"><f>A1</f><v>ok</v></c>'],
    ['b', '<c t="e"><f>1/0</f><v>#DIV/0!</v></c>'],
    ['c', '<c><f>1+1</f><v/></c>'],
    ['d', '<c t="b"><v>1</v></c>'],
    ['e', '<c t="str"><f>""</f><v></v></c>'],
  );
  expect(await read(workbook({ Mots: sheet }))).toMatchObject({
    entries: [{ value: 'ok' }, { value: 'VRAI' }],
    skipped: [...[2, 3].map((line) => ({ line, cause: 'cellError' })), { line: 5, cause: 'emptyValue' }],
  });
});

test('reads the first visible table and names the other visible sheets', async () => {
  const sheets = {
    _Vieux: rows(['x', 'y']),
    Notes: rows(['Lis-moi']),
    Mots: rows(['a', 'b']),
    Vide: '',
    Suite: rows([1]),
  };
  expect(await read(workbook(sheets))).toMatchObject({
    pairs: [['a', 'b']],
    notices: [{ kind: 'otherSheets', read: ['Mots'], ignored: ['Notes', 'Suite'] }],
  });
});

test('reads sizes from zip64 fields', async () => {
  expect((await read(zip(smallWorkbook(), { zip64: true }))).pairs).toEqual([['a', 'b']]);
});

const bomb = () => workbookParts({ Mots: ' '.repeat(UNPACKED_BYTES_LIMIT) });
test.each([
  ['announces too much', () => zip(smallWorkbook(), { announced: new Map([[SHEET, 2 ** 31]]) }), 'hugeWorkbook'],
  ['unpacks to too much', () => zip(bomb()), 'hugeWorkbook'],
  ['lies about its size', () => zip(bomb(), { announced: new Map([[SHEET, 500]]) }), 'damagedWorkbook'],
  ['is too wide', () => workbook({ Mots: rows(['<c r="XFD1"><v>1</v></c>']) }), 'hugeWorkbook'],
  ['is too deep', () => workbook({ Mots: '<row r="999999999"><c><v>1</v></c></row>' }), 'hugeWorkbook'],
  ['has too many rows', () => workbook({ Mots: rows([1]).repeat(ROW_LIMIT + 1) }), 'tooManyRows'],
  ['is cut short', () => zip(smallWorkbook()).subarray(0, 300), 'damagedWorkbook'],
  ['has half a sheet', () => zip({ ...smallWorkbook(), [SHEET]: `<worksheet>${rows(['a', 'b'])}` }), 'damagedWorkbook'],
  ['has an altered byte', () => altered(zip(smallWorkbook())), 'damagedWorkbook'],
  ['lacks a text', () => workbook({ Mots: rows(['a', '<c t="s"><v>3</v></c>']) }), 'damagedWorkbook'],
  ['holds only a hidden sheet', () => workbook({ _Notes: rows(['a', 'b']) }), 'empty'],
  ['holds nothing', () => workbook({ Mots: '' }), 'empty'],
])('refuses a workbook that %s', async (_, make, cause) => {
  expect(await parseFile('mots.xlsx', make())).toEqual({ kind: 'refused', cause });
});

/** Changes the checksum of the last file, as a change of its content would show. */
function altered(archive: Buffer) {
  archive[archive.lastIndexOf('PK\x01\x02') + 16]! ^= 1;
  return archive;
}

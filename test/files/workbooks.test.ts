// Workbooks of every kind, and which of their sheets are read. archives.test.ts has the cells and the faults of .xlsx.

import { createRequire } from 'node:module';
import { CFB, utils, write, type BookType } from '@e965/xlsx';
import { describe, expect, test } from 'vitest';
import { readCatalogue } from '../../src/character/catalogue-file.ts';
import { toEntries } from '../../src/dictionary/files/entries.ts';
import { continueSheet } from '../../src/dictionary/files/later-sheets.ts';
import { parseFile } from '../../src/dictionary/files/parse.ts';
import { isShortText, readEntriesFile } from '../../src/dictionary/files/read.ts';
import { ROW_LIMIT } from '../../src/files/grid.ts';
import { openFile } from '../../src/files/open.ts';
import { joinSheets } from '../../src/files/sheets.ts';
import { read, rows, workbook, workbookParts, zip } from './support.ts';

/** The template from which SheetJS writes a .numbers file. */
const numbers: string = createRequire(import.meta.url)('@e965/xlsx/dist/xlsx.zahl');

/** A sheet named `_…` is hidden, and one named `__…` very hidden. */
function saved(bookType: BookType, sheets: Record<string, unknown[][]>, hiddenColumn?: number): Buffer {
  const book = utils.book_new();
  for (const [name, table] of Object.entries(sheets)) {
    const sheet = utils.aoa_to_sheet(table);
    if (hiddenColumn) sheet['!cols'] = [0, 1, 2].map((at) => ({ width: 9, hidden: at === hiddenColumn }));
    utils.book_append_sheet(book, sheet, name);
    utils.book_set_sheet_visibility(book, name, name.startsWith('__') ? 2 : name.startsWith('_') ? 1 : 0);
  }
  return write(book, { type: 'buffer', bookType, numbers });
}

async function gridOf(bytes: Uint8Array) {
  const opened = await openFile('', bytes);
  const grid = opened.kind === 'workbook' ? joinSheets(opened, continueSheet) : opened;
  if (grid.kind !== 'grid') throw new Error(JSON.stringify(grid));
  return { ...grid, lines: grid.rows.map(({ group, cells }) => `${group ? `${group}: ` : ''}${cells.join('|')}`) };
}

describe.each(['xlsx', 'xlsb', 'xls', 'ods', 'numbers'] as const)('.%s', (kind) => {
  test('is read whatever its name, and never in the bot', async () => {
    const file = saved(kind, {
      Mots: [
        ['cœur', '心 😀'],
        ['pi', 3.14],
        ['oui', true],
      ],
    });
    expect(isShortText(file)).toBe(false);
    expect((await read(file)).pairs).toEqual([
      ['cœur', '心 😀'],
      ['pi', '3,14'],
      ['oui', 'VRAI'],
    ]);
  });

  test('gives a catalogue, from one sheet only', async () => {
    const header = ['Nom', 'Prix', 'Poids'];
    const file = saved(kind, { Boutique: [header, ['Épée', 5, 6.5]], Avant: [header, ['Épée', 4, 6]] });
    expect(await readCatalogue('a', file)).toMatchObject({
      items: [{ name: 'Épée', price: 5, grams: 6500 }],
      notices: [{ kind: 'otherSheets', read: ['Boutique'], ignored: ['Avant'] }, { kind: 'header' }],
    });
  });
});

test.each(['xlsx', 'xlsb', 'xls'] as const)('.%s hides sheets and columns', async (kind) => {
  const file = saved(kind, { _Notes: [['Léa', 'bien']], __Clés: [['x', 'y']], Mots: [['mer', 'sea', 'f']] }, 1);
  expect(await gridOf(file)).toMatchObject({ lines: ['mer|sea|f'], hiddenColumns: [1], notices: [] });
});

test('.xls shows numbers and dates in French, and tells errors', async () => {
  const cells = [
    { t: 'n', v: 45323, z: 'm/d/yy' },
    { t: 'n', v: 7, z: '000' },
    { t: 'e', v: 7 },
  ];
  expect((await gridOf(saved('xls', { Mots: [cells] }))).rows).toEqual([
    { line: 1, cells: ['01/02/2024', '007', '#N/A'], errors: [2] },
  ]);
});

test.each([
  [1252, '639c7572', 'cœur'],
  [1251, 'ecee f0e5', 'море'],
  [10_000, '8e748e73', 'étés'],
  [932, '944c8ca2', '猫犬'],
])('an .xls of Excel 95 is read in code page %d', async (page, hex, text) => {
  const file = saved('biff5', { Mots: [['QQQQ', 'b']] });
  file.write(hex.replace(' ', ''), file.indexOf('QQQQ'), 'hex');
  file.writeUInt16LE(page, file.indexOf('42000200', 0, 'hex') + 4);
  expect((await gridOf(file)).lines).toEqual([`${text}|b`]);
});

test.each([
  ['a.doc', 'WordDocument', 'document'],
  ['a.xlsx', 'EncryptedPackage', 'otherSpreadsheet'],
])('%s with a stream named %s is refused', async (filename, stream, format) => {
  const container = CFB.utils.cfb_new();
  CFB.utils.cfb_add(container, stream, Buffer.alloc(100));
  const file = CFB.write(container, { type: 'buffer' });
  expect(await parseFile(filename, file)).toEqual({ kind: 'refused', cause: 'unsupported', format });
});

test('.ods hides sheets and columns, and gives what its cells displayed', async () => {
  const cell = (type: string, text: string) =>
    `<table:table-cell office:value-type=${type}><text:p>${text}</text:p></table:table-cell>`;
  const row = (...cells: string[]) => `<table:table-row>${cells.join('')}</table:table-row>`;
  const content = `<office:document-content><office:automatic-styles>
    <style:style style:name="ta2"><style:table-properties table:display="false"/></style:style>
    </office:automatic-styles><office:body><office:spreadsheet>
    <table:table table:name="Notes" table:style-name="ta2">${row(cell('"string"', 'Léa'), cell('"string"', 'bien'))}</table:table>
    <table:table table:name="Mots"><table:table-column table:number-columns-repeated="2"/>
    <table:table-column table:visibility="collapse"/><table:table-column table:number-columns-repeated="16381"/>
    ${row(
      cell('"float" office:value="7"', '007'),
      cell('"float" office:value="3.14"', '3.14'),
      cell('"percentage" office:value="0.5"', '50 %'),
      cell('"date" office:date-value="2024-07-14"', '07/14/24'),
      cell('"string" office:string-value="" calcext:value-type="error"', '#NOM ?'),
    )}</table:table></office:spreadsheet></office:body></office:document-content>`;
  const manifest = '<manifest:file-entry manifest:full-path="content.xml" manifest:media-type="text/xml"/>';
  expect(
    await gridOf(zip({ 'META-INF/manifest.xml': manifest, 'styles.xml': '<styles/>', 'content.xml': content })),
  ).toMatchObject({
    rows: [{ cells: ['007', '3,14', '50 %', '14/07/2024', '#N/A'], errors: [4] }],
    hiddenColumns: [2],
    notices: [],
  });
});

test('reads an emoji that is written as a number', async () => {
  expect((await gridOf(workbook({ A: rows(['&#233;&#128512;', '&#x1F600;']) }))).lines).toEqual(['é😀|😀']);
});

test('cuts the cells of a sheet that has one column, at their row numbers', async () => {
  const file = workbook({ Mots: rows(['mer : sea'], [], ['ciel : sky']), Aide: rows(['?']) });
  expect(await read(file)).toMatchObject({
    entries: [
      { line: 1, key: 'mer', value: 'sea' },
      { line: 3, key: 'ciel', value: 'sky' },
    ],
    notices: [{ kind: 'otherSheets' }],
  });
});

test('passes over a sheet that is a chart', async () => {
  const parts = workbookParts({ Courbe: '', Mots: rows(['a', 'b']) });
  const links = 'xl/_rels/workbook.xml.rels';
  parts[links] = parts[links]!.replace('/worksheet"', '/chartsheet"');
  expect(await gridOf(zip(parts))).toMatchObject({ lines: ['a|b'], notices: [] });
});

// Several sheets

const HEADER = ['Mot', 'Sens'];

test.each([
  [
    'the same header',
    { Mer: rows(['Leçon 1'], HEADER, ['foc', 'jib']), Ciel: rows(['Leçon 2'], ['MOT', 'sens '], ['lune', 'moon']) },
    ['Mer: Leçon 1', 'Mer: Mot|Sens', 'Mer: foc|jib', 'Ciel: lune|moon'],
  ],
  [
    'no header',
    { Mer: rows(['foc', 'jib']), Ciel: rows(['Leçon 2'], ['lune', 'moon']) },
    ['Mer: foc|jib', 'Ciel: lune|moon'],
  ],
  [
    'a header of unknown words',
    { Mer: rows(['ici', 'là'], ['foc', 'jib']), Ciel: rows(['ici', 'là'], ['lune', 'moon']) },
    ['Mer: ici|là', 'Mer: foc|jib', 'Ciel: lune|moon'],
  ],
  ['default names', { Feuil1: rows(['foc', 'jib']), Sheet2: rows(['lune', 'moon']) }, ['foc|jib', 'lune|moon']],
])('joins sheets with %s', async (_, sheets, lines) => {
  expect(await gridOf(workbook(sheets))).toMatchObject({ lines, notices: [] });
});

test.each([
  ['another header', rows(HEADER, ['foc', 'jib']), rows(['Question', 'Réponse'], ['a', 'b'])],
  ['no header after one that has', rows(HEADER, ['foc', 'jib']), rows(['lune', 'moon'])],
  ['a header after one that has none', rows(['foc', 'jib']), rows(HEADER, ['lune', 'moon'])],
  ['other columns', rows(['foc', 'jib']), rows(['lune', '', 'moon'])],
  ['marks', rows(['foc', 'jib']), rows(['Léa', 12], ['Tom', 9.5])],
  ['too many columns', rows(['foc', 'jib']), rows(['a', '<c r="XFD1"><v>1</v></c>'])],
])('leaves a sheet with %s, and makes no group', async (_, Mots, Autre) => {
  const grid = await gridOf(workbook({ Mots, Autre }));
  expect([grid.lines.at(-1), grid.notices]).toEqual([
    'foc|jib',
    [{ kind: 'otherSheets', read: ['Mots'], ignored: ['Autre'] }],
  ]);
});

test('joined sheets share the limit on rows', async () => {
  const half = rows(['a', 'b']).repeat(ROW_LIMIT / 2 + 1);
  expect(await parseFile('a.xlsx', workbook({ A: half, B: half.replaceAll('<t>a<', '<t>c<') }))).toEqual({
    kind: 'refused',
    cause: 'tooManyRows',
  });
});

test('sheets that are read in slices keep each text in its row', async () => {
  const count = 20_000;
  const lines = Array.from({ length: count }, (_, at) => {
    const cell = (column: number) => `<c t="s"><v>${(count - 1 - at) * 2 + column}</v></c>`;
    return `<row r="${at + 1}">${cell(0)}${cell(1)}</row>`;
  });
  const texts = lines.map((_, at) => `<si><t>m${at}</t></si><si><t>œuf ${at}</t></si>`).join('');
  const parts = workbookParts({ A: lines.slice(0, 15_000).join(''), B: lines.slice(15_000).join('') }, { texts });
  const reading = await readEntriesFile('a.xlsx', zip(parts));
  expect(reading.kind === 'read' ? reading.entries.map(({ key, value }) => `${key} ${value}`) : reading).toEqual(
    lines.map((_, at) => `m${count - 1 - at} œuf ${count - 1 - at}`),
  );
});

test('doubts a reading that leaves out a larger sheet', async () => {
  const file = workbook({ Aide: rows(['Lire', 'La mer']), U1: rows(HEADER, ['foc', 'jib']) });
  expect((await read(file)).doubts).toMatchObject([{ cause: 'largerSheet' }]);
});

test("keeps the entries above a later sheet's header", async () => {
  const file = workbook({ Mer: rows(HEADER, ['foc', 'jib']), Ciel: rows(['lune', 'moon'], HEADER, ['vent', 'wind']) });
  expect((await read(file)).pairs.map(([key]) => key)).toEqual(['foc', 'lune', 'vent']);
});

test('takes no value, note or chapter from a hidden column', () => {
  const table = [
    ['', 'Semaine 1 Léa', ''],
    ['foc', 'secret', 'jib'],
    ['', 'Semaine 2 Tom', ''],
    ['ris', 'privé', 'reef'],
  ];
  const sheet = table.map((cells, at) => ({ line: at + 1, cells }));
  const reading = toEntries({ kind: 'source', format: 'workbook', rows: sheet, hiddenColumns: [1] }, {});
  expect(reading).toMatchObject({
    entries: [{ key: 'foc', value: 'jib', note: undefined, chapter: undefined }, { value: 'reef' }],
  });
});

test('passes over a table of contents', async () => {
  const file = workbook({ Sommaire: rows(['U1', 'La mer']), U1: rows(HEADER, ['foc', 'jib']) });
  expect(await read(file)).toMatchObject({ pairs: [['foc', 'jib']], notices: [{ ignored: ['Sommaire'] }, {}] });
});

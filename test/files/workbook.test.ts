import { expect, it } from 'vitest';
import { readFile } from '../../src/dictionary/files/read.ts';
import { ROW_LIMIT, UNPACKED_BYTES_LIMIT } from '../../src/files/grid.ts';
import { read, rows, workbook, workbookParts, zip } from './support.ts';

const SHEET = 'xl/worksheets/0.xml';
const small = () => workbookParts({ Mots: rows(['a', 'b']) });

it.each([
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

it('counts dates from 1904 in an old Mac workbook', async () => {
  const file = workbook({ Mots: rows(['a', '<c s="1"><v>43861</v></c>']) }, { formats: [14], date1904: true });
  expect((await read(file)).pairs).toEqual([['a', '01/02/2024']]);
});

it('reads shared and rich texts at their row numbers', async () => {
  const texts = '<si><t>猫</t><rPh><t>ネコ</t></rPh></si><si><r><t>a &amp;</t></r><r><t> b_x000D_\nc</t></r></si>';
  const sheet = '<x:row r="7"><x:c r="C7" t="s"><x:v>0</x:v></x:c><x:c r="E7" t="s"><x:v>1</x:v></x:c></x:row>';
  const formatted = '<row r="1048576"><c r="XFD1048576" s="0"/></row>';
  const { entries } = await read(workbook({ Mots: sheet + formatted }, { texts }));
  expect(entries).toEqual([{ line: 7, key: '猫', value: 'a & b\nc' }]);
});

it('takes the result of a formula, and reports one that has none', async () => {
  const sheet = rows(
    ['a', '<c t="str"><f>A1</f><v>ok</v></c>'],
    ['b', '<c t="e"><f>1/0</f><v>#DIV/0!</v></c>'],
    ['c', '<c><f>1+1</f><v/></c>'],
    ['d', '<c t="b"><v>1</v></c>'],
  );
  expect(await read(workbook({ Mots: sheet }))).toMatchObject({
    entries: [{ value: 'ok' }, { value: 'VRAI' }],
    skipped: [2, 3].map((line) => ({ line, cause: 'cellError' })),
  });
});

it('reads the first visible table and names the other sheets', async () => {
  const sheets = {
    _Vieux: rows(['x', 'y']),
    Notes: rows(['Lis-moi']),
    Mots: rows(['a', 'b']),
    Vide: '',
    Suite: rows([1]),
  };
  expect(await read(workbook(sheets))).toMatchObject({
    pairs: [['a', 'b']],
    notices: [{ kind: 'otherSheets', read: 'Mots', ignored: ['Notes', 'Suite', '_Vieux'] }],
  });
});

it('reads sizes from zip64 fields', async () => {
  expect((await read(zip(small(), { zip64: true }))).pairs).toEqual([['a', 'b']]);
});

const bomb = () => workbookParts({ Mots: ' '.repeat(UNPACKED_BYTES_LIMIT) });
it.each([
  ['announces too much', () => zip(small(), { announced: new Map([[SHEET, 2 ** 31]]) }), 'hugeWorkbook'],
  ['unpacks to too much', () => zip(bomb()), 'hugeWorkbook'],
  ['lies about its size', () => zip(bomb(), { announced: new Map([[SHEET, 500]]) }), 'damagedWorkbook'],
  ['is too wide', () => workbook({ Mots: rows(['<c r="XFD1"><v>1</v></c>']) }), 'hugeWorkbook'],
  ['is too deep', () => workbook({ Mots: '<row r="999999999"><c><v>1</v></c></row>' }), 'hugeWorkbook'],
  ['has too many rows', () => workbook({ Mots: rows([1]).repeat(ROW_LIMIT + 1) }), 'tooManyRows'],
  ['is cut short', () => zip(small()).subarray(0, 300), 'damagedWorkbook'],
  ['has half a sheet', () => zip({ ...small(), [SHEET]: `<worksheet>${rows(['a', 'b'])}` }), 'damagedWorkbook'],
  ['has an altered byte', () => altered(zip(small())), 'damagedWorkbook'],
  ['holds nothing', () => workbook({ Mots: '' }), 'empty'],
])('refuses a workbook that %s', async (_, make, cause) => {
  expect(await readFile('mots.xlsx', make())).toEqual({ kind: 'refused', cause });
});

/** Changes the checksum of the last file, as a change of its content would show. */
function altered(archive: Buffer) {
  archive[archive.lastIndexOf('PK\x01\x02') + 16]! ^= 1;
  return archive;
}

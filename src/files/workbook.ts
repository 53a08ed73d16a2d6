// Reads the visible sheets of a workbook through SheetJS, with each cell as a French spreadsheet would display it.
// SheetJS is large and never yields, so only a child process loads this file. workbook-parts.ts prepares a zip for it.

import { read, set_cptable, type CellObject } from '@e965/xlsx';
import { format, isDateFormat, isValidFormat } from 'numfmt';
import { COLUMN_LIMIT, isFilled, LINE_LIMIT, ROW_LIMIT, type FileRefusal, type GridRow } from './grid.ts';
import type { Sheet, Workbook } from './sheets.ts';
import { odsOutline, odsSlices, unpackParts, xlsxSlices, type SheetOutline } from './workbook-parts.ts';
import type { ZippedFile } from './zip.ts';

/** Reads .xlsx, .xlsb, .ods or .numbers. Undefined for an OpenDocument file that has a password or is no workbook. */
export async function readZipped(files: ReadonlyMap<string, ZippedFile>): Promise<Workbook | FileRefusal | undefined> {
  try {
    const parts = await unpackParts(files);
    if (!parts) return { kind: 'refused', cause: 'hugeWorkbook' };
    const content = parts.get('content.xml');
    if (content && !content.includes(':spreadsheet')) return undefined;
    return content ? readSheets(odsSlices(parts, content), odsOutline(content)) : readSheets(xlsxSlices(parts));
  } catch {
    return { kind: 'refused', cause: 'damagedWorkbook' };
  }
}

/** Reads .xls. Undefined for anything else in the same container: a Word file, or a workbook with a password. */
export async function readCompound(bytes: Uint8Array): Promise<Workbook | FileRefusal | undefined> {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  // Excel 95 names its stream Book, and stores text in the code page of the author's computer. Those tables are large.
  if (file.includes('Book\0', 0, 'utf16le')) set_cptable(await import('@e965/xlsx/dist/cpexcel.full.mjs'));
  try {
    return readSheets([file]);
  } catch {
    return undefined;
  }
}

// Sheets

const SHEET_LIMIT = 255;
/** Excel's own limit for one cell. */
const CELL_LENGTH_LIMIT = 32_767;

const VALUES_ONLY = { dense: true, cellHTML: false, cellFormula: false, cellText: false };

type Display = (cell: CellObject | undefined) => string | undefined;

interface SheetSoFar extends Sheet {
  readonly rows: GridRow[];
  fault?: Sheet['fault'];
}

/** Each slice is the same workbook with the next rows of its sheets. Throws if it is damaged. */
function readSheets(slices: Iterable<Buffer>, ods?: readonly SheetOutline[]): Workbook | FileRefusal {
  const sheets: SheetSoFar[] = [];
  const keep = textKeeper();
  let outlines = ods;
  for (const slice of slices) {
    outlines ??= readOutlines(slice);
    if (outlines.length > SHEET_LIMIT) return { kind: 'refused', cause: 'hugeWorkbook' };
    const book = read(slice, { ...VALUES_ONLY, cellNF: true, cellText: ods !== undefined });
    const countsFrom1904 = Boolean(book.Workbook?.WBProps?.date1904);
    const display: Display = (cell) => keep(cell ? displayCell(cell, countsFrom1904) : '');
    for (const [at, { isHidden, ...outline }] of outlines.entries()) {
      if (isHidden) continue;
      const stored = book.Sheets[book.SheetNames[at] ?? ''];
      // SheetJS leaves out, without a word, a sheet that it could not read.
      if (!stored) throw new Error('A sheet is damaged');
      const rows = stored['!type'] === 'chart' ? [] : (stored['!data'] ?? []);
      const sheet = (sheets[at] ??= { ...outline, rows: [] });
      // Unlike a loop over the indexes, this costs nothing for the empty rows of a sheet that ends at row 1,048,576.
      for (const index of Object.keys(rows).map(Number)) {
        addRow(sheet, index + 1, rows[index] ?? [], display);
        // An .xls cannot be sliced, and its cells may fill most of the memory.
        rows[index] = [];
      }
    }
  }
  return { kind: 'workbook', sheets: sheets.filter(({ rows, fault }) => rows.length > 0 || fault) };
}

/** Hidden columns come only with the styles, which are too costly to ask for on every row. */
function readOutlines(file: Buffer): SheetOutline[] {
  const book = read(file, { ...VALUES_ONLY, cellStyles: true, sheetRows: 1 });
  return book.SheetNames.map((name, at) => ({
    name,
    isHidden: Boolean(book.Workbook?.Sheets?.[at]?.Hidden),
    hiddenColumns: book.Sheets[name]?.['!cols']?.flatMap(({ hidden }, column) => (hidden ? [column] : [])) ?? [],
  }));
}

/** Keeps one copy of each text. What SheetJS gives may be a piece of its XML, which would then all stay in memory. */
function textKeeper(): (text: string | undefined) => string | undefined {
  const kept = new Map<string, string>();
  return (text) => {
    if (!text || kept.has(text)) return text && kept.get(text);
    const copy = Buffer.from(text).toString();
    kept.set(copy, copy);
    return copy;
  };
}

function addRow(sheet: SheetSoFar, line: number, stored: readonly CellObject[], display: Display): void {
  if (sheet.fault) return;
  if (!Number.isInteger(line) || line < 1) throw new Error('A row has no number');
  const cells: string[] = [];
  const errors: number[] = [];
  for (const index of Object.keys(stored)) {
    const column = Number(index);
    const shown = display(stored[column]);
    if (shown !== undefined && !isFilled(shown)) continue;
    if (column >= COLUMN_LIMIT || line > LINE_LIMIT || (shown?.length ?? 0) > CELL_LENGTH_LIMIT) {
      sheet.fault = 'hugeWorkbook';
      return;
    }
    while (cells.length < column) cells.push('');
    cells.push(shown ?? '#N/A');
    if (shown === undefined) errors.push(column);
  }
  if (cells.length === 0) return;
  // The cells are copied to save memory: an array that grew by `push` keeps spare room.
  const row = { line, cells: cells.slice(), errors: errors.length > 0 ? errors : undefined };
  if (sheet.rows.push(row) > ROW_LIMIT) sheet.fault = 'tooManyRows';
}

// Cells

/** Excel displays its built-in formats according to the user's region, and SheetJS gives the American ones. */
const FRENCH_FORMATS = new Map([
  ['m/d/yy', 'dd/mm/yyyy'],
  ['d-mmm-yy', 'dd-mmm-yy'],
  ['d-mmm', 'dd-mmm'],
  ['h:mm', 'hh:mm'],
  ['h:mm:ss', 'hh:mm:ss'],
  ['m/d/yy h:mm', 'dd/mm/yyyy hh:mm'],
]);
const DAYS_FROM_1900_TO_1904 = 1462;
const FORMAT_LENGTH_LIMIT = 255;
const NO_FORMAT = /^(?:general|@|)$/i;

/** What the cell displays, or undefined for an error. */
function displayCell({ t: type, v: value, z: code = '', w: saved }: CellObject, from1904: boolean): string | undefined {
  if (type === 'e') return undefined;
  if (typeof value === 'boolean') return value ? 'VRAI' : 'FAUX';
  if (typeof value !== 'number') return typeof value === 'string' ? value : '';
  if (!Number.isFinite(value)) return undefined;
  if (saved === undefined || !NO_FORMAT.test(String(code))) return displayNumber(value, String(code), from1904);
  // SheetJS misses the formats of whole columns in .ods, but that file also saves what each cell displayed.
  if (/^\d\d?\/\d\d?\/\d+$/.test(saved)) return displayNumber(value, 'dd/mm/yyyy', from1904);
  return Math.abs(Number(saved) - value) < 1 ? saved.replace('.', ',') : saved.trim();
}

/** A number in French: `007`, `50%`, `1/2` or `14/07/1789`. */
function displayNumber(value: number, stored: string, countsFrom1904: boolean): string {
  const code = FRENCH_FORMATS.get(stored) ?? stored;
  // Keeps all 15 digits, although a narrow column would show an ISBN as 9,78207E+12.
  if (NO_FORMAT.test(code) || code.length > FORMAT_LENGTH_LIMIT || !isValidFormat(code))
    return String(Number(value.toPrecision(15))).replace('.', ',');
  const shift = countsFrom1904 && value >= 1 && isDateFormat(code) ? DAYS_FROM_1900_TO_1904 : 0;
  return format(code, value + shift, { locale: 'fr', throws: false }).trim();
}

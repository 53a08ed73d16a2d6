// Reads the rows of an .xlsx workbook, with each cell as French Excel would display it. The XML is streamed, so that
// a large workbook fits in the child process's memory. `readWorkbook`, near the end, is the entry point.

import { posix } from 'node:path';
import { Parser } from 'htmlparser2';
import { format, getFormatFromId, isDateFormat, isValidFormat } from 'numfmt';
import {
  COLUMN_LIMIT,
  hasSeveralCells,
  LINE_LIMIT,
  ROW_LIMIT,
  UNPACKED_BYTES_LIMIT,
  type FileRefusal,
  type Grid,
  type GridRow,
  type ReadWarning,
} from './grid.ts';
import { DamagedZip, type ZippedFile } from './zip.ts';

/** Ends a reading from deep inside the XML parser; `readWorkbook` turns it into a refusal. */
class WorkbookFault extends Error {
  readonly refusal: 'hugeWorkbook' | 'damagedWorkbook' | 'tooManyRows';

  constructor(refusal: WorkbookFault['refusal']) {
    super(refusal);
    this.refusal = refusal;
  }
}

type Attributes = Readonly<Record<string, string | undefined>>;

/** Element names come without their namespace prefix. */
interface Visitor {
  open?(name: string, attributes: Attributes, parent: string | undefined): void;
  close?(name: string, text: string): void;
}

/** Goes through one XML part of the workbook, and says whether it exists. */
type VisitPart = (path: string, visitor: Visitor) => Promise<boolean>;

const DEPTH_LIMIT = 64;

/** All the parts share one size limit, so that many small sheets cannot get round it. */
function partsOf(files: ReadonlyMap<string, ZippedFile>): VisitPart {
  let allowance = UNPACKED_BYTES_LIMIT;
  return async (path, visitor) => {
    const file = files.get(path);
    if (!file) return false;
    allowance -= file.size;
    if (allowance < 0) throw new WorkbookFault('hugeWorkbook');
    await visitXml(file, visitor);
    return true;
  };
}

async function visitXml(file: ZippedFile, visitor: Visitor): Promise<void> {
  const ancestors: string[] = [];
  let text = '';
  const parser = new Parser(
    {
      onopentag(tag, attributes): void {
        const name = tag.slice(tag.indexOf(':') + 1);
        visitor.open?.(name, attributes, ancestors.at(-1));
        if (ancestors.push(name) > DEPTH_LIMIT) throw new WorkbookFault('damagedWorkbook');
        text = '';
      },
      ontext(piece): void {
        text += piece;
      },
      onclosetag(): void {
        const name = ancestors.pop() ?? '';
        visitor.close?.(name, text);
        text = '';
      },
    },
    { xmlMode: true },
  );
  const decoder = new TextDecoder();
  for await (const chunk of file.unpack()) parser.write(decoder.decode(chunk, { stream: true }));
  if (ancestors.length > 0) throw new WorkbookFault('damagedWorkbook');
}

/** A number as its cell displays it in French: `007`, `50%`, `1/2` or `14/07/1789`. */
type Display = (value: number, style: number) => string;

// A workbook stores only the id of these built-in formats, and Excel displays them according to the user's region.
const FRENCH_FORMATS = new Map([
  [14, 'dd/mm/yyyy'],
  [15, 'dd-mmm-yy'],
  [16, 'dd-mmm'],
  [20, 'hh:mm'],
  [21, 'hh:mm:ss'],
  [22, 'dd/mm/yyyy hh:mm'],
]);
const DAYS_FROM_1900_TO_1904 = 1462;
const FORMAT_LENGTH_LIMIT = 255;

async function readDisplay(visit: VisitPart, path: string, countsFrom1904: boolean): Promise<Display> {
  const custom = new Map<number, string>();
  const styles: number[] = [];
  await visit(path, {
    open(name, { numFmtId, formatCode = '' }, parent): void {
      if (name === 'xf' && parent === 'cellXfs') styles.push(Number(numFmtId ?? 0));
      if (name !== 'numFmt' || parent !== 'numFmts') return;
      const isUsable = formatCode.length <= FORMAT_LENGTH_LIMIT && isValidFormat(formatCode);
      custom.set(Number(numFmtId), isUsable ? formatCode : '');
    },
  });
  return (value, style) => {
    const id = styles[style] ?? 0;
    const code = custom.get(id) ?? FRENCH_FORMATS.get(id) ?? getFormatFromId(id);
    // Keeps all 15 digits, although a narrow column would show an ISBN as 9,78207E+12.
    if (!code || /^(?:general|@)$/i.test(code)) return String(Number(value.toPrecision(15))).replace('.', ',');
    const shift = countsFrom1904 && value >= 1 && isDateFormat(code) ? DAYS_FROM_1900_TO_1904 : 0;
    return format(code, value + shift, { locale: 'fr', throws: false }).trim();
  };
}

/** Excel's own limit for one cell. */
const CELL_LENGTH_LIMIT = 32_767;

/** A cell's text, in which a workbook spells control characters as `_x000D_`. */
function cellText(stored: string): string {
  if (stored.length > CELL_LENGTH_LIMIT) throw new WorkbookFault('hugeWorkbook');
  // The text is copied, because a slice of a string would keep all the XML around it in memory.
  return Buffer.from(stored)
    .toString()
    .replace(/_x([\da-f]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)))
    .trim();
}

/** Gathers the runs of a rich text, without the pronunciation that Japanese Excel stores beside them. */
function richText(): Required<Visitor> & { take(): string } {
  let runs = '';
  let isShown = false;
  return {
    open(name, _, parent): void {
      isShown = name === 't' && parent !== 'rPh';
    },
    close(name, text): void {
      if (name === 't' && isShown) runs += text;
    },
    take(): string {
      const text = cellText(runs);
      runs = '';
      return text;
    },
  };
}

async function readSharedTexts(visit: VisitPart, path: string): Promise<string[]> {
  const texts: string[] = [];
  const rich = richText();
  await visit(path, {
    open: rich.open,
    close: (name, text) => (name === 'si' ? void texts.push(rich.take()) : rich.close(name, text)),
  });
  return texts;
}

interface Lookups {
  readonly texts: readonly string[];
  readonly display: Display;
}

const ERROR = '#N/A';

/** The rows that hold something. Empty ones cost nothing, so a sheet formatted down to its last row is read too. */
async function readSheet(visit: VisitPart, path: string, lookups: Lookups): Promise<GridRow[]> {
  const rows: GridRow[] = [];
  const inline = richText();
  let row: { line: number; cells: string[]; errors: number[] } = { line: 0, cells: [], errors: [] };
  let column = -1;
  let cell: Attributes = {};
  let stored: string | undefined;
  let hasFormula = false;

  function closeCell(): void {
    const lacksResult = hasFormula && (stored === undefined || (stored === '' && cell.t !== 'str'));
    const shown = lacksResult ? undefined : inline.take() || displayedCellText(cell, stored ?? '', lookups);
    if (shown === '') return;
    if (column >= COLUMN_LIMIT || row.line > LINE_LIMIT) throw new WorkbookFault('hugeWorkbook');
    while (row.cells.length < column) row.cells.push('');
    row.cells[column] = shown ?? ERROR;
    if (shown === undefined) row.errors.push(column);
  }

  const exists = await visit(path, {
    open(name, attributes, parent): void {
      if (name === 'row') {
        row = { line: Number(attributes.r ?? row.line + 1), cells: [], errors: [] };
        if (!Number.isInteger(row.line) || row.line < 1) throw new WorkbookFault('damagedWorkbook');
        column = -1;
      } else if (name === 'c') {
        column = attributes.r === undefined ? column + 1 : columnOf(attributes.r);
        cell = attributes;
        stored = undefined;
        hasFormula = false;
      } else inline.open(name, attributes, parent);
    },
    close(name, text): void {
      if (name === 'v') stored = text;
      else if (name === 'f') hasFormula = true;
      else if (name === 'c') closeCell();
      else if (name !== 'row') inline.close(name, text);
      else if (row.cells.length > 0 && rows.push(compact(row)) > ROW_LIMIT) throw new WorkbookFault('tooManyRows');
    },
  });
  if (!exists) throw new WorkbookFault('damagedWorkbook');
  return rows;
}

/** Copies the cells to save memory: an array that grew by `push` keeps spare room. */
function compact({ line, cells, errors }: GridRow): GridRow {
  return { line, cells: cells.slice(), errors: errors?.length ? errors : undefined };
}

/** `AB12` is in column 27, counting from 0. */
function columnOf(address: string): number {
  const letters = /^[A-Z]{1,7}/.exec(address)?.[0];
  if (letters === undefined) throw new WorkbookFault('damagedWorkbook');
  return Array.from(letters).reduce((total, letter) => total * 26 + parseInt(letter, 36) - 9, 0) - 1;
}

/** What the cell displays, or undefined for an error. */
function displayedCellText(
  { t: type = 'n', s: style = '0' }: Attributes,
  stored: string,
  lookups: Lookups,
): string | undefined {
  if (stored === '') return '';
  switch (type) {
    case 's':
      return lookups.texts[Number(stored)];
    case 'n':
      return Number.isFinite(Number(stored)) ? lookups.display(Number(stored), Number(style)) : undefined;
    case 'b':
      return stored === '1' || stored === 'true' ? 'VRAI' : 'FAUX';
    case 'e':
      return undefined;
    default:
      return cellText(stored);
  }
}

interface Sheet {
  readonly name: string;
  readonly path: string;
  readonly isHidden: boolean;
}

const SHEET_LIMIT = 255;
/** Excel's own limit. */
const SHEET_NAME_LIMIT = 31;

/** The first visible sheet that looks like a table, with a notice naming the other sheets that hold something. */
export async function readWorkbook(files: ReadonlyMap<string, ZippedFile>): Promise<Grid | FileRefusal> {
  const announced = [...files].reduce((total, [name, { size }]) => total + (name.endsWith('.xml') ? size : 0), 0);
  if (announced > UNPACKED_BYTES_LIMIT) return { kind: 'refused', cause: 'hugeWorkbook' };
  try {
    return await readSheets(partsOf(files));
  } catch (error) {
    if (error instanceof WorkbookFault) return { kind: 'refused', cause: error.refusal };
    if (error instanceof DamagedZip) return { kind: 'refused', cause: 'damagedWorkbook' };
    throw error;
  }
}

async function readSheets(visit: VisitPart): Promise<Grid | FileRefusal> {
  const { sheets, pathOf, countsFrom1904 } = await readContents(visit);
  const texts = await readSharedTexts(visit, pathOf('sharedStrings'));
  const display = await readDisplay(visit, pathOf('styles'), countsFrom1904);
  const filled: { name: string; rows: GridRow[] }[] = [];
  let grid: (typeof filled)[number] | undefined;
  for (const { name, path } of sheets.toSorted((left, right) => Number(left.isHidden) - Number(right.isHidden))) {
    if (grid) {
      if (await holdsSomething(visit, path)) filled.push({ name, rows: [] });
      continue;
    }
    const rows = await readSheet(visit, path, { texts, display });
    if (rows.length > 0) filled.push({ name, rows });
    if (rows.some(hasSeveralCells)) grid = filled.at(-1);
  }
  const chosen = grid ?? filled[0];
  if (!chosen) return { kind: 'refused', cause: 'empty' };
  const ignored = filled.filter((sheet) => sheet !== chosen).map(({ name }) => name);
  const notices: ReadWarning[] = ignored.length > 0 ? [{ kind: 'otherSheets', read: chosen.name, ignored }] : [];
  return { kind: 'grid', rows: chosen.rows, notices };
}

async function holdsSomething(visit: VisitPart, path: string): Promise<boolean> {
  let found = false;
  await visit(path, { close: (name, text) => void (found ||= (name === 'v' || name === 't') && text !== '') });
  return found;
}

async function readContents(
  visit: VisitPart,
): Promise<{ sheets: Sheet[]; pathOf: (type: string) => string; countsFrom1904: boolean }> {
  const byId = new Map<string, string>();
  const byType = new Map<string, string>();
  await visit('xl/_rels/workbook.xml.rels', {
    open(_, { Id: id = '', Type: type = '', Target: target }): void {
      if (target === undefined) return;
      const path = posix.resolve('/xl', target).slice(1);
      byId.set(id, path);
      byType.set(posix.basename(type), path);
    },
  });
  const sheets: Sheet[] = [];
  let countsFrom1904 = false;
  await visit('xl/workbook.xml', {
    open(element, { name = '', state = 'visible', date1904, ...others }): void {
      if (element === 'workbookPr') countsFrom1904 ||= date1904 === '1' || date1904 === 'true';
      if (element !== 'sheet') return;
      const id = Object.entries(others).find(([attribute]) => attribute.endsWith(':id'))?.[1];
      const path = byId.get(id ?? '') ?? '';
      sheets.push({ name: name.slice(0, SHEET_NAME_LIMIT), path, isHidden: state !== 'visible' });
      if (sheets.length > SHEET_LIMIT) throw new WorkbookFault('hugeWorkbook');
    },
  });
  if (sheets.length === 0) throw new WorkbookFault('damagedWorkbook');
  return { sheets, pathOf: (type) => byType.get(type) ?? `xl/${type}.xml`, countsFrom1904 };
}

import { posix } from 'node:path';
import { UNPACKED_BYTES_LIMIT } from '../../limits/spreadsheet.ts';
import { hasSeveralCells, type Grid, type Row } from '../grid.ts';
import type { Notice } from '../notice.ts';
import type { FileRefusal } from '../refusal.ts';
import { DamagedZip, type ZippedFile } from '../zip.ts';
import { readDisplay } from './numbers.ts';
import { partsOf, WorkbookFault, type VisitPart } from './parts.ts';
import { readSheet } from './sheet.ts';
import { readSharedTexts } from './texts.ts';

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
  const filled: { name: string; rows: Row[] }[] = [];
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
  const notices: Notice[] = ignored.length > 0 ? [{ kind: 'otherSheets', read: chosen.name, ignored }] : [];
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

import { COLUMN_LIMIT, LINE_LIMIT, ROW_LIMIT } from '../../limits/spreadsheet.ts';
import type { Row } from '../grid.ts';
import type { Display } from './numbers.ts';
import { WorkbookFault, type Attributes, type VisitPart } from './parts.ts';
import { cellText, richText } from './texts.ts';

export interface Lookups {
  readonly texts: readonly string[];
  readonly display: Display;
}

const ERROR = '#N/A';

/** The rows that hold something. Empty ones cost nothing, so a sheet formatted down to its last row is read too. */
export async function readSheet(visit: VisitPart, path: string, lookups: Lookups): Promise<Row[]> {
  const rows: Row[] = [];
  const inline = richText();
  let row: { line: number; cells: string[]; errors: number[] } = { line: 0, cells: [], errors: [] };
  let column = -1;
  let cell: Attributes = {};
  let stored: string | undefined;
  let hasFormula = false;

  function closeCell(): void {
    const lacksResult = hasFormula && (stored === undefined || (stored === '' && cell.t !== 'str'));
    const shown = lacksResult ? undefined : inline.take() || show(cell, stored ?? '', lookups);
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

/** Without the spare room of lists that grew. */
function compact({ line, cells, errors }: Row): Row {
  return { line, cells: cells.slice(), errors: errors?.length ? errors : undefined };
}

/** `AB12` is in column 27, counting from 0. */
function columnOf(address: string): number {
  const letters = /^[A-Z]{1,7}/.exec(address)?.[0];
  if (letters === undefined) throw new WorkbookFault('damagedWorkbook');
  return Array.from(letters).reduce((total, letter) => total * 26 + parseInt(letter, 36) - 9, 0) - 1;
}

/** What the cell displays, or undefined for an error. */
function show({ t: type = 'n', s: style = '0' }: Attributes, stored: string, lookups: Lookups): string | undefined {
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

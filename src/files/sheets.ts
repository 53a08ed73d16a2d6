// Turns the sheets of a workbook into one table: the first that has two columns, and those that continue it.

import {
  hasSeveralCells,
  mostly,
  ROW_LIMIT,
  type FileRefusal,
  type Grid,
  type GridRow,
  type ReadWarning,
} from './grid.ts';

export interface Sheet {
  readonly name: string;
  readonly rows: readonly GridRow[];
  readonly hiddenColumns: readonly number[];
  /** Its rows stop at this limit, which refuses the file only if the sheet is one of those to read. */
  readonly fault?: 'hugeWorkbook' | 'tooManyRows';
}

/** Only the visible sheets that hold something. */
export interface Workbook {
  readonly kind: 'workbook';
  readonly sheets: readonly Sheet[];
}

/** The rows with which a later sheet continues the first, or undefined if it is another table. */
type Continuation = (first: readonly GridRow[], later: readonly GridRow[]) => readonly GridRow[] | undefined;

/** What spreadsheets call a new sheet, in the major languages. */
const DEFAULT_NAME =
  /^(?:feuil(?:le)?|sheet|tabelle(?:nblatt)?|hoja|foglio|planilha|folha|blad|arkusz|лист|シート|工作表|시트) ?\d*(?: \(\d+\))?$/i;

/** A table of contents is short, and mostly names other sheets. */
function isContents({ rows }: Sheet, all: readonly Sheet[]): boolean {
  const names = new Set(all.map(({ name }) => name));
  return rows.length <= 2 * all.length && mostly(rows, ({ cells }) => cells.some((cell) => names.has(cell)), 0.5);
}

/** Starts from the `chosen` sheet, or else the first table. Without `continuation`, only that one is read. A notice names those that are left. */
export function joinSheets({ sheets }: Workbook, continuation?: Continuation, chosen = -1): Grid | FileRefusal {
  const first =
    sheets[chosen] ??
    sheets.find((sheet) => sheet.fault ?? (sheet.rows.some(hasSeveralCells) && !isContents(sheet, sheets))) ??
    sheets[0];
  if (!first) return { kind: 'refused', cause: 'empty' };
  const read: Sheet[] = [];
  const ignored: string[] = [];
  for (const sheet of [first, ...sheets.filter((other) => other !== first)]) {
    const rows = sheet === first ? sheet.rows : continuation?.(first.rows, sheet.rows);
    if (!rows) ignored.push(sheet.name);
    else if (sheet.fault) return { kind: 'refused', cause: sheet.fault };
    else if (rows.length > 0) read.push({ ...sheet, rows });
  }
  const rows = read.flatMap(({ name, rows: own }) =>
    read.length === 1 || DEFAULT_NAME.test(name) ? own : own.map((row) => ({ ...row, group: name })),
  );
  if (rows.length > ROW_LIMIT) return { kind: 'refused', cause: 'tooManyRows' };
  const notices: ReadWarning[] =
    ignored.length > 0 ? [{ kind: 'otherSheets', read: read.map(({ name }) => name), ignored }] : [];
  return { kind: 'grid', rows, hiddenColumns: [...new Set(read.flatMap((sheet) => sheet.hiddenColumns))], notices };
}

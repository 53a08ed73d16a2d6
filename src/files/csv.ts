// Writes CSV files that Excel opens safely. Reading them is in csv-reader.ts, which loads only for an import.

import { stringify } from 'csv-stringify/sync';

/** Without it, Excel takes a CSV file for Windows-1252. */
export const BYTE_ORDER_MARK = '\ufeff';

/** What Excel would run as a formula. Leading apostrophes match too, so that removing one always restores the text. */
const FORMULA = /^'*[=+\-@＝＋－＠]/;

/** Writes rows that French Excel opens by double-click. An apostrophe stops a cell from running as a formula. */
export function csvRows(rows: readonly (readonly string[])[]): string {
  const escaped = rows.map((cells) => cells.map((cell) => (FORMULA.test(cell) ? `'${cell}` : cell)));
  // LibreOffice also cuts at commas and tabs by default, which could start a cell with `=`.
  return stringify(escaped, { delimiter: ';', record_delimiter: '\r\n', quoted_match: /[,\t\n]/ });
}

export function csvFile(rows: readonly (readonly string[])[]): Buffer {
  return Buffer.from(BYTE_ORDER_MARK + csvRows(rows));
}

/** Removes the apostrophe that `csvRows` put before a formula. */
export function unescapeFormula(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}

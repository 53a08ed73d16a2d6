import { stringify } from 'csv-stringify/sync';

/** Without it, Excel takes a CSV file for Windows-1252. */
export const BYTE_ORDER_MARK = '\ufeff';

// Text that already starts with apostrophes gets one more, so that taking one off always restores it.
const FORMULA = /^'*[=+\-@＝＋－＠]/;

/** Rows as French Excel opens them by double-click, with an apostrophe before whatever it would run. */
export function csvRows(rows: readonly (readonly string[])[]): string {
  const guarded = rows.map((cells) => cells.map((cell) => (FORMULA.test(cell) ? `'${cell}` : cell)));
  // LibreOffice also cuts at commas and tabs by default, which could start a cell with `=`.
  return stringify(guarded, { delimiter: ';', record_delimiter: '\r\n', quoted_match: /[,\t\n]/ });
}

export function csvFile(rows: readonly (readonly string[])[]): Buffer {
  return Buffer.from(BYTE_ORDER_MARK + csvRows(rows));
}

/** A cell without the apostrophe that `csvRows` added. */
export function unguard(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}

// A scenario's result: a table, in which some figures have a target.

/** A figure that must not exceed its limit. */
interface Target {
  readonly value: number;
  readonly limit: number;
}

type Cell = string | number | Target;

/** A row's keys are the table's headings. */
export type Row = Readonly<Record<string, Cell>>;

export function atMost(limit: number | undefined, value: number): Cell {
  return limit === undefined ? value : { value, limit };
}

function isMissed(cell: Cell): boolean {
  // Written so that a figure that is not a number misses too.
  return typeof cell === 'object' && !(cell.value <= cell.limit);
}

export function missesATarget(rows: readonly Row[]): boolean {
  return rows.some((row) => Object.values(row).some(isMissed));
}

export function toMarkdown(rows: readonly Row[]): string {
  const headings = Object.keys(rows[0] ?? {});
  const lines = [headings, headings.map(() => '---'), ...rows.map((row) => Object.values(row).map(format))];
  return lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

/** Three significant digits, or all those of a large number. */
export function format(cell: Cell): string {
  if (typeof cell === 'string') return cell;
  if (typeof cell === 'object') return `${format(cell.value)} (${isMissed(cell) ? '**misses** ' : '≤ '}${cell.limit})`;
  return cell.toLocaleString('en', cell < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });
}

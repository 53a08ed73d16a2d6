import { hasSeveralCells, HEADING_ROWS, isFilled, type Row } from '../../spreadsheet/grid.ts';
import { columnName, namesBothColumns, varietyOf } from './column-names.ts';
import { areNumbers, mostly, NUMBER } from './column-profile.ts';
import type { Doubt } from './reading.ts';
import type { Source } from './source.ts';

export interface Sections {
  readonly titles: readonly Row[];
  readonly header?: Row;
  readonly body: readonly Row[];
  readonly doubt?: Doubt;
}

/** The two doubts say which way the row was read: `maybeEntry` as a header, `maybeHeader` as an entry. */
type Verdict = 'header' | 'maybeEntry' | 'maybeHeader' | 'entry';

const ROWS_LOOKED_AT = 200;
const CELLS_LOOKED_AT = 30;
/** Under this many rows, a first row that looks unlike the others is chance. */
const ENOUGH_ROWS = 6;

/** Sorts rows into titles, a header and a body. `isHeader` is the member's word on the first row of several cells. */
export function sectionsOf({ rows, headerLine }: Source, isHeader?: boolean): Sections {
  const start = startOf(rows.slice(0, HEADING_ROWS));
  const first = rows[start];
  if (!first) return { titles: [], body: rows };
  const below = rows.slice(start + 1);
  const said = isHeader ?? (first.line === headerLine ? true : undefined);
  const verdict = said === undefined ? verdictOn(first, below) : said ? 'header' : 'entry';
  const doubt = verdict === 'header' || verdict === 'entry' ? undefined : { cause: verdict, line: first.line };
  if (verdict === 'header' || verdict === 'maybeEntry') {
    return { titles: rows.slice(0, start), header: first, body: below.filter((row) => !repeats(row, first)), doubt };
  }
  // With no header to close the title, a lone cell past the first row is more likely a key that lacks its value.
  const end = rows.findIndex((row, index) => index === start || (index > 0 && !isComment(row)));
  return { titles: rows.slice(0, end), body: rows.slice(end), doubt };
}

/** Further down, `front;back` is a word to learn, unless the rows above are too narrow to be entries. */
function startOf(top: readonly Row[]): number {
  const widths = top.map((row) => (isComment(row) ? 0 : row.cells.filter(isFilled).length));
  const named = top.findIndex(
    ({ cells }, at) => (widths[at] ?? 0) > Math.max(1, ...widths.slice(0, at)) && namesBothColumns(cells),
  );
  return named === -1 ? widths.findIndex((width) => width > 1) : named;
}

function isComment(row: Row): boolean {
  const [start = ''] = row.cells;
  return start.startsWith('# ') && (start.includes(':') || !hasSeveralCells(row));
}

/** Files put end to end repeat their header, byte order mark included. */
function repeats({ cells }: Row, header: Row): boolean {
  return (
    cells.length === header.cells.length && cells.every((cell, at) => cell.replace(/^\ufeff/, '') === header.cells[at])
  );
}

function verdictOn(first: Row, below: readonly Row[]): Verdict {
  const cells = first.cells.slice(0, CELLS_LOOKED_AT);
  const others = below.slice(0, ROWS_LOOKED_AT).filter((row) => hasSeveralCells(row) && !repeats(row, first));
  const named = cells.filter((cell) => columnName(cell));
  const comesAgain = (row: Row): boolean =>
    named.every((cell) => row.cells.includes(cell)) &&
    row.cells.some((cell) => isFilled(cell) && !cells.includes(cell));
  const verdicts = [
    others.some(comesAgain) || (named.length === 1 && cells.some(isSentence))
      ? 'entry'
      : verdictByNames(named, cells.filter(isFilled).length),
    verdictByLooks(cells, others),
  ];
  return (['header', 'maybeEntry', 'maybeHeader'] as const).find((verdict) => verdicts.includes(verdict)) ?? 'entry';
}

function isCapitalised(cell: string): boolean {
  return /^\s*\p{Lu}/u.test(cell);
}

function isSentence(cell: string): boolean {
  return cell.length > 20 && /[.!]\s*$/.test(cell);
}

function verdictByNames(cells: readonly string[], width: number): Verdict {
  const names = cells.flatMap((cell) => columnName(cell) ?? []);
  const main = names.filter(({ role }) => role !== 'aside');
  const asides = names.filter(({ role, isSure }) => role === 'aside' && isSure).length;
  if (varietyOf(main) > 1 || (main.length > 0 && asides > 0) || asides > 2) return 'header';
  const [name] = main;
  if (!name) return 'entry';
  // `mot;word` and `anglais;English` are words to learn, while `Word;Mot` may name two columns.
  if (main.length > 1 && main.every(({ isSure, language }) => isSure || language))
    return cells.every(isCapitalised) ? 'maybeEntry' : 'entry';
  // Nothing but its meaning sets `polish;cirer` apart from the pairs below.
  const isPlainPair = width === 2 && cells.length === 1 && cells.every((cell) => /^\s*\p{Ll}+\s*$/u.test(cell));
  if (name.isSure && main.length === 1) return isPlainPair ? 'maybeEntry' : 'header';
  if (!name.role) return 'entry';
  return cells.some(isCapitalised) ? 'maybeEntry' : 'maybeHeader';
}

function verdictByLooks(cells: readonly string[], others: readonly Row[]): Verdict {
  const columns = cells
    .map((top, at) => ({
      top: top.trim(),
      texts: others.map((row) => row.cells[at]?.slice(0, 100).trim() ?? '').filter(isFilled),
    }))
    .filter(({ texts }) => texts.length > 1);
  const isAboveNumbers = ({ top, texts }: (typeof columns)[number], at: number): boolean => {
    if (/\d/.test(top)) return false;
    if (at === 0 && columns.length > 2) return areNumbers(texts, 1);
    return (at === 0 || (top !== '' && columns.length > 2)) && texts.every((text) => NUMBER.test(text));
  };
  if (columns.some(isAboveNumbers)) return 'header';
  if (others.length < ENOUGH_ROWS || cells.some((cell) => cell.length > 30)) return 'entry';
  const isLatin = (text: string): boolean => /\p{Script=Latin}/u.test(text);
  const underLatin = columns.filter(({ top }) => /^[\p{Script=Latin} _]+$/u.test(top));
  if (underLatin.some(({ texts }) => !texts.some(isLatin))) return 'header';
  if (underLatin.some(({ texts }) => !mostly(texts, isLatin, 0.2))) return 'maybeHeader';
  const stands = columns.filter(
    ({ top, texts }) => /^\p{Lu}/u.test(top) && mostly(texts, (text) => /^\p{Ll}/u.test(text), 0.9),
  );
  return stands.length > 1 ? 'maybeHeader' : 'entry';
}

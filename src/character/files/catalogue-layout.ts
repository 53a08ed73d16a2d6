import { filledColumns, hasSeveralCells, HEADING_ROWS, type Row } from '../../spreadsheet/grid.ts';
import { fold } from '../../text/normalise.ts';
import type { TypedItem } from '../item-draft-rules.ts';

/** Where the items stand in a catalogue file. */
export interface Layout {
  readonly titles: readonly Row[];
  readonly header?: Row;
  readonly body: readonly Row[];
  /** -1 for a column that the header lacks. */
  readonly columns: Readonly<Record<keyof TypedItem, number>>;
  /** How many cells a line may have. */
  readonly width: number;
  readonly weighsInGrams: boolean;
}

// A name may be followed by a unit or a precision: « Poids (kg) », « Nom de l'objet ».
const NAME = /^(?:nom|name|objet|item|article)s?\b\D*$/;
const PRICE = /^(?:prix|price|cout|cost|tarif)s?\b\D*$/;
const WEIGHT = /^(?:poids|weight|masse|mass)\b\D*$/;
const EFFECT = /^(?:effet|effect|bonus)s?\b\D*$/;
const IN_GRAMS = /\b(?:g|grammes?|grams?)\b/;
const NAME_LENGTH_LIMIT = 40;
const COLUMNS_LOOKED_AT = 30;

function namesOf(cells: readonly string[]): string[] {
  return cells.slice(0, COLUMNS_LOOKED_AT).map((cell) => (cell.length > NAME_LENGTH_LIMIT ? '' : fold(cell)));
}

function columnsOf(names: readonly string[]): Layout['columns'] {
  const find = (pattern: RegExp): number => names.findIndex((name) => pattern.test(name));
  const effect = find(EFFECT) === -1 ? names.indexOf('description') : find(EFFECT);
  return { name: find(NAME), price: find(PRICE), weight: find(WEIGHT), effect };
}

function hasNumber(cells: readonly string[]): boolean {
  return cells.some((cell) => /^\s*\d/.test(cell));
}

export function isHeader(cells: readonly string[]): boolean {
  return Object.values(columnsOf(namesOf(cells))).filter((column) => column !== -1).length >= 2 && !hasNumber(cells);
}

export function layoutOf(rows: readonly Row[]): Layout {
  const top = rows.slice(0, HEADING_ROWS);
  const start = top.findIndex((row) => isHeader(row.cells) || (hasSeveralCells(row) && hasNumber(row.cells)));
  const header = rows[start];
  if (!header || !isHeader(header.cells)) return layoutWithoutHeader(rows);
  const names = namesOf(header.cells);
  const columns = columnsOf(names);
  const weighsInGrams = IN_GRAMS.test(names[columns.weight] ?? '');
  const width = header.cells.length;
  return { titles: rows.slice(0, start), header, body: rows.slice(start + 1), columns, width, weighsInGrams };
}

function layoutWithoutHeader(rows: readonly Row[]): Layout {
  // Past the first row, a lone cell is more likely an item that lacks its price, unless it is a comment.
  const isTitle = (row: Row, index: number): boolean =>
    !hasSeveralCells(row) && (index === 0 || row.cells[0]?.startsWith('#') === true);
  const start = Math.max(
    rows.findIndex((row, index) => !isTitle(row, index)),
    0,
  );
  const body = rows.slice(start);
  const [name = 0] = filledColumns(body, 1);
  const columns = { name, price: name + 1, weight: name + 2, effect: name + 3 };
  return { titles: rows.slice(0, start), body, columns, width: name + 4, weighsInGrams: false };
}

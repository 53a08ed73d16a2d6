// Reads a shop's catalogue from a CSV file or a workbook, in a child process. A file is taken whole or not at all: if
// any line is faulty, the result lists every fault instead. items.ts has the rules for a single item.

import { foldForSearch } from '../core/text.ts';
import { COLUMN_MARKS, cutGrid, findSeparator } from '../files/csv-reader.ts';
import { unescapeFormula } from '../files/csv.ts';
import {
  filledColumns,
  hasSeveralCells,
  HEADING_ROWS,
  isFilled,
  warningsFor,
  type FileRefusal,
  type Grid,
  type GridRow,
  type PlainText,
  type ReadWarning,
} from '../files/grid.ts';
import { openFile } from '../files/open.ts';
import { joinSheets } from '../files/sheets.ts';
import { CATALOGUE_LIMIT, itemKey, readItem, type ItemDraft, type ItemFault, type TypedItem } from './items.ts';

// A column's name may be followed by a unit or more words: « Poids (kg) », « Nom de l'objet ».
const NAME_COLUMN = /^(?:nom|name|objet|item|article)s?\b\D*$/;
const PRICE_COLUMN = /^(?:prix|price|cout|cost|tarif)s?\b\D*$/;
const WEIGHT_COLUMN = /^(?:poids|weight|masse|mass)\b\D*$/;
const EFFECT_COLUMN = /^(?:effet|effect|bonus)s?\b\D*$/;
const IN_GRAMS = /\b(?:g|grammes?|grams?)\b/;
const HEADER_CELL_LENGTH_LIMIT = 40;
const COLUMNS_LOOKED_AT = 30;
/** Matches what is left of a weight such as « 6,5 kg » after a comma-separated file splits it at the comma. */
const DECIMALS = /^\d+\s*(?:kg\s*)?$/i;

export type CatalogueFault = { readonly line: number } & (
  | ItemFault
  /** The item on `firstLine` has the same name, ignoring emoji, case and accents. */
  | { readonly cause: 'duplicate'; readonly firstLine: number }
  /** The header on this line lacks a column. No other fault is reported with it. */
  | { readonly cause: 'missingColumn'; readonly column: 'name' | 'price' | 'weight' }
  /** The file has `count` items, and this line is the first past CATALOGUE_LIMIT. It is the only fault reported. */
  | { readonly cause: 'tooManyItems'; readonly count: number }
  /** A line named « Total » whose price is the sum of those above, so probably not an item. */
  | { readonly cause: 'totalRow' }
  /** More cells than there are columns: often a separator inside the name or the effect. */
  | { readonly cause: 'extraCells' }
  /** A comma could be a separator or a decimal comma. Using `;` or a decimal point removes the doubt. */
  | { readonly cause: 'decimalComma' }
  /** A workbook cell that shows an error such as `#N/A`, or a formula saved without its result. */
  | { readonly cause: 'cellError' }
);

export type CatalogueReading =
  | { readonly kind: 'read'; readonly items: readonly ItemDraft[]; readonly notices: readonly ReadWarning[] }
  | { readonly kind: 'faulty'; readonly faults: readonly CatalogueFault[] }
  | FileRefusal;

/** Which rows and columns of a catalogue file hold the items. */
interface CatalogueLayout {
  readonly titles: readonly GridRow[];
  readonly header?: GridRow;
  readonly body: readonly GridRow[];
  /** -1 for a column that the header lacks. */
  readonly columns: Readonly<Record<keyof TypedItem, number>>;
  /** How many cells a line may have. */
  readonly width: number;
  readonly weighsInGrams: boolean;
}

/** All the items of a file, or every faulty line. */
export async function readCatalogue(filename: string, bytes: Uint8Array): Promise<CatalogueReading> {
  const content = await openFile(filename, bytes);
  if (content.kind === 'refused') return content;
  // Only one sheet is read: another with the same columns is more likely last year's prices than more items.
  const grid = content.kind === 'text' ? splitIntoGrid(content) : joinSheets(content);
  if (grid.kind === 'refused') return grid;
  const layout = findLayout(grid.rows);
  const { body, header, columns } = layout;
  const column = (['name', 'price', 'weight'] as const).find((field) => columns[field] === -1);
  if (header && column) return { kind: 'faulty', faults: [{ line: header.line, cause: 'missingColumn', column }] };
  if (body.length === 0) return { kind: 'refused', cause: 'empty' };
  const excess = body[CATALOGUE_LIMIT];
  if (excess) return { kind: 'faulty', faults: [{ line: excess.line, cause: 'tooManyItems', count: body.length }] };
  return readItems(grid, layout);
}

function splitIntoGrid(source: PlainText): Grid | FileRefusal {
  const separator = findSeparator(source.text, COLUMN_MARKS, isHeader);
  return typeof separator === 'string' ? cutGrid(source, separator) : separator;
}

// Finding the header and the columns

function findLayout(rows: readonly GridRow[]): CatalogueLayout {
  const top = rows.slice(0, HEADING_ROWS);
  const start = top.findIndex((row) => isHeader(row.cells) || (hasSeveralCells(row) && hasNumber(row.cells)));
  const header = rows[start];
  if (!header || !isHeader(header.cells)) return layoutWithoutHeader(rows);
  const names = foldNames(header.cells);
  const columns = findColumns(names);
  const weighsInGrams = IN_GRAMS.test(names[columns.weight] ?? '');
  const width = header.cells.length;
  return { titles: rows.slice(0, start), header, body: rows.slice(start + 1), columns, width, weighsInGrams };
}

function layoutWithoutHeader(rows: readonly GridRow[]): CatalogueLayout {
  // A one-cell row is a title if it comes first or starts with #. Any other is probably an item that lacks its price.
  const isTitle = (row: GridRow, index: number): boolean =>
    !hasSeveralCells(row) && (index === 0 || row.cells[0]?.startsWith('#') === true);
  const firstItem = rows.findIndex((row, index) => !isTitle(row, index));
  const start = Math.max(firstItem, 0);
  const body = rows.slice(start);
  const [name = 0] = filledColumns(body, 1);
  const columns = { name, price: name + 1, weight: name + 2, effect: name + 3 };
  return { titles: rows.slice(0, start), body, columns, width: name + 4, weighsInGrams: false };
}

function isHeader(cells: readonly string[]): boolean {
  return (
    Object.values(findColumns(foldNames(cells))).filter((column) => column !== -1).length >= 2 && !hasNumber(cells)
  );
}

function hasNumber(cells: readonly string[]): boolean {
  return cells.some((cell) => /^\s*\d/.test(cell));
}

function foldNames(cells: readonly string[]): string[] {
  return cells
    .slice(0, COLUMNS_LOOKED_AT)
    .map((cell) => (cell.length > HEADER_CELL_LENGTH_LIMIT ? '' : foldForSearch(cell)));
}

function findColumns(names: readonly string[]): CatalogueLayout['columns'] {
  const find = (pattern: RegExp): number => names.findIndex((name) => pattern.test(name));
  const effect = find(EFFECT_COLUMN) === -1 ? names.indexOf('description') : find(EFFECT_COLUMN);
  return { name: find(NAME_COLUMN), price: find(PRICE_COLUMN), weight: find(WEIGHT_COLUMN), effect };
}

// Reading the items

function readItems({ separator, notices }: Grid, layout: CatalogueLayout): CatalogueReading {
  const items: ItemDraft[] = [];
  const faults: CatalogueFault[] = [];
  const firstLines = new Map<string, number>();
  const rows = separator === ',' ? layout.body.map((row) => rejoinWeight(row, layout)) : layout.body;
  for (const row of rows) {
    const { line } = row;
    const item = readRow(row, layout, separator);
    if ('cause' in item) {
      faults.push(item);
      continue;
    }
    const firstLine = firstLines.get(itemKey(item.name));
    if (firstLine === undefined) firstLines.set(itemKey(item.name), line);
    else faults.push({ line, cause: 'duplicate', firstLine });
    if (isTotal(item, items)) faults.push({ line, cause: 'totalRow' });
    items.push(item);
  }
  if (faults.length > 0) return { kind: 'faulty', faults };
  const known = Object.values(layout.columns);
  const withExtras = rows.filter(({ cells }) => cells.some((cell, at) => isFilled(cell) && !known.includes(at)));
  const heading: ReadWarning[] = layout.header ? [{ kind: 'header', line: layout.header.line }] : [];
  const all = [
    ...notices,
    ...warningsFor('title', layout.titles),
    ...heading,
    ...warningsFor('extraColumns', withExtras),
  ];
  return { kind: 'read', items, notices: all };
}

/** Rejoins a weight split at its comma, as in `Épée,5,6,5,Attaque +3`. It cannot be the price, which is whole. */
function rejoinWeight(row: GridRow, { columns: { weight }, width }: CatalogueLayout): GridRow {
  const [whole = '', decimals = ''] = row.cells.slice(weight, weight + 2);
  if (row.cells.length <= width || !/^\s*(?:0|[1-9]\d*)$/.test(whole) || !DECIMALS.test(decimals)) return row;
  return { ...row, cells: row.cells.toSpliced(weight, 2, `${whole},${decimals}`) };
}

function readRow(
  { line, cells, errors }: GridRow,
  layout: CatalogueLayout,
  separator?: string,
): ItemDraft | CatalogueFault {
  const { columns, width, weighsInGrams } = layout;
  if (errors?.some((column) => Object.values(columns).includes(column))) return { line, cause: 'cellError' };
  const cell = (column: number): string => unescapeFormula(cells[column]?.trim() ?? '');
  // `Carquois,3,1,5` is ambiguous: it could weigh 1,5 kg, or weigh 1 kg and have the effect « 5 ».
  if (separator === ',' && DECIMALS.test(cells[columns.effect] ?? '')) return { line, cause: 'decimalComma' };
  if (separator !== undefined && cells.findLastIndex(isFilled) >= width) return { line, cause: 'extraCells' };
  const weight = cell(columns.weight);
  const reading = readItem({
    name: cell(columns.name),
    price: cell(columns.price),
    weight: weighsInGrams && /\d$/.test(weight) ? `${weight} g` : weight,
    effect: cell(columns.effect),
  });
  if (reading.kind === 'item') return reading.item;
  const { kind: _, ...fault } = reading;
  return { line, ...fault };
}

function isTotal({ name, price }: ItemDraft, above: readonly ItemDraft[]): boolean {
  return itemKey(name) === 'total' && price > 0 && price === above.reduce((sum, item) => sum + item.price, 0);
}

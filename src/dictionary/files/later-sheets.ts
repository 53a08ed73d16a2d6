// Decides whether a later sheet of a workbook has the same columns as the first, and so belongs to the same list.

import { foldForSearch } from '../../core/text.ts';
import {
  COLUMN_LIMIT,
  filledColumns,
  hasSeveralCells,
  HEADING_ROWS,
  isFilled,
  mostly,
  type GridRow,
} from '../../files/grid.ts';
import { splitSections, type Sections } from './header.ts';

const ROWS_LOOKED_AT = 200;

/** The later sheet's rows without its titles and header, or undefined if its columns differ. */
export function continueSheet(first: readonly GridRow[], later: readonly GridRow[]): readonly GridRow[] | undefined {
  const model = sectionsOf(first);
  if (model.header) {
    const names = textOf(model.header);
    const at = later.slice(0, HEADING_ROWS).findIndex((row) => textOf(row) === names);
    const isEntry = (row: GridRow, index: number): boolean => index > at || (index < at && hasSeveralCells(row));
    return at === -1 ? undefined : later.filter(isEntry);
  }
  const { header, body } = sectionsOf(later);
  const shape = shapeOf(body);
  if (header || shape.length < 2 || shape.join() !== shapeOf(model.body).join()) return undefined;
  // The same words again are another table about them, such as their plurals.
  const keyOf = ({ cells }: GridRow): string | undefined => cells.find((cell) => /\p{L}/u.test(cell));
  const known = new Set(first.map(keyOf));
  if (body.length > 4 && mostly(body, (row) => known.has(keyOf(row)), 0.75)) return undefined;
  // A first row that every sheet repeats is a header whose words are unknown.
  return later.slice(later.length - (textOf(body[0]) === textOf(model.body[0]) ? body.length - 1 : body.length));
}

function sectionsOf(rows: readonly GridRow[]): Sections {
  return splitSections({ kind: 'source', format: 'workbook', rows, notices: [] });
}

function textOf(row: GridRow | undefined): string | undefined {
  return row?.cells.map((cell) => foldForSearch(cell.slice(0, 100)).trim()).join('\t');
}

/** The columns that most rows fill, and whether each holds numbers: a sheet of marks is no list of words. */
function shapeOf(body: readonly GridRow[]): string[] {
  const rows = body.slice(0, ROWS_LOOKED_AT);
  return filledColumns(rows, COLUMN_LIMIT).flatMap((column) => {
    const texts = rows.map(({ cells }) => cells[column] ?? '').filter(isFilled);
    return texts.length > rows.length / 2 ? [`${column} ${mostly(texts, (text) => !/\p{L}/u.test(text), 0.5)}`] : [];
  });
}

import { isFilled, type Grid, type Row } from '../../spreadsheet/grid.ts';
import type { FileRefusal } from '../../spreadsheet/refusal.ts';
import { COLUMN_MARKS, sampleOf, type Mark } from '../../spreadsheet/separator.ts';
import { cutGrid, findSeparator, gridOf, statedSeparator, type PlainText } from '../../spreadsheet/text-grid.ts';
import { namesBothColumns } from './column-names.ts';
import { mostly } from './column-profile.ts';
import type { ReadOptions } from './options.ts';
import type { Doubt } from './reading.ts';
import type { Source } from './source.ts';
import { comesInTwoLines, twoLineRows } from './two-lines.ts';
import { FAINT_MARKS, SPACE, TYPED_MARKS, typedRows } from './typed-list.ts';
import { cardsOnOneLine, mendUnquoted } from './unquoted.ts';

const CUT_ONCE = [...TYPED_MARKS, ...FAINT_MARKS, SPACE];
/** Those worth offering to a member. */
export const SEPARATORS = [...new Set([...COLUMN_MARKS, ...CUT_ONCE].map(({ separator }) => separator))];

/** Quizlet lets people make up a separator, and they repeat a sign. */
const MADE_UP = /(?<=[^\s:])\s?(([#~@$%|:/>-])\2+)\s?[^\s/>-]/;
/** From this weight on, a mark on most lines is no accident of prose. */
const RIVAL_WEIGHT = 15;

/** CSV, TSV, Quizlet's text or a typed list. */
export function readLines(content: PlainText, filename: string, options: ReadOptions): Source | FileRefusal {
  const sample = sampleOf(content.text);
  const marks = marksFor(filename, sample);
  const cards = options.twoLines ? undefined : cardsOnOneLine(content.text, options.separator || undefined);
  if (cards) return sourceOf(gridOf(cards.rows, cards.separator));
  const separator = options.separator || findSeparator(content, marks, namesBothColumns);
  const isOnMostLines = (mark: Mark, share: number): boolean =>
    mostly(sample, (line) => mark.pattern.test(line), share);
  const isCut =
    Boolean(options.separator) || marks.some((mark) => mark.separator === separator && isOnMostLines(mark, 0.75));
  if (options.twoLines ?? (!isCut && comesInTwoLines(content.text))) {
    return sourceOf(gridOf(twoLineRows(content.text)), { twoLines: true });
  }
  if (typeof separator !== 'string') return separator;

  const grid = cut(content, separator);
  if (grid.kind === 'refused') return grid;
  const { doubts, ...mended } = mendUnquoted(withoutPadding(grid.rows, separator), separator);
  const isSettled = separator === '\t' || statedSeparator(content, namesBothColumns) !== undefined;
  const isRival = (mark: Mark): boolean =>
    !mark.separator.includes(separator.trim()) &&
    !separator.includes(mark.separator) &&
    mark.weight >= RIVAL_WEIGHT &&
    isOnMostLines(mark, 0.8);
  const rivalry: Doubt[] =
    !isSettled && marks.some(isRival) ? [{ cause: 'otherSeparator', line: grid.rows[0]?.line ?? 1 }] : [];
  return sourceOf(grid, { ...mended, doubts: [...rivalry, ...doubts] });
}

/** In a list of two columns, a run of tabs or spaces only lines the values up. */
function withoutPadding(rows: readonly Row[], separator: string): readonly Row[] {
  if (isFilled(separator) || rows.some(({ cells }) => cells.filter(isFilled).length > 2)) return rows;
  return rows.map((row) => {
    // An empty first cell is a missing key, and a lone key keeps its missing value.
    const [first = '', ...rest] = row.cells;
    return rest.some(isFilled) ? { ...row, cells: [first, ...rest.filter(isFilled)] } : row;
  });
}

function sourceOf(grid: Grid | FileRefusal, more: Partial<Source> = {}): Source | FileRefusal {
  return grid.kind === 'refused' ? grid : { ...grid, kind: 'source', format: 'lines', ...more };
}

function marksFor(filename: string, sample: readonly string[]): Mark[] {
  // In a file that calls itself CSV, ` : ` is more likely part of a cell.
  const trust = /\.[ct]sv$/i.test(filename) ? 0.5 : 1;
  const faint = FAINT_MARKS.filter(
    ({ pattern }) => sample.length > 2 && mostly(sample, (line) => pattern.test(line), 0.75),
  );
  const marks = [
    ...COLUMN_MARKS,
    ...[...TYPED_MARKS, ...faint].map((mark) => ({ ...mark, weight: mark.weight * trust })),
  ];
  const separator = MADE_UP.exec(sample.at(sample.length / 2) ?? '')?.[1];
  if (separator === undefined || !mostly(sample, (line) => line.includes(separator), 0.8)) return marks;
  return [...marks, { separator, pattern: new RegExp(separator.replace(/./g, '[$&]')), weight: 44 }];
}

function cut(content: PlainText, separator: string): Grid | FileRefusal {
  const typed = CUT_ONCE.find((mark) => mark.separator === separator);
  return typed ? gridOf(typedRows(content.text, typed), separator) : cutGrid(content, separator);
}

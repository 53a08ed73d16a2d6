// Names the chapters of a file whose rows sit in nested groups: Markdown headings, JSON groups or Anki subdecks.

import { foldCase } from '../../core/text.ts';
import { hasSeveralCells, isFilled, type GridRow } from '../../files/grid.ts';
import { columnName } from './header.ts';

/** The names of the groups around a row, the outermost first. */
export type GroupPath = readonly string[];

const BETWEEN_GROUPS = ' › ';
/** More levels than this would not fit in a chapter's name. */
const LEVEL_LIMIT = 4;

/**
 * Gives each row the part of its path that tells it from the others. Rows of one group should share one path object.
 * A row with no path has no say in it.
 */
export function withGroups<Row extends GridRow>(
  rows: readonly Row[],
  pathOf: (row: Row, at: number) => GroupPath | undefined,
): readonly Row[] {
  const paths = rows.map(pathOf);
  const names = nameGroups([...new Set(paths)].filter((path) => path !== undefined));
  return rows.map((row, at) => {
    const group = names.get(paths[at]);
    return group ? { ...row, group } : row;
  });
}

function nameGroups(paths: readonly GroupPath[]): Map<GroupPath | undefined, string> {
  const areAlike = (some: readonly GroupPath[], at: number): boolean =>
    some.every((path) => foldCase(path.at(at) ?? '') === foldCase(some[0]?.at(at) ?? ''));
  let [start, end] = [0, 0];
  while (paths.length > 0 && paths.every(({ length }) => length > start) && areAlike(paths, start)) start++;
  // What is left of `Cours::Leçon 1::Mots` and `Cours::Leçon 2::Mots` is the lesson. Rows in `Cours` itself have none.
  const inner = paths.filter(({ length }) => length > start);
  while (inner.length > 1 && inner.every(({ length }) => length > start + end + 1) && areAlike(inner, -end - 1)) end++;

  const names = new Map<GroupPath | undefined, string>();
  for (let levels = 1, left = inner; left.length > 0; levels++) {
    const pathsNamed = new Map<string, Set<string>>();
    const sharing = left.map((path) => {
      const own = path.slice(start, path.length - end);
      const name = own.slice(-levels).join(BETWEEN_GROUPS);
      const others = pathsNamed.get(foldCase(name)) ?? new Set();
      names.set(path, name);
      pathsNamed.set(foldCase(name), others.add(foldCase(own.join('\n'))));
      return others;
    });
    left = levels < LEVEL_LIMIT ? left.filter((_, at) => sharing[at]?.size !== 1) : [];
  }
  return names;
}

/** The titles that did not go into a chapter's name, and so are left out of the import. */
export function unusedTitles<Title extends { name: string }>(
  titles: readonly Title[],
  rows: readonly GridRow[],
): Title[] {
  const groups = [...new Set(rows.map(({ group }) => group ?? ''))].filter(Boolean);
  const used = new Set(groups.flatMap((group) => [group, ...group.split(BETWEEN_GROUPS)]));
  return titles.filter(({ name }) => !used.has(name));
}

/** Markdown's marks, or a word before a number. */
const LONE_HEADING = /^(?:#{1,6} +(?=\S)|(?=(\p{L}{1,20}) ?(?:n° ?)?\d))/u;

/** Lines such as « Leçon 3 » or `## La ferme`, alone on their row, begin chapters if there are several. */
export function groupUnderHeadings<Row extends GridRow>(
  rows: readonly Row[],
  hidden: readonly number[] = [],
): readonly Row[] {
  const headings = new Map<Row, string>();
  for (const row of rows) {
    const text =
      hasSeveralCells(row) || hidden.includes(row.cells.findIndex(isFilled)) ? '' : row.cells.join('').trim();
    const [marks, word] = LONE_HEADING.exec(text) ?? [];
    const role = word && columnName(`${word} 1`)?.role;
    if (role === 'chapter' || role === 'theme' || (marks && !text.includes(':')))
      headings.set(row, text.slice(marks?.length));
  }
  const aboveEntries = rows.filter((row, at) => headings.has(row) && hasSeveralCells(rows[at + 1] ?? row));
  if (aboveEntries.length < 2) return rows;
  let group: string | undefined;
  return rows.flatMap((row, at) => {
    // A heading ends with its sheet.
    group = headings.get(row) ?? (row.line > (rows[at - 1]?.line ?? 0) ? group : undefined);
    return headings.has(row) ? [] : { ...row, group: group ?? row.group };
  });
}

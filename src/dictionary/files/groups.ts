// Names the chapters of a file whose rows sit in nested groups: Markdown headings, JSON groups or Anki subdecks.

import { foldCase } from '../../core/text.ts';
import type { GridRow } from '../../files/grid.ts';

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

// Finds the list, the item or the reward that a member means by a name that they typed.

import { foldAccents, foldCase, foldForSearch } from './text.ts';

type Fold = (text: string) => string;
type NamesOf<Named> = (named: Named) => readonly string[];

/** Finds what has this name, trying each of `folds` from the strictest to the loosest until one matches. */
export function findByName<Named>(
  name: string,
  all: readonly Named[],
  namesOf: NamesOf<Named>,
  folds: readonly Fold[] = [foldCase, foldAccents, foldForSearch],
): Named[] {
  for (const foldText of folds) {
    const wanted = foldText(name);
    const matches = all.filter((named) => namesOf(named).some((each) => foldText(each) === wanted));
    if (matches.length > 0) return matches;
  }
  return [];
}

/** Finds what has every typed word somewhere in its name. */
export function findByPart<Named>(typed: string, all: readonly Named[], namesOf: NamesOf<Named>): Named[] {
  const words = foldForSearch(typed).split(' ');
  const hasWords = (folded: string): boolean => words.every((word) => folded.includes(word));
  return all.filter((named) => namesOf(named).map(foldForSearch).some(hasWords));
}

export interface NameMatch<Named> {
  /** Empty if nothing fits. With several, the member must choose. */
  readonly candidates: readonly Named[];
  /** False if only a part of their name was typed, which is not enough to create, change or remove anything. */
  readonly isExact: boolean;
}

/** Looks for the exact name, among the member's own first, and then for a part of a name. */
export function matchName<Named>(
  typed: string,
  all: readonly Named[],
  namesOf: NamesOf<Named>,
  { isOwn, folds }: { isOwn?: (named: Named) => boolean; folds?: readonly Fold[] } = {},
): NameMatch<Named> {
  for (const among of isOwn ? [all.filter(isOwn), all] : [all]) {
    const candidates = findByName(typed, among, namesOf, folds);
    if (candidates.length > 0) return { candidates, isExact: true };
  }
  return { candidates: foldForSearch(typed) === '' ? [] : findByPart(typed, all, namesOf), isExact: false };
}

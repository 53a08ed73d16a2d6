// What an import does to a dictionary's chapters. It is planned first, so that the author of a published list can be
// told what would be hidden or revealed, and written before the entries, so that none is visible even for a moment.

import { newId } from '../core/db/queries.ts';
import type { Reader, Transaction } from '../core/db/store.ts';
import { foldCase } from '../core/text.ts';
import { allChaptersOf, hasTooManyChapters, NO_STATE, writeChapters, type Chapter } from './chapters.ts';
import type { ImportedEntry, PackedEntries, SavedChapter } from './files/reading.ts';
import type { Dictionary } from './rules.ts';
import { entriesByIdentity } from './store.ts';

export type Slices = AsyncIterable<readonly ImportedEntry[]> | Iterable<readonly ImportedEntry[]>;

/** The chapters that a file names, in its order, or the `only` one that all of it goes in. */
export function chaptersNamed(
  entries: readonly ImportedEntry[] | PackedEntries,
  only?: string,
): readonly SavedChapter[] {
  if (only) return [{ name: only, ...NO_STATE }];
  if ('slices' in entries) return entries.chapters;
  return [...new Set(entries.flatMap(({ chapter }) => chapter || []))].map((name) => ({ name, ...NO_STATE }));
}

export interface ImportedChapters {
  /** Those that the dictionary has, by name. */
  readonly stored: ReadonlyMap<string, Chapter>;
  /** The dictionary's chapter for each of the file's, by folded name. */
  readonly coming: ReadonlyMap<string, Chapter>;
}

/** A backup sets the state of an existing chapter only with `replace`, and even then never reveals one. */
export async function planImportedChapters(
  db: Reader,
  dictionary: Dictionary,
  named: readonly SavedChapter[],
  replace: boolean,
): Promise<ImportedChapters> {
  const stored = await allChaptersOf(db, dictionary);
  const existing = new Map(stored.map((chapter) => [foldCase(chapter.name), chapter]));
  const coming = new Map<string, Chapter>();
  for (const { name, hidden, due_day } of named) {
    const own = coming.get(foldCase(name)) ?? existing.get(foldCase(name));
    const state = own && replace && { hidden: own.hidden || hidden, due_day: due_day ?? own.due_day };
    // Ids give the order. In an emptied dictionary, the chapters that kept their state take the file's order too.
    const id = own && dictionary.size > 0 ? own.id : newId();
    coming.set(foldCase(name), { name, size: 0, hidden, due_day, ...own, ...state, id });
  }
  return { stored: new Map(stored.map((chapter) => [chapter.name, chapter])), coming };
}

/** Stores the state of the coming chapters. With too many, it writes nothing and returns false. */
export async function saveImportedChapters(
  tx: Transaction,
  dictionary: Dictionary,
  { stored, coming }: ImportedChapters,
  hidesNew = false,
): Promise<boolean> {
  const chapters = [...coming.values()].map((each) =>
    hidesNew && !stored.has(each.name) ? { ...each, hidden: 1 } : each,
  );
  const others = [...stored.values()].filter(({ name }) => !coming.has(foldCase(name)));
  if (hasTooManyChapters([...others, ...chapters])) return false;
  const renewed = [...stored.values()].filter(({ id, name }) => id !== (coming.get(foldCase(name))?.id ?? id));
  const withState = chapters.filter(({ hidden, due_day }) => hidden || due_day);
  await writeChapters(tx, dictionary, [...renewed.map((each) => ({ ...each, ...NO_STATE })), ...withState]);
  return true;
}

/** What an import would do to hidden chapters. */
export interface ChapterEffects {
  /** The names of the file's chapters that are hidden, and of the others that the dictionary does not have yet. */
  readonly hidden: readonly string[];
  readonly fresh: readonly string[];
  /** How many entries would leave a hidden chapter for a visible place, and how many would go the other way. */
  readonly revealed: number;
  readonly concealed: number;
}

/** `replacing` has the entries that take the place of those with their keys, and `only` is the one chapter for all. */
export async function previewChapterEffects(
  db: Reader,
  dictionary: Dictionary,
  { stored, coming }: ImportedChapters,
  replacing: Slices,
  only?: string,
): Promise<ChapterEffects> {
  const chapters = [...coming.values()];
  const hidden = chapters.filter((each) => each.hidden).map(({ name }) => name);
  const fresh = chapters.filter((each) => !each.hidden && !stored.has(each.name)).map(({ name }) => name);
  const effects = { hidden, fresh, revealed: 0, concealed: 0 };
  if (![...stored.values(), ...chapters].some((each) => each.hidden)) return effects;
  for await (const slice of replacing) {
    const identities = slice.map(({ identity }) => identity);
    const existing = await entriesByIdentity(db, dictionary, identities);
    for (const { identity, chapter } of slice) {
      const [before, name] = [existing.get(identity), only ?? chapter];
      if (!before || name === undefined) continue;
      const to = coming.get(foldCase(name));
      // A new chapter that takes hidden words is made hidden.
      if (stored.get(before.chapter)?.hidden) effects.revealed += Number(!to || (!to.hidden && stored.has(to.name)));
      else effects.concealed += to?.hidden ?? 0;
    }
  }
  return effects;
}

// What a list holds, for those who browse, study or publish it: its chapters, and whether it has notes.

import { nextTurn } from '../core/db/queries.ts';
import type { Reader } from '../core/db/store.ts';
import { chaptersOf, NO_CHAPTER, NO_STATE, type Chapter } from '../dictionary/chapters.ts';
import type { Dictionary, StoredEntry } from '../dictionary/rules.ts';
import { entriesOf } from '../dictionary/store.ts';

/** A list's chapters, then one with no name for the remaining entries, if any. Empty if the list has no chapter. */
export async function tableOfContents(db: Reader, dictionary: Dictionary): Promise<Chapter[]> {
  const chapters = await chaptersOf(db, dictionary);
  const size = chapters.reduce((left, chapter) => left - chapter.size, dictionary.size);
  return chapters.length > 0 && size > 0 ? [...chapters, { id: NO_CHAPTER, name: '', size, ...NO_STATE }] : chapters;
}

/** The first entry that has a note. If none has, this reads the whole list or chapter. */
export async function firstWithNote(
  db: Reader,
  dictionary: Dictionary,
  chapterId?: string,
): Promise<StoredEntry | undefined> {
  await nextTurn();
  return entriesOf(db, dictionary, chapterId).where('note', '<>', '').orderBy('slot').limit(1).executeTakeFirst();
}

// What a list holds, for those who browse, study or publish it: its chapters, and whether it has notes.

import type { SelectQueryBuilder } from 'kysely';
import { nextTurn, pagingOf } from '../core/db/queries.ts';
import type { Reader, Schema } from '../core/db/store.ts';
import { chaptersOf, type Chapter } from '../dictionary/chapters.ts';
import type { Dictionary, StoredEntry } from '../dictionary/rules.ts';
import type { EntryPage } from '../dictionary/search.ts';
import { entriesAt, entriesOf } from '../dictionary/store.ts';

const ENTRIES_PER_PAGE = 15;

/** The id under which `tableOfContents` lists the entries that are in no chapter. */
export const NO_CHAPTER = 'none';

/** The entries of a list, or of one of its chapters. */
export function entriesIn(
  db: Reader,
  dictionaryId: string,
  chapterId?: string,
): SelectQueryBuilder<Schema, 'entries', StoredEntry> {
  const all = entriesOf(db, dictionaryId);
  if (chapterId === NO_CHAPTER) return all.where('chapter_id', 'is', null);
  return chapterId ? all.where('chapter_id', '=', chapterId) : all;
}

/** A list's chapters, then one with no name for the remaining entries, if any. Empty if the list has no chapter. */
export async function tableOfContents(db: Reader, dictionary: Dictionary): Promise<Chapter[]> {
  const chapters = await chaptersOf(db, dictionary);
  const size = chapters.reduce((left, chapter) => left - chapter.size, dictionary.size);
  return chapters.length > 0 && size > 0 ? [...chapters, { id: NO_CHAPTER, name: '', size }] : chapters;
}

export async function chapterPage(
  db: Reader,
  dictionary: Dictionary,
  chapter: Chapter,
  page: number,
): Promise<EntryPage> {
  const paging = pagingOf(chapter.size, ENTRIES_PER_PAGE, page);
  // No index holds the entries that have no chapter, so finding them may read the whole list.
  if (chapter.id === NO_CHAPTER) await nextTurn();
  // Slots come first, because PostgreSQL works out every column of the rows that an offset skips.
  const inOrder = entriesIn(db, dictionary.id, chapter.id).clearSelect().select('slot').orderBy('slot');
  const slots = (await inOrder.offset(paging.offset).limit(ENTRIES_PER_PAGE).execute()).map(({ slot }) => slot);
  return { ...paging, entries: await entriesAt(db, dictionary, slots) };
}

/** The first entry that has a note. If none has, this reads the whole list or chapter. */
export async function firstWithNote(
  db: Reader,
  { id }: Dictionary,
  chapterId?: string,
): Promise<StoredEntry | undefined> {
  await nextTurn();
  return entriesIn(db, id, chapterId).where('note', '<>', '').orderBy('slot').limit(1).executeTakeFirst();
}

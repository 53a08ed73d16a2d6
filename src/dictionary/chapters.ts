// A dictionary's chapters. One exists while an entry is in it, and letter case does not tell two apart.
// Their ids sort by creation, so they keep the order in which they first came, even through an undo or a copy.

import { insertRows, newId, prepared } from '../core/db/queries.ts';
import type { Reader, Transaction } from '../core/db/store.ts';
import { foldCase } from '../core/text.ts';
import { CHAPTER_LIMIT } from './limits.ts';
import type { Dictionary, Entry, NoRoom, StoredEntry } from './rules.ts';

/** Stands for a chapter's id, to mean the entries that are in none. */
export const NO_CHAPTER = 'none';

export interface Chapter {
  /** Unique within its dictionary only. */
  readonly id: string;
  readonly name: string;
  /** How many entries it has. */
  readonly size: number;
}

declare module '../core/db/store.ts' {
  interface Schema {
    chapters: Chapter & { dictionary_id: string };
  }
}

const selectChapters = prepared((db: Reader, { id }: { id: string }) =>
  db.selectFrom('chapters').select(['id', 'name', 'size']).where('dictionary_id', '=', id).orderBy('id'),
);

export async function chaptersOf(db: Reader, { id }: Pick<Dictionary, 'id'>): Promise<Chapter[]> {
  return (await selectChapters(db, { id })).rows;
}

/** The entries that leave a dictionary, and those that enter it. A `chapterId` is for a chapter that has to be made. */
interface Move {
  readonly out: readonly StoredEntry[];
  readonly in: readonly (Entry & { readonly chapterId?: string })[];
}

/** What a move makes of the chapters. Those that it empties are still listed. */
interface ChapterPlan {
  readonly before: readonly Chapter[];
  readonly after: readonly Chapter[];
  /** The chapter for each name as the incoming entries spell it. */
  readonly named: ReadonlyMap<string | undefined, Chapter>;
}

async function planChapters(db: Reader, dictionary: Dictionary, move: Move): Promise<ChapterPlan> {
  const isConcerned = move.in.some(({ chapter }) => chapter) || move.out.some(({ chapter }) => chapter);
  const before = isConcerned ? await chaptersOf(db, dictionary) : [];
  const byIdentity = new Map(before.map((chapter) => [foldCase(chapter.name), { ...chapter }]));
  const named = new Map<string, { id: string; name: string; size: number }>();
  function count(name: string, change: number, id?: string): void {
    let chapter = named.get(name);
    if (!chapter) {
      chapter = byIdentity.get(foldCase(name)) ?? { id: id || newId(), name, size: 0 };
      byIdentity.set(foldCase(name), chapter);
      named.set(name, chapter);
    }
    chapter.size += change;
  }
  for (const { chapter } of move.out) if (chapter) count(chapter, -1);
  for (const { chapter, chapterId } of move.in) if (chapter) count(chapter, 1, chapterId);
  return { before, after: [...byIdentity.values()], named };
}

export async function checkChapterRoom(db: Reader, dictionary: Dictionary, move: Move): Promise<NoRoom | undefined> {
  const { after } = await planChapters(db, dictionary, move);
  return after.filter(({ size }) => size > 0).length > CHAPTER_LIMIT ? { kind: 'tooManyChapters' } : undefined;
}

const REPLACE_SIZE = 'on conflict (dictionary_id, id) do update set size = excluded.size';

/** Makes, resizes and deletes chapters for a move, and returns the chapter for each name that comes in. */
export async function saveChapters(tx: Transaction, dictionary: Dictionary, move: Move): Promise<ChapterPlan['named']> {
  const { before, after, named } = await planChapters(tx, dictionary, move);
  const changed = after.filter(({ size }, at) => size > 0 && size !== before[at]?.size);
  const rows = changed.map((chapter) => ({ ...chapter, dictionary_id: dictionary.id }));
  await insertRows(tx, 'chapters', rows, REPLACE_SIZE);
  const emptied = after.filter(({ size }) => size === 0).map(({ id }) => id);
  if (emptied.length > 0)
    await tx.deleteFrom('chapters').where('dictionary_id', '=', dictionary.id).where('id', 'in', emptied).execute();
  return named;
}

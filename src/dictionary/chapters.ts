// A dictionary's chapters: who may read them, when they fall due, and how they follow the entries that come and go.
// One exists while it has an entry, is hidden or has a date. Letter case does not tell two apart.
// Their ids sort by creation, so they keep the order in which they first came, even through an undo or a copy.

import { sql, type RawBuilder } from 'kysely';
import { insertRows, newId, prepared } from '../core/db/queries.ts';
import type { Reader, Transaction } from '../core/db/store.ts';
import { foldAccents, foldCase } from '../core/text.ts';
import { CHAPTER_LIMIT } from './limits.ts';
import type { Dictionary, Entry, NoRoom, Readable, StoredEntry } from './rules.ts';

/** Stands for a chapter's id, to mean the entries that are in none. */
export const NO_CHAPTER = 'none';

export interface ChapterState {
  /** 1 if it exists only for the dictionary's owner. */
  readonly hidden: number;
  /** The day by which it should be known. */
  readonly due_day: string | null;
}

export const NO_STATE: ChapterState = { hidden: 0, due_day: null };

export interface Chapter extends ChapterState {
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

// Reading

const CHAPTER_COLUMNS = ['id', 'name', 'size', 'hidden', 'due_day'] as const;

const selectChapters = prepared((db: Reader, { id }: { id: string }) =>
  db.selectFrom('chapters').select(CHAPTER_COLUMNS).where('dictionary_id', '=', id).orderBy('id'),
);

/** For the owner only: it includes the hidden ones, and those that have no entry for now. */
export async function allChaptersOf(db: Reader, { id }: Pick<Dictionary, 'id'>): Promise<Chapter[]> {
  return (await selectChapters(db, { id })).rows;
}

function isReadable({ withoutHidden }: Readable, { size, hidden }: Chapter): boolean {
  return size > 0 && !(withoutHidden && hidden);
}

export async function chaptersOf(db: Reader, dictionary: Readable): Promise<Chapter[]> {
  return (await allChaptersOf(db, dictionary)).filter((chapter) => isReadable(dictionary, chapter));
}

const selectChapter = prepared((db: Reader, key: Record<'dictionary_id' | 'id', string>) =>
  db
    .selectFrom('chapters')
    .select(CHAPTER_COLUMNS)
    .where((is) => is.and(key)),
);

export async function findChapter(db: Reader, dictionary: Readable, id: string): Promise<Chapter | undefined> {
  const { rows } = await selectChapter(db, { dictionary_id: dictionary.id, id });
  return rows.find((chapter) => isReadable(dictionary, chapter));
}

/** The dictionary as anyone but its owner reads it. */
export async function publicViewOf(db: Reader, dictionary: Dictionary): Promise<Dictionary> {
  if (dictionary.withoutHidden) return dictionary;
  const size = (await allChaptersOf(db, dictionary)).reduce(
    (left, each) => left - each.hidden * each.size,
    dictionary.size,
  );
  return { ...dictionary, size, withoutHidden: true };
}

/** The id to give `isShownIn` in a prepared query, which cannot look at its values. It is empty for the owner. */
export function hidingId({ id, withoutHidden }: Readable): string {
  return withoutHidden ? id : '';
}

/** For a query on `entries`: false for an entry in a hidden chapter of one of these dictionaries, unless it is `except`. */
export function isShownIn(dictionaryIds: readonly string[], except = ''): RawBuilder<boolean> {
  if (dictionaryIds.length === 0) return sql`true`;
  return sql`not exists (select 1 from chapters
    where chapters.dictionary_id = entries.dictionary_id and chapters.id = entries.chapter_id and chapters.hidden = 1
      and entries.dictionary_id in (${sql.join(dictionaryIds)}) and chapters.id <> ${except})`;
}

/** For a query on the `entries` of these dictionaries: whether their reader may see the entry. */
export function isShown(...dictionaries: readonly Readable[]): RawBuilder<boolean> {
  return isShownIn(dictionaries.map(hidingId).filter(Boolean));
}

export interface DueChapter extends Chapter {
  readonly due_day: string;
  readonly dictionary: Dictionary;
}

/** The chapters of these dictionaries that fall due on `since` or later, the soonest first. */
export async function dueChapters(
  db: Reader,
  dictionaries: readonly Dictionary[],
  since: string,
): Promise<DueChapter[]> {
  const byId = new Map(dictionaries.map((dictionary) => [dictionary.id, dictionary]));
  if (byId.size === 0) return [];
  const rows = await db
    .selectFrom('chapters')
    .selectAll()
    .where('dictionary_id', 'in', [...byId.keys()])
    .where('due_day', '>=', since)
    .orderBy('due_day')
    .orderBy('id')
    .execute();
  return rows.flatMap(({ dictionary_id, due_day, ...chapter }) => {
    const dictionary = byId.get(dictionary_id);
    const isDue = dictionary && due_day && isReadable(dictionary, { ...chapter, due_day });
    return isDue ? { ...chapter, due_day, dictionary } : [];
  });
}

// Writing

/** Emptied chapters that keep their state have a limit of their own, so that they do not block a new file. */
export function hasTooManyChapters(chapters: readonly Chapter[]): boolean {
  return (
    chapters.filter(({ size }) => size > 0).length > CHAPTER_LIMIT || chapters.filter(isKept).length > 2 * CHAPTER_LIMIT
  );
}

function isKept({ size, hidden, due_day }: Chapter): boolean {
  return size > 0 || hidden === 1 || due_day !== null;
}

const REPLACE_CHAPTER = `on conflict (dictionary_id, id) do update
  set name = excluded.name, size = excluded.size, hidden = excluded.hidden, due_day = excluded.due_day`;

/** Stores these chapters, and deletes those of them that have neither an entry nor a state. */
export async function writeChapters(tx: Transaction, { id }: Dictionary, chapters: readonly Chapter[]): Promise<void> {
  const rows = chapters.filter(isKept).map((chapter) => ({ ...chapter, dictionary_id: id }));
  await insertRows(tx, 'chapters', rows, REPLACE_CHAPTER);
  const gone = chapters.filter((chapter) => !isKept(chapter)).map((chapter) => chapter.id);
  if (gone.length > 0)
    await tx.deleteFrom('chapters').where('dictionary_id', '=', id).where('id', 'in', gone).execute();
}

/** The entries that leave a dictionary, and those that enter it. A `chapterId` outlasts a change of the chapter's name. */
interface Move {
  readonly out: readonly StoredEntry[];
  readonly in: readonly (Entry & { readonly id?: string; readonly chapterId?: string })[];
}

/** What a move makes of the chapters. Those that it empties are still listed. */
interface ChapterPlan {
  readonly all: readonly Chapter[];
  readonly changed: readonly Chapter[];
  /** The chapter of each incoming entry, in their order. */
  readonly destinations: readonly (Chapter | undefined)[];
}

type Draft = { -readonly [Field in keyof Chapter]: Chapter[Field] };

async function planChapters(db: Reader, dictionary: Dictionary, move: Move): Promise<ChapterPlan> {
  const isConcerned = move.in.some(({ chapter }) => chapter) || move.out.some(({ chapter }) => chapter);
  const before = isConcerned ? await allChaptersOf(db, dictionary) : [];
  const all: Draft[] = before.map((chapter) => ({ ...chapter }));
  const byId = new Map(all.map((chapter) => [chapter.id, chapter]));
  const byName = new Map(all.map((chapter) => [foldCase(chapter.name), chapter]));
  const hiddenNames = new Set(before.flatMap(({ name, hidden }) => (hidden ? foldAccents(name) : [])));
  // Each new chapter, with a chapter that one of its entries comes from.
  const newAndOrigins: [Draft, Chapter][] = [];
  const made = new Set<Chapter>();
  const origins = new Map<string | undefined, Draft>();
  for (const { id, chapterId } of move.out) {
    const chapter = byId.get(chapterId);
    if (!chapter) continue;
    chapter.size--;
    origins.set(id, chapter);
  }

  const destinations = move.in.map(({ id, chapter: name, chapterId = '' }) => {
    if (!name) return undefined;
    let chapter = byId.get(chapterId) ?? byName.get(foldCase(name));
    if (!chapter) {
      // A missing accent makes another chapter, and must not publish a word that was meant for a hidden one.
      const hidden = Number(hiddenNames.has(foldAccents(name)));
      chapter = { id: chapterId || newId(), name, size: 0, hidden, due_day: null };
      all.push(chapter);
      made.add(chapter);
      byId.set(chapter.id, chapter);
      byName.set(foldCase(name), chapter);
    }
    chapter.size++;
    const origin = made.has(chapter) && origins.get(id);
    if (origin) newAndOrigins.push([chapter, origin]);
    return chapter;
  });
  // A chapter that is renamed in a file comes as a new one. It must stay hidden, and keep its date.
  for (const [chapter, origin] of newAndOrigins) {
    chapter.hidden ||= origin.hidden;
    if (origin.size === 0) chapter.due_day ??= origin.due_day;
  }
  return { all, changed: all.filter(({ size }, at) => size !== before[at]?.size), destinations };
}

export async function checkChapterRoom(db: Reader, dictionary: Dictionary, move: Move): Promise<NoRoom | undefined> {
  return hasTooManyChapters((await planChapters(db, dictionary, move)).all) ? { kind: 'tooManyChapters' } : undefined;
}

/** Makes, resizes and deletes chapters for a move, and returns the chapter of each entry that comes in. */
export async function saveChapters(
  tx: Transaction,
  dictionary: Dictionary,
  move: Move,
): Promise<ChapterPlan['destinations']> {
  const { changed, destinations } = await planChapters(tx, dictionary, move);
  await writeChapters(tx, dictionary, changed);
  return destinations;
}

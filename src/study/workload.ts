// Which cards a learner has to study, in one list or in all of them: those that are due, the day's new ones, or every
// card before an exam. A session takes them a batch at a time, so an answer costs the same however many there are.

import { randomInt } from 'node:crypto';
import { sql, type RawBuilder, type SelectQueryBuilder } from 'kysely';
import * as z from 'zod';
import type { Reader, Schema } from '../core/db/store.ts';
import { DAY_MS } from '../core/time.ts';
import { dueChapters, isShown, type DueChapter } from '../dictionary/chapters.ts';
import { LAST_DATE } from '../dictionary/files/schedules.ts';
import type { Dictionary } from '../dictionary/rules.ts';
import { entriesOf } from '../dictionary/store.ts';
import type { List } from '../lists/store.ts';
import { isSameCard, type CardRef, type Direction } from './cards.ts';
import type { StudyDay } from './learners.ts';
import { spreadSiblings } from './siblings.ts';

/** How many cards a session plans at once. They are stored with it, and written again at each answer. */
const CARDS_PLANNED = 25;

/** The cards that a session or a count is about. */
export interface Scope {
  readonly learnerId: string;
  readonly dictionaries: readonly Dictionary[];
  /** Those of them that give new cards. */
  readonly newFrom: readonly Dictionary[];
  /** By default, every card that was started either way, and new cards from key to value. */
  readonly side?: Direction;
  /** Only for a single list. */
  readonly chapterId?: string;
  /** Only for a test: the entries that it need not ask. */
  readonly isDone?: RawBuilder<boolean>;
}

/** `lists` starts with the open dictionary. The member's other dictionaries give no new cards. */
export function scopeOf(learnerId: string, lists: readonly List[]): Scope {
  const dictionaries = lists.map(({ dictionary }) => dictionary);
  const newFrom = dictionaries.filter(({ size }, index) => size > 0 && (index === 0 || lists[index]?.following));
  return { learnerId, dictionaries, newFrom };
}

/** A card, with what it takes to order it. */
interface FoundCard extends CardRef {
  readonly slot: number;
  readonly key: string;
  readonly value: string;
}

const CARD_COLUMNS = [
  'entries.dictionary_id as dictionaryId',
  'entries.id as entryId',
  'slot',
  'key',
  'value',
] as const;

type CardQuery = SelectQueryBuilder<Schema, 'flashcards' | 'entries', object>;
type EntryQuery = SelectQueryBuilder<Schema, 'entries', FoundCard>;

/** The cards that have a row and are not set aside. It leaves out those of deleted or hidden entries. */
function storedCards(db: Reader, scope: Scope): CardQuery {
  const { learnerId, dictionaries, side, chapterId } = scope;
  const ids = dictionaries.map(({ id }) => id);
  // The concatenation makes the engines read the index by due date, and stop at a limit instead of sorting a list.
  const all = db
    .selectFrom('flashcards')
    .innerJoin('entries', 'entries.id', 'entry_id')
    .where('learner_id', '=', learnerId)
    .where(sql`flashcards.dictionary_id || ''`, 'in', ids)
    .where('suspended', '=', 0)
    .where(isShown(...dictionaries));
  const inChapter = chapterId ? all.where('chapter_id', '=', chapterId) : all;
  return side ? inChapter.where('side', '=', side) : inChapter;
}

function inDueOrder(cards: CardQuery, limit: number): Promise<(FoundCard & { due: number })[]> {
  const ordered = cards.orderBy('due').orderBy('flashcards.dictionary_id').orderBy('entry_id');
  return ordered
    .select([...CARD_COLUMNS, 'side', 'due'])
    .limit(limit)
    .execute();
}

/** Whether an entry's card is stored, and meets `condition`. */
function hasRow(
  { learnerId }: Scope,
  dictionaryId: string,
  side: Direction,
  condition = sql`true`,
): RawBuilder<boolean> {
  return sql`exists (select 1 from flashcards where learner_id = ${learnerId} and flashcards.dictionary_id = ${dictionaryId}
    and entry_id = entries.id and side = ${side} and (${condition}))`;
}

/** A list's entries, as cards of one side, without those whose stored card meets `isLeftOut`. */
function cardsOfEntries(
  db: Reader,
  scope: Scope,
  dictionary: Dictionary,
  side: Direction,
  isLeftOut: RawBuilder<boolean>,
): EntryQuery {
  return entriesOf(db, dictionary, scope.chapterId)
    .clearSelect()
    .select([...CARD_COLUMNS, sql.lit(side).as('side')])
    .where(sql<boolean>`not ${hasRow(scope, dictionary.id, side, isLeftOut)}`);
}

async function countOf<Table extends keyof Schema>(rows: SelectQueryBuilder<Schema, Table, object>): Promise<number> {
  const counted = rows.clearSelect().select(sql<number>`count(*)`.as('count'));
  return (await counted.executeTakeFirstOrThrow()).count;
}

// New cards

/** How many cards of each list were started today, and the last day on which one was. */
type Starts = ReadonlyMap<string, { readonly today: number; readonly lastDay: string }>;

async function startsIn(db: Reader, { learnerId, dictionaries }: Scope, today: string): Promise<Starts> {
  const ids = dictionaries.map(({ id }) => id);
  const its = sql`from flashcards where learner_id = ${learnerId} and dictionary_id = dictionaries.id`;
  const rows = await db
    .selectFrom('dictionaries')
    .select('id')
    .select(sql<number>`(select count(*) ${its} and first_day = ${today})`.as('today'))
    .select(sql<string>`coalesce((select max(first_day) ${its}), '')`.as('lastDay'))
    .where('id', 'in', ids)
    .execute();
  return new Map(rows.map((row) => [row.id, row]));
}

function countStarted(starts: Starts): number {
  return [...starts.values()].reduce((sum, { today }) => sum + today, 0);
}

const IS_NOT_NEW = sql<boolean>`suspended = 1 or due <> ${LAST_DATE}`;

/** The chapters that give the scope new cards and fall due on `since` or later, the soonest first. */
export async function dueChaptersIn(db: Reader, { newFrom, chapterId }: Scope, since: string): Promise<DueChapter[]> {
  return (await dueChapters(db, newFrom, since)).filter(({ id }) => id === (chapterId ?? id));
}

interface Deadlines {
  /** The dated chapters that still have new cards, and how many they have in all. */
  readonly chapters: readonly DueChapter[];
  readonly left: number;
  /** How many of those must still be started today for all to be in time. */
  readonly needed: number;
}

/**
 * Chapters are taken one after the other, so each needs its own new cards and those of the earlier ones to fit in the
 * days before its own. What was started today is spread with the rest, so that the day's share does not move.
 */
export async function deadlinesIn(db: Reader, scope: Scope, day: StudyDay): Promise<Deadlines> {
  const dated = await dueChaptersIn(db, scope, '');
  const counts = new Map<string, Record<'left' | 'started', number>>();
  for (const dictionary of new Set(dated.map((chapter) => chapter.dictionary))) {
    const has = (condition: RawBuilder<unknown>): RawBuilder<boolean> =>
      hasRow(scope, dictionary.id, scope.side ?? 'key', condition);
    const rows = await db
      .selectFrom('entries')
      .select(({ fn }) => [
        'chapter_id',
        fn
          .countAll<number>()
          .filterWhere(sql<boolean>`not ${has(IS_NOT_NEW)}`)
          .as('left'),
        fn
          .countAll<number>()
          .filterWhere(has(sql`first_day = ${day.today}`))
          .as('started'),
      ])
      .where('dictionary_id', '=', dictionary.id)
      .where('chapter_id', 'in', idsIn(dated, dictionary))
      .groupBy('chapter_id')
      .execute();
    for (const row of rows) counts.set(dictionary.id + row.chapter_id, row);
  }

  const chapters: DueChapter[] = [];
  let [late, left, started, needed] = [0, 0, 0, 0];
  for (const chapter of dated) {
    const own = counts.get(chapter.dictionary.id + chapter.id) ?? { left: 0, started: 0 };
    if (own.left > 0) chapters.push(chapter);
    // A chapter whose day has passed sets no pace, or a latecomer would get months of words at once.
    if (chapter.due_day < day.today) {
      late += own.left;
      continue;
    }
    left += own.left;
    started += own.started;
    const days = Math.max(1, (Date.parse(chapter.due_day) - Date.parse(day.today)) / DAY_MS);
    needed = Math.max(needed, Math.ceil((left + started) / days) - started);
  }
  return { chapters, left: late + left, needed };
}

function idsIn(chapters: readonly DueChapter[], dictionary: Dictionary): string[] {
  return chapters.flatMap((chapter) => (chapter.dictionary === dictionary ? chapter.id : []));
}

function unstartedCards(db: Reader, scope: Scope, dictionary: Dictionary, limit: number): EntryQuery {
  return cardsOfEntries(db, scope, dictionary, scope.side ?? 'key', IS_NOT_NEW)
    .orderBy('slot')
    .limit(limit);
}

/** The day's share of the coming chapters, then what is late, then the rest of the coming ones. */
async function datedCards(
  db: Reader,
  scope: Scope,
  { today }: StudyDay,
  { chapters, needed }: Deadlines,
  limit: number,
): Promise<FoundCard[]> {
  const coming = await firstCardsOf(
    db,
    scope,
    chapters.filter(({ due_day }) => due_day >= today),
    limit,
  );
  const late = await firstCardsOf(
    db,
    scope,
    chapters.filter(({ due_day }) => due_day < today),
    limit - needed,
  );
  return coming.toSpliced(needed, 0, ...late).slice(0, limit);
}

async function firstCardsOf(
  db: Reader,
  scope: Scope,
  chapters: readonly DueChapter[],
  limit: number,
): Promise<FoundCard[]> {
  const found: FoundCard[] = [];
  for (const { id, dictionary } of chapters) {
    if (found.length >= limit) break;
    found.push(...(await unstartedCards(db, { ...scope, chapterId: id }, dictionary, limit - found.length).execute()));
  }
  return found;
}

interface ListInTurn {
  readonly dictionary: Dictionary;
  readonly lastDay: string;
  today: number;
  /** Read only when the list's turn comes. */
  cards?: FoundCard[];
}

/**
 * The new cards that no date asks for. The lists take turns: the one that has waited longest goes first, so that a low
 * daily limit starves none.
 */
async function undatedCards(
  db: Reader,
  scope: Scope,
  starts: Starts,
  { chapters }: Deadlines,
  limit: number,
): Promise<FoundCard[]> {
  const { newFrom, side } = scope;
  if (limit <= 0 || newFrom.length === 0) return [];
  const waiting = storedCards(db, { ...scope, dictionaries: newFrom, side: 'value' }).where('due', '=', LAST_DATE);
  const reversed = side ? [] : await inDueOrder(waiting, limit);
  async function cardsOf(dictionary: Dictionary): Promise<FoundCard[]> {
    const dated = idsIn(chapters, dictionary);
    const all = unstartedCards(db, scope, dictionary, limit);
    const unstarted = await (
      dated.length > 0 ? all.where(sql`coalesce(chapter_id, '')`, 'not in', dated) : all
    ).execute();
    const cards = [...unstarted, ...reversed.filter(({ dictionaryId }) => dictionaryId === dictionary.id)];
    return cards.toSorted((a, b) => a.slot - b.slot);
  }

  const lists: ListInTurn[] = newFrom.map((dictionary) => ({
    dictionary,
    today: 0,
    lastDay: '',
    ...starts.get(dictionary.id),
  }));
  lists.sort((a, b) => a.lastDay.localeCompare(b.lastDay));
  const found: FoundCard[] = [];
  while (found.length < limit && lists.length > 0) {
    const list = lists.reduce((first, other) => (other.today < first.today ? other : first));
    list.cards ??= await cardsOf(list.dictionary);
    const card = list.cards.shift();
    if (card) found.push(card);
    else lists.splice(lists.indexOf(list), 1);
    list.today++;
  }
  return found;
}

// The day's cards

export interface Workload {
  readonly due: number;
  /** The new cards that can still be started today. */
  readonly fresh: number;
  /** Whether other new cards wait behind those. */
  readonly hasMoreNew: boolean;
  readonly startedToday: number;
}

export function countDue(db: Reader, scope: Scope, before: number): Promise<number> {
  return countOf(storedCards(db, scope).where('due', '<', before));
}

/**
 * The daily limit is shared by the scope's lists, in both directions and all chapters. `extra` replaces what is left of
 * it, and a dated chapter may ask for more.
 */
export async function workloadOf(db: Reader, scope: Scope, day: StudyDay, extra?: number): Promise<Workload> {
  const starts = await startsIn(db, scope, day.today);
  const startedToday = countStarted(starts);
  const deadlines = await deadlinesIn(db, scope, day);
  const room = Math.max(deadlines.needed, extra ?? day.learner.new_per_day - startedToday);
  const found = deadlines.left + (await undatedCards(db, scope, starts, deadlines, room + 1 - deadlines.left)).length;
  const due = await countDue(db, scope, day.endsAt);
  return { due, fresh: Math.min(found, room), hasMoreNew: found > room, startedToday };
}

/** One list's cards, with no more new ones than a session over `all` the learner's lists would still give. */
export async function workloadWithin(db: Reader, all: Scope, dictionary: Dictionary, day: StudyDay): Promise<Workload> {
  const room = Math.max(0, day.learner.new_per_day - countStarted(await startsIn(db, all, day.today)));
  return workloadOf(db, scopeOf(all.learnerId, [{ dictionary }]), day, room);
}

/** For a scope with nothing left today: the start of the day on which a card is next due, if any is. */
export async function nextDueAt(db: Reader, scope: Scope, { calendar }: StudyDay): Promise<number | undefined> {
  const [soonest] = await inDueOrder(storedCards(db, scope).where('due', '<', LAST_DATE), 1);
  return soonest && calendar.startOf(calendar.dayOf(soonest.due));
}

/** The next cards of a session, in the order to ask them. */
export interface Batch {
  readonly queue: readonly CardRef[];
  readonly hasMore: boolean;
}

/** The most overdue cards that are not in `except`, then new ones until `newLimit` have been started today, and no date asks for more. */
export async function planToday(
  db: Reader,
  scope: Scope,
  day: StudyDay,
  newLimit: number,
  except: readonly CardRef[],
): Promise<Batch> {
  const found = await inDueOrder(storedCards(db, scope).where('due', '<', day.endsAt), CARDS_PLANNED + except.length);
  const due = found.filter((card) => !except.some((other) => isSameCard(card, other))).slice(0, CARDS_PLANNED);
  if (due.length === CARDS_PLANNED) return { queue: queueOf(due), hasMore: true };
  const starts = await startsIn(db, scope, day.today);
  const deadlines = await deadlinesIn(db, scope, day);
  const room = Math.min(CARDS_PLANNED, Math.max(deadlines.needed, newLimit - countStarted(starts)));
  const fresh = await datedCards(db, scope, day, deadlines, room);
  fresh.push(...(await undatedCards(db, scope, starts, deadlines, room - fresh.length)));
  return { queue: [...queueOf(due), ...queueOf(fresh)], hasMore: fresh.length === CARDS_PLANNED };
}

function queueOf(cards: readonly FoundCard[]): CardRef[] {
  return spreadSiblings(cards).map(({ dictionaryId, entryId, side }) => ({ dictionaryId, entryId, side }));
}

// Every card, shuffled

/** A prime, above twice any slot, for which cubing is one-to-one. Each card therefore gets a rank of its own. */
const RANKS = 1_048_583;

/** An order of a list's cards, and how far a session has got in it. Two numbers stand for any number of cards. */
export const shuffleSchema = z.object({ seed: z.int(), after: z.int() });
type Shuffle = z.infer<typeof shuffleSchema>;

export function newShuffle(): Shuffle {
  return { seed: randomInt(1, RANKS), after: -1 };
}

/** Each word that is not set aside. Outside a test, and unless a side is given, so is each reversed card that has a row. */
function allCards(db: Reader, scope: Scope, dictionary: Dictionary): EntryQuery[] {
  const ofSide = (side: Direction): EntryQuery => cardsOfEntries(db, scope, dictionary, side, sql`suspended = 1`);
  if (scope.isDone) return [ofSide('key').where(sql<boolean>`not ${scope.isDone}`)];
  if (scope.side) return [ofSide(scope.side)];
  return [ofSide('key'), ofSide('value').where(hasRow(scope, dictionary.id, 'value'))];
}

export async function countAllCards(db: Reader, scope: Scope, dictionary: Dictionary): Promise<number> {
  let total = 0;
  for (const cards of allCards(db, scope, dictionary)) total += await countOf(cards);
  return total;
}

export async function planShuffled(
  db: Reader,
  scope: Scope,
  dictionary: Dictionary,
  { seed, after }: Shuffle,
): Promise<Batch & { shuffle: Shuffle }> {
  const found: (FoundCard & { rank: number })[] = [];
  for (const [index, cards] of allCards(db, scope, dictionary).entries()) {
    const place = sql`cast(2 * slot + ${sql.lit(index + 1)} as bigint)`;
    const rank = sql<number>`(${place} * ${place} * ${place} % ${sql.lit(RANKS)} * ${sql.lit(seed)} % ${sql.lit(RANKS)})`;
    found.push(
      ...(await cards.select(rank.as('rank')).where(rank, '>', after).orderBy('rank').limit(CARDS_PLANNED).execute()),
    );
  }
  const batch = found.toSorted((a, b) => a.rank - b.rank).slice(0, CARDS_PLANNED);
  const shuffle = { seed, after: batch.at(-1)?.rank ?? after };
  return { queue: queueOf(batch), hasMore: batch.length === CARDS_PLANNED, shuffle };
}

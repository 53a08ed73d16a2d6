// The figures of /dico progres that come from a learner's cards and answers. results.ts has the words that they passed.
// A list can have 32,768 cards, so the database counts one list at a time, and others get a turn between queries.

import { setImmediate as letOthersRun } from 'node:timers/promises';
import { sql, type AliasedExpression, type RawBuilder, type SelectQueryBuilder } from 'kysely';
import { State } from 'ts-fsrs';
import { nextTurn } from '../core/db/queries.ts';
import type { Context, Reader, Schema } from '../core/db/store.ts';
import { daysAfter } from '../core/time.ts';
import { isShown } from '../dictionary/chapters.ts';
import type { Dictionary, Entry } from '../dictionary/rules.ts';
import { findStudiedList, studiedLists } from '../lists/service.ts';
import type { List } from '../lists/store.ts';
import { cardsInList, clearAside, DIRECTIONS, type Direction, type StudiedList } from './cards.ts';
import { calendarOf, loadLearner } from './learners.ts';

export const WEEKS_SHOWN = 4;
const FORECAST_DAYS = 7;
export const HARDEST_WORDS = 10;
/** Discord's limit on the options of a select menu. */
const SET_ASIDE_LISTED = 25;

/** A deleted or hidden entry keeps its cards and its reviews in case it comes back, and they must not count. */
function hasEntryIn(dictionary: Dictionary): RawBuilder<boolean> {
  return sql`exists (select 1 from entries where entries.id = entry_id and ${isShown(dictionary)})`;
}

/** Written with literals, so that the partial index of misses is used. */
const IS_MISS = sql<boolean>`grade = 'again' and undone = 0`;

/**
 * Whether a field's value starts like this, so `'1,'` means exactly 1. A memory is always written by `JSON.stringify`,
 * and searching its text is several times faster than parsing it.
 */
function memoryHas(field: 'state' | 'lapses' | 'scheduled_days', start: number | '1,'): RawBuilder<boolean> {
  return sql`(memory like ${`%"${field}":${start}%`})`;
}

// Reading the review log a slice at a time

/** About how many answers one query reads. A learner can have half a million. */
const REVIEWS_AT_ONCE = 10_000;

type Reviews = SelectQueryBuilder<Schema, 'reviews', object>;

/** Yields queries that together cover a learner's answers on a list. One entry's answers are never split. */
async function* reviewSlices(db: Reader, { learnerId, dictionaryId }: StudiedList): AsyncGenerator<Reviews> {
  const all = db.selectFrom('reviews').where((is) => is.and({ learner_id: learnerId, dictionary_id: dictionaryId }));
  for (let after: string | undefined = ''; after !== undefined;) {
    await nextTurn();
    const rest: Reviews = all.where('entry_id', '>', after);
    const last = await rest.select('entry_id').orderBy('entry_id').limit(1).offset(REVIEWS_AT_ONCE).executeTakeFirst();
    yield last ? rest.where('entry_id', '<=', last.entry_id) : rest;
    after = last?.entry_id;
  }
}

async function* reviewSlicesOfLists(
  db: Reader,
  learnerId: string,
  lists: readonly List[],
): AsyncGenerator<[Reviews, Dictionary]> {
  for (const { dictionary } of lists)
    for await (const reviews of reviewSlices(db, { learnerId, dictionaryId: dictionary.id }))
      yield [reviews, dictionary];
}

// A learner's figures, in both directions

/** The list with that id or, with none, all of the learner's that have words. */
export async function listsInProgress(db: Reader, learnerId: string, dictionaryId?: string): Promise<List[]> {
  if (dictionaryId) return [(await findStudiedList(db, learnerId, dictionaryId)) ?? []].flat();
  return (await studiedLists(db, learnerId)).filter(({ dictionary }) => dictionary.size > 0);
}

interface AnswerCount {
  /** The day, or the first day of the week. */
  readonly day: string;
  readonly total: number;
  readonly missed: number;
}

/** Each word counts in exactly one of these. */
type WordShares = Readonly<Record<'fresh' | 'learning' | 'known' | 'setAside', number>>;

export interface ListProgress extends List {
  readonly words: WordShares;
  /** The cards due on each of the next days. */
  readonly due: readonly number[];
}

interface SetAsideWord {
  readonly dictionaryId: string;
  readonly id: string;
  readonly key: string;
}

export interface ProgressFigures {
  readonly lists: readonly ListProgress[];
  readonly words: WordShares;
  /** Days in a row with an answer, on any list. */
  readonly streak: number;
  readonly weeks: readonly AnswerCount[];
  /** The cards due on each of the next days. Today includes what is overdue. */
  readonly coming: readonly { readonly day: string; readonly due: number }[];
  readonly hardest: readonly MissedCard[];
  /** The first few words that are set aside. */
  readonly setAside: readonly SetAsideWord[];
}

/** Adds up these lists. */
export async function progressOf(
  context: Context,
  learnerId: string,
  shown: readonly List[],
): Promise<ProgressFigures> {
  const { db, now } = context;
  const calendar = calendarOf(await loadLearner(db, learnerId), context.calendar);
  const today = calendar.dayOf(now);
  const days = Array.from({ length: FORECAST_DAYS }, (_, index) => daysAfter(today, index));
  const ends = days.map((day) => calendar.startOf(daysAfter(day, 1)));
  const [lists, streak, weeks, hardest] = await Promise.all([
    countCardsByList(db, learnerId, shown, ends),
    nextTurn().then(async () => (await streakDays(db, learnerId, today)).length),
    countAnswersByWeek(db, learnerId, shown, today),
    hardestCards(db, learnerId, shown),
  ]);
  const sum = (of: (list: ListProgress) => number): number => lists.reduce((total, list) => total + of(list), 0);
  const words = {
    fresh: sum((list) => list.words.fresh),
    learning: sum((list) => list.words.learning),
    known: sum((list) => list.words.known),
    setAside: sum((list) => list.words.setAside),
  };
  const coming = days.map((day, index) => ({ day, due: sum((list) => list.due[index] ?? 0) }));
  return { lists, words, streak, weeks, coming, hardest, setAside: await firstSetAside(db, learnerId, lists) };
}

async function countCardsByList(
  db: Reader,
  learnerId: string,
  lists: readonly List[],
  dayEnds: readonly number[],
): Promise<ListProgress[]> {
  const counted: ListProgress[] = [];
  for (const list of lists) {
    const words = await nextTurn().then(() => countWords(db, learnerId, list.dictionary));
    const fresh = Math.max(0, list.dictionary.size - words.known - words.learning - words.setAside);
    const due = await nextTurn().then(() => countComingDue(db, learnerId, list.dictionary, dayEnds));
    counted.push({ ...list, words: { ...words, fresh }, due });
  }
  return counted;
}

/**
 * A word is set aside if either of its cards is, and known if all its started cards can wait more than a day: one that
 * was missed and then got right today cannot. A reversed card from Anki can have a row although it was never answered.
 */
function countWords(db: Reader, learnerId: string, dictionary: Dictionary): Promise<Omit<WordShares, 'fresh'>> {
  const status = sql<number>`max(case when suspended = 1 then 2
    when ${memoryHas('state', State.Review)} and not ${memoryHas('scheduled_days', '1,')} then 0
    when ${memoryHas('state', State.New)} then null else 1 end)`;
  const words = cardsInList(db, { learnerId, dictionaryId: dictionary.id })
    .select('entry_id')
    .select(status.as('status'))
    .groupBy('entry_id');
  return db
    .selectFrom(words.as('words'))
    .select(({ fn }) => [
      fn.countAll<number>().filterWhere('status', '=', 0).as('known'),
      fn.countAll<number>().filterWhere('status', '=', 1).as('learning'),
      fn.countAll<number>().filterWhere('status', '=', 2).as('setAside'),
    ])
    .where(hasEntryIn(dictionary))
    .executeTakeFirstOrThrow();
}

/** Every day on which the learner gave an answer, on any list. */
export async function studyDays(db: Reader, learnerId: string): Promise<Set<string>> {
  // The query jumps from each study day to the previous one, to avoid reading every answer. '9' sorts after any date.
  const latestBefore = (day: RawBuilder<unknown>): RawBuilder<string> =>
    sql`(select "day" from reviews where learner_id = ${learnerId} and "day" < ${day} and undone = 0 order by "day" desc limit 1)`;
  const hops = sql<{ studied: string }>`(with recursive hops(studied) as (
      select ${latestBefore(sql`'9'`)}
      union all select ${latestBefore(sql`hops.studied`)} from hops where studied is not null)
    select studied from hops where studied is not null)`;
  return new Set((await db.selectFrom(hops.as('days')).select('studied').execute()).map((row) => row.studied));
}

/** The latest first. */
export async function streakDays(db: Reader, learnerId: string, today: string): Promise<string[]> {
  const days = await studyDays(db, learnerId);
  // A streak that reaches yesterday still stands, because today is not over. An answer is dated tomorrow after a move
  // to the west, or if it was given past midnight on 0.2.0, whose days turned then.
  const last = [daysAfter(today, 1), today].find((day) => days.has(day)) ?? daysAfter(today, -1);
  const streak: string[] = [];
  for (let day = last; days.has(day); day = daysAfter(day, -1)) streak.push(day);
  return streak;
}

/** The last week ends today. It also counts answers dated after today, which a change of time zone can cause. */
async function countAnswersByWeek(
  db: Reader,
  learnerId: string,
  lists: readonly List[],
  today: string,
): Promise<AnswerCount[]> {
  const firstDay = daysAfter(today, 1 - 7 * WEEKS_SHOWN);
  const days: AnswerCount[] = [];
  for await (const [reviews, dictionary] of reviewSlicesOfLists(db, learnerId, lists)) {
    const counts = reviews
      .select(({ fn }) => [
        'day',
        fn.countAll<number>().as('total'),
        fn.countAll<number>().filterWhere('grade', '=', 'again').as('missed'),
      ])
      // The concatenation keeps the index by day from being used: it would read every slice's answers for each slice.
      .where(sql<boolean>`undone = 0 and "day" || '' >= ${firstDay}`)
      .where(hasEntryIn(dictionary));
    days.push(...(await counts.groupBy('day').execute()));
  }
  const starts = Array.from({ length: WEEKS_SHOWN }, (_, week) => daysAfter(firstDay, 7 * week));
  return starts.map((start) => ({
    day: start,
    ...sumAnswers(days.filter(({ day }) => starts.findLast((each) => each <= day) === start)),
  }));
}

export function sumAnswers(answers: readonly AnswerCount[]): Omit<AnswerCount, 'day'> {
  return {
    total: answers.reduce((sum, { total }) => sum + total, 0),
    missed: answers.reduce((sum, { missed }) => sum + missed, 0),
  };
}

/** The cards due on each day. The first includes what is overdue. */
async function countComingDue(
  db: Reader,
  learnerId: string,
  dictionary: Dictionary,
  dayEnds: readonly number[],
): Promise<number[]> {
  const days = dayEnds.map((end, index) => sql`when due < ${end} then ${sql.lit(index)}`);
  const rows = await cardsInList(db, { learnerId, dictionaryId: dictionary.id })
    .select(({ fn }) => [
      sql<number>`case ${sql.join(days, sql` `)} end`.as('ahead'),
      fn.countAll<number>().as('cards'),
    ])
    .where('due', '<', Math.max(...dayEnds))
    .where('suspended', '=', 0)
    .where(hasEntryIn(dictionary))
    .groupBy('ahead')
    .execute();
  return dayEnds.map((_, index) => rows.find(({ ahead }) => ahead === index)?.cards ?? 0);
}

// Words that are set aside

async function firstSetAside(db: Reader, learnerId: string, lists: readonly ListProgress[]): Promise<SetAsideWord[]> {
  const found: SetAsideWord[] = [];
  for (const { dictionary, words } of lists) {
    const room = SET_ASIDE_LISTED - found.length;
    if (words.setAside === 0 || room === 0) continue;
    await nextTurn();
    const ids = cardsInList(db, { learnerId, dictionaryId: dictionary.id })
      .select('entry_id')
      .where('suspended', '=', 1);
    const aside = db
      .selectFrom('entries')
      .select(['dictionary_id as dictionaryId', 'id', 'key'])
      .where('id', 'in', ids)
      .where(isShown(dictionary));
    found.push(...(await aside.orderBy('slot').limit(room).execute()));
  }
  return found;
}

/** Brings back every word of one list or, with no id, of them all. Returns those lists. */
export function bringAllBack({ write }: Context, learnerId: string, dictionaryId?: string): Promise<List[]> {
  return write([`learner:${learnerId}`], async (tx) => {
    const lists = await listsInProgress(tx, learnerId, dictionaryId);
    for (const { dictionary } of lists) {
      await letOthersRun();
      await clearAside(tx, { learner_id: learnerId, dictionary_id: dictionary.id });
    }
    return lists;
  });
}

// A learner's hardest cards

export interface MissedWord extends Entry {
  readonly misses: number;
}

interface MissedCard extends MissedWord {
  readonly dictionaryId: string;
  readonly entryId: string;
  readonly slot: number;
  readonly side: Direction;
}

/** Most missed first. A word comes once, in the direction in which it was missed most. */
export async function hardestCards(db: Reader, learnerId: string, lists: readonly List[]): Promise<MissedCard[]> {
  const ranked = await mostMissed(db, learnerId, lists);
  for (const { dictionary } of lists) {
    for (const side of DIRECTIONS)
      ranked.push(...(await nextTurn().then(() => mostForgotten(db, learnerId, dictionary, side))));
  }
  const byWord = new Map<string, MissedCard>();
  for (const card of ranked.toSorted((a, b) => b.misses - a.misses || a.slot - b.slot))
    if (!byWord.has(card.entryId)) byWord.set(card.entryId, card);
  return [...byWord.values()].slice(0, HARDEST_WORDS);
}

/** Twice as many as the words that are shown, because each word has two cards. */
const CARDS_RANKED = 2 * HARDEST_WORDS;

async function mostMissed(db: Reader, learnerId: string, lists: readonly List[]): Promise<MissedCard[]> {
  const cards: MissedCard[] = [];
  for await (const [reviews, dictionary] of reviewSlicesOfLists(db, learnerId, lists)) {
    const counts = reviews.select(({ fn }) => ['entry_id', 'side', fn.countAll<number>().as('misses')]).where(IS_MISS);
    cards.push(...(await rankCards(db, learnerId, dictionary, counts.groupBy(['entry_id', 'side']).as('counts'))));
  }
  return cards;
}

/** Uses FSRS's count of lapses, which also covers cards that predate the review log or came from Anki. */
function mostForgotten(db: Reader, learnerId: string, dictionary: Dictionary, side: Direction): Promise<MissedCard[]> {
  const json = db.key.engine === 'postgres' ? sql`memory::json` : sql`memory`;
  const counts = cardsInList(db, { learnerId, dictionaryId: dictionary.id })
    .select(['entry_id', 'side', sql<number>`cast(${json} ->> 'lapses' as integer)`.as('misses')])
    .where('side', '=', side)
    .where('suspended', '=', 0)
    .where((is) => is.not(memoryHas('lapses', 0)));
  return rankCards(db, learnerId, dictionary, counts.as('counts'));
}

type MissCounts = AliasedExpression<{ entry_id: string; side: Direction; misses: number }, 'counts'>;

/** Leaves out the words that were deleted, hidden or set aside. */
function rankCards(db: Reader, learnerId: string, dictionary: Dictionary, counts: MissCounts): Promise<MissedCard[]> {
  const isAside = sql<boolean>`exists (select 1 from flashcards
    where learner_id = ${learnerId} and flashcards.entry_id = entries.id and suspended = 1)`;
  return db
    .selectFrom(counts)
    .innerJoin('entries', 'entries.id', 'counts.entry_id')
    .select(['dictionary_id as dictionaryId', 'id as entryId', 'slot', 'key', 'value', 'side', 'misses'])
    .where((is) => is.not(isAside))
    .where(isShown(dictionary))
    .orderBy('misses', 'desc')
    .orderBy('slot')
    .orderBy('side')
    .limit(CARDS_RANKED)
    .execute();
}

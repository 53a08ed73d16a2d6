// The figures of /dico progres, for a learner, and of /dico suivi, for a list's author.
// A list can have 32,768 cards, so the database counts one list at a time, and others get a turn between queries.

import { setImmediate as letOthersRun } from 'node:timers/promises';
import { sql, type AliasedExpression, type RawBuilder, type SelectQueryBuilder } from 'kysely';
import { State } from 'ts-fsrs';
import { BATCH_SIZE, nextTurn } from '../core/db/queries.ts';
import type { Context, Reader, Schema } from '../core/db/store.ts';
import { daysAfter } from '../core/time.ts';
import type { Dictionary, Entry } from '../dictionary/rules.ts';
import { entriesById } from '../dictionary/store.ts';
import { findStudiedList, studiedLists } from '../lists/service.ts';
import { findPublished, type List } from '../lists/store.ts';
import { cardsInList, clearAside, DIRECTIONS, type Direction, type StudiedList } from './cards.ts';
import { calendarOf, loadLearner } from './learners.ts';

export const WEEKS_SHOWN = 4;
const FORECAST_DAYS = 7;
const HARDEST_WORDS = 10;
/** Discord's limit on the options of a select menu. */
const SET_ASIDE_LISTED = 25;

/** A deleted entry keeps its cards and its reviews in case it comes back, and they must not count. */
const HAS_ENTRY = sql<boolean>`exists (select 1 from entries where entries.id = entry_id)`;
/** Written with literals, so that the partial index of misses is used. */
const IS_MISS = sql<boolean>`grade = 'again' and undone = 0`;

/** A memory is always written by `JSON.stringify`, and searching its text is several times faster than parsing it. */
function memoryHas(field: 'state' | 'lapses', digit: number): RawBuilder<boolean> {
  return sql`(memory like ${`%"${field}":${digit}%`})`;
}

// Reading the review log a slice at a time

/** About how many answers one query reads. A learner can have half a million, and a list any number of followers. */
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

async function* reviewSlicesOfLists(db: Reader, learnerId: string, lists: readonly List[]): AsyncGenerator<Reviews> {
  for (const { dictionary } of lists) yield* reviewSlices(db, { learnerId, dictionaryId: dictionary.id });
}

/** The same for one list and many learners, whose ids are in the database's order. Those with few answers share a query. */
async function* reviewSlicesOfAll(db: Reader, dictionaryId: string, ids: readonly string[]): AsyncGenerator<Reviews> {
  const reviewsOf = (learnerIds: readonly string[]): Reviews =>
    db.selectFrom('reviews').where('dictionary_id', '=', dictionaryId).where('learner_id', 'in', learnerIds);
  for (let start = 0; start < ids.length;) {
    await nextTurn();
    const batch = ids.slice(start, start + BATCH_SIZE);
    const ordered = reviewsOf(batch).select('learner_id').orderBy('learner_id');
    const overflow = await ordered.limit(1).offset(REVIEWS_AT_ONCE).executeTakeFirst();
    const fitting = overflow ? batch.slice(0, batch.indexOf(overflow.learner_id)) : batch;
    if (fitting.length > 0) yield reviewsOf(fitting);
    if (overflow) yield* reviewSlices(db, { learnerId: overflow.learner_id, dictionaryId });
    start += fitting.length + (overflow ? 1 : 0);
  }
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
    const studied = { learnerId, dictionaryId: list.dictionary.id };
    const words = await nextTurn().then(() => countWords(db, studied));
    const fresh = Math.max(0, list.dictionary.size - words.known - words.learning - words.setAside);
    const due = await nextTurn().then(() => countComingDue(db, studied, dayEnds));
    counted.push({ ...list, words: { ...words, fresh }, due });
  }
  return counted;
}

/**
 * A word is set aside if either of its cards is, and known if all its started cards are. A reversed card from Anki can
 * have a row although it was never answered.
 */
function countWords(db: Reader, studied: StudiedList): Promise<Omit<WordShares, 'fresh'>> {
  const status = sql<number>`max(case when suspended = 1 then 2 when ${memoryHas('state', State.Review)} then 0
    when ${memoryHas('state', State.New)} then null else 1 end)`;
  const words = cardsInList(db, studied).select('entry_id').select(status.as('status')).groupBy('entry_id');
  return db
    .selectFrom(words.as('words'))
    .select(({ fn }) => [
      fn.countAll<number>().filterWhere('status', '=', 0).as('known'),
      fn.countAll<number>().filterWhere('status', '=', 1).as('learning'),
      fn.countAll<number>().filterWhere('status', '=', 2).as('setAside'),
    ])
    .where(HAS_ENTRY)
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
  for await (const reviews of reviewSlicesOfLists(db, learnerId, lists)) {
    const counts = reviews
      .select(({ fn }) => [
        'day',
        fn.countAll<number>().as('total'),
        fn.countAll<number>().filterWhere('grade', '=', 'again').as('missed'),
      ])
      // The concatenation keeps the index by day from being used: it would read every slice's answers for each slice.
      .where(sql<boolean>`undone = 0 and "day" || '' >= ${firstDay}`)
      .where(HAS_ENTRY);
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
async function countComingDue(db: Reader, studied: StudiedList, dayEnds: readonly number[]): Promise<number[]> {
  const days = dayEnds.map((end, index) => sql`when due < ${end} then ${sql.lit(index)}`);
  const rows = await cardsInList(db, studied)
    .select(({ fn }) => [
      sql<number>`case ${sql.join(days, sql` `)} end`.as('ahead'),
      fn.countAll<number>().as('cards'),
    ])
    .where('due', '<', Math.max(...dayEnds))
    .where('suspended', '=', 0)
    .where(HAS_ENTRY)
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
      .where('id', 'in', ids);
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
    const studied = { learnerId, dictionaryId: dictionary.id };
    for (const side of DIRECTIONS) ranked.push(...(await nextTurn().then(() => mostForgotten(db, studied, side))));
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
  for await (const reviews of reviewSlicesOfLists(db, learnerId, lists)) {
    const counts = reviews.select(({ fn }) => ['entry_id', 'side', fn.countAll<number>().as('misses')]).where(IS_MISS);
    cards.push(...(await rankCards(db, learnerId, counts.groupBy(['entry_id', 'side']).as('counts'))));
  }
  return cards;
}

/** Uses FSRS's count of lapses, which also covers cards that predate the review log or came from Anki. */
function mostForgotten(db: Reader, studied: StudiedList, side: Direction): Promise<MissedCard[]> {
  const json = db.key.engine === 'postgres' ? sql`memory::json` : sql`memory`;
  const counts = cardsInList(db, studied)
    .select(['entry_id', 'side', sql<number>`cast(${json} ->> 'lapses' as integer)`.as('misses')])
    .where('side', '=', side)
    .where('suspended', '=', 0)
    .where((is) => is.not(memoryHas('lapses', 0)));
  return rankCards(db, studied.learnerId, counts.as('counts'));
}

type MissCounts = AliasedExpression<{ entry_id: string; side: Direction; misses: number }, 'counts'>;

/** Leaves out the words that were deleted or set aside. */
function rankCards(db: Reader, learnerId: string, counts: MissCounts): Promise<MissedCard[]> {
  const isAside = sql<boolean>`exists (select 1 from flashcards
    where learner_id = ${learnerId} and flashcards.entry_id = entries.id and suspended = 1)`;
  return db
    .selectFrom(counts)
    .innerJoin('entries', 'entries.id', 'counts.entry_id')
    .select(['dictionary_id as dictionaryId', 'id as entryId', 'slot', 'key', 'value', 'side', 'misses'])
    .where((is) => is.not(isAside))
    .orderBy('misses', 'desc')
    .orderBy('slot')
    .orderBy('side')
    .limit(CARDS_RANKED)
    .execute();
}

// An author's report on their followers

interface FollowerProgress {
  readonly name: string;
  readonly seen: number;
  /** The words that were known after their last answer. */
  readonly known: number;
  readonly lastDay?: string;
}

export interface FollowerReport {
  /** Private followers count here, and appear nowhere else. */
  readonly count: number;
  /** Those who know the fewest words come first. */
  readonly followers: readonly FollowerProgress[];
  readonly mostMissed: readonly MissedWord[];
}

const byName = new Intl.Collator('fr').compare;

/** Undefined unless the dictionary is published in that server. */
export async function followerReportOf(
  db: Reader,
  dictionary: Dictionary,
  serverId: string,
): Promise<FollowerReport | undefined> {
  const publication = { dictionary_id: dictionary.id, realm_id: serverId };
  if (!(await findPublished(db, publication))) return undefined;
  const all = await db
    .selectFrom('follows')
    .select(['learner_id as id', 'name'])
    .where((is) => is.and({ ...publication, stopped_at: null }))
    .orderBy('learner_id')
    .execute();
  const open = all.flatMap(({ id, name }) => (name === null ? [] : { id, name }));
  const ids = open.map(({ id }) => id);
  const progress = new Map<string, WordCounts>();
  const misses = new Map<string, number>();
  for await (const reviews of reviewSlicesOfAll(db, dictionary.id, ids)) {
    // The report never reads the cards, because those also reflect what was studied in private.
    const shared = reviews.where('is_open', '=', 1);
    await addWordCounts(db, shared, progress);
    await addMisses(shared, misses);
  }
  const followers = open
    .map(({ id, name }) => ({ name, seen: 0, known: 0, ...progress.get(id) }))
    .toSorted((a, b) => a.known - b.known || byName(a.name, b.name));
  return { count: all.length, followers, mostMissed: await mostMissedByAll(db, dictionary, misses) };
}

type WordCounts = Required<Omit<FollowerProgress, 'name'>>;

async function addWordCounts(db: Reader, reviews: Reviews, byLearner: Map<string, WordCounts>): Promise<void> {
  // The maximum of time * 2 + known is the latest answer, and % 2 recovers its `known`, all in a single pass.
  const isKnown = sql<number>`max("at" * 2 + known) % 2`;
  const words = reviews
    .select(({ fn }) => ['learner_id', 'entry_id', isKnown.as('known'), fn.max('day').as('day')])
    .where('undone', '=', 0)
    .groupBy(['learner_id', 'dictionary_id', 'entry_id']);
  const rows = await db
    .selectFrom(words.as('words'))
    .select(({ fn }) => [
      'learner_id',
      fn.countAll<number>().as('seen'),
      fn.countAll<number>().filterWhere('known', '=', 1).as('known'),
      fn.max('day').as('lastDay'),
    ])
    .where(HAS_ENTRY)
    .groupBy('learner_id')
    .execute();
  for (const { learner_id, seen, known, lastDay } of rows) {
    const before = byLearner.get(learner_id) ?? { seen: 0, known: 0, lastDay };
    const latest = lastDay > before.lastDay ? lastDay : before.lastDay;
    byLearner.set(learner_id, { seen: before.seen + seen, known: before.known + known, lastDay: latest });
  }
}

async function addMisses(reviews: Reviews, byEntry: Map<string, number>): Promise<void> {
  const counts = reviews.select(({ fn }) => ['entry_id', fn.countAll<number>().as('misses')]).where(IS_MISS);
  for (const { entry_id, misses } of await counts.groupBy('entry_id').having(HAS_ENTRY).execute())
    byEntry.set(entry_id, (byEntry.get(entry_id) ?? 0) + misses);
}

async function mostMissedByAll(
  db: Reader,
  dictionary: Dictionary,
  totals: ReadonlyMap<string, number>,
): Promise<MissedWord[]> {
  const ranked = [...totals].toSorted(([a, ofA], [b, ofB]) => ofB - ofA || (a < b ? -1 : 1));
  const ids = ranked.slice(0, HARDEST_WORDS).map(([id]) => id);
  return (await entriesById(db, dictionary, ids))
    .map((entry) => ({ ...entry, misses: totals.get(entry.id) ?? 0 }))
    .toSorted((a, b) => b.misses - a.misses || a.slot - b.slot);
}

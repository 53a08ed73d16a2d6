import { sql, type AliasedExpression, type RawBuilder, type SelectQueryBuilder } from 'kysely';
import { State } from 'ts-fsrs';
import { nextTurn } from '../core/db/queries.ts';
import type { Context, Reader, Schema } from '../core/db/store.ts';
import { daysAfter, type Calendar } from '../core/time.ts';
import type { Dictionary, Entry } from '../dictionary/rules.ts';
import { entriesById } from '../dictionary/store.ts';
import { findPublished, followersOf } from '../lists/store.ts';
import type { Deck, Direction } from './cards.ts';
import { calendarOf, HARDEST_WORDS, loadLearner } from './learners.ts';

export const WEEKS_SHOWN = 4;
const DAYS_FORESEEN = 7;
/** As many as a menu holds. */
const SET_ASIDE_LISTED = 25;

interface Answers {
  /** The day, or the first day of the week. */
  readonly day: string;
  readonly total: number;
  readonly missed: number;
}

/** A streak that reaches yesterday still stands: today is not over. */
function streakOf(days: ReadonlySet<string>, today: string): number {
  const last = days.has(today) ? today : daysAfter(today, -1);
  let streak = 0;
  while (days.has(daysAfter(last, -streak))) streak++;
  return streak;
}

function firstDayShown(today: string): string {
  return daysAfter(today, 1 - 7 * WEEKS_SHOWN);
}

/** Weeks of seven days, the last of which ends today. A later day, left by a change of time zone, joins that one. */
function byWeek(days: readonly Answers[], today: string): Answers[] {
  const starts = Array.from({ length: WEEKS_SHOWN }, (_, week) => daysAfter(firstDayShown(today), 7 * week));
  return starts.map((start) => ({
    day: start,
    ...totalOf(days.filter(({ day }) => starts.findLast((each) => each <= day) === start)),
  }));
}

export function totalOf(answers: readonly Answers[]): Omit<Answers, 'day'> {
  return {
    total: answers.reduce((sum, { total }) => sum + total, 0),
    missed: answers.reduce((sum, { missed }) => sum + missed, 0),
  };
}

// One learner's figures on one list, in both directions. The database counts: there can be 32,768 cards.

type Studied = Omit<Deck, 'side'>;

/** A memory is always written by `JSON.stringify`, and looking in its text is several times faster than parsing it. */
function memoryHas(field: 'state' | 'lapses', digit: number): RawBuilder<boolean> {
  return sql`(memory like ${`%"${field}":${digit}%`})`;
}

function cardsInList(
  db: Reader,
  { learnerId, dictionaryId }: Studied,
): SelectQueryBuilder<Schema, 'flashcards', object> {
  return db
    .selectFrom('flashcards')
    .where('learner_id', '=', learnerId)
    .where('flashcards.dictionary_id', '=', dictionaryId);
}

/** A deleted entry keeps its cards and its answers while it can be brought back. */
const HAS_ENTRY = sql<boolean>`exists (select 1 from entries where entries.id = entry_id)`;

/** A word is set aside if either of its cards is, and known if all those that were started are. */
async function countWords(db: Reader, studied: Studied): Promise<Record<'known' | 'learning' | 'setAside', number>> {
  const standing = sql<number>`max(case when suspended = 1 then 2 when ${memoryHas('state', State.Review)} then 0 else 1 end)`;
  const words = cardsInList(db, studied)
    .select(['entry_id', standing.as('standing')])
    .groupBy('entry_id');
  return db
    .selectFrom(words.as('words'))
    .select(({ fn }) => [
      fn.countAll<number>().filterWhere('standing', '=', 0).as('known'),
      fn.countAll<number>().filterWhere('standing', '=', 1).as('learning'),
      fn.countAll<number>().filterWhere('standing', '=', 2).as('setAside'),
    ])
    .where(HAS_ENTRY)
    .executeTakeFirstOrThrow();
}

async function countDueBetween(db: Reader, studied: Studied, from: number, before: number): Promise<number> {
  const { due } = await cardsInList(db, studied)
    .select(({ fn }) => fn.countAll<number>().as('due'))
    .where('side', 'in', ['key', 'value'])
    .where('due', '>=', from)
    .where('due', '<', before)
    .where('suspended', '=', 0)
    .where(HAS_ENTRY)
    .executeTakeFirstOrThrow();
  return due;
}

function answersByDay(
  db: Reader,
  { learnerId, dictionaryId }: Studied,
  since: string,
): Promise<{ day: string; total: number; missed: number }[]> {
  return db
    .selectFrom('reviews')
    .select(({ fn }) => [
      'day',
      fn.countAll<number>().as('total'),
      fn.countAll<number>().filterWhere('grade', '=', 'again').as('missed'),
    ])
    .where('learner_id', '=', learnerId)
    .where('day', '>=', since)
    .where('dictionary_id', '=', dictionaryId)
    .where('undone', '=', 0)
    .groupBy('day')
    .execute();
}

/** On any list. It hops from each day to the one before, without reading their answers. */
async function daysLogged(db: Reader, learnerId: string): Promise<string[]> {
  const latestBefore = (day: RawBuilder<unknown>): RawBuilder<string> =>
    sql`(select "day" from reviews where learner_id = ${learnerId} and "day" < ${day} and undone = 0 order by "day" desc limit 1)`;
  const days = sql<{ studied: string }>`(with recursive hops(studied) as (
      select ${latestBefore(sql`'9'`)}
      union all select ${latestBefore(sql`hops.studied`)} from hops where studied is not null)
    select studied from hops where studied is not null)`;
  return (await db.selectFrom(days.as('days')).select('studied').execute()).map(({ studied }) => studied);
}

function entriesSetAside(db: Reader, studied: Studied, limit: number): Promise<(Entry & { id: string })[]> {
  return db
    .selectFrom('entries')
    .select(['id', 'key', 'value'])
    .where('id', 'in', cardsInList(db, studied).select('entry_id').where('suspended', '=', 1))
    .orderBy('slot')
    .limit(limit)
    .execute();
}

/** As literals, so that the index of misses is used. */
const IS_MISS = sql<boolean>`grade = 'again' and undone = 0`;

/** Ranking is quick and looking each card up is not, so only so many are, unless too few of them are left. */
const SHORTLIST = 200;

interface MissedCard extends Entry {
  readonly id: string;
  readonly side: Direction;
  readonly misses: number;
}

type Counts = AliasedExpression<{ entry_id: string; side: Direction; misses: number }, 'counts'>;

/** Leaves out the words that were deleted or set aside. */
function worstOf(db: Reader, learnerId: string, counts: Counts, limit: number): Promise<MissedCard[]> {
  const isAside = sql<boolean>`exists (select 1 from flashcards
    where learner_id = ${learnerId} and flashcards.entry_id = entries.id and suspended = 1)`;
  return db
    .selectFrom(counts)
    .innerJoin('entries', 'entries.id', 'counts.entry_id')
    .select(['id', 'key', 'value', 'side', 'misses'])
    .where((is) => is.not(isAside))
    .orderBy('misses', 'desc')
    .orderBy('slot')
    .orderBy('side')
    .limit(limit)
    .execute();
}

async function mostMissed(db: Reader, { learnerId, dictionaryId }: Studied, limit: number): Promise<MissedCard[]> {
  const counts = db
    .selectFrom('reviews')
    .select(({ fn }) => ['entry_id', 'side', fn.countAll<number>().as('misses')])
    .where('learner_id', '=', learnerId)
    .where('dictionary_id', '=', dictionaryId)
    .where(IS_MISS)
    .groupBy(['entry_id', 'side']);
  const shortlist = counts.orderBy('misses', 'desc').orderBy('entry_id').limit(SHORTLIST);
  const worst = await worstOf(db, learnerId, shortlist.as('counts'), limit);
  return worst.length === limit ? worst : worstOf(db, learnerId, counts.as('counts'), limit);
}

/** A card from before the log, or from Anki, still knows how often it was forgotten. */
function mostForgotten(db: Reader, studied: Studied, limit: number): Promise<MissedCard[]> {
  const json = db.key.engine === 'postgres' ? sql`memory::json` : sql`memory`;
  const counts = cardsInList(db, studied)
    .select(['entry_id', 'side', sql<number>`cast(${json} ->> 'lapses' as integer)`.as('misses')])
    .where('suspended', '=', 0)
    .where((is) => is.not(memoryHas('lapses', 0)));
  return worstOf(db, studied.learnerId, counts.as('counts'), limit);
}

export interface Figures {
  /** Each word of the list is in one of these. */
  readonly words: Readonly<Record<'fresh' | 'learning' | 'known' | 'setAside', number>>;
  /** Days in a row with an answer, on any list. */
  readonly streak: number;
  readonly weeks: readonly Answers[];
  /** Today, with what is overdue, and the days after. */
  readonly coming: readonly { readonly day: string; readonly due: number }[];
  readonly hardest: readonly MissedCard[];
  /** The first few. */
  readonly setAside: readonly (Entry & { readonly id: string })[];
}

/** Others get a turn between queries that can each read every card of the list. */
function inTurn<Result>(read: () => Promise<Result>): Promise<Result> {
  return nextTurn().then(read);
}

/** The most missed first. A session has one direction, so they are those of the hardest card's. */
export async function hardestCards(db: Reader, studied: Studied): Promise<MissedCard[]> {
  const missed = await inTurn(() => mostMissed(db, studied, 2 * HARDEST_WORDS));
  const forgotten = await inTurn(() => mostForgotten(db, studied, 2 * HARDEST_WORDS));
  const ranked = [...missed, ...forgotten].toSorted((a, b) => b.misses - a.misses);
  const cards = ranked.filter(({ side }) => side === ranked[0]?.side);
  return cards.filter(({ id }, rank) => cards.findIndex((card) => card.id === id) === rank).slice(0, HARDEST_WORDS);
}

async function comingDue(db: Reader, studied: Studied, calendar: Calendar, now: number): Promise<Figures['coming']> {
  const coming = [];
  for (let start = now; coming.length < DAYS_FORESEEN;) {
    const end = calendar.nextDayAfter(start);
    const due = await countDueBetween(db, studied, start === now ? Number.MIN_SAFE_INTEGER : start, end);
    coming.push({ day: calendar.dayOf(start), due });
    start = end;
  }
  return coming;
}

export async function figuresOf(context: Context, learnerId: string, dictionary: Dictionary): Promise<Figures> {
  const { db, now } = context;
  const studied = { learnerId, dictionaryId: dictionary.id };
  const calendar = calendarOf(await loadLearner(db, learnerId), context.calendar);
  const today = calendar.dayOf(now);
  const [words, days, answers, coming, hardest] = await Promise.all([
    inTurn(() => countWords(db, studied)),
    inTurn(() => daysLogged(db, learnerId)),
    inTurn(() => answersByDay(db, studied, firstDayShown(today))),
    inTurn(() => comingDue(db, studied, calendar, now)),
    hardestCards(db, studied),
  ]);
  return {
    words: { ...words, fresh: Math.max(0, dictionary.size - words.known - words.learning - words.setAside) },
    streak: streakOf(new Set(days), today),
    weeks: byWeek(answers, today),
    coming,
    hardest,
    setAside: words.setAside > 0 ? await entriesSetAside(db, studied, SET_ASIDE_LISTED) : [],
  };
}

// An author's report reads the log and never the cards, which also hold what was learnt in private.

function openAnswers(
  db: Reader,
  dictionaryId: string,
  learnerIds: readonly string[],
): SelectQueryBuilder<Schema, 'reviews', object> {
  return db
    .selectFrom('reviews')
    .where('learner_id', 'in', learnerIds)
    .where('dictionary_id', '=', dictionaryId)
    .where('is_open', '=', 1);
}

interface Standing {
  readonly learnerId: string;
  readonly seen: number;
  /** The words that their last answer left known. */
  readonly known: number;
  readonly lastDay: string;
}

/** Of those who have answered. */
function standingsOf(db: Reader, dictionaryId: string, learnerIds: readonly string[]): Promise<Standing[]> {
  // The lowest bit carries `known` along with the latest time, which spares a second pass.
  const words = openAnswers(db, dictionaryId, learnerIds)
    .select(({ fn }) => [
      'learner_id',
      'entry_id',
      sql<number>`max("at" * 2 + known) % 2`.as('known'),
      fn.max('day').as('day'),
    ])
    .where('undone', '=', 0)
    .groupBy(['learner_id', 'dictionary_id', 'entry_id']);
  return db
    .selectFrom(words.as('words'))
    .select(({ fn }) => [
      'learner_id as learnerId',
      fn.countAll<number>().as('seen'),
      fn.countAll<number>().filterWhere('known', '=', 1).as('known'),
      fn.max('day').as('lastDay'),
    ])
    .where(HAS_ENTRY)
    .groupBy('learner_id')
    .execute();
}

function missesOf(
  db: Reader,
  dictionaryId: string,
  learnerIds: readonly string[],
): Promise<{ entry_id: string; misses: number }[]> {
  return openAnswers(db, dictionaryId, learnerIds)
    .select(({ fn }) => ['entry_id', fn.countAll<number>().as('misses')])
    .where(IS_MISS)
    .groupBy('entry_id')
    .having(HAS_ENTRY)
    .execute();
}

export interface Follower {
  readonly name: string;
  readonly seen: number;
  readonly known: number;
  readonly lastDay?: string;
}

export interface Report {
  /** Private followers are in this, and in nothing else. */
  readonly count: number;
  /** Those who know the fewest words first. */
  readonly followers: readonly Follower[];
  readonly mostMissed: readonly (Entry & { readonly misses: number })[];
}

/** How many followers one query reads. SQLite holds up everyone else meanwhile, whereas PostgreSQL is quicker with many. */
const STANDINGS_AT_ONCE = { sqlite: 16, postgres: 256 } as const;
const MISSES_AT_ONCE = 64;

const byName = new Intl.Collator('fr').compare;

async function* inTurns(ids: readonly string[], size: number): AsyncGenerator<string[]> {
  for (let start = 0; start < ids.length; start += size) yield nextTurn().then(() => ids.slice(start, start + size));
}

async function mostMissedBy(db: Reader, dictionary: Dictionary, ids: readonly string[]): Promise<Report['mostMissed']> {
  const totals = new Map<string, number>();
  for await (const some of inTurns(ids, MISSES_AT_ONCE)) {
    for (const { entry_id, misses } of await missesOf(db, dictionary.id, some))
      totals.set(entry_id, (totals.get(entry_id) ?? 0) + misses);
  }
  const worst = [...totals].toSorted(([a, ofA], [b, ofB]) => ofB - ofA || (a < b ? -1 : 1)).slice(0, HARDEST_WORDS);
  const entries = await entriesById(
    db,
    dictionary,
    worst.map(([id]) => id),
  );
  return entries
    .map((entry) => ({ ...entry, misses: totals.get(entry.id) ?? 0 }))
    .toSorted((a, b) => b.misses - a.misses || a.slot - b.slot);
}

/** For the dictionary's owner. Undefined unless it is published in that server. */
export async function reportOn(db: Reader, dictionary: Dictionary, serverId: string): Promise<Report | undefined> {
  const publication = { dictionary_id: dictionary.id, realm_id: serverId };
  if (!(await findPublished(db, publication))) return undefined;
  const all = await followersOf(db, publication);
  const open = all.flatMap(({ learner_id: id, name }) => (name === null ? [] : { id, name }));
  const ids = open.map(({ id }) => id);
  const standings = new Map<string, Standing>();
  for await (const some of inTurns(ids, STANDINGS_AT_ONCE[db.key.engine])) {
    for (const standing of await standingsOf(db, dictionary.id, some)) standings.set(standing.learnerId, standing);
  }
  const followers = open
    .map(({ id, name }): Follower => ({ name, seen: 0, known: 0, ...standings.get(id) }))
    .toSorted((a, b) => a.known - b.known || byName(a.name, b.name));
  return { count: all.length, followers, mostMissed: await mostMissedBy(db, dictionary, ids) };
}

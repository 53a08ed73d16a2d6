import { sql, type RawBuilder, type SelectQueryBuilder } from 'kysely';
import { State } from 'ts-fsrs';
import type { Entry } from '../dictionary/entry-rules.ts';
import type { Schema } from '../storage/schema.ts';
import type { Reader } from '../storage/store.ts';
import type { Deck } from './progress-store.ts';

// One learner's figures on one list, in both directions. The database counts: there can be 32,768 cards.

export type Studied = Omit<Deck, 'side'>;

/** A memory is always written by `JSON.stringify`, and looking in its text is several times faster than parsing it. */
export function memoryHas(field: 'state' | 'lapses', digit: number): RawBuilder<boolean> {
  return sql`(memory like ${`%"${field}":${digit}%`})`;
}

export function cardsInList(
  db: Reader,
  { learnerId, dictionaryId }: Studied,
): SelectQueryBuilder<Schema, 'flashcards', object> {
  return db
    .selectFrom('flashcards')
    .where('learner_id', '=', learnerId)
    .where('flashcards.dictionary_id', '=', dictionaryId);
}

/** A deleted entry keeps its cards and its answers while it can be brought back. */
export const HAS_ENTRY = sql<boolean>`exists (select 1 from entries where entries.id = entry_id)`;

/** A word is set aside if either of its cards is, and known if all those that were started are. */
export async function countWords(
  db: Reader,
  studied: Studied,
): Promise<Record<'known' | 'learning' | 'setAside', number>> {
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

export async function countDueBetween(db: Reader, studied: Studied, from: number, before: number): Promise<number> {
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

export function answersByDay(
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
export async function daysLogged(db: Reader, learnerId: string): Promise<string[]> {
  const latestBefore = (day: RawBuilder<unknown>): RawBuilder<string> =>
    sql`(select "day" from reviews where learner_id = ${learnerId} and "day" < ${day} and undone = 0 order by "day" desc limit 1)`;
  const days = sql<{ studied: string }>`(with recursive hops(studied) as (
      select ${latestBefore(sql`'9'`)}
      union all select ${latestBefore(sql`hops.studied`)} from hops where studied is not null)
    select studied from hops where studied is not null)`;
  return (await db.selectFrom(days.as('days')).select('studied').execute()).map(({ studied }) => studied);
}

export function entriesSetAside(db: Reader, studied: Studied, limit: number): Promise<(Entry & { id: string })[]> {
  return db
    .selectFrom('entries')
    .select(['id', 'key', 'value'])
    .where('id', 'in', cardsInList(db, studied).select('entry_id').where('suspended', '=', 1))
    .orderBy('slot')
    .limit(limit)
    .execute();
}

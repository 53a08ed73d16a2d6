import { sql, type SelectQueryBuilder } from 'kysely';
import type { Schema } from '../storage/schema.ts';
import type { Reader } from '../storage/store.ts';
import { HAS_ENTRY } from './figures-store.ts';
import { IS_MISS } from './miss-store.ts';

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

export interface Standing {
  readonly learnerId: string;
  readonly seen: number;
  /** The words that their last answer left known. */
  readonly known: number;
  readonly lastDay: string;
}

/** Of those who have answered. */
export function standingsOf(db: Reader, dictionaryId: string, learnerIds: readonly string[]): Promise<Standing[]> {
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

export function missesOf(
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

import { sql, type AliasedExpression } from 'kysely';
import type { Entry } from '../dictionary/entry-rules.ts';
import type { Reader } from '../storage/store.ts';
import { cardsInList, memoryHas, type Studied } from './figures-store.ts';
import type { Direction } from './progress-store.ts';

/** As literals, so that the index of misses is used. */
export const IS_MISS = sql<boolean>`grade = 'again' and undone = 0`;

/** Ranking is quick and looking each card up is not, so only so many are, unless too few of them are left. */
const SHORTLIST = 200;

export interface MissedCard extends Entry {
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

export async function mostMissed(
  db: Reader,
  { learnerId, dictionaryId }: Studied,
  limit: number,
): Promise<MissedCard[]> {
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
export function mostForgotten(db: Reader, studied: Studied, limit: number): Promise<MissedCard[]> {
  const json = db.key.engine === 'postgres' ? sql`memory::json` : sql`memory`;
  const counts = cardsInList(db, studied)
    .select(['entry_id', 'side', sql<number>`cast(${json} ->> 'lapses' as integer)`.as('misses')])
    .where('suspended', '=', 0)
    .where((is) => is.not(memoryHas('lapses', 0)));
  return worstOf(db, studied.learnerId, counts.as('counts'), limit);
}

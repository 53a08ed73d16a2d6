// A server's rankings. A rank is found by counting the higher scores. Whoever has no score, or 0, is left out.

import { sql, type SelectQueryBuilder } from 'kysely';
import { pagingOf, type Paging } from '../core/db/queries.ts';
import type { Reader, Schema } from '../core/db/store.ts';

const CHARACTERS_PER_PAGE = 10;

interface Score {
  readonly memberId: string;
  readonly name: string;
  readonly score: number;
  /** Only in the ranking by rating. */
  readonly deviation: number | null;
}

/** A query for the members to rank, in any order. */
export type Scores = SelectQueryBuilder<Schema, never, Score>;

/** Each of these columns has an index. */
export function characterScores(db: Reader, economyId: string, column: 'wins' | 'purse' | 'rating'): Scores {
  const deviation = sql<number | null>`${column === 'rating' ? sql.ref('rating_deviation') : sql`null`}`;
  return db
    .selectFrom('characters')
    .select(['member_id as memberId', 'name', sql.ref<number>(column).as('score'), deviation.as('deviation')])
    .where('realm_id', '=', economyId)
    .where(column, '>', 0);
}

export interface RankedCharacter extends Score {
  /** Equal scores share a rank. */
  readonly rank: number;
}

interface Ranking extends Paging {
  readonly characters: readonly RankedCharacter[];
  readonly total: number;
  /** Undefined for a member who is not in it. */
  readonly own?: RankedCharacter;
}

export async function rankingOf(db: Reader, scores: Scores, memberId: string, page: number): Promise<Ranking> {
  const ranked = db.selectFrom(scores.as('scores'));
  const counting = ranked.select(({ fn }) => fn.countAll<number>().as('total'));
  const rankOf = async (score: number): Promise<number> =>
    (await counting.where('score', '>', score).executeTakeFirstOrThrow()).total + 1;

  const ownRow = await ranked.selectAll().where('memberId', '=', memberId).executeTakeFirst();
  const own = ownRow && { ...ownRow, rank: await rankOf(ownRow.score) };
  const { total } = await counting.executeTakeFirstOrThrow();
  const paging = pagingOf(total, CHARACTERS_PER_PAGE, page);
  const sorted = ranked.selectAll().orderBy('score', 'desc').orderBy('memberId');
  const rows = await sorted.limit(CHARACTERS_PER_PAGE).offset(paging.offset).execute();

  // The first row may be tied with rows of an earlier page, so its rank needs a query.
  const topRank = rows[0] && paging.page > 0 ? await rankOf(rows[0].score) : 1;
  const characters = rows.map((row) => {
    const firstOfTie = rows.findIndex(({ score }) => score === row.score);
    return { ...row, rank: firstOfTie === 0 ? topRank : paging.offset + firstOfTie + 1 };
  });
  return { characters, total, own, ...paging };
}

// A server's ranking by wins, gold or rating. A rank is found by counting the higher scores, using a database index.

import { pagingOf, type Paging } from '../core/db/queries.ts';
import type { Reader } from '../core/db/store.ts';

export const MEASURES = ['wins', 'purse', 'rating'] as const;
export type Measure = (typeof MEASURES)[number];

const CHARACTERS_PER_PAGE = 10;

export interface RankedCharacter {
  /** Equal scores share a rank. */
  readonly rank: number;
  readonly memberId: string;
  readonly name: string;
  readonly score: number;
  /** Only in the ranking by rating. */
  readonly deviation?: number;
}

interface Ranking extends Paging {
  readonly measure: Measure;
  readonly characters: readonly RankedCharacter[];
  readonly total: number;
  /** Undefined for a member with no character, or no rating. */
  readonly own?: RankedCharacter;
}

export async function rankingOf(
  db: Reader,
  economyId: string,
  memberId: string,
  measure: Measure,
  page: number,
): Promise<Ranking> {
  const ranked = db.selectFrom('characters').where('realm_id', '=', economyId).where(measure, 'is not', null);
  const scores = ranked
    .select((column) => ['member_id as memberId', 'name', column.ref(measure).$notNull().as('score')])
    .$if(measure === 'rating', (rated) => rated.select('rating_deviation as deviation'));
  const counting = ranked.select(({ fn }) => fn.countAll<number>().as('total'));
  const rankOf = async (score: number): Promise<number> =>
    (await counting.where(measure, '>', score).executeTakeFirstOrThrow()).total + 1;

  const ownRow = await scores.where('member_id', '=', memberId).executeTakeFirst();
  const own = ownRow && { ...ownRow, rank: await rankOf(ownRow.score) };
  const { total } = await counting.executeTakeFirstOrThrow();
  const paging = pagingOf(total, CHARACTERS_PER_PAGE, page);
  const sorted = scores.orderBy(measure, 'desc').orderBy('member_id');
  const rows = await sorted.limit(CHARACTERS_PER_PAGE).offset(paging.offset).execute();

  // The first row may be tied with rows of an earlier page, so its rank needs a query.
  const topRank = rows[0] && paging.page > 0 ? await rankOf(rows[0].score) : 1;
  const characters = rows.map((row) => {
    const firstOfTie = rows.findIndex(({ score }) => score === row.score);
    return { ...row, rank: firstOfTie === 0 ? topRank : paging.offset + firstOfTie + 1 };
  });
  return { measure, characters, total, own, ...paging };
}

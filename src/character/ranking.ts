import { pagingOf, type Paging } from '../storage/page.ts';
import type { Sql } from '../storage/schema.ts';
import type { Measure } from './character-store.ts';

const ROWS_PER_PAGE = 10;

export interface Standing {
  /** Equal scores share a rank. */
  readonly rank: number;
  readonly memberId: string;
  readonly name: string;
  readonly score: number;
}

export interface Ranking extends Paging {
  readonly measure: Measure;
  readonly standings: readonly Standing[];
  readonly total: number;
  /** Undefined for a member with no character. */
  readonly own?: Pick<Standing, 'rank' | 'score'>;
}

async function countAbove(
  db: Sql,
  realmId: string,
  measure: Measure,
  score: number,
): Promise<{ above: number; total: number }> {
  const { above, total } = await db
    .selectFrom('score_counts')
    .select(({ fn }) => [
      fn.sum<number | null>('members').filterWhere('score', '>', score).as('above'),
      fn.sum<number | null>('members').as('total'),
    ])
    .where('realm_id', '=', realmId)
    .where('measure', '=', measure)
    .executeTakeFirstOrThrow();
  return { above: above ?? 0, total: total ?? 0 };
}

export async function rankingOf(
  db: Sql,
  realmId: string,
  memberId: string,
  measure: Measure,
  page: number,
): Promise<Ranking> {
  const scores = db
    .selectFrom('characters')
    .select((column) => ['member_id as memberId', 'name', column.ref(measure).as('score')])
    .where('realm_id', '=', realmId);
  const own = await scores.where('member_id', '=', memberId).executeTakeFirst();
  const { above, total } = await countAbove(db, realmId, measure, own?.score ?? 0);
  const paging = pagingOf(total, ROWS_PER_PAGE, page);
  const rows = await scores
    .orderBy(measure, 'desc')
    .orderBy('member_id')
    .limit(ROWS_PER_PAGE)
    .offset(paging.offset)
    .execute();

  // A tie can begin on an earlier page.
  const [top] = rows;
  const topRank = top && paging.page > 0 ? (await countAbove(db, realmId, measure, top.score)).above + 1 : 1;
  const standings = rows.map((row) => {
    const firstOfTie = rows.findIndex(({ score }) => score === row.score);
    return { ...row, rank: firstOfTie === 0 ? topRank : paging.offset + firstOfTie + 1 };
  });
  return { ...paging, measure, standings, total, own: own && { rank: above + 1, score: own.score } };
}

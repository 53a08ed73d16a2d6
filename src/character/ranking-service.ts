import { pagingOf, type Paging } from '../storage/page.ts';
import type { Reader } from '../storage/store.ts';
import { STANDINGS_PER_PAGE, type Measure, type Standing } from './ranking-rules.ts';
import { scoresFrom, standingOf } from './ranking-store.ts';

export interface Ranking extends Paging {
  readonly measure: Measure;
  readonly standings: readonly Standing[];
  readonly total: number;
  /** Undefined for a member with no character, or no rating. */
  readonly own?: Pick<Standing, 'rank' | 'score' | 'deviation'>;
}

export async function rankingOf(
  db: Reader,
  realmId: string,
  memberId: string,
  measure: Measure,
  page: number,
): Promise<Ranking> {
  const { own, total } = await standingOf(db, realmId, memberId, measure);
  const paging = pagingOf(total, STANDINGS_PER_PAGE, page);
  const rows = await scoresFrom(db, realmId, measure, paging.offset);

  // A tie can begin on an earlier page.
  const [top] = rows;
  const topRank = top && paging.page > 0 ? (await standingOf(db, realmId, top.memberId, measure)).own?.rank : 1;
  const standings = rows.map((row) => {
    const firstOfTie = rows.findIndex((other) => other.score === row.score);
    return { rank: firstOfTie === 0 ? (topRank ?? paging.offset + 1) : paging.offset + firstOfTie + 1, ...row };
  });
  return { measure, standings, total, own, ...paging };
}

import { sql } from 'kysely';
import { pagingOf, type Paging } from '../storage/page.ts';
import { prepared, type Prepared } from '../storage/prepared.ts';
import type { Sql } from '../storage/schema.ts';
import { findCharacter, type Measure } from './character-store.ts';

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

/** Reads few rows even in a large server: it counts from the bottom, where most members are, and everyone by wins. */
const selectCounts = prepared(
  (db, { realmId, measure, score }: { realmId: string; measure: Measure; score: number }) => {
    const members = db
      .selectFrom('score_counts')
      .select(({ fn }) => fn.sum<number>('members').as('members'))
      .where('realm_id', '=', realmId);
    return db.selectNoFrom([
      members.where('measure', '=', 'wins').as('total'),
      members.where('measure', '=', measure).where('score', '<=', score).as('notAbove'),
    ]);
  },
);

async function countAbove(
  db: Sql,
  realmId: string,
  measure: Measure,
  score: number,
): Promise<{ above: number; total: number }> {
  const [counts] = (await selectCounts(db, { realmId, measure, score })).rows;
  const total = counts?.total ?? 0;
  return { above: total - (counts?.notAbove ?? 0), total };
}

function selectPageBy(measure: Measure): Prepared<{ realmId: string; offset: number }, Omit<Standing, 'rank'>> {
  return prepared((db, { realmId, offset }) =>
    db
      .selectFrom('characters')
      .select((column) => ['member_id as memberId', 'name', column.ref(measure).as('score')])
      .where('realm_id', '=', realmId)
      .orderBy(measure, 'desc')
      .orderBy('member_id')
      .limit(sql.lit(ROWS_PER_PAGE))
      .offset(offset),
  );
}

const selectPage = { wins: selectPageBy('wins'), purse: selectPageBy('purse') };

export async function rankingOf(
  db: Sql,
  realmId: string,
  memberId: string,
  measure: Measure,
  page: number,
): Promise<Ranking> {
  const score = (await findCharacter(db, realmId, memberId))?.[measure];
  const { above, total } = await countAbove(db, realmId, measure, score ?? 0);
  const paging = pagingOf(total, ROWS_PER_PAGE, page);
  const { rows } = await selectPage[measure](db, { realmId, offset: paging.offset });

  // A tie can begin on an earlier page.
  const [top] = rows;
  const topRank = top && paging.page > 0 ? (await countAbove(db, realmId, measure, top.score)).above + 1 : 1;
  const standings = rows.map((row) => {
    const firstOfTie = rows.findIndex((other) => other.score === row.score);
    return { ...row, rank: firstOfTie === 0 ? topRank : paging.offset + firstOfTie + 1 };
  });
  return { ...paging, measure, standings, total, own: score === undefined ? undefined : { rank: above + 1, score } };
}

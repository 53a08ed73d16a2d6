import { sql } from 'kysely';
import { prepared, type Prepared } from '../storage/prepared.ts';
import type { Reader } from '../storage/store.ts';
import { STANDINGS_PER_PAGE, type Measure, type Standing } from './ranking-rules.ts';

interface StandingRow {
  readonly score: number | null;
  readonly deviation: number | null;
  readonly total: number | null;
  readonly above: number | null;
}

/** Counts along the measure's index, which takes under a millisecond for 10,000 characters. */
function selectStandingBy(measure: Measure): Prepared<{ realmId: string; memberId: string }, StandingRow> {
  return prepared((db: Reader, { realmId, memberId }) => {
    const ranked = db
      .selectFrom('characters as other')
      .select(({ fn }) => fn.countAll<number>().as('members'))
      .where('other.realm_id', '=', realmId)
      .$if(measure === 'rating', (rated) => rated.where('other.rating', 'is not', null));
    return db
      .selectFrom(ranked.as('all'))
      .leftJoin('characters', (join) => join.on('member_id', '=', memberId).on('realm_id', '=', realmId))
      .select((column) => [
        column.ref(measure).as('score'),
        'rating_deviation as deviation',
        'all.members as total',
        ranked.where(`other.${measure}`, '>', sql.ref<number>(`characters.${measure}`)).as('above'),
      ]);
  });
}

const selectStanding = {
  wins: selectStandingBy('wins'),
  purse: selectStandingBy('purse'),
  rating: selectStandingBy('rating'),
};

/** How many are ranked, and where this member stands if they are. */
export async function standingOf(
  db: Reader,
  realmId: string,
  memberId: string,
  measure: Measure,
): Promise<{ total: number; own?: Pick<Standing, 'rank' | 'score' | 'deviation'> }> {
  const [row] = (await selectStanding[measure](db, { realmId, memberId })).rows;
  const total = row?.total ?? 0;
  if (!row || row.score === null) return { total };
  const deviation = (measure === 'rating' && row.deviation) || undefined;
  return { total, own: { rank: (row.above ?? 0) + 1, score: row.score, deviation } };
}

function selectPageBy(measure: Measure): Prepared<{ realmId: string; offset: number }, Omit<Standing, 'rank'>> {
  return prepared((db: Reader, { realmId, offset }) =>
    db
      .selectFrom('characters')
      .select((column) => ['member_id as memberId', 'name', column.ref(measure).$notNull().as('score')])
      .where('realm_id', '=', realmId)
      .$if(measure === 'rating', (rated) =>
        rated.select('rating_deviation as deviation').where('rating', 'is not', null),
      )
      .orderBy(measure, 'desc')
      .orderBy('member_id')
      .limit(sql.lit(STANDINGS_PER_PAGE))
      .offset(offset),
  );
}

const selectPage = { wins: selectPageBy('wins'), purse: selectPageBy('purse'), rating: selectPageBy('rating') };

export async function scoresFrom(
  db: Reader,
  realmId: string,
  measure: Measure,
  offset: number,
): Promise<Omit<Standing, 'rank'>[]> {
  return (await selectPage[measure](db, { realmId, offset })).rows;
}

import { sql } from 'kysely';
import { deleteBatch, insertRows } from '../storage/batches.ts';
import { prepared, type Prepared } from '../storage/prepared.ts';
import type { ScoreCountRow } from '../storage/schema.ts';
import type { Reader, Transaction } from '../storage/store.ts';
import { netScoreChanges, STANDINGS_PER_PAGE, type Measure, type Standing } from './ranking-rules.ts';

interface StandingRow {
  readonly score: number | null;
  readonly deviation: number | null;
  readonly total: number | null;
  readonly notAbove: number | null;
}

/** Reads few rows even in a large server: it counts from the bottom, where most members are. */
function selectStandingBy(measure: Measure): Prepared<{ realmId: string; memberId: string }, StandingRow> {
  // Only some have a rating.
  const totalBy = measure === 'rating' ? measure : 'all';
  return prepared((db: Reader, { realmId, memberId }) => {
    const members = db
      .selectFrom('score_counts')
      .select(({ fn }) => fn.sum<number>('members').as('members'))
      .where('realm_id', '=', realmId);
    return db
      .selectFrom(members.where('measure', '=', totalBy).as('all'))
      .leftJoin('characters', (join) => join.on('member_id', '=', memberId).on('realm_id', '=', realmId))
      .select((column) => [
        column.ref(measure).as('score'),
        'rating_deviation as deviation',
        'all.members as total',
        members
          .where('measure', '=', measure)
          .where('score', '<=', sql.ref<number>(`characters.${measure}`))
          .as('notAbove'),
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
  return { total, own: { rank: total - (row.notAbove ?? 0) + 1, score: row.score, deviation } };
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

export function saveScoreChanges(tx: Transaction, changes: readonly ScoreCountRow[]): Promise<void> {
  const adding =
    'on conflict (realm_id, measure, score) do update set members = score_counts.members + excluded.members';
  return insertRows(tx, 'score_counts', netScoreChanges(changes), adding);
}

export function deleteScoreCounts(tx: Transaction, realmId: string): Promise<number> {
  return deleteBatch(tx, 'score_counts', ['realm_id', 'measure', 'score'], sql`realm_id = ${realmId}`);
}

import type { Reader, Transaction } from '../../storage/store.ts';

// Who paid a tournament's fee. It is outside the state, so that the fees can be returned if that cannot be read.

export async function insertEntrant(tx: Transaction, tournamentId: string, memberId: string): Promise<void> {
  await tx.insertInto('tournament_entrants').values({ tournament_id: tournamentId, member_id: memberId }).execute();
}

export async function deleteEntrant(tx: Transaction, tournamentId: string, memberId: string): Promise<void> {
  await tx
    .deleteFrom('tournament_entrants')
    .where('tournament_id', '=', tournamentId)
    .where('member_id', '=', memberId)
    .execute();
}

export async function entrantIds(db: Reader, tournamentId: string): Promise<string[]> {
  const entrants = db.selectFrom('tournament_entrants').select('member_id').where('tournament_id', '=', tournamentId);
  return (await entrants.execute()).map(({ member_id }) => member_id);
}

/** By member. One who has played no rated duel is left out. */
export async function entrantRatings(
  db: Reader,
  realmId: string,
  tournamentId: string,
): Promise<Map<string | null, number>> {
  const rows = await db
    .selectFrom('tournament_entrants')
    .innerJoin('characters', 'characters.member_id', 'tournament_entrants.member_id')
    .select(['characters.member_id', 'rating'])
    .where('tournament_id', '=', tournamentId)
    .where('realm_id', '=', realmId)
    .execute();
  return new Map(rows.flatMap(({ member_id, rating }) => (rating === null ? [] : [[member_id, rating]])));
}

import { sql, type Expression, type SqlBool } from 'kysely';
import { deleteLiveMessages } from '../../live/live-store.ts';
import type { Transaction } from '../../storage/store.ts';
import { TOURNAMENT_KIND } from './tournament-rules.ts';

const TOURNAMENTS_PER_BATCH = 16;

async function deleteTournaments(tx: Transaction, where: Expression<SqlBool>): Promise<number> {
  const rows = await tx.selectFrom('tournaments').select('id').where(where).limit(TOURNAMENTS_PER_BATCH).execute();
  const ids = rows.map(({ id }) => id);
  if (ids.length === 0) return 0;
  await tx.deleteFrom('tournament_entrants').where('tournament_id', 'in', ids).execute();
  await tx.deleteFrom('tournaments').where('id', 'in', ids).execute();
  await deleteLiveMessages(tx, TOURNAMENT_KIND, ids);
  return ids.length;
}

// Each of these deletes one batch, and says how many.

export function deleteTournamentsIn(tx: Transaction, realmId: string): Promise<number> {
  return deleteTournaments(tx, sql`realm_id = ${realmId}`);
}

export function deleteTournamentsOverBefore(tx: Transaction, time: number): Promise<number> {
  return deleteTournaments(tx, sql`wake_at is null and updated_at < ${time}`);
}

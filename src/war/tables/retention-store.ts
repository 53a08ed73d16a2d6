import { setImmediate as letOthersRun } from 'node:timers/promises';
import { sql, type Expression, type SqlBool } from 'kysely';
import { deleteLiveMessages } from '../../live/live-store.ts';
import type { Place } from '../../servers/realm-rules.ts';
import { BATCH_SIZE } from '../../storage/batches.ts';
import type { Reader, Transaction } from '../../storage/store.ts';
import { findTables } from './deadline-store.ts';
import type { StoredTable } from './table-rules.ts';
import { placeOfRow, TABLE_KIND } from './table-store.ts';

// Tables as a whole: to export, erase and prune them.

const naming = (memberId: string): Expression<SqlBool> => sql`(host_id = ${memberId} or guest_id = ${memberId})`;

/** In every realm, finished ones and unanswered challenges included. */
export async function* tablesNaming(db: Reader, memberId: string): AsyncGenerator<StoredTable[]> {
  const rows = await db.selectFrom('game_tables').select('id').where(naming(memberId)).execute();
  const ids = rows.map(({ id }) => id).toSorted();
  while (ids.length > 0) {
    yield findTables(db, ids.splice(0, BATCH_SIZE));
    await letOthersRun();
  }
}

export async function placesNaming(db: Reader, memberId: string): Promise<Place[]> {
  const rows = await db
    .selectFrom('game_tables')
    .select(['realm_id', 'shard_key'])
    .distinct()
    .where(naming(memberId))
    .execute();
  return rows.map(placeOfRow);
}

async function deleteTables(tx: Transaction, where: Expression<SqlBool>): Promise<number> {
  const ids = (await tx.selectFrom('game_tables').select('id').where(where).limit(BATCH_SIZE).execute()).map(
    ({ id }) => id,
  );
  if (ids.length === 0) return 0;
  await tx.deleteFrom('game_tables').where('id', 'in', ids).execute();
  await deleteLiveMessages(tx, TABLE_KIND, ids);
  return ids.length;
}

// Each of these deletes one batch, and says how many.

export function deleteTablesIn(tx: Transaction, realmId: string): Promise<number> {
  return deleteTables(tx, sql`realm_id = ${realmId}`);
}

export function deleteTablesOverBefore(tx: Transaction, time: number): Promise<number> {
  return deleteTables(tx, sql`deadline is null and updated_at < ${time}`);
}

/** The finished tables at which no other member sat. */
export function deleteSoloTablesOf(tx: Transaction, memberId: string): Promise<number> {
  return deleteTables(tx, sql`host_id = ${memberId} and guest_id is null and deadline is null`);
}

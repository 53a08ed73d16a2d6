import type { Place } from '../../servers/realm-rules.ts';
import { onShards, type Shards } from '../../storage/shards.ts';
import type { Reader, Transaction } from '../../storage/store.ts';
import type { StoredTable, TableRecord } from './table-rules.ts';
import { placeOfRow, tableOf, tableRows } from './table-store.ts';

export interface Overdue {
  readonly id: string;
  readonly place: Place;
  readonly deadline: number | null;
}

export async function overdueTables(db: Reader, now: number, shards: Shards, limit: number): Promise<Overdue[]> {
  const rows = await db
    .selectFrom('game_tables')
    .select(['id', 'realm_id', 'shard_key', 'deadline'])
    .where('deadline', '<=', now)
    .where(onShards(shards))
    .orderBy('deadline')
    .limit(limit)
    .execute();
  return rows.map((row) => ({ id: row.id, place: placeOfRow(row), deadline: row.deadline }));
}

export async function openTableIds(db: Reader, shards: Shards): Promise<string[]> {
  const rows = await db
    .selectFrom('game_tables')
    .select('id')
    .where('deadline', 'is not', null)
    .where(onShards(shards))
    .execute();
  return rows.map(({ id }) => id).toSorted();
}

export async function findTables(db: Reader, ids: readonly string[]): Promise<StoredTable[]> {
  return (await tableRows(db).where('id', 'in', ids).orderBy('id').execute()).map(tableOf);
}

/** False, with nothing changed, if the table has moved on since it was read. */
export async function moveDeadline(tx: Transaction, { id, deadline }: TableRecord, to: number): Promise<boolean> {
  const { numUpdatedRows } = await tx
    .updateTable('game_tables')
    .set({ deadline: to })
    .where('id', '=', id)
    .where('deadline', '=', deadline)
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0n;
}

import type { SelectQueryBuilder } from 'kysely';
import { prepared } from '../core/db/queries.ts';
import type { Reader, Schema, Transaction } from '../core/db/store.ts';
import { onShards, shardKeyOfEconomy, type Economy, type Shards } from '../core/economy.ts';
import type { LiveKey, LiveMessageRow } from '../core/live/store.ts';
import { bySeat } from './cards.ts';
import {
  memberIdOf,
  tableStateSchema,
  type StoredTable,
  type Table,
  type TableRecord,
  type UnreadableTable,
} from './table.ts';

interface GameTableRow {
  id: string;
  realm_id: string;
  shard_key: number;
  host_id: string | null;
  guest_id: string | null;
  /** The gold that the table holds for each. It is outside `state`, so as to be returned if that cannot be read. */
  host_stake: number;
  guest_stake: number;
  /** What opened the table and is told its result, and the record of that, if it has one. */
  origin: string;
  origin_id: string | null;
  state: string;
  /** Null once the table is over. */
  deadline: number | null;
  /** The day on which this game counted as a win, if it did. */
  counted_day: string | null;
  /** The day on which it was rated, if it was. */
  rated_day: string | null;
  updated_at: number;
}

declare module '../core/db/store.ts' {
  interface Schema {
    game_tables: GameTableRow;
  }
}

export const TABLE_KIND = 'table';

type Row = GameTableRow & Pick<LiveMessageRow, 'version' | 'channel_id' | 'message_id'>;

export function liveKeyOf({ id }: Pick<TableRecord, 'id'>): LiveKey {
  return { kind: TABLE_KIND, subjectId: id };
}

export function economyOfRow({ realm_id, shard_key }: Pick<GameTableRow, 'realm_id' | 'shard_key'>): Economy {
  return { id: realm_id, isServer: shard_key !== 0 };
}

export function tableOf(row: Row): StoredTable {
  const record: TableRecord = {
    id: row.id,
    economy: economyOfRow(row),
    origin: { kind: row.origin, id: row.origin_id },
    stakes: [row.host_stake, row.guest_stake],
    deadline: row.deadline,
    version: row.version,
    channelId: row.channel_id,
    messageId: row.message_id,
  };
  try {
    return Object.assign(record, tableStateSchema.parse(JSON.parse(row.state)));
  } catch {
    return { ...record, memberIds: [row.host_id, row.guest_id] };
  }
}

export function tableRows(db: Reader): SelectQueryBuilder<Schema, 'game_tables' | 'live_messages', Row> {
  return db
    .selectFrom('game_tables')
    .innerJoin('live_messages', (join) => join.on('kind', '=', TABLE_KIND).onRef('subject_id', '=', 'id'))
    .selectAll('game_tables')
    .select(['version', 'channel_id', 'message_id']);
}

const selectTable = prepared((db: Reader, { id }: { id: string }) => tableRows(db).where('id', '=', id));

export async function findTable(db: Reader, id: string): Promise<StoredTable | undefined> {
  const [row] = (await selectTable(db, { id })).rows;
  return row && tableOf(row);
}

export async function openTablesNaming(db: Reader, economyId: string, memberId: string): Promise<StoredTable[]> {
  const theirs = (seat: 'host_id' | 'guest_id'): ReturnType<typeof tableRows> =>
    tableRows(db)
      .where(seat, '=', memberId)
      .where('game_tables.realm_id', '=', economyId)
      .where('deadline', 'is not', null);
  return (await theirs('host_id').unionAll(theirs('guest_id')).execute()).map(tableOf);
}

type ChangingColumns = Pick<
  GameTableRow,
  'state' | 'host_stake' | 'guest_stake' | 'deadline' | 'counted_day' | 'rated_day' | 'updated_at'
>;

function columnsOf(table: Table, now: number): ChangingColumns {
  const { format, language, terms, seed, players, stage, outcome, rematchId, stakes, deadline } = table;
  return {
    state: JSON.stringify({ format, language, terms, seed, players, stage, outcome, rematchId }),
    host_stake: stakes[0],
    guest_stake: stakes[1],
    deadline,
    counted_day: outcome?.countedDay ?? null,
    rated_day: outcome?.rated?.day ?? null,
    updated_at: now,
  };
}

function seatsOf({ players }: Table): Pick<GameTableRow, 'host_id' | 'guest_id'> {
  return { host_id: memberIdOf(players[0]), guest_id: memberIdOf(players[1]) };
}

export async function insertTable(tx: Transaction, now: number, table: Table): Promise<void> {
  const { id, economy, origin } = table;
  const fixed = {
    id,
    realm_id: economy.id,
    shard_key: shardKeyOfEconomy(economy),
    origin: origin.kind,
    origin_id: origin.id,
  };
  await tx
    .insertInto('game_tables')
    .values({ ...fixed, ...seatsOf(table), ...columnsOf(table, now) })
    .execute();
}

const updateColumns = prepared((tx: Transaction, { id, ...columns }: Partial<GameTableRow> & { id: string }) =>
  tx.updateTable('game_tables').set(columns).where('id', '=', id),
);

/** It spares the indexes on the players: see `amendTable`. */
export async function updateTable(tx: Transaction, now: number, table: Table): Promise<void> {
  await updateColumns(tx, { id: table.id, ...columnsOf(table, now) });
}

/** For a change of players, or one that the message does not show. */
export async function amendTable(tx: Transaction, table: Table): Promise<void> {
  await updateColumns(tx, { id: table.id, state: columnsOf(table, 0).state, ...seatsOf(table) });
}

/** Ends a table that cannot be read, and leaves its state as it is. */
export async function endUnreadable(tx: Transaction, now: number, { id }: UnreadableTable): Promise<void> {
  await updateColumns(tx, { id, deadline: null, host_stake: 0, guest_stake: 0, updated_at: now });
}

/** Its state may hold names, and cannot be edited. */
export async function blankUnreadable(
  tx: Transaction,
  { id, memberIds }: UnreadableTable,
  memberId: string,
): Promise<void> {
  const [host_id, guest_id] = bySeat((seat) => (memberIds[seat] === memberId ? null : memberIds[seat]));
  await updateColumns(tx, { id, state: '', host_id, guest_id });
}

/** Those that counted as a win on that day, or those that were rated. */
export async function countGamesBetween(
  db: Reader,
  economyId: string,
  pair: readonly string[],
  column: 'counted_day' | 'rated_day',
  day: string,
): Promise<number> {
  const rows = await db
    .selectFrom('game_tables')
    .select('id')
    .where('host_id', 'in', pair)
    .where('guest_id', 'in', pair)
    .where('realm_id', '=', economyId)
    .where(column, '=', day)
    .execute();
  return rows.length;
}

export async function countOpenTables(db: Reader): Promise<number> {
  const { open } = await db
    .selectFrom('game_tables')
    .select(({ fn }) => fn.countAll<number>().as('open'))
    .where('deadline', 'is not', null)
    .executeTakeFirstOrThrow();
  return open;
}

export interface Overdue {
  readonly id: string;
  readonly economy: Economy;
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
  return rows.map((row) => ({ id: row.id, economy: economyOfRow(row), deadline: row.deadline }));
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

// How tables are stored: one row of `game_tables` each, beside the row of the live message that shows it.

import { sql, type SelectQueryBuilder } from 'kysely';
import { inBatches, prepared } from '../core/db/queries.ts';
import type { Reader, Schema, Scope, Transaction, WriteContext } from '../core/db/store.ts';
import { onShards, shardKeyOfEconomy, type Economy, type Shards } from '../core/economy.ts';
import { turnInLane } from '../core/jobs/job.ts';
import { addLiveMessage, markChanged, type LiveKey, type LiveMessageRow, type PostTarget } from '../core/live/store.ts';
import { MINUTE_MS } from '../core/time.ts';
import {
  isReadableTable,
  memberIdsOf,
  OUTAGE_GRACE_MINUTES,
  tableStateSchema,
  type StoredTable,
  type Table,
  type TableContext,
  type TableRecord,
} from './table.ts';

/** The name under which a table's live message is stored. */
export const TABLE_KIND = 'table';

/** `TableRecord` in table.ts says what these columns hold, and why they are outside `state`. */
interface GameTableRow {
  id: string;
  realm_id: string;
  shard_key: number;
  host_id: string | null;
  guest_id: string | null;
  host_stake: number;
  guest_stake: number;
  origin: string;
  origin_id: string | null;
  /** A `TableState`, as JSON. */
  state: string;
  deadline: number | null;
  /** These two days are copied from the outcome, so that a query can count a pair's games of the day. */
  counted_day: string | null;
  rated_day: string | null;
  updated_at: number;
}

declare module '../core/db/store.ts' {
  interface Schema {
    game_tables: GameTableRow;
  }
}

type RowWithMessage = GameTableRow & Pick<LiveMessageRow, 'version' | 'channel_id' | 'message_id'>;

export function tableLiveKey({ id }: TableRecord): LiveKey {
  return { kind: TABLE_KIND, subjectId: id };
}

// Reading

export function selectTables(db: Reader): SelectQueryBuilder<Schema, 'game_tables' | 'live_messages', RowWithMessage> {
  return db
    .selectFrom('game_tables')
    .innerJoin('live_messages', (join) => join.on('kind', '=', TABLE_KIND).onRef('subject_id', '=', 'id'))
    .selectAll('game_tables')
    .select(['version', 'channel_id', 'message_id']);
}

export function economyOfRow({ realm_id, shard_key }: Pick<GameTableRow, 'realm_id' | 'shard_key'>): Economy {
  return { id: realm_id, isServer: shard_key !== 0 };
}

/** A state that cannot be read does not throw: the table then comes back with its columns only. */
export function tableFromRow(row: RowWithMessage): StoredTable {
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

const selectTable = prepared((db: Reader, { id }: { id: string }) => selectTables(db).where('id', '=', id));

export async function findTable(db: Reader, id: string): Promise<StoredTable | undefined> {
  const [row] = (await selectTable(db, { id })).rows;
  return row && tableFromRow(row);
}

export async function findTables(db: Reader, ids: readonly string[]): Promise<StoredTable[]> {
  return (await selectTables(db).where('id', 'in', ids).orderBy('id').execute()).map(tableFromRow);
}

/** The open tables at which a member sits or is challenged. */
export async function findOpenTables(db: Reader, economyId: string, memberId: string): Promise<StoredTable[]> {
  const open = selectTables(db).where('game_tables.realm_id', '=', economyId).where('deadline', 'is not', null);
  const theirs = open.where('host_id', '=', memberId).unionAll(open.where('guest_id', '=', memberId));
  return (await theirs.execute()).map(tableFromRow);
}

export async function countOpenTables(db: Reader): Promise<number> {
  const { open } = await db
    .selectFrom('game_tables')
    .select(({ fn }) => fn.countAll<number>().as('open'))
    .where('deadline', 'is not', null)
    .executeTakeFirstOrThrow();
  return open;
}

// Writing

function stateJson({ format, language, terms, seed, players, stage, outcome, rematchId }: Table): string {
  return JSON.stringify({ format, language, terms, seed, players, stage, outcome, rematchId });
}

type FixedColumn = 'realm_id' | 'shard_key' | 'origin' | 'origin_id' | 'host_id' | 'guest_id';

/** The columns that a move writes. The players are left out, so that a move does not touch their indexes. */
export function moveColumns(table: Table, now: number): Omit<GameTableRow, FixedColumn> {
  return {
    id: table.id,
    state: stateJson(table),
    host_stake: table.stakes[0],
    guest_stake: table.stakes[1],
    deadline: table.deadline,
    counted_day: table.outcome?.countedDay ?? null,
    rated_day: table.outcome?.rated?.day ?? null,
    updated_at: now,
  };
}

export async function insertTable({ tx, now }: WriteContext, table: Table, posting: PostTarget): Promise<Table> {
  const { economy, origin } = table;
  const [host_id, guest_id] = memberIdsOf(table);
  const where = { realm_id: economy.id, shard_key: shardKeyOfEconomy(economy) };
  await tx
    .insertInto('game_tables')
    .values({ ...where, origin: origin.kind, origin_id: origin.id, host_id, guest_id, ...moveColumns(table, now) })
    .execute();
  await addLiveMessage(tx, now, tableLiveKey(table), economy, posting);
  return table;
}

export const updateTable = prepared((tx: Transaction, { id, ...columns }: Partial<GameTableRow> & { id: string }) =>
  tx.updateTable('game_tables').set(columns).where('id', '=', id),
);

/** Saves the players and the state. Unlike a move, it asks for no redraw and keeps `updated_at`, used for pruning. */
export async function savePlayersAndState(tx: Transaction, table: Table): Promise<void> {
  const [host_id, guest_id] = memberIdsOf(table);
  await updateTable(tx, { id: table.id, state: stateJson(table), host_id, guest_id });
}

// Deadlines

export type OverdueTable = Pick<TableRecord, 'id' | 'economy' | 'deadline'>;

export async function findOverdueTables(
  db: Reader,
  now: number,
  shards: Shards,
  limit: number,
): Promise<OverdueTable[]> {
  const rows = await db
    .selectFrom('game_tables')
    .select(['id', 'realm_id', 'shard_key', 'deadline'])
    .where('deadline', '<=', now)
    .where(onShards(shards))
    .orderBy(turnInLane(sql`realm_id`, sql`deadline`))
    .orderBy('deadline')
    .limit(limit)
    .execute();
  return rows.map((row) => ({ id: row.id, economy: economyOfRow(row), deadline: row.deadline }));
}

/**
 * After an outage, restarts each open table's timer, capped at OUTAGE_GRACE_MINUTES, so that nobody loses because the
 * bot was down. A deadline is never brought forward, except for an unreadable table.
 */
export async function extendDeadlines({ db, write, now, games }: TableContext, shards: Shards): Promise<void> {
  const open = db.selectFrom('game_tables').select('id').where('deadline', 'is not', null).where(onShards(shards));
  await inBatches((await open.execute()).map(({ id }) => id).toSorted(), async (ids) => {
    const changes = (await findTables(db, ids)).flatMap((table) => {
      // An unreadable table is made overdue now, so that the deadline job closes it and returns its stakes.
      if (!isReadableTable(table)) return { table, deadline: now };
      const delay = table.stage.kind === 'waiting' ? games.challengeMs : games.moveMs;
      const deadline = now + Math.min(delay, OUTAGE_GRACE_MINUTES * MINUTE_MS);
      return deadline > (table.deadline ?? Infinity) ? { table, deadline } : [];
    });
    if (changes.length === 0) return;
    const scopes = changes.map(({ table }): Scope => `economy:${table.economy.id}`);
    await write(scopes, async (tx) => {
      for (const { table, deadline } of changes) {
        // A table that has moved on since it was read has another deadline, and is left alone.
        const { numUpdatedRows } = await tx
          .updateTable('game_tables')
          .set({ deadline })
          .where('id', '=', table.id)
          .where('deadline', '=', table.deadline)
          .executeTakeFirstOrThrow();
        if (numUpdatedRows > 0n) await markChanged(tx, tableLiveKey(table), now);
      }
    });
  });
}

import type { SelectQueryBuilder } from 'kysely';
import { prepared } from '../../storage/prepared.ts';
import type { GameTableRow, Schema, Sql } from '../../storage/schema.ts';
import { shardKeyOf } from '../../storage/shards.ts';
import { memberIdOf, tableStateSchema, type Table } from './table.ts';

/** The click that made a change gets this long to draw it, before the sweep does. */
const DRAWING_GRACE_MS = 3000;

export function tableOf(row: GameTableRow): Table {
  return {
    id: row.id,
    place: { id: row.realm_id, isServer: row.shard_key !== 0 },
    version: row.version,
    deadline: row.deadline,
    channelId: row.channel_id,
    messageId: row.message_id,
    ...tableStateSchema.parse(JSON.parse(row.state)),
  };
}

type ChangingColumns = Omit<
  GameTableRow,
  'id' | 'realm_id' | 'shard_key' | 'host_id' | 'guest_id' | 'channel_id' | 'message_id' | 'token' | 'token_at'
>;

function columnsOf(table: Table, now: number): ChangingColumns {
  const { format, language, mayAttach, terms, seed, players, stage, outcome, sequelId } = table;
  return {
    state: JSON.stringify({ format, language, mayAttach, terms, seed, players, stage, outcome, sequelId }),
    version: table.version,
    deadline: table.deadline,
    counted_day: outcome?.countedDay ?? null,
    updated_at: now,
    redraw_at: now + DRAWING_GRACE_MS,
    redraw_attempts: 0,
  };
}

function seatsOf({ players }: Table): Pick<GameTableRow, 'host_id' | 'guest_id'> {
  return { host_id: memberIdOf(players[0]), guest_id: memberIdOf(players[1]) };
}

export async function insertTable(tx: Sql, now: number, table: Table, token: string): Promise<void> {
  const { id, place, channelId } = table;
  const shard_key = place.isServer ? shardKeyOf(place.id) : 0;
  const message = { channel_id: channelId, message_id: null, token, token_at: now };
  await tx
    .insertInto('game_tables')
    .values({ id, realm_id: place.id, shard_key, ...message, ...seatsOf(table), ...columnsOf(table, now) })
    .execute();
}

const updateColumns = prepared((tx, { id, ...columns }: ChangingColumns & Pick<GameTableRow, 'id' | 'message_id'>) =>
  tx.updateTable('game_tables').set(columns).where('id', '=', id),
);

/** Saves the next version, which is then due to be drawn. It spares the indexes on the players: see `amendTable`. */
export async function updateTable(tx: Sql, now: number, table: Table): Promise<Table> {
  const next = { ...table, version: table.version + 1 };
  await updateColumns(tx, { id: table.id, message_id: next.messageId, ...columnsOf(next, now) });
  return next;
}

/** For a change of players, or one that the message does not show. */
export async function amendTable(tx: Sql, table: Table): Promise<void> {
  const { state } = columnsOf(table, 0);
  await tx
    .updateTable('game_tables')
    .set({ state, ...seatsOf(table) })
    .where('id', '=', table.id)
    .execute();
}

const selectTable = prepared((db, { realmId, id }: { realmId: string; id: string }) =>
  db.selectFrom('game_tables').selectAll().where('id', '=', id).where('realm_id', '=', realmId),
);

export async function findTable(db: Sql, realmId: string, id: string): Promise<Table | undefined> {
  const [row] = (await selectTable(db, { realmId, id })).rows;
  return row && tableOf(row);
}

function naming(db: Sql, memberId: string): SelectQueryBuilder<Schema, 'game_tables', GameTableRow> {
  return db
    .selectFrom('game_tables')
    .selectAll()
    .where((is) => is('host_id', '=', memberId).or('guest_id', '=', memberId));
}

/** In every realm, finished ones and unanswered challenges included. */
export async function tablesNaming(db: Sql, memberId: string): Promise<Table[]> {
  return (await naming(db, memberId).execute()).map(tableOf);
}

export async function openTablesNaming(db: Sql, realmId: string, memberId: string): Promise<Table[]> {
  return (await naming(db, memberId).where('realm_id', '=', realmId).where('deadline', 'is not', null).execute()).map(
    tableOf,
  );
}

export async function countWinsBetween(
  db: Sql,
  realmId: string,
  pair: readonly string[],
  day: string,
): Promise<number> {
  const rows = await db
    .selectFrom('game_tables')
    .select('id')
    .where('host_id', 'in', pair)
    .where('guest_id', 'in', pair)
    .where('realm_id', '=', realmId)
    .where('counted_day', '=', day)
    .execute();
  return rows.length;
}

export async function countOpenTables(db: Sql): Promise<number> {
  const { open } = await db
    .selectFrom('game_tables')
    .select(({ fn }) => fn.countAll<number>().as('open'))
    .where('deadline', 'is not', null)
    .executeTakeFirstOrThrow();
  return open;
}

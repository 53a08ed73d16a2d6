import { setImmediate as letOthersRun } from 'node:timers/promises';
import { sql, type Expression, type SqlBool } from 'kysely';
import { withEconomy } from '../character/purse.ts';
import { exportList, type DomainData } from '../core/db/personal-data.ts';
import { BATCH_SIZE, untilDone } from '../core/db/queries.ts';
import type { Reader, Scope, Transaction } from '../core/db/store.ts';
import type { Economy } from '../core/economy.ts';
import { deleteLiveMessages } from '../core/live/store.ts';
import { DAY_MS } from '../core/time.ts';
import { bySeat, otherSeat } from './cards.ts';
import type { Player } from './modes.ts';
import { leaveAllTables } from './moves.ts';
import { amendTable, blankUnreadable, economyOfRow, findTables, TABLE_KIND } from './store.ts';
import {
  FINISHED_GAME_DAYS,
  isOver,
  isReadable,
  memberIdOf,
  seatOf,
  type GameOptions,
  type StoredTable,
} from './table.ts';

// Tables as a whole: to export, erase and prune them.

const naming = (memberId: string): Expression<SqlBool> => sql`(host_id = ${memberId} or guest_id = ${memberId})`;

/** In every economy, finished ones and unanswered challenges included. */
async function* tablesNaming(db: Reader, memberId: string): AsyncGenerator<StoredTable[]> {
  const rows = await db.selectFrom('game_tables').select('id').where(naming(memberId)).execute();
  const ids = rows.map(({ id }) => id).toSorted();
  while (ids.length > 0) {
    yield findTables(db, ids.splice(0, BATCH_SIZE));
    await letOthersRun();
  }
}

async function economiesNaming(db: Reader, memberId: string): Promise<Economy[]> {
  const rows = await db
    .selectFrom('game_tables')
    .select(['realm_id', 'shard_key'])
    .distinct()
    .where(naming(memberId))
    .execute();
  return rows.map(economyOfRow);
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

function deleteTablesIn(tx: Transaction, economyId: string): Promise<number> {
  return deleteTables(tx, sql`realm_id = ${economyId}`);
}

function deleteTablesOverBefore(tx: Transaction, time: number): Promise<number> {
  return deleteTables(tx, sql`deadline is null and updated_at < ${time}`);
}

/** The finished tables at which no other member sat. */
function deleteSoloTablesOf(tx: Transaction, memberId: string): Promise<number> {
  return deleteTables(tx, sql`host_id = ${memberId} and guest_id is null and deadline is null`);
}

/** The cards of a running game are left out: they hold the piles to come and the opponent's secret choice. */
function exportedTable(table: StoredTable, memberId: string): object {
  const { id, economy, channelId, messageId } = table;
  const where = { id, realmId: economy.id, channelId, messageId };
  if (!isReadable(table)) return { ...where, unreadable: true };
  const { language, terms, players, stage, outcome } = table;
  const seat = seatOf(table, memberId) ?? 0;
  return {
    ...where,
    language,
    terms,
    you: { seat, ...players[seat] },
    opponent: players[otherSeat(seat)],
    stage: isOver(table) || stage.kind === 'waiting' ? stage : { kind: stage.kind },
    outcome,
  };
}

/** Other members keep their games, with nobody in this member's place. */
function forgetPlayer(tx: Transaction, table: StoredTable, memberId: string): Promise<void> {
  if (!isReadable(table)) return blankUnreadable(tx, table, memberId);
  const players = bySeat((seat): Player =>
    memberIdOf(table.players[seat]) === memberId ? { kind: 'erased' } : table.players[seat],
  );
  return amendTable(tx, { ...table, players });
}

export function warData(games: GameOptions): DomainData {
  return {
    personalTables: ['game_tables'],
    export: ({ db }, memberId) =>
      exportList({ section: 'games' }, tablesNaming(db, memberId), (table) => exportedTable(table, memberId)),
    scopesOf: async (db, memberId) => (await economiesNaming(db, memberId)).map(({ id }): Scope => `economy:${id}`),

    async erase(context, memberId) {
      const { tx } = context;
      await untilDone(() => deleteSoloTablesOf(tx, memberId));
      for (const economy of await economiesNaming(tx, memberId)) {
        await withEconomy(context, economy, (locked) => leaveAllTables({ ...locked, games }, memberId));
      }
      for await (const tables of tablesNaming(tx, memberId)) {
        for (const table of tables) await forgetPlayer(tx, table, memberId);
      }
    },

    eraseEconomy: deleteTablesIn,
    prune: ({ write, now }) =>
      untilDone(() => write([], (tx) => deleteTablesOverBefore(tx, now - FINISHED_GAME_DAYS * DAY_MS))),
  };
}

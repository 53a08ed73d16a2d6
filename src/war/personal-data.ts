// How a member's tables and descents are exported and erased, and when finished ones are pruned.

import { setImmediate as letOthersRun } from 'node:timers/promises';
import { sql, type Expression, type SqlBool } from 'kysely';
import { withEconomy } from '../character/locks.ts';
import { exportList, type DomainData } from '../core/db/personal-data.ts';
import { BATCH_SIZE, deleteBatch, untilDone } from '../core/db/queries.ts';
import type { Reader, Scope, Transaction } from '../core/db/store.ts';
import type { Economy } from '../core/economy.ts';
import { deleteLiveMessages } from '../core/live/store.ts';
import { DAY_MS } from '../core/time.ts';
import { bySeat, otherSeat } from './cards.ts';
import type { DungeonDayRow } from './descents.ts';
import type { Player } from './modes.ts';
import { leaveAllTables } from './moves.ts';
import { economyOfRow, findTables, savePlayersAndState, TABLE_KIND, updateTable } from './store.ts';
import {
  FINISHED_GAME_DAYS,
  isReadableTable,
  isTableOver,
  seatOf,
  type GameOptions,
  type StoredTable,
} from './table.ts';

export function warData(games: GameOptions): DomainData {
  return {
    personalTables: ['game_tables'],
    export: ({ db }, memberId) =>
      exportList({ section: 'games' }, tablesOfMember(db, memberId), (table) => exportedTable(table, memberId)),
    scopesOf: async (db, memberId) => (await economiesNaming(db, memberId)).map(({ id }): Scope => `economy:${id}`),

    async erase(context, memberId) {
      const { tx } = context;
      // A finished table at which no other member sat is of no use to anyone else.
      await untilDone(() => deleteTables(tx, sql`host_id = ${memberId} and guest_id is null and deadline is null`));
      for (const economy of await economiesNaming(tx, memberId)) {
        await withEconomy(context, economy, (locked) => leaveAllTables({ ...locked, games }, memberId));
      }
      for await (const tables of tablesOfMember(tx, memberId)) {
        for (const table of tables) await removeFromTable(tx, table, memberId);
      }
    },

    eraseEconomy: (tx, economyId) => deleteTables(tx, sql`realm_id = ${economyId}`),
    prune({ write, now }) {
      const isOld = sql<SqlBool>`deadline is null and updated_at < ${now - FINISHED_GAME_DAYS * DAY_MS}`;
      return untilDone(() => write([], (tx) => deleteTables(tx, isOld)));
    },
  };
}

const naming = (memberId: string): Expression<SqlBool> => sql`(host_id = ${memberId} or guest_id = ${memberId})`;

/** Yields the member's tables in every economy, including finished games and unanswered challenges. */
async function* tablesOfMember(db: Reader, memberId: string): AsyncGenerator<StoredTable[]> {
  const rows = await db.selectFrom('game_tables').select('id').where(naming(memberId)).execute();
  const ids = rows.map(({ id }) => id).toSorted();
  while (ids.length > 0) {
    yield findTables(db, ids.splice(0, BATCH_SIZE));
    await letOthersRun();
  }
}

async function economiesNaming(db: Reader, memberId: string): Promise<Economy[]> {
  const economies = db.selectFrom('game_tables').select(['realm_id', 'shard_key']).distinct();
  return (await economies.where(naming(memberId)).execute()).map(economyOfRow);
}

/** The state of a running game is left out, because it holds the cards to come and the opponent's secret choice. */
function exportedTable(table: StoredTable, memberId: string): object {
  const { id, economy, channelId, messageId } = table;
  const where = { id, realmId: economy.id, channelId, messageId };
  if (!isReadableTable(table)) return { ...where, unreadable: true };
  const { language, terms, players, stage, outcome } = table;
  const seat = seatOf(table, memberId) ?? 0;
  return {
    ...where,
    language,
    terms,
    you: { seat, ...players[seat] },
    opponent: players[otherSeat(seat)],
    stage: isTableOver(table) || stage.kind === 'waiting' ? stage : { kind: stage.kind },
    outcome,
  };
}

/** The other member keeps the game, with nobody in this member's seat. */
async function removeFromTable(tx: Transaction, table: StoredTable, memberId: string): Promise<void> {
  if (isReadableTable(table)) {
    const seat = seatOf(table, memberId);
    const players = bySeat((each): Player => (each === seat ? { kind: 'erased' } : table.players[each]));
    return savePlayersAndState(tx, { ...table, players });
  }
  // An unreadable state may hold names and cannot be edited, so it is emptied.
  const [host_id, guest_id] = bySeat((seat) => (table.memberIds[seat] === memberId ? null : table.memberIds[seat]));
  await updateTable(tx, { id: table.id, state: '', host_id, guest_id });
}

/** Deletes one batch of tables with their live messages, and returns how many. */
async function deleteTables(tx: Transaction, where: Expression<SqlBool>): Promise<number> {
  const rows = await tx.selectFrom('game_tables').select('id').where(where).limit(BATCH_SIZE).execute();
  const ids = rows.map(({ id }) => id);
  if (ids.length === 0) return 0;
  await tx.deleteFrom('game_tables').where('id', 'in', ids).execute();
  await deleteLiveMessages(tx, TABLE_KIND, ids);
  return ids.length;
}

// The dungeon

const DAY_KEY = ['member_id', 'realm_id', 'day'] as const;

function dungeonDaysOf(db: Reader, memberId: string): Promise<DungeonDayRow[]> {
  return db.selectFrom('dungeon_days').selectAll().where('member_id', '=', memberId).orderBy('day').execute();
}

/** A descent under way is only mentioned, because its state holds the cards to come. */
function exportedDay({ realm_id: realmId, day, descents, floor, paid, state }: DungeonDayRow): object {
  return { realmId, day, descents, bestFloor: floor, paid, isUnderWay: state !== null };
}

export const dungeonData: DomainData = {
  personalTables: ['dungeon_days'],
  async *export({ db }, memberId) {
    yield { section: 'dungeon', rows: (await dungeonDaysOf(db, memberId)).map(exportedDay) };
  },
  scopesOf: async (db, memberId) =>
    (await dungeonDaysOf(db, memberId)).map(({ realm_id }): Scope => `economy:${realm_id}`),
  erase: ({ tx }, memberId) => untilDone(() => deleteBatch(tx, 'dungeon_days', DAY_KEY, sql`member_id = ${memberId}`)),
  eraseEconomy: (tx, economyId) => deleteBatch(tx, 'dungeon_days', DAY_KEY, sql`realm_id = ${economyId}`),
  prune({ write, now, calendar }) {
    const oldest = calendar.dayOf(now - FINISHED_GAME_DAYS * DAY_MS);
    const isOld = sql<SqlBool>`"day" < ${oldest} and state is null and awaits_trophies = 0`;
    return untilDone(() => write([], (tx) => deleteBatch(tx, 'dungeon_days', DAY_KEY, isOld)));
  },
};

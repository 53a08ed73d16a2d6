import { withRealm } from '../character/realm-service.ts';
import { FINISHED_GAME_DAYS } from '../limits/war.ts';
import { exportList, type DomainData } from '../privacy/domain-data.ts';
import { untilDone } from '../storage/batches.ts';
import type { Scope, Transaction } from '../storage/store.ts';
import { DAY_MS } from '../time/calendar.ts';
import type { Player } from './modes/stage-rules.ts';
import { bySeat, otherSeat } from './rules/cards.ts';
import { leaveAllTables } from './tables/departure-service.ts';
import {
  deleteSoloTablesOf,
  deleteTablesIn,
  deleteTablesOverBefore,
  placesNaming,
  tablesNaming,
} from './tables/retention-store.ts';
import type { GameOptions } from './tables/table-context.ts';
import { isOver, isReadable, memberIdOf, seatOf, type StoredTable } from './tables/table-rules.ts';
import { amendTable, blankUnreadable } from './tables/table-store.ts';

/** The cards of a running game are left out: they hold the piles to come and the opponent's secret choice. */
function exportedTable(table: StoredTable, memberId: string): object {
  const { id, place, channelId, messageId } = table;
  const where = { id, realmId: place.id, channelId, messageId };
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
    scopesOf: async (db, memberId) => (await placesNaming(db, memberId)).map(({ id }): Scope => `realm:${id}`),

    async erase(context, memberId) {
      const { tx } = context;
      await untilDone(() => deleteSoloTablesOf(tx, memberId));
      for (const place of await placesNaming(tx, memberId)) {
        await withRealm(context, place, (locked) => leaveAllTables({ ...locked, games }, memberId));
      }
      for await (const tables of tablesNaming(tx, memberId)) {
        for (const table of tables) await forgetPlayer(tx, table, memberId);
      }
    },

    eraseRealm: deleteTablesIn,
    prune: ({ write, now }) =>
      untilDone(() => write([], (tx) => deleteTablesOverBefore(tx, now - FINISHED_GAME_DAYS * DAY_MS))),
  };
}

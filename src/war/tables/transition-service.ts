import { DRAWING_GRACE_MS, markChanged } from '../../live/live-store.ts';
import type { GameStage, StageOf } from '../modes/stage-rules.ts';
import { otherSeat, type Seat } from '../rules/cards.ts';
import { payStakes } from './stake-service.ts';
import { originOf, type GameResult, type TableWriteContext } from './table-context.ts';
import { isReadable, type StoredTable, type Table } from './table-rules.ts';
import { endUnreadable, findTable, liveKeyOf, openTablesNaming, updateTable } from './table-store.ts';

// Every way in which a stored table changes. Each settles the gold in the same transaction.

async function ended(context: TableWriteContext, table: Table, result: GameResult): Promise<Table> {
  const paid = await payStakes(context, table, result.winner);
  const credited = await originOf(context, table).onResult(context, paid, result);
  return { ...paid, deadline: null, outcome: { ...result, ...credited } };
}

/** The table at its next stage, settled if that ends the game. Not saved yet. */
export async function reaching(context: TableWriteContext, table: Table, stage: GameStage): Promise<Table> {
  const { ending } = stage.game;
  if (!ending) return { ...table, stage, deadline: context.now + context.games.moveMs };
  return ended(context, { ...table, stage }, { winner: ending.winner, resigned: false });
}

export async function save(
  { tx, now, drawsItself }: Pick<TableWriteContext, 'tx' | 'now' | 'drawsItself'>,
  table: Table,
): Promise<Table> {
  await updateTable(tx, now, table);
  await markChanged(tx, liveKeyOf(table), drawsItself ? now + DRAWING_GRACE_MS : now, table.messageId);
  return { ...table, version: table.version + 1 };
}

export async function moveOn(context: TableWriteContext, table: Table, stage: GameStage): Promise<Table> {
  return save(context, await reaching(context, table, stage));
}

/** Ends a table with no result, and returns the stakes. */
export async function close(context: TableWriteContext, table: Table, why: StageOf<'closed'>['why']): Promise<Table> {
  const paid = await payStakes(context, table, null);
  await originOf(context, table).onVoid?.(context, paid);
  return save(context, { ...paid, stage: { kind: 'closed', why }, deadline: null });
}

/** Gives up a game, or withdraws from a challenge. */
export async function leave(context: TableWriteContext, table: Table, seat: Seat): Promise<Table> {
  if (table.stage.kind === 'waiting') return close(context, table, seat === 0 ? 'cancelled' : 'declined');
  return save(context, await ended(context, table, { winner: otherSeat(seat), resigned: true }));
}

/** The table, if it can be read. An open one that cannot is set aside: its stakes are returned and its seats freed. */
export async function usable(context: TableWriteContext, table: StoredTable | undefined): Promise<Table | undefined> {
  if (!table || table.place.id !== context.realm.place.id) return undefined;
  if (isReadable(table)) return table;
  if (table.deadline === null) return undefined;
  const paid = await payStakes(context, table, null);
  await originOf(context, table).onVoid?.(context, paid);
  await endUnreadable(context.tx, context.now, table);
  await markChanged(context.tx, liveKeyOf(table), context.now);
  context.games.log.error({ table: table.id }, 'unreadable table set aside');
  return undefined;
}

export async function loadTable(context: TableWriteContext, id: string): Promise<Table | undefined> {
  return usable(context, await findTable(context.tx, id));
}

export async function openTablesOf(context: TableWriteContext, memberId: string): Promise<Table[]> {
  const tables: Table[] = [];
  for (const stored of await openTablesNaming(context.tx, context.realm.place.id, memberId)) {
    const table = await usable(context, stored);
    if (table) tables.push(table);
  }
  return tables;
}

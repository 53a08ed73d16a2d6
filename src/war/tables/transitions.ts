import type { RealmWork } from '../../character/access.ts';
import { otherSeat, type Seat } from '../cards.ts';
import { moveStakes, settle } from './settlement.ts';
import { updateTable } from './store.ts';
import type { Stage, StageOf, Table } from './table.ts';

// Every way in which a stored table changes. Each settles the gold in the same transaction.

/** The table at its next stage, settled if that ends the game. Not saved yet. */
export async function reaching(work: RealmWork, table: Table, stage: Stage, moveMs: number): Promise<Table> {
  const next = { ...table, stage };
  const ending = 'game' in stage ? stage.game.ending : undefined;
  if (!ending) return { ...next, deadline: work.now + moveMs };
  return { ...next, deadline: null, outcome: await settle(work, next, ending.winner, false) };
}

export async function moveOn(work: RealmWork, table: Table, stage: Stage, moveMs: number): Promise<Table> {
  return updateTable(work.tx, work.now, await reaching(work, table, stage, moveMs));
}

/** Ends a challenge that never became a game, and returns the challenger's stake. */
export async function close(work: RealmWork, table: Table, why: StageOf<'closed'>['why']): Promise<Table> {
  await moveStakes(work, table, 0, 1, 'refund');
  return updateTable(work.tx, work.now, { ...table, stage: { kind: 'closed', why }, deadline: null });
}

/** Gives up a game, or withdraws from a challenge. */
export async function leave(work: RealmWork, table: Table, seat: Seat): Promise<Table> {
  if (table.stage.kind === 'waiting') return close(work, table, seat === 0 ? 'cancelled' : 'declined');
  const outcome = await settle(work, table, otherSeat(seat), true);
  return updateTable(work.tx, work.now, { ...table, deadline: null, outcome });
}

import type { Shards } from '../../storage/shards.ts';
import { gameOf } from '../modes/mode-rules.ts';
import { withTables, type TableContext, type TableWriteContext } from '../tables/table-context.ts';
import { loadTable, moveOn } from '../tables/transition-service.ts';
import { afterOutage, draggingTables } from './clock-rules.ts';
import { afterDeadline } from './match-rules.ts';
import type { Tournament } from './tournament-rules.ts';
import { findTournament, openTournamentIds } from './tournament-store.ts';
import { loadTournament, saveTournament } from './transition-service.ts';

/** One transaction that nobody asked for. It does nothing if the tournament has ended meanwhile. */
export async function whileOpen(
  context: TableContext,
  id: string,
  act: (context: TableWriteContext, tournament: Tournament) => Promise<unknown>,
): Promise<void> {
  const place = (await findTournament(context.db, id))?.place;
  if (!place) return;
  await withTables(context, place, async (locked) => {
    const tournament = await loadTournament(locked, id);
    if (tournament && !tournament.ending) await act(locked, tournament);
  });
}

async function playOut(context: TableWriteContext, tableId: string): Promise<void> {
  const table = await loadTable(context, tableId);
  if (!table || !('game' in table.stage)) return;
  let { stage } = table;
  while (!stage.game.ending) stage = gameOf(stage).playForAbsent(table, stage);
  await moveOn(context, table, stage);
}

/** Does what the time calls for, unless a press or another process got there first. */
export function wakeTournament(context: TableContext, id: string): Promise<void> {
  return whileOpen(context, id, async (context, tournament) => {
    if (tournament.wakeAt === null || tournament.wakeAt > context.now) return;
    const saved = await saveTournament(context, tournament, afterDeadline(tournament, context.now));
    for (const tableId of draggingTables(saved, context.now)) await playOut(context, tableId);
  });
}

export async function extendTournaments(context: TableContext, shards: Shards): Promise<void> {
  for (const id of await openTournamentIds(context.db, shards)) {
    await whileOpen(context, id, async (context, tournament) => {
      const extended = afterOutage(tournament, context.now);
      if (extended.deadline !== tournament.deadline) await saveTournament(context, tournament, extended);
    });
  }
}

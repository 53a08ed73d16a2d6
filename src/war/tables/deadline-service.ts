import { OUTAGE_GRACE_MINUTES } from '../../limits/war.ts';
import { markChanged } from '../../live/live-store.ts';
import { inBatches } from '../../storage/batches.ts';
import type { Shards } from '../../storage/shards.ts';
import type { Scope } from '../../storage/store.ts';
import { MINUTE_MS } from '../../time/calendar.ts';
import { gameOf } from '../modes/mode-rules.ts';
import { findTables, moveDeadline, openTableIds, type Overdue } from './deadline-store.ts';
import { withTables, type TableContext } from './table-context.ts';
import { isOver, isReadable, type Table } from './table-rules.ts';
import { findTable, liveKeyOf } from './table-store.ts';
import { close, loadTable, moveOn } from './transition-service.ts';

/** Does what the deadline calls for. Gives undefined if a click, or another process, got there first. */
export function enforceDeadline(context: TableContext, { id, place, deadline }: Overdue): Promise<Table | undefined> {
  return withTables(context, place, async (context) => {
    const table = await loadTable(context, id);
    if (!table || deadline === null || table.deadline !== deadline || deadline > context.now) return undefined;
    const { stage } = table;
    return 'game' in stage
      ? moveOn(context, table, gameOf(stage).playForAbsent(table, stage))
      : close(context, table, 'expired');
  });
}

function deadlineAfterOutage({ now, games }: TableContext, { stage }: Table): number {
  return now + Math.min(stage.kind === 'waiting' ? games.challengeMs : games.moveMs, OUTAGE_GRACE_MINUTES * MINUTE_MS);
}

/** An outage counts against nobody: each open table has at least its delay again, or the grace if that is shorter. */
export async function extendDeadlines(context: TableContext, shards: Shards): Promise<void> {
  await inBatches(await openTableIds(context.db, shards), async (ids) => {
    const tables = await findTables(context.db, ids);
    const pressed = tables.flatMap((table) => {
      // An unreadable one falls due, and so is set aside.
      if (!isReadable(table)) return { table, to: context.now };
      const to = deadlineAfterOutage(context, table);
      return to > (table.deadline ?? Infinity) ? { table, to } : [];
    });
    if (pressed.length === 0) return;
    await context.write(
      pressed.map(({ table }): Scope => `realm:${table.place.id}`),
      async (tx) => {
        for (const { table, to } of pressed)
          if (await moveDeadline(tx, table, to)) await markChanged(tx, liveKeyOf(table), context.now);
      },
    );
  });
}

/** Closes a table that nobody can see, which returns its stakes and frees its seats. */
export async function closeUnposted(context: TableContext, id: string): Promise<void> {
  const place = (await findTable(context.db, id))?.place;
  if (!place) return;
  await withTables(context, place, async (context) => {
    const table = await loadTable(context, id);
    if (table && !isOver(table) && table.messageId === null) await close(context, table, 'cancelled');
  });
}

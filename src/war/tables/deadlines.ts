import { inRealm } from '../../character/access.ts';
import { inBatches } from '../../storage/batches.ts';
import type { Sql } from '../../storage/schema.ts';
import { onShards, type Shards } from '../../storage/shards.ts';
import type { Scope } from '../../storage/store.ts';
import { hastenRedraw } from './display.ts';
import { withoutTheAbsent } from './play.ts';
import { findTable, tableOf } from './store.ts';
import type { Table, TableContext } from './table.ts';
import { close, moveOn } from './transitions.ts';

export async function overdueTables(db: Sql, now: number, shards: Shards, limit: number): Promise<Table[]> {
  const rows = await db
    .selectFrom('game_tables')
    .selectAll()
    .where('deadline', '<=', now)
    .where(onShards(shards))
    .orderBy('deadline')
    .limit(limit)
    .execute();
  return rows.map(tableOf);
}

/** Does what the deadline calls for. Gives undefined if a click, or another process, got there first. */
export function enforceDeadline(context: TableContext, { id, place }: Table): Promise<Table | undefined> {
  return inRealm(context, place, async (work) => {
    const table = await findTable(work.tx, place.id, id);
    if (!table || table.deadline === null || table.deadline > work.now) return undefined;
    const { stage } = table;
    const next = await ('game' in stage
      ? moveOn(work, table, withoutTheAbsent(table, stage), context.moveMs)
      : close(work, table, 'expired'));
    await hastenRedraw(work.tx, work.now, next);
    return next;
  });
}

/** After any time away, every open table gets its whole delay again: an outage is counted against nobody. */
export async function restartClocks(
  { db, write, now, challengeMs, moveMs }: TableContext,
  shards: Shards,
): Promise<void> {
  const open = await db
    .selectFrom('game_tables')
    .selectAll()
    .where('deadline', 'is not', null)
    .where(onShards(shards))
    .execute();
  await inBatches(open.map(tableOf), (tables) =>
    write(
      tables.map(({ place }): Scope => `realm:${place.id}`),
      async (tx) => {
        for (const { id, version, stage } of tables) {
          const deadline = now + (stage.kind === 'waiting' ? challengeMs : moveMs);
          await tx
            .updateTable('game_tables')
            .set({ deadline, redraw_at: now, redraw_attempts: 0 })
            .where('id', '=', id)
            .where('version', '=', version)
            .execute();
        }
      },
    ),
  );
}

/** Cancels a challenge that nobody can see, and so returns its stake. */
export function cancelUnposted(context: TableContext, { id, place }: Table): Promise<void> {
  return inRealm(context, place, async (work) => {
    const table = await findTable(work.tx, place.id, id);
    if (table?.stage.kind === 'waiting' && table.messageId === null) await close(work, table, 'cancelled');
  });
}

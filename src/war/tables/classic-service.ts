import { agreeing } from '../modes/classic-rules.ts';
import { asPlayer, shown, type Click, type TableResult } from './click-service.ts';
import type { TableContext } from './table-context.ts';
import { moveOn } from './transition-service.ts';

export function agree(context: TableContext, click: Click, shownTrick: number, more: number): Promise<TableResult> {
  return asPlayer(context, click, async (context, table, seat) => {
    const stage = table.stage.kind === 'classic' && agreeing(table.stage, seat, shownTrick, more);
    return shown(stage ? await moveOn(context, table, stage) : table);
  });
}

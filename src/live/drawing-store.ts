import type { Transaction } from '../storage/store.ts';
import { recordDrawing, type Drawing } from './live-store.ts';

async function lockFree(tx: Transaction, drawings: readonly Drawing[]): Promise<readonly Drawing[]> {
  if (tx.key.engine === 'sqlite') return drawings;
  const rows = await tx
    .selectFrom('live_messages')
    .select(['kind', 'subject_id'])
    .where('kind', 'in', [...new Set(drawings.map(({ kind }) => kind))])
    .where(
      'subject_id',
      'in',
      drawings.map(({ subjectId }) => subjectId),
    )
    .forUpdate()
    .skipLocked()
    .execute();
  return drawings.filter(({ kind, subjectId }) =>
    rows.some((row) => row.kind === kind && row.subject_id === subjectId),
  );
}

/**
 * Records the drawings whose rows nobody holds, and gives back the others. To wait for one row while holding more
 * would deadlock with a transaction that changes two messages, such as a match's table and its bracket.
 */
export async function recordFreeDrawings(
  tx: Transaction,
  now: number,
  drawings: readonly Drawing[],
): Promise<Drawing[]> {
  const free = await lockFree(tx, drawings);
  for (const drawing of free) await recordDrawing(tx, now, drawing);
  return drawings.filter((drawing) => !free.includes(drawing));
}

import { prepared } from './prepared.ts';
import type { Schema, Sql } from './schema.ts';
import type { Store, Write } from './store.ts';

const REMEMBERED_MS = 60 * 60 * 1000;

export class ReplayedInteraction extends Error {}

/** Discord can deliver an interaction twice. Its id goes into the transaction that it causes, so that happens once. */
export function writeOnce(store: Store, interactionId: string, now: number): Write {
  let recorded = false;
  return async (scopes, work) => {
    const result = await store.write(scopes, async (tx) => {
      if (!recorded) await record(tx, interactionId, now);
      return work(tx);
    });
    recorded = true;
    return result;
  };
}

const insertHandled = prepared((tx, row: Schema['handled_interactions']) =>
  tx
    .insertInto('handled_interactions')
    .values(row)
    .onConflict((conflict) => conflict.doNothing()),
);

async function record(tx: Sql, id: string, at: number): Promise<void> {
  const { numAffectedRows } = await insertHandled(tx, { id, at });
  if (!numAffectedRows) throw new ReplayedInteraction();
}

export async function pruneInteractions(tx: Sql, now: number): Promise<void> {
  await tx
    .deleteFrom('handled_interactions')
    .where('at', '<', now - REMEMBERED_MS)
    .execute();
}

// Discord can deliver an interaction twice. Its id is recorded in the transaction that it causes, so the second
// delivery finds the id there and changes nothing.

import { sql } from 'kysely';
import { HOUR_MS } from '../time.ts';
import { deleteBatch, prepared } from './queries.ts';
import type { Context, Reader, Schema, Transaction, Write } from './store.ts';

const REMEMBERED_MS = HOUR_MS;

declare module './store.ts' {
  interface Schema {
    handled_interactions: { id: string; at: number };
  }
}

export class ReplayedInteraction extends Error {}

/** Wraps `write` so that its first transaction records the interaction, or throws ReplayedInteraction. */
export function writeOnce({ write, now }: Context, interactionId: string): Write {
  let recorded = false;
  return async (locks, work, options) => {
    const result = await write(
      locks,
      async (tx) => {
        if (!recorded && !(await record(tx, interactionId, now))) throw new ReplayedInteraction();
        return work(tx);
      },
      options,
    );
    recorded = true;
    return result;
  };
}

const insertHandled = prepared((tx: Transaction, row: Schema['handled_interactions']) =>
  tx
    .insertInto('handled_interactions')
    .values(row)
    .onConflict((conflict) => conflict.doNothing()),
);

/** Returns false if the id was already recorded. */
async function record(tx: Transaction, id: string, at: number): Promise<boolean> {
  return Boolean((await insertHandled(tx, { id, at })).numAffectedRows);
}

export async function wasHandled(db: Reader, id: string): Promise<boolean> {
  return Boolean(await db.selectFrom('handled_interactions').select('id').where('id', '=', id).executeTakeFirst());
}

/**
 * Records an interaction as handled, so that it can never run. Returns false if it has already run. A second row marks
 * the cancellation, so that calling this again gives the same answer.
 */
export async function cancelInteraction(tx: Transaction, interactionId: string, now: number): Promise<boolean> {
  const mark = `called off ${interactionId}`;
  return (await record(tx, interactionId, now)) ? record(tx, mark, now) : wasHandled(tx, mark);
}

export function deleteOldInteractions(tx: Transaction, now: number): Promise<number> {
  return deleteBatch(tx, 'handled_interactions', ['id'], sql`at < ${now - REMEMBERED_MS}`);
}

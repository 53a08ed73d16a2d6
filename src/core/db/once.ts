import { sql } from 'kysely';
import { deleteBatch, prepared } from './queries.ts';
import type { Reader, Schema, Store, Transaction, Write } from './store.ts';

declare module './store.ts' {
  interface Schema {
    handled_interactions: { id: string; at: number };
  }
}

const REMEMBERED_MS = 60 * 60 * 1000;

export class ReplayedInteraction extends Error {}

/** Discord can deliver an interaction twice. Its id goes into the transaction that it causes, so that happens once. */
export function writeOnce(store: Store, interactionId: string, now: number): Write {
  let recorded = false;
  return async (locks, work, options) => {
    const result = await store.write(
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

/** False if it was there already. */
async function record(tx: Transaction, id: string, at: number): Promise<boolean> {
  return Boolean((await insertHandled(tx, { id, at })).numAffectedRows);
}

/** Keeps an interaction from ever being carried out. False if it already was. */
export async function callOff(tx: Transaction, interactionId: string, now: number): Promise<boolean> {
  const mark = `called off ${interactionId}`;
  return (await record(tx, interactionId, now)) ? record(tx, mark, now) : wasHandled(tx, mark);
}

export function deleteOldInteractions(tx: Transaction, now: number): Promise<number> {
  return deleteBatch(tx, 'handled_interactions', ['id'], sql`at < ${now - REMEMBERED_MS}`);
}

export async function wasHandled(db: Reader, interactionId: string): Promise<boolean> {
  return (
    (await db.selectFrom('handled_interactions').select('id').where('id', '=', interactionId).executeTakeFirst()) !==
    undefined
  );
}

import { sql } from 'kysely';
import { inBatches } from '../../storage/batches.ts';
import type { Context } from '../../storage/context.ts';
import { prepared } from '../../storage/prepared.ts';
import type { Sql } from '../../storage/schema.ts';
import { onShards, type Shards } from '../../storage/shards.ts';
import type { Scope } from '../../storage/store.ts';
import { tableOf } from './store.ts';
import type { Table } from './table.ts';

// Whether each table's message shows its latest version, and how to reach that message.

export interface Token {
  readonly value: string;
  readonly issuedAt: number;
}

export interface Behind {
  readonly table: Table;
  readonly token?: Token;
  readonly attempts: number;
}

export interface Drawing {
  readonly table: Table;
  readonly messageId?: string;
  /** A newer token that can edit the message. */
  readonly token?: Token;
  /** When to try again, if this drawing failed and is worth retrying. */
  readonly retryAt?: number;
}

/** The tables whose message is due to be drawn again. */
export async function tablesBehind(db: Sql, now: number, shards: Shards, limit: number): Promise<Behind[]> {
  const rows = await db
    .selectFrom('game_tables')
    .selectAll()
    .where('redraw_at', '<=', now)
    .where(onShards(shards))
    .orderBy('redraw_at')
    .limit(limit)
    .execute();
  return rows.map((row) => ({
    table: tableOf(row),
    token: row.token === null ? undefined : { value: row.token, issuedAt: row.token_at },
    attempts: row.redraw_attempts,
  }));
}

/** Makes a table's message due at once. */
export async function hastenRedraw(tx: Sql, now: number, { id }: Table): Promise<void> {
  await tx.updateTable('game_tables').set({ redraw_at: now }).where('id', '=', id).execute();
}

interface DrawingValues {
  readonly id: string;
  readonly version: number;
  readonly now: number;
  readonly messageId: string | null;
  readonly token: string | null;
  readonly tokenAt: number | null;
  readonly retryAt: number | null;
  readonly failed: number;
}

/** A table that has changed since it was drawn stays due. */
const updateDrawn = prepared((tx, { id, version, now, messageId, token, tokenAt, retryAt, failed }: DrawingValues) =>
  tx
    .updateTable('game_tables')
    .set({
      message_id: sql`coalesce(${messageId}, message_id)`,
      token: sql`coalesce(${token}, token)`,
      token_at: sql`coalesce(${tokenAt}, token_at)`,
      redraw_at: sql`case when version = ${version} then ${retryAt} else coalesce(redraw_at, ${now}) end`,
      redraw_attempts: sql`case when ${failed} = 1 then redraw_attempts + 1 else 0 end`,
    })
    .where('id', '=', id),
);

export function recordDrawings({ write, now }: Context, drawings: readonly Drawing[]): Promise<void> {
  return inBatches(drawings, (batch) =>
    write(
      batch.map(({ table }): Scope => `realm:${table.place.id}`),
      async (tx) => {
        for (const { table, messageId = null, token, retryAt = null } of batch) {
          const reach = { messageId, token: token?.value ?? null, tokenAt: token?.issuedAt ?? null };
          await updateDrawn(tx, {
            id: table.id,
            version: table.version,
            now,
            ...reach,
            retryAt,
            failed: Number(retryAt !== null),
          });
        }
      },
    ),
  );
}

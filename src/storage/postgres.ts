import { Kysely, PostgresDialect, sql } from 'kysely';
import pg from 'pg';
import type { Schema } from './schema.ts';
import { LOCK_WAIT_MS, type Store, type Write } from './store.ts';

/** A machine that dies says no goodbye. After this long, its connections are probed and its locks are freed. */
const SILENCE_MS = 30_000;

export function openPostgres(url: string): Store {
  // Every stored number fits a double, and pg would return these two types as text.
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  types.setTypeParser(pg.types.builtins.NUMERIC, Number);
  const pool = new pg.Pool({
    connectionString: url,
    types,
    connectionTimeoutMillis: LOCK_WAIT_MS,
    keepAlive: true,
    keepAliveInitialDelayMillis: SILENCE_MS,
  });
  // A lost connection fails its query, which is reported there. Unheard, the event would end the process.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  const db = new Kysely<Schema>({ dialect: new PostgresDialect({ pool }) });

  const write: Write = (scopes, work) =>
    db.transaction().execute(async (tx) => {
      await sql`select set_config('lock_timeout', ${String(LOCK_WAIT_MS)}, true),
        set_config('idle_in_transaction_session_timeout', ${String(SILENCE_MS)}, true)`.execute(tx);
      // Always in the same order, so that two transactions never wait for each other.
      for (const scope of [...new Set(scopes)].toSorted()) {
        await sql`select pg_advisory_xact_lock(hashtextextended(${scope}, 0))`.execute(tx);
      }
      return work(tx);
    });
  return { engine: 'postgres', db, reader: db, write, close: () => db.destroy() };
}

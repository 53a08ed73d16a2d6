import { CompiledQuery, Kysely, PostgresDialect } from 'kysely';
import pg from 'pg';
import { checkDeadline } from './faults.ts';
import type { Schema } from './schema.ts';
import { inLockingOrder, ScopeQueue, type ScopeLock } from './scope-queue.ts';
import { LOCK_WAIT_MS, LONGEST_DEADLINE_MS, type Database, type Store, type Write } from './store.ts';
import { inTransaction } from './transaction.ts';

/** A machine that dies says no goodbye. After this long, its connections are probed and its locks are freed. */
const SILENCE_MS = 30_000;

// Reads have connections of their own, so that they never wait behind writes.
const READ_CONNECTIONS = 3;
const WRITE_CONNECTIONS = 7;

function connect(url: string, max: number): Database {
  // Every stored number fits a double, and pg would return these two types as text.
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  types.setTypeParser(pg.types.builtins.NUMERIC, Number);
  const pool = new pg.Pool({
    connectionString: url,
    types,
    max,
    connectionTimeoutMillis: LONGEST_DEADLINE_MS,
    keepAlive: true,
    keepAliveInitialDelayMillis: SILENCE_MS,
  });
  // A lost connection fails its query, which is reported there. Unheard, the event would end the process.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  return new Kysely<Schema>({ dialect: new PostgresDialect({ pool }) });
}

/** In one round trip, which only a text with no parameters allows. These locks keep other processes out. */
function beginning(locks: readonly ScopeLock[], waitMs: number): CompiledQuery {
  const locking = locks.map(
    ({ scope, shared }) =>
      `select pg_advisory_xact_lock${shared ? '_shared' : ''}(hashtextextended(${pg.escapeLiteral(scope)}, 0))`,
  );
  const limits = [
    `set local lock_timeout = ${waitMs}`,
    `set local idle_in_transaction_session_timeout = ${SILENCE_MS}`,
  ];
  return CompiledQuery.raw(['begin', ...limits, ...locking].join('; '));
}

export function openPostgres(url: string): Store {
  const key = { engine: 'postgres' } as const;
  const db = connect(url, WRITE_CONNECTIONS);
  const reader = Object.assign(connect(url, READ_CONNECTIONS), { key });
  const queue = new ScopeQueue();

  const write: Write = (wanted, work, { deadline, onCommit } = {}) => {
    const locks = inLockingOrder(wanted);
    return queue.holding(locks, async () => {
      checkDeadline(deadline);
      return inTransaction(db, key, beginning(locks, deadline ? LONGEST_DEADLINE_MS : LOCK_WAIT_MS), async (tx) => {
        checkDeadline(deadline);
        const result = await work(tx);
        checkDeadline(deadline);
        onCommit?.();
        return result;
      });
    });
  };
  return { engine: 'postgres', db, reader, write, close: () => reader.destroy().then(() => db.destroy()) };
}

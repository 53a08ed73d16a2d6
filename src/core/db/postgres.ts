// The store on PostgreSQL. A write first queues for its scopes inside the process, so that writes waiting for one scope
// do not use up the connections. It then takes the scopes as advisory locks, which keep other processes out.

import { CompiledQuery, Kysely, PostgresDialect } from 'kysely';
import pg from 'pg';
import { Lanes } from '../lanes.ts';
import { checkDeadline } from './faults.ts';
import {
  inTransaction,
  LOCK_WAIT_MS,
  LONGEST_DEADLINE_MS,
  type Lock,
  type Schema,
  type Scope,
  type Store,
  type WholeDatabase,
  type Write,
} from './store.ts';

// Reads have connections of their own, so that they never wait behind writes.
const READ_CONNECTIONS = 3;
const WRITE_CONNECTIONS = 7;
/** How many writes may share a scope at once. This caps the connections that one busy scope can use. */
const SHARED_WRITES = 4;
/** A dead machine leaves its connections open. After this much silence, they are probed and its locks are freed. */
const SILENCE_MS = 30_000;

export function openPostgres(url: string): Store {
  const key = { engine: 'postgres' } as const;
  const db = createPool(url, WRITE_CONNECTIONS);
  const reader = Object.assign(createPool(url, READ_CONNECTIONS), { key });
  const queue = new ScopeQueue();

  const write: Write = (wanted, work, { deadline, onCommit } = {}) => {
    const locks = inLockingOrder(wanted);
    return queue.holding(locks, async () => {
      checkDeadline(deadline);
      return inTransaction(db, key, beginQuery(locks, deadline ? LONGEST_DEADLINE_MS : LOCK_WAIT_MS), async (tx) => {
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

function createPool(url: string, max: number): WholeDatabase {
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
  // A lost connection fails its query, and is reported there. With no listener, the event would end the process.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  return new Kysely<Schema>({ dialect: new PostgresDialect({ pool }) });
}

/** Begins, sets the timeouts and locks in one round trip. Scopes are inlined: such a query cannot have parameters. */
function beginQuery(locks: readonly ScopeLock[], waitMs: number): CompiledQuery {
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

export interface ScopeLock {
  readonly scope: Scope;
  readonly shared: boolean;
}

/** Lists each scope once, always in the same order, so that two writes cannot deadlock. */
export function inLockingOrder(locks: readonly Lock[]): ScopeLock[] {
  const scopes = new Set(locks.map((lock) => (typeof lock === 'string' ? lock : lock.shared)));
  return [...scopes].toSorted().map((scope) => ({ scope, shared: !locks.includes(scope) }));
}

/** Makes this process's writes wait for their scopes, first come first served, before they take a connection. */
export class ScopeQueue {
  /** Every write queues here. An exclusive one blocks the queue until it ends; a shared one moves to `#sharing`. */
  readonly #entrance = new Lanes();
  readonly #sharing = new Lanes(SHARED_WRITES);

  async holding<Result>([lock, ...others]: readonly ScopeLock[], work: () => Promise<Result>): Promise<Result> {
    if (!lock) return work();
    const { scope, shared } = lock;
    const run = (): Promise<Result> => this.holding(others, work);
    if (!shared) return this.#entrance.add(scope, () => this.#sharing.onIdle(scope).then(run));
    // The promise is wrapped so that the entrance does not wait for it.
    const { done } = await this.#entrance.add(scope, async () => ({ done: this.#sharing.add(scope, run) }));
    return done;
  }
}

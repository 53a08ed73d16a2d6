// The store on PostgreSQL. A write first queues for its scopes inside the process, so that writes waiting for one scope
// do not use up the connections. It then takes the scopes as advisory locks, which keep other processes out.
// After a failover a connection can stay open and never answer, so one that stays silent too long is dropped.

import { connect, Socket } from 'node:net';
import { CompiledQuery, Kysely, PostgresDialect } from 'kysely';
import pg from 'pg';
import * as z from 'zod';
import { Lanes } from '../lanes.ts';
import { MINUTE_MS } from '../time.ts';
import { checkDeadline, watchForStall } from './faults.ts';
import {
  inTransaction,
  LOCK_WAIT_MS,
  LONGEST_DEADLINE_MS,
  type Lock,
  type Schema,
  type Scope,
  type Store,
  type Transaction,
  type WholeDatabase,
  type WriteOptions,
} from './store.ts';

// Reads have connections of their own, so that they never wait behind writes.
const READ_CONNECTIONS = 3;
const WRITE_CONNECTIONS = 7;
/** How many writes may share a scope at once. This caps the connections that one busy scope can use. */
const SHARED_WRITES = 4;
/** A dead machine leaves its connections open. After this much silence, they are probed and its locks are freed. */
const SILENCE_MS = 30_000;
/** For one statement. It is longer than a write waits for its locks, so a busy scope is not taken for a silent server. */
const QUERY_LIMIT_MS = LONGEST_DEADLINE_MS + 2000;
/** For one statement of an import, an undo or an erasure. They go in batches, so the whole can take any time. */
const BULK_QUERY_LIMIT_MS = MINUTE_MS;
const NO_LIMIT = 0;

export function openPostgres(url: string, queryLimitMs = QUERY_LIMIT_MS): Store {
  const key = { engine: 'postgres' } as const;
  const [readPool, writePool] = [createPool(url, READ_CONNECTIONS), createPool(url, WRITE_CONNECTIONS)];
  const reader = kyselyOn(() => take(readPool, queryLimitMs).then(watchedUntilReleased));
  const writer = kyselyOn(() => take(writePool, queryLimitMs));
  const bulkWriter = kyselyOn(() => take(writePool, BULK_QUERY_LIMIT_MS));
  const queue = new ScopeQueue();

  function write<Result>(
    wanted: readonly Lock[],
    work: (tx: Transaction) => Promise<Result>,
    { deadline, onCommit, bulk }: WriteOptions = {},
  ): Promise<Result> {
    const locks = inLockingOrder(wanted);
    // A bulk write is long by design, and usually holds up only the member who asked for it.
    const countsAsStall = !bulk || locks.some(({ scope, shared }) => !shared && scope.startsWith('economy:'));
    const run = async (tx: Transaction): Promise<Result> => {
      checkDeadline(deadline);
      const result = await work(tx);
      checkDeadline(deadline);
      onCommit?.();
      return result;
    };
    return queue.holding(locks, async () => {
      checkDeadline(deadline);
      const begin = beginQuery(locks, deadline ? LONGEST_DEADLINE_MS : LOCK_WAIT_MS);
      return inTransaction(bulk ? bulkWriter : writer, key, begin, run, countsAsStall);
    });
  }

  let closing: Promise<void> | undefined;
  return {
    engine: 'postgres',
    db: kyselyOn(() => take(writePool, NO_LIMIT)),
    reader: Object.assign(reader, { key }),
    write,
    close: () => (closing ??= readPool.end().then(() => writePool.end())),
  };
}

// Connections

function createPool(url: string, max: number): pg.Pool {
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
  return pool.on('connect', (client) => client.connection.stream.on('timeout', () => drop(client)));
}

/** Several of these share a pool, so the store closes it and they do not. */
function kyselyOn(acquire: () => Promise<pg.PoolClient>): WholeDatabase {
  return new Kysely<Schema>({ dialect: new PostgresDialect({ pool: { connect: acquire, end: async () => {} } }) });
}

/** Takes a connection, which is dropped if it stays silent for `limitMs`. */
async function take(pool: pg.Pool, limitMs: number): Promise<pg.PoolClient> {
  // Opening a connection is a wait for the server. Waiting for a full pool is not: one member can fill it.
  const stopWatching = pool.totalCount < pool.options.max ? watchForStall() : undefined;
  try {
    const client = await pool.connect();
    const { stream } = client.connection;
    if (stream instanceof Socket) stream.setTimeout(limitMs);
    return client;
  } finally {
    stopWatching?.();
  }
}

function watchedUntilReleased(client: pg.PoolClient): pg.PoolClient {
  const [release, stopWatching] = [client.release.bind(client), watchForStall()];
  client.release = (discard) => {
    stopWatching();
    release(discard);
  };
  return client;
}

/**
 * Destroying the socket fails the query and the ROLLBACK that follows it, and the pool then discards the connection.
 * pg's own `query_timeout` would leave it in the pool, with its transaction open.
 */
function drop(client: pg.PoolClient): void {
  cancelQuery(client);
  client.connection.stream.destroy(Object.assign(new Error('The database does not answer'), { code: 'ETIMEDOUT' }));
}

const CANCEL_REQUEST = 80_877_102;
const backendSchema = z.object({ processID: z.int32(), secretKey: z.int32() });

/**
 * A server does not notice that a waiting query has lost its client, so such queries would fill its connections. The
 * setting `statement_timeout` would prevent that too, but PgBouncer refuses a client that asks for it.
 */
function cancelQuery(client: pg.PoolClient): void {
  const backend = backendSchema.safeParse(client).data;
  if (!backend) return;
  const request = Buffer.alloc(16);
  for (const [index, field] of [request.length, CANCEL_REQUEST, backend.processID, backend.secretKey].entries())
    request.writeInt32BE(field, 4 * index);
  const { host, port } = client;
  const socket = host.startsWith('/') ? connect(`${host}/.s.PGSQL.${port}`) : connect(port, host);
  socket.on('error', () => {}).setTimeout(LOCK_WAIT_MS, () => socket.destroy());
  socket.end(request);
}

// Locks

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

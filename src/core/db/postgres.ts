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

/** How many writes may share a scope at once, and so how many connections one crowd can take. */
const SHARES = 4;

export interface ScopeLock {
  readonly scope: Scope;
  readonly shared: boolean;
}

/** Each scope once, always in the same order, so that two writes never wait for each other. */
export function inLockingOrder(locks: readonly Lock[]): ScopeLock[] {
  const scopes = new Set(locks.map((lock) => (typeof lock === 'string' ? lock : lock.shared)));
  return [...scopes].toSorted().map((scope) => ({ scope, shared: !locks.includes(scope) }));
}

/** Makes the writes of this process wait here for their scopes, first come first served, with no connection in hand. */
export class ScopeQueue {
  /** Every write passes through here in turn. One that takes the whole scope keeps its turn until it ends. */
  readonly #entrance = new Lanes();
  readonly #sharing = new Lanes(SHARES);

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

/** A machine that dies says no goodbye. After this long, its connections are probed and its locks are freed. */
const SILENCE_MS = 30_000;

// Reads have connections of their own, so that they never wait behind writes.
const READ_CONNECTIONS = 3;
const WRITE_CONNECTIONS = 7;

function connect(url: string, max: number): WholeDatabase {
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

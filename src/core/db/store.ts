// The database as the rest of the bot sees it. A service gets a Context: it reads with `db`, and changes things only
// through `write(locks, work)`, which runs `work` in one transaction. So two simultaneous clicks cannot both act on the
// same state, and the same queries run on both engines. sqlite.ts and postgres.ts each implement `write`.

import { CompiledQuery, type DatabaseConnection, type Kysely } from 'kysely';
import type { Calendar } from '../time.ts';
import { DeadlinePassed, noteStall, STALL_MS, storageFaultOf, watchForStall } from './faults.ts';

/** How long a write with no deadline waits for a lock that another process holds. */
export const LOCK_WAIT_MS = 2000;
/** The deadline of an interaction that has been deferred, which is the longest that a write can have. */
export const LONGEST_DEADLINE_MS = 10_000;

// What a service uses

/** What a service needs: the database, and the time at which the interaction or the task began. */
export interface Context {
  readonly db: Reader;
  readonly write: Write;
  readonly now: number;
  readonly calendar: Calendar;
}

/** A Context inside a transaction. */
export interface WriteContext {
  readonly tx: Transaction;
  readonly now: number;
  readonly calendar: Calendar;
}

/** For a write that needs the time, but no calendar. */
export type TimedTransaction = Pick<WriteContext, 'tx' | 'now'>;

/** Can only read. A Transaction is also a Reader, so a query that reads works with either. */
export interface Reader extends Pick<WholeDatabase, 'selectFrom' | 'selectNoFrom' | 'executeQuery'> {
  readonly key: DatabaseKey;
}

/** Only `write` provides one, so a write outside a transaction does not compile. */
export type Transaction = WholeDatabase & { readonly key: DatabaseKey; readonly canWrite: true };

/** The one way to write. `work` may be rolled back and run again, so it must have no effect outside `tx`. */
export type Write = <Result>(
  locks: readonly Lock[],
  work: (tx: Transaction) => Promise<Result>,
  options?: WriteOptions,
) => Promise<Result>;

/** What a write locks, such as `member:123`. Writes that name the same scope run one after the other. */
export type Scope = `${string}:${string}`;

/** A plain scope is exclusive. Writes with a `shared` lock can run together, but not with an exclusive one. */
export type Lock = Scope | { readonly shared: Scope };

export interface WriteOptions {
  /** The write is rolled back if this passes. It is checked once the locks are held, and just before COMMIT. */
  readonly deadline?: Deadline;
  /** Called just before COMMIT is sent. From then on, the bot cannot claim that nothing was saved. */
  readonly onCommit?: () => void;
  /**
   * Marks a long write. On SQLite it commits alone, so that small writes are not delayed by sharing its commit. On
   * PostgreSQL its statements have a longer time limit.
   */
  readonly bulk?: boolean;
  /** Empties SQLite's write-ahead log after the commit, so that erased data does not linger there. */
  readonly clearsLog?: boolean;
}

/** The time left in which the member can still be told that a write succeeded. */
export interface Deadline {
  remainingMs(): number;
}

/**
 * The tables, by name. The file that owns a table adds it here with `declare module`. Times are milliseconds since
 * 1970, days are YYYY-MM-DD in TIME_ZONE, and flags are 0 or 1, because SQLite has no booleans.
 */
export interface Schema {}

export type TableName = keyof Schema;

// What an engine provides

export type Engine = 'sqlite' | 'postgres';

export function engineOf(url: string): Engine {
  return /^postgres(?:ql)?:\/\//.test(url) ? 'postgres' : 'sqlite';
}

/** An open database. */
export interface Store {
  readonly engine: Engine;
  readonly db: WholeDatabase;
  /** Has its own connections, so that no write holds up a read. */
  readonly reader: Reader;
  readonly write: Write;
  close(): Promise<void>;
}

/** The whole database, for migrations and maintenance. Its queries have no time limit. */
export type WholeDatabase = Kysely<Schema>;

/** One object for each open database. It names the engine, and can be the key of a cache about that database. */
export interface DatabaseKey {
  readonly engine: Engine;
  /** SQLite's one connection. A compiled query runs straight on it, which saves a simple command a tenth of its time. */
  readonly connection?: DatabaseConnection;
}

const COMMIT = CompiledQuery.raw('commit');
const ROLLBACK = CompiledQuery.raw('rollback');

/** Runs `work` between `begin` and COMMIT. Kysely's own transactions cannot take either engine's locks at BEGIN. */
export function inTransaction<Result>(
  db: WholeDatabase,
  key: DatabaseKey,
  begin: CompiledQuery,
  work: (tx: Transaction) => Promise<Result>,
  countsAsStall = true,
): Promise<Result> {
  return db.connection().execute(async (connection) => {
    const stopWatching = countsAsStall ? watchForStall() : undefined;
    try {
      await connection.executeQuery(begin);
      const result = await work(Object.assign(connection, { key, canWrite: true as const }));
      const sentAt = performance.now();
      await connection.executeQuery(COMMIT);
      // SQLite blocks the event loop while it waits for the disk, so `watchForStall` would see no idle time.
      if (key.engine === 'sqlite' && performance.now() - sentAt >= STALL_MS) noteStall();
      return result;
    } catch (error) {
      if (storageFaultOf(error) === 'locked' && !(error instanceof DeadlinePassed)) noteStall();
      // There is nothing to roll back if BEGIN failed, the disk filled up or the connection was lost.
      await connection.executeQuery(ROLLBACK).catch(() => {});
      throw error;
    } finally {
      stopWatching?.();
    }
  });
}

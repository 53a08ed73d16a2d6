import { CompiledQuery, type Kysely } from 'kysely';
import type { Calendar } from '../time.ts';

// Times are milliseconds since 1970, days are YYYY-MM-DD in TIME_ZONE, and flags are 0 or 1 (SQLite has no booleans).

/** The tables, by name. Each file that owns one adds it here with `declare module`. */
export interface Schema {}

export type TableName = keyof Schema;

export type Engine = 'sqlite' | 'postgres';

/** One object for each open database, under which to remember what is true of it. */
export interface DatabaseKey {
  readonly engine: Engine;
}

/** The whole database, for migrations and maintenance. */
export type WholeDatabase = Kysely<Schema>;

/** Can only read. A transaction is one too. */
export interface Reader extends Pick<WholeDatabase, 'selectFrom' | 'selectNoFrom' | 'executeQuery'> {
  readonly key: DatabaseKey;
}

/** Only `write` gives one, so a write outside a transaction does not compile. */
export type Transaction = WholeDatabase & { readonly key: DatabaseKey; readonly canWrite: true };

/** What a write locks, as `kind:id`. Writes that name the same scope take turns. */
export type Scope = `${string}:${string}`;

/** A shared lock keeps out only the writes that take the whole scope. */
export type Lock = Scope | { readonly shared: Scope };

/** Keeps a write from being committed once it is too late to say so. */
export interface Deadline {
  remainingMs(): number;
}

export interface WriteOptions {
  readonly deadline?: Deadline;
  /** COMMIT is about to leave: from now on, nobody can say that nothing was done. */
  readonly onCommit?: () => void;
  /** A long write, which must not make others wait for its commit. */
  readonly bulk?: boolean;
  /** Once committed, empties SQLite's log, which holds earlier versions of its pages. */
  readonly clearsLog?: boolean;
}

/** The one way to write. `work` may be rolled back and run again, so it does nothing but use `tx`. */
export type Write = <Result>(
  locks: readonly Lock[],
  work: (tx: Transaction) => Promise<Result>,
  options?: WriteOptions,
) => Promise<Result>;

export interface Store {
  readonly engine: Engine;
  readonly db: WholeDatabase;
  /** For the bot's reads, which no write holds up. */
  readonly reader: Reader;
  readonly write: Write;
  close(): Promise<void>;
}

/** How long a write with no deadline waits for a lock that another process holds. */
export const LOCK_WAIT_MS = 2000;

/** No deadline is further off than this. */
export const LONGEST_DEADLINE_MS = 10_000;

export function engineOf(url: string): Engine {
  return /^postgres(?:ql)?:\/\//.test(url) ? 'postgres' : 'sqlite';
}

/** The database and the moment: what a service needs for one use case. */
export interface Context {
  readonly db: Reader;
  readonly write: Write;
  readonly now: number;
  readonly calendar: Calendar;
}

/** The same, from inside a transaction. */
export interface WriteContext {
  readonly tx: Transaction;
  readonly now: number;
  readonly calendar: Calendar;
}

const COMMIT = CompiledQuery.raw('commit');
const ROLLBACK = CompiledQuery.raw('rollback');

/** Runs `work` between `begin` and COMMIT. Kysely's own BEGIN can neither take SQLite's lock nor carry PostgreSQL's. */
export function inTransaction<Result>(
  db: WholeDatabase,
  key: DatabaseKey,
  begin: CompiledQuery,
  work: (tx: Transaction) => Promise<Result>,
): Promise<Result> {
  return db.connection().execute(async (connection) => {
    try {
      await connection.executeQuery(begin);
      const result = await work(Object.assign(connection, { key, canWrite: true as const }));
      await connection.executeQuery(COMMIT);
      return result;
    } catch (error) {
      // There is nothing to roll back if BEGIN failed, the disk filled up or the connection was lost.
      await connection.executeQuery(ROLLBACK).catch(() => {});
      throw error;
    }
  });
}

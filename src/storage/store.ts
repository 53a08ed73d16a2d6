import type { Kysely } from 'kysely';
import type { Engine, Schema } from './schema.ts';

/** One object for each open database, under which to remember what is true of it. */
export interface DatabaseKey {
  readonly engine: Engine;
}

/** The whole database, for migrations and maintenance. */
export type Database = Kysely<Schema>;

/** Can only read. A transaction is one too. */
export interface Reader extends Pick<Database, 'selectFrom' | 'selectNoFrom' | 'executeQuery'> {
  readonly key: DatabaseKey;
}

/** Only `write` gives one, so a write outside a transaction does not compile. */
export type Transaction = Database & { readonly key: DatabaseKey; readonly canWrite: true };

/** A member's dictionaries, a learner's progress, the gold and games of a realm, one character in it, or a channel's quiz. */
export type Scope = `${'member' | 'learner' | 'realm' | 'character' | 'quiz'}:${string}`;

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
  readonly db: Database;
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

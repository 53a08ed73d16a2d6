import type { Engine, Sql } from './schema.ts';

/** What a transaction locks: a member's dictionaries, or the gold and games of a realm. */
export type Scope = `member:${string}` | `realm:${string}`;

/** The one way to write. `work` must use `tx` alone: on SQLite `db` waits for the transaction. */
export type Write = <Result>(scopes: readonly Scope[], work: (tx: Sql) => Promise<Result>) => Promise<Result>;

export interface Store {
  readonly engine: Engine;
  /** For maintenance. */
  readonly db: Sql;
  /** For the bot's reads, which a long write such as an import does not hold up. */
  readonly reader: Sql;
  readonly write: Write;
  close(): Promise<void>;
}

/** How long a write waits for a lock: it must fail in time to say so within Discord's three seconds. */
export const LOCK_WAIT_MS = 2000;

export function engineOf(url: string): Engine {
  return /^postgres(?:ql)?:\/\//.test(url) ? 'postgres' : 'sqlite';
}

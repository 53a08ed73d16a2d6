// The store on SQLite. SQLite has one writer at a time, so writes go through one queue and their locks are ignored.
// Reads have their own connection, so that a long write holds up no reader.

import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { setImmediate as letOthersRun, setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';
import {
  CompiledQuery,
  Kysely,
  SqliteAdapter,
  SqliteDialect,
  SqliteDriver,
  type DatabaseConnection,
  type Dialect,
  type SqliteDatabase,
  type SqliteStatement,
} from 'kysely';
import { checkDeadline, DeadlinePassed, LOCK_RETRY_MS, retryWhileLocked, storageFaultOf } from './faults.ts';
import {
  inTransaction,
  LOCK_WAIT_MS,
  type DatabaseKey,
  type Schema,
  type Store,
  type Transaction,
  type WholeDatabase,
  type Write,
  type WriteOptions,
} from './store.ts';

/** The most writes in one commit. */
const GROUP_LIMIT = 32;
/** A group that has run this long lets others be served before its next write. */
const GROUP_TURN_MS = 20;
/** A write with less time left than this is not begun: missing its deadline would make its whole group run again. */
const GROUP_MIN_MS = 50;
/** The most characters of SQL in the statement cache. Each costs about 40 bytes once prepared, so 8 MB in all. */
const CACHED_SQL_LIMIT = 200_000;

const PRAGMAS = `
  pragma journal_mode = WAL;
  pragma synchronous = FULL;
  -- What a member erases does not linger in free pages.
  pragma secure_delete = ON;
  -- The log is copied into the database every 4,000 pages. After a large import, it shrinks back to just over that.
  pragma wal_autocheckpoint = 4000;
  pragma journal_size_limit = 17000000;
  -- A statement keeps what it may have to undo in memory, and not in a temporary file.
  pragma temp_store = MEMORY;
  -- Only 4 MB: the system caches the file too, and many commits scan the whole of this cache.
  pragma cache_size = -4000`;

const BEGIN = CompiledQuery.raw('begin immediate');
const CLEAR_LOG = CompiledQuery.raw('pragma wal_checkpoint(truncate)');

// Opening

export async function openSqlite(path: string): Promise<Store> {
  mkdirSync(dirname(path), { recursive: true });
  const writer = await connectSqlite(path);
  const reader = await connectSqlite(path).catch((error: unknown) => writer.close().then(() => Promise.reject(error)));
  return { ...writer, reader: reader.reader, close: () => reader.close().then(() => writer.close()) };
}

/** For maintenance: the file must exist, and is left in the journal mode that it has. */
export function openSqliteAsIs(path: string): Promise<Store> {
  return createStore(new Database(path, { fileMustExist: true }), 'pragma synchronous = FULL');
}

/** For maintenance: fails as locked if another process has the file open, and keeps others out until it is closed. */
export function openSqliteExclusively(path: string): Promise<Store> {
  const file = new Database(path, { fileMustExist: true, timeout: 5 });
  return createStore(file, 'pragma locking_mode = EXCLUSIVE; begin exclusive; commit');
}

function connectSqlite(path: string): Promise<Store> {
  // SQLite blocks the event loop while it waits for a lock, so its timeout is short and `write` retries instead.
  return createStore(new Database(path, { timeout: 5 }), PRAGMAS);
}

async function createStore(file: Database.Database, pragmas: string): Promise<Store> {
  try {
    await retryWhileLocked(LOCK_WAIT_MS, async () => file.exec(pragmas));
  } catch (error) {
    file.close();
    throw error;
  }
  const database = withStatementCache(file);
  const db = new Kysely<Schema>({ dialect: dialectFor(database) });
  const driver = new SqliteDriver({ database });
  await driver.init();
  const key = { engine: 'sqlite', connection: await driver.acquireConnection() } as const;
  // Kysely closes only a connection that it has used.
  const close = (): Promise<void> => db.destroy().then(() => void file.close());
  return { engine: 'sqlite', db, reader: Object.assign(db, { key }), write: createWriter(db, key), close };
}

// Writing

/** Gives a write's result to its caller, once the transaction is committed. */
type Settle = () => void;

interface QueuedWrite extends WriteOptions {
  readonly run: (tx: Transaction) => Promise<Settle>;
  readonly reject: (error: unknown) => void;
  readonly queuedAt: number;
}

/** One write threw, so its group is rolled back and the others run again. A savepoint per write would be slower. */
class FailedWrite extends Error {
  readonly write: QueuedWrite;

  constructor(write: QueuedWrite, cause: unknown) {
    super('A write failed', { cause });
    this.write = write;
  }
}

/**
 * Writes run in the order in which they came, and small ones that wait together share one commit. On a slow disk, 200
 * members who click at once would otherwise wait 3 seconds instead of 0.1. The queue is an array because a PQueue can
 * neither take several tasks at once nor put them back at the front.
 */
function createWriter(db: WholeDatabase, key: DatabaseKey): Write {
  const queue: QueuedWrite[] = [];
  let draining = false;

  /** Takes the small writes at the front of the queue, or one bulk write, and rejects those that are out of time. */
  function nextGroup(): QueuedWrite[] {
    const firstBulk = queue.slice(0, GROUP_LIMIT).findIndex(({ bulk }) => bulk);
    return queue.splice(0, firstBulk === -1 ? GROUP_LIMIT : Math.max(1, firstBulk)).filter(({ deadline, reject }) => {
      const isLate = deadline !== undefined && deadline.remainingMs() < GROUP_MIN_MS;
      if (isLate) reject(new DeadlinePassed());
      return !isLate;
    });
  }

  async function commit(group: readonly QueuedWrite[]): Promise<void> {
    try {
      const settlers = await inTransaction(db, key, BEGIN, (tx) => runGroup(tx, group));
      // This fails while another process is reading. The commit stands, and a later checkpoint clears the log.
      if (group.some(({ clearsLog }) => clearsLog)) await db.executeQuery(CLEAR_LOG).catch(() => {});
      for (const settle of settlers) settle();
    } catch (error) {
      if (error instanceof FailedWrite) {
        error.write.reject(error.cause);
        queue.unshift(...group.filter((write) => write !== error.write));
        return;
      }
      // If another process holds the lock, or one write ran out of time, those that can still wait go back in the
      // queue.
      const mayRetry = storageFaultOf(error) === 'locked';
      const again = group.filter(
        ({ deadline, queuedAt }) =>
          mayRetry && (error instanceof DeadlinePassed || deadline || performance.now() - queuedAt < LOCK_WAIT_MS),
      );
      for (const write of group) if (!again.includes(write)) write.reject(error);
      queue.unshift(...again);
      if (again.length > 0) await sleep(LOCK_RETRY_MS);
    }
  }

  async function drain(): Promise<void> {
    draining = true;
    while (queue.length > 0) {
      await letOthersRun();
      const group = nextGroup();
      if (group.length > 0) await commit(group);
    }
    draining = false;
  }

  return (_locks, work, options) =>
    new Promise((resolve, reject) => {
      const run = async (tx: Transaction): Promise<Settle> => {
        const result = await work(tx);
        return () => resolve(result);
      };
      queue.push({ run, reject, queuedAt: performance.now(), ...options });
      if (!draining) void drain();
    });
}

async function runGroup(tx: Transaction, group: readonly QueuedWrite[]): Promise<Settle[]> {
  const settlers: Settle[] = [];
  let yieldAt = performance.now() + GROUP_TURN_MS;
  for (const write of group) {
    if (performance.now() > yieldAt) yieldAt = await letOthersRun().then(() => performance.now() + GROUP_TURN_MS);
    settlers.push(await write.run(tx).catch((error: unknown) => Promise.reject(new FailedWrite(write, error))));
  }
  for (const { deadline } of group) checkDeadline(deadline);
  for (const { onCommit } of group) onCommit?.();
  return settlers;
}

// Adapting Kysely

function dialectFor(database: SqliteDatabase): Dialect {
  const standard = new SqliteDialect({ database });
  return {
    createDriver: () => new ImmediateDriver({ database }),
    createAdapter: () => new TransactionalAdapter(),
    createQueryCompiler: () => standard.createQueryCompiler(),
    createIntrospector: (db) => standard.createIntrospector(db),
  };
}

/** Uses BEGIN IMMEDIATE. A plain BEGIN only locks at its first write, and fails if another process wrote first. */
class ImmediateDriver extends SqliteDriver {
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(BEGIN);
  }
}

/** SQLite can roll a migration back, though Kysely does not say so. */
class TransactionalAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}

/** Kysely would prepare each statement anew, which makes a command cost 30 to 45% more processor time. */
function withStatementCache(file: Database.Database): SqliteDatabase {
  const statements = new Map<string, SqliteStatement>();
  let cachedLength = 0;
  return {
    get inTransaction(): boolean {
      return file.inTransaction;
    },
    close: () => file.close(),
    prepare(source) {
      const known = statements.get(source);
      if (known) return known;
      cachedLength += source.length;
      if (cachedLength > CACHED_SQL_LIMIT) {
        statements.clear();
        cachedLength = source.length;
      }
      const statement = file.prepare(source);
      statements.set(source, statement);
      return statement;
    },
  };
}

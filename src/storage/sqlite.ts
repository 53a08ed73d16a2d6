import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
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
import { retryWhileLocked } from './retry.ts';
import type { Schema } from './schema.ts';
import { sqliteWriter } from './sqlite-writer.ts';
import { LOCK_WAIT_MS, type Store } from './store.ts';

/** In characters of SQL. A prepared statement takes about 40 bytes for each, so this is 8 MB at most. */
const CACHED_SQL_LIMIT = 200_000;

const SETTINGS = `
  pragma journal_mode = WAL;
  pragma synchronous = FULL;
  -- What a member erases does not linger in free pages.
  pragma secure_delete = ON;
  -- After a large import, the log shrinks back to this.
  pragma journal_size_limit = 8000000;
  -- Where a statement keeps what it may have to undo.
  pragma temp_store = MEMORY;
  -- 4 MB. The system keeps the file in memory as well, and many commits go through the whole of this cache.
  pragma cache_size = -4000`;

/** A plain BEGIN takes the write lock late, and fails at once if another process got it in between. */
class ImmediateDriver extends SqliteDriver {
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw('begin immediate'));
  }
}

/** SQLite can roll a migration back, though Kysely does not say so. */
class TransactionalAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}

function dialectFor(database: SqliteDatabase): Dialect {
  const standard = new SqliteDialect({ database });
  return {
    createDriver: () => new ImmediateDriver({ database }),
    createAdapter: () => new TransactionalAdapter(),
    createQueryCompiler: () => standard.createQueryCompiler(),
    createIntrospector: (db) => standard.createIntrospector(db),
  };
}

/** Kysely would prepare each statement anew, which makes a command cost 30 to 45% more processor time. */
function reusingStatements(file: Database.Database): SqliteDatabase {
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

function storeOn(file: Database.Database): Store {
  const db = new Kysely<Schema>({ dialect: dialectFor(reusingStatements(file)) });
  const key = { engine: 'sqlite' } as const;
  // Kysely closes only a connection that it has used.
  const close = (): Promise<void> => db.destroy().then(() => void file.close());
  return { engine: 'sqlite', db, reader: Object.assign(db, { key }), write: sqliteWriter(db, key), close };
}

async function configured(file: Database.Database, statements: string): Promise<Store> {
  try {
    await retryWhileLocked(LOCK_WAIT_MS, async () => file.exec(statements));
    return storeOn(file);
  } catch (error) {
    file.close();
    throw error;
  }
}

function connect(path: string): Promise<Store> {
  // SQLite's own wait for a lock would freeze the event loop, so it is short and `write` does the waiting.
  return configured(new Database(path, { timeout: 5 }), SETTINGS);
}

export async function openSqlite(path: string): Promise<Store> {
  mkdirSync(dirname(path), { recursive: true });
  const writer = await connect(path);
  const reader = await connect(path).catch((error: unknown) => writer.close().then(() => Promise.reject(error)));
  return { ...writer, reader: reader.reader, close: () => reader.close().then(() => writer.close()) };
}

/** For maintenance: the file must exist, and is left in the journal mode that it has. */
export function openSqliteAsIs(path: string): Promise<Store> {
  return configured(new Database(path, { fileMustExist: true }), 'pragma synchronous = FULL');
}

/** Fails as locked if another process has the file open, and keeps them all out until it is closed. */
export function openSqliteAlone(path: string): Promise<Store> {
  const file = new Database(path, { fileMustExist: true, timeout: 5 });
  return configured(file, 'pragma locking_mode = EXCLUSIVE; begin exclusive; commit');
}

import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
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
import { storageFaultOf } from './faults.ts';
import type { Schema } from './schema.ts';
import { LOCK_WAIT_MS, type Store, type Write } from './store.ts';

const STATEMENTS_KEPT = 500;
const RETRY_MS = 25;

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

/** Kysely would prepare each statement anew. */
function reusingStatements(file: Database.Database): SqliteDatabase {
  const statements = new Map<string, SqliteStatement>();
  return {
    get inTransaction(): boolean {
      return file.inTransaction;
    },
    close: () => file.close(),
    prepare(source) {
      if (statements.size > STATEMENTS_KEPT) statements.clear();
      const statement = statements.get(source) ?? file.prepare(source);
      statements.set(source, statement);
      return statement;
    },
  };
}

export function openSqlite(path: string): Store {
  mkdirSync(dirname(path), { recursive: true });
  // SQLite's own wait for a lock would freeze the event loop, so it is short and `write` does the waiting.
  const file = new Database(path, { timeout: 5 });
  file.pragma('journal_mode = WAL');
  file.pragma('synchronous = FULL');
  // What a member erases must not linger in free pages.
  file.pragma('secure_delete = ON');
  const db = new Kysely<Schema>({ dialect: dialectFor(reusingStatements(file)) });

  // SQLite has one writer at a time, which covers every scope.
  const write: Write = async (_scopes, work) => {
    const giveUpAt = performance.now() + LOCK_WAIT_MS;
    for (;;) {
      try {
        return await db.transaction().execute(work);
      } catch (error) {
        if (storageFaultOf(error) !== 'locked' || performance.now() > giveUpAt) throw error;
        await sleep(RETRY_MS);
      }
    }
  };
  return { engine: 'sqlite', db, write, close: () => db.destroy() };
}

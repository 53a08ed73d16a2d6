import { CompiledQuery } from 'kysely';
import type { Database, DatabaseKey, Transaction } from './store.ts';

const COMMIT = CompiledQuery.raw('commit');
const ROLLBACK = CompiledQuery.raw('rollback');

/** Runs `work` between `begin` and COMMIT. Kysely's own BEGIN can neither take SQLite's lock nor carry PostgreSQL's. */
export function inTransaction<Result>(
  db: Database,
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

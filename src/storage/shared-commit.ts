import { CompiledQuery } from 'kysely';
import type { Sql } from './schema.ts';

type Work<Result> = (tx: Sql) => Promise<Result>;

interface Waiting {
  /** Gives what to do once the transaction is committed. */
  readonly run: Work<() => void>;
  readonly reject: (error: unknown) => void;
}

const SAVEPOINT = CompiledQuery.raw('savepoint work');
const RELEASE = CompiledQuery.raw('release work');
const ROLLBACK = CompiledQuery.raw('rollback to work');

/** A work that fails is undone alone, unless SQLite has already undone them all, as it may on a full disk. */
async function attempt(tx: Sql, { run, reject }: Waiting): Promise<() => void> {
  await tx.executeQuery(SAVEPOINT);
  const settle = await run(tx).catch(async (error: unknown) => {
    await tx.executeQuery(ROLLBACK).catch(() => Promise.reject(error));
    return () => reject(error);
  });
  await tx.executeQuery(RELEASE);
  return settle;
}

async function commit(db: Sql, group: readonly Waiting[]): Promise<void> {
  const settlers: (() => void)[] = [];
  try {
    await db.transaction().execute(async (tx) => {
      for (const waiting of group) settlers.push(await attempt(tx, waiting));
    });
    for (const settle of settlers) settle();
  } catch (error) {
    for (const { reject } of group) reject(error);
  }
}

/** Writes that arrive together run in turn and share one commit, their dearest part. None resolves before it. */
export function sharingCommits(db: Sql): <Result>(work: Work<Result>) => Promise<Result> {
  const group: Waiting[] = [];
  return (work) =>
    new Promise((resolve, reject) => {
      if (group.length === 0) setImmediate(() => void commit(db, group.splice(0)));
      const run: Waiting['run'] = async (tx) => {
        const result = await work(tx);
        return () => resolve(result);
      };
      group.push({ run, reject });
    });
}

// `besace copy`: moves a host from SQLite to PostgreSQL, in one transaction that commits only once the copy is
// verified.

import { existsSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { CompiledQuery, sql, type Kysely } from 'kysely';
import { openStore, withStore } from '../core/db/open.ts';
import {
  engineOf,
  inTransaction,
  LOCK_WAIT_MS,
  type Store,
  type Transaction,
  type WholeDatabase,
} from '../core/db/store.ts';
import { errorMessageOf, StartupError } from '../core/errors.ts';
import { migrate } from '../migrations/index.ts';
import { damageIn, databaseError, openAlone, unbalancedPurses, usableStateOf } from './inspection.ts';

const ROWS_PER_INSERT = 1000;
/** A migration fills this table with new keys, so it is emptied in the target before the source's keys are copied. */
const SEEDED_TABLE = 'secrets';

type Row = Record<string, unknown>;
type Tables = Record<string, Row>;

type Progress = (table: string, copied: number, total: number) => void;

interface Copied {
  readonly rows: number;
  readonly gold: number;
}

async function countRows(db: WholeDatabase, table: string): Promise<number> {
  const { rows } = await sql<{ total: number }>`select count(*) as total from ${sql.table(table)}`.execute(db);
  return rows[0]?.total ?? 0;
}

async function goldIn(db: WholeDatabase): Promise<{ purses: number; ledger: number }> {
  const { rows } = await sql<{ purses: number | null; ledger: number | null }>`
    select (select sum(purse) from characters) as purses, (select sum(amount) from ledger) as ledger`.execute(db);
  return { purses: rows[0]?.purses ?? 0, ledger: rows[0]?.ledger ?? 0 };
}

async function* batchesOf(db: Kysely<Tables>, table: string): AsyncGenerator<Row[]> {
  const batch: Row[] = [];
  for await (const row of db.selectFrom(table).selectAll().stream()) {
    if (batch.push(row) === ROWS_PER_INSERT) yield batch.splice(0);
  }
  if (batch.length > 0) yield batch;
}

async function copyTable(from: WholeDatabase, tx: Transaction, table: string, progress: Progress): Promise<number> {
  const total = await countRows(from, table);
  let copied = 0;
  progress(table, copied, total);
  for await (const batch of batchesOf(from.withTables<Tables>(), table)) {
    await tx.withTables<Tables>().insertInto(table).values(batch).execute();
    copied += batch.length;
    progress(table, copied, total);
  }
  const arrived = await countRows(tx, table);
  if (arrived !== total) throw new Error(`${table} has ${arrived} rows instead of ${total}`);
  return total;
}

async function copyTables(from: WholeDatabase, tx: Transaction, progress: Progress): Promise<Copied> {
  const tables = (await from.introspection.getTables()).map(({ name }) => name);
  await sql`lock table ${sql.join(tables.map((table) => sql.table(table)))} in exclusive mode`.execute(tx);
  await tx.deleteFrom(SEEDED_TABLE).execute();
  for (const table of tables) {
    if ((await countRows(tx, table)) > 0) {
      throw new StartupError(`The PostgreSQL database is not empty: ${table} has rows. Create a new one for the copy.`);
    }
  }
  let rows = 0;
  for (const table of tables) rows += await copyTable(from, tx, table, progress);
  const gold = await goldIn(tx);
  if (!isDeepStrictEqual(gold, await goldIn(from))) throw new Error('the sums of gold differ');
  if ((await unbalancedPurses(tx)).length > 0) throw new Error('a purse differs from its ledger');
  return { rows, gold: gold.ledger };
}

async function requireSound(source: Store, path: string): Promise<void> {
  if ((await usableStateOf(source, path)) !== 'current') {
    throw new StartupError(`${path} is not migrated to this release. Start the bot on it once, then copy it.`);
  }
  if ((await damageIn(source.db)) || (await unbalancedPurses(source.db)).length > 0) {
    throw new StartupError(`${path} is damaged, or a purse differs from its ledger. Run "besace doctor" on it first.`);
  }
}

function migrateAndCopyInto(url: string, from: WholeDatabase, progress: Progress): Promise<Copied> {
  return withStore(openStore(url), async (target) => {
    await usableStateOf(target, url);
    await migrate(target);
    // It does not use `write`, whose statements have a time limit that checking a large ledger could exceed.
    const begin = CompiledQuery.raw(`begin; set local lock_timeout = ${LOCK_WAIT_MS}`);
    return inTransaction(target.db, target.reader.key, begin, (tx) => copyTables(from, tx, progress)).catch(
      (error: unknown) => {
        if (error instanceof StartupError) throw error;
        throw new StartupError(
          `The copy failed (${errorMessageOf(error)}), and none of it was kept. Mend that and run it again.`,
        );
      },
    );
  }).catch((error: unknown) => Promise.reject(databaseError(url, error)));
}

/** Copies a SQLite file into an empty PostgreSQL database, in one transaction that commits only once verified. */
export async function copyDatabase(path: string, url: string, progress: Progress): Promise<Copied> {
  if (engineOf(path) !== 'sqlite' || engineOf(url) !== 'postgres') {
    throw new StartupError('The source must be a SQLite file, and the target a postgres:// address.');
  }
  if (!existsSync(path)) throw new StartupError(`There is no database at ${path}. Check the path.`);
  return withStore(openAlone(path), async (source) => {
    await requireSound(source, path);
    return migrateAndCopyInto(url, source.db, progress);
  }).catch((error: unknown) => Promise.reject(databaseError(path, error)));
}

const ROWS_BETWEEN_LINES = 50_000;

function showProgress(table: string, copied: number, total: number): void {
  if (copied === total || (copied > 0 && copied % ROWS_BETWEEN_LINES === 0)) {
    console.log(`${table}: ${copied} / ${total}`);
  }
}

export async function copy(source: string, target: string): Promise<void> {
  const { rows, gold } = await copyDatabase(source, target, showProgress);
  console.log(`Copied ${rows} rows. The counts match, and so do the ledgers: ${gold} gold in all.`);
  console.log(`Set DATABASE_URL to the new address and start the bot. ${source} is unchanged.`);
}

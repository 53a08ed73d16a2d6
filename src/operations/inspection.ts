import { existsSync } from 'node:fs';
import { sql } from 'kysely';
import { StartupError } from '../runtime/startup-error.ts';
import { storageFaultOf } from '../storage/faults.ts';
import { newId } from '../storage/ids.ts';
import { schemaStateOf } from '../storage/migrate.ts';
import { openStore } from '../storage/open.ts';
import { openSqliteAlone, openSqliteAsIs } from '../storage/sqlite.ts';
import { engineOf, type Database, type Store } from '../storage/store.ts';
import { nameOfDatabase } from './database-errors.ts';

export function databaseExists(url: string): boolean {
  return engineOf(url) === 'postgres' || existsSync(url);
}

/** Opens a database that exists, and changes nothing in it. */
export function openAsIs(url: string): Promise<Store> {
  return engineOf(url) === 'postgres' ? openStore(url) : openSqliteAsIs(url);
}

/** For work that a running bot would not see, or would write past. */
export function openAlone(path: string): Promise<Store> {
  return openSqliteAlone(path).catch((error: unknown) => {
    if (storageFaultOf(error) !== 'locked') throw error;
    throw new StartupError(`${nameOfDatabase(path)} is in use. Stop the bot first.`);
  });
}

/** Refuses a database that this release must not write to. */
export async function usableStateOf(store: Store, url: string): Promise<'empty' | 'older' | 'current'> {
  const state = await schemaStateOf(store);
  if (state === 'newer') {
    throw new StartupError(
      `${nameOfDatabase(url)} comes from a newer release of Besace, and was left untouched. Run that release, or restore a backup made before the upgrade.`,
    );
  }
  if (state !== 'foreign') return state;
  // Extensions and hosting services put tables of their own in a new PostgreSQL database.
  if (store.engine === 'postgres') return 'empty';
  throw new StartupError(`${nameOfDatabase(url)} belongs to another program, and was left untouched. Check the path.`);
}

/** Reads every page of a SQLite file, and gives the first fault found. */
export async function damageIn(db: Database): Promise<string | undefined> {
  const { rows } = await sql<{ integrity_check: string }>`pragma integrity_check(1)`.execute(db);
  return rows.find((row) => row.integrity_check !== 'ok')?.integrity_check.replaceAll('\n', ' ');
}

/** A write that leaves nothing. A read would succeed on a database that is locked, read-only or out of space. */
export async function tryWriting({ write }: Store): Promise<void> {
  const id = newId();
  await write([], async (tx) => {
    await tx.insertInto('handled_interactions').values({ id, at: 0 }).execute();
    await tx.deleteFrom('handled_interactions').where('id', '=', id).execute();
  });
}

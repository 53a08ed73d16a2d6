// Puts a backup in the place of a SQLite database. All the work is done on a copy, which then takes that place in one
// rename, so a kill at any moment leaves either the former database or the finished one.

import { existsSync, readdirSync } from 'node:fs';
import { link, rename, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { sql } from 'kysely';
import { storageFaultOf } from '../core/db/faults.ts';
import { withStore } from '../core/db/open.ts';
import { newId } from '../core/db/queries.ts';
import type { Store } from '../core/db/store.ts';
import { errorMessageOf, StartupError } from '../core/errors.ts';
import { backUp, requireSqlite, stampOf } from './backups.ts';
import { databaseError, openAlone, openAsIs, usableStateOf } from './inspection.ts';

/** The suffixes of the files beside a database. They leave with it, or SQLite would replay them into the restored file. */
const LOGS = ['-wal', '-shm', '-journal'];

async function requireUnused(path: string): Promise<void> {
  try {
    if (existsSync(path)) await (await openAlone(path)).close();
  } catch (error) {
    if (storageFaultOf(error) !== 'damaged') throw error;
  }
}

/** Removes this restore's copy and those that killed ones left, since they hold members' data. */
async function removeCopies(path: string): Promise<void> {
  if (!existsSync(dirname(path))) return;
  const isCopy = (name: string): boolean =>
    name.startsWith(basename(path)) && /^\.[\da-z]{16}\.restoring\b/.test(name.slice(basename(path).length));
  for (const name of readdirSync(dirname(path)).filter(isCopy)) await rm(join(dirname(path), name), { force: true });
}

/** Keeps a database under another name as it is, damaged or not, and says which. */
async function setAside(path: string): Promise<string | undefined> {
  const name = `${path}.replaced-${stampOf(Date.now())}`;
  const kept = existsSync(name) ? `${name}-${newId()}` : name;
  // With a hard link, the database stays in place until it is replaced. Some file systems have none.
  if (existsSync(path)) await link(path, kept).catch(() => rename(path, kept));
  for (const suffix of LOGS) if (existsSync(path + suffix)) await rename(path + suffix, kept + suffix);
  return existsSync(kept) ? kept : undefined;
}

/**
 * Verifies a copy of a backup, lets `amend` change it while the former database is still in place, and swaps them.
 * `kept` is where the former database now is.
 */
export async function replaceDatabase<Result>(
  backup: string,
  path: string,
  amend: (copy: Store) => Promise<Result>,
): Promise<{ kept: string | undefined; result: Result }> {
  requireSqlite(path);
  const verified = `${path}.${newId()}.restoring`;
  try {
    // The new copy may need the room that a killed restore took.
    await removeCopies(path);
    await backUp(backup, verified);
    const result = await withStore(openAsIs(verified), async (copy) => {
      const state = await usableStateOf(copy, backup);
      if (state === 'empty') throw new StartupError(`${backup} is empty. Use another backup.`);
      await requireUnused(path);
      // The copy has no write-ahead log, so each commit is in the one file that is renamed.
      await sql`pragma secure_delete = ON`.execute(copy.db);
      return amend(copy).catch((error: unknown) => {
        throw new StartupError(
          `${backup} could not be restored (${errorMessageOf(error)}), and ${path} is as it was. Check the free space, or use another backup.`,
        );
      });
    });
    // A supervisor may have started the bot meanwhile.
    await requireUnused(path);
    const kept = await setAside(path);
    await rename(verified, path);
    return { kept, result };
  } catch (error) {
    throw databaseError(path, error);
  } finally {
    await removeCopies(path);
  }
}

import { existsSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { StartupError } from '../runtime/startup-error.ts';
import { storageFaultOf } from '../storage/faults.ts';
import { newId } from '../storage/ids.ts';
import { withStore } from '../storage/open.ts';
import { backUp, requireSqlite } from './backup.ts';
import { stampOf } from './backup-folder.ts';
import { databaseError } from './database-errors.ts';
import { openAlone, openAsIs, usableStateOf } from './inspection.ts';

/** A database is its file and the logs beside it, which SQLite would replay into whatever takes its name. */
const PARTS = ['', '-wal', '-shm', '-journal'];

async function requireUnused(path: string): Promise<void> {
  try {
    await (await openAlone(path)).close();
  } catch (error) {
    if (storageFaultOf(error) !== 'damaged') throw error;
  }
}

/** Moves a database aside as it is, damaged or not, and says where. */
async function setAside(path: string): Promise<string | undefined> {
  if (existsSync(path)) await requireUnused(path);
  const parts = PARTS.filter((suffix) => existsSync(path + suffix));
  const name = `${path}.replaced-${stampOf(Date.now())}`;
  const kept = existsSync(name) ? `${name}-${newId()}` : name;
  for (const suffix of parts) await rename(path + suffix, kept + suffix);
  return parts.includes('') ? kept : undefined;
}

/** Puts a verified copy of a backup in the database's place, and says where the former database now is. */
export async function restore(backup: string, path: string): Promise<string | undefined> {
  requireSqlite(path);
  const verified = `${path}.${newId()}.restoring`;
  await backUp(backup, verified);
  try {
    const state = await withStore(openAsIs(verified), (store) => usableStateOf(store, backup));
    if (state === 'empty') throw new StartupError(`${backup} is empty. Use another backup.`);
    const kept = await setAside(path);
    await rename(verified, path);
    return kept;
  } catch (error) {
    await rm(verified, { force: true });
    throw databaseError(path, error);
  }
}

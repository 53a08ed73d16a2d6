import { existsSync, statSync } from 'node:fs';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { sql } from 'kysely';
import { causeOf, StartupError } from '../runtime/startup-error.ts';
import { storageFaultOf } from '../storage/faults.ts';
import { newId } from '../storage/ids.ts';
import { withStore } from '../storage/open.ts';
import { openSqliteAsIs } from '../storage/sqlite.ts';
import { engineOf } from '../storage/store.ts';
import { damageIn } from './inspection.ts';

export function requireSqlite(url: string): void {
  if (engineOf(url) === 'postgres') {
    throw new StartupError('DATABASE_URL names a PostgreSQL database. Use pg_dump and pg_restore for it.');
  }
}

function damaged(source: string, cause: string): StartupError {
  return new StartupError(`${source} is damaged, or is not a database (${cause}). Use an earlier backup.`);
}

/** Copies one committed state of a SQLite file, even while it is written to. `target` appears only once verified. */
export async function backUp(source: string, target: string): Promise<void> {
  requireSqlite(source);
  if (!existsSync(source)) throw new StartupError(`There is no database at ${source}. Check the path.`);
  if (statSync(source).isDirectory()) throw new StartupError(`${source} is a folder. Name one database file.`);
  if (existsSync(target)) throw new StartupError(`${target} already exists. Name a new file.`);
  const draft = `${target}.${newId()}.partial`;
  try {
    await mkdir(dirname(target), { recursive: true });
    // It holds members' texts, so it is for its owner's eyes only.
    await writeFile(draft, '', { mode: 0o600 });
    try {
      // SQLite's backup API would start over at each write of the running bot.
      await withStore(openSqliteAsIs(source), ({ db }) => sql`vacuum into ${draft}`.execute(db));
      const damage = await withStore(openSqliteAsIs(draft), ({ db }) => damageIn(db));
      if (damage) throw damaged(source, damage);
      await rename(draft, target);
    } finally {
      await rm(draft, { force: true });
    }
  } catch (error) {
    if (error instanceof StartupError) throw error;
    if (storageFaultOf(error) === 'damaged') throw damaged(source, causeOf(error));
    throw new StartupError(
      `${source} could not be copied to ${target} (${causeOf(error)}). Check the free space, and this user's access to both.`,
    );
  }
}

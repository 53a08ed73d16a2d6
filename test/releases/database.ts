import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { Migrator, sql } from 'kysely';
import { openStore, withStore } from '../../src/core/db/open.ts';
import { engineOf } from '../../src/core/db/store.ts';
import { MIGRATIONS } from '../../src/migrations/index.ts';
import { emptyDatabase, query, scratchFile } from '../operations/support.ts';

/** The database that a release left: its file or, under `npm run test:postgres`, the same rows in that release's schema. */
export async function releasedDatabase(version: string) {
  const [url, file] = [await emptyDatabase(), scratchFile()];
  const recorded = join(import.meta.dirname, version, 'besace.db');
  copyFileSync(recorded, engineOf(url) === 'sqlite' ? url : file);
  if (engineOf(url) === 'sqlite') return url;

  await withStore(openStore(url), async ({ db }) => {
    const applied = await query(file, 'select name from kysely_migration');
    const migrations = applied.map(({ name }) => [name, { up: (tx) => MIGRATIONS[name]!(tx, 'postgres', 'UTC') }]);
    await new Migrator({
      db,
      provider: { getMigrations: async () => Object.fromEntries(migrations) },
    }).migrateToLatest();
    await sql`delete from secrets`.execute(db);
    for (const { name } of await db.introspection.getTables()) {
      const rows = await query(file, `select * from ${name}`);
      if (rows.length > 0) await db.withTables<Record<string, object>>().insertInto(name).values(rows).execute();
    }
  });
  return url;
}

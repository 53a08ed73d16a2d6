import { DEFAULT_MIGRATION_TABLE, Migrator, sql, type Migration } from 'kysely';
import { interactions } from './migrations/001-interactions.ts';
import { dictionaries } from './migrations/002-dictionaries.ts';
import { characters } from './migrations/003-characters.ts';
import { games } from './migrations/004-games.ts';
import type { Migrate } from './migrations/define.ts';
import { retryWhileLocked } from './retry.ts';
import type { Store } from './store.ts';

/** A released migration is never edited: add one at the end. */
const MIGRATIONS: Readonly<Record<string, Migrate>> = {
  '001-interactions': interactions,
  '002-dictionaries': dictionaries,
  '003-characters': characters,
  '004-games': games,
};

/** Another process may be in the middle of a long migration. */
const MIGRATION_WAIT_MS = 60_000;

/** `foreign` holds tables, none of them made by Besace. `newer` was migrated by a later release. */
export type SchemaState = 'empty' | 'foreign' | 'older' | 'current' | 'newer';

export async function schemaStateOf({ db }: Store): Promise<SchemaState> {
  const tables = (await db.introspection.getTables({ withInternalKyselyTables: true })).map(({ name }) => name);
  const { rows: applied } = tables.includes(DEFAULT_MIGRATION_TABLE)
    ? await sql<{ name: string }>`select name from ${sql.table(DEFAULT_MIGRATION_TABLE)}`.execute(db)
    : { rows: [] };
  if (applied.length === 0)
    return tables.every((name) => name.startsWith(DEFAULT_MIGRATION_TABLE)) ? 'empty' : 'foreign';
  if (applied.some(({ name }) => !(name in MIGRATIONS))) return 'newer';
  return applied.length < Object.keys(MIGRATIONS).length ? 'older' : 'current';
}

/**
 * Applies what is pending, all in one transaction, and returns its names.
 * `beforeUpgrade` runs under the lock, so in one process only, and not for a new database.
 */
export function migrate({ db, engine }: Store, beforeUpgrade?: () => Promise<void>): Promise<string[]> {
  return retryWhileLocked(MIGRATION_WAIT_MS, async () => {
    const applied: string[] = [];
    const migrations = Object.entries(MIGRATIONS).map(([name, apply], index): [string, Migration] => [
      name,
      {
        async up(transaction) {
          if (index > 0 && applied.length === 0) await beforeUpgrade?.();
          await apply(transaction, engine);
          applied.push(name);
        },
      },
    ]);
    const provider = { getMigrations: () => Promise.resolve(Object.fromEntries(migrations)) };
    const { error } = await new Migrator({ db, provider }).migrateToLatest();
    if (error) throw error;
    return applied;
  });
}

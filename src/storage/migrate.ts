import { Migrator, type Migration } from 'kysely';
import { interactions } from './migrations/001-interactions.ts';
import { dictionaries } from './migrations/002-dictionaries.ts';
import { characters } from './migrations/003-characters.ts';
import { games } from './migrations/004-games.ts';
import type { Migrate } from './migrations/define.ts';
import type { Store } from './store.ts';

/** A released migration is never edited: add one at the end. */
const MIGRATIONS: Readonly<Record<string, Migrate>> = {
  '001-interactions': interactions,
  '002-dictionaries': dictionaries,
  '003-characters': characters,
  '004-games': games,
};

/** Applies what is pending, all in one transaction. */
export async function migrate({ db, engine }: Store): Promise<void> {
  const migrations = Object.entries(MIGRATIONS).map(([name, up]): [string, Migration] => [
    name,
    { up: (transaction) => up(transaction, engine) },
  ]);
  const provider = { getMigrations: () => Promise.resolve(Object.fromEntries(migrations)) };
  const { error } = await new Migrator({ db, provider }).migrateToLatest();
  if (error) throw error;
}

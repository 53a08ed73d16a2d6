// Opens the database that DATABASE_URL names.

import { engineOf, type Store } from './store.ts';

/** Opens a PostgreSQL URL or a SQLite file, loading only the driver that it needs. */
export async function openStore(url: string): Promise<Store> {
  if (engineOf(url) === 'postgres') return (await import('./postgres.ts')).openPostgres(url);
  return (await import('./sqlite.ts')).openSqlite(url);
}

/** Closes the store after `use`, whatever happens. */
export async function withStore<Result>(
  opening: Promise<Store>,
  use: (store: Store) => Promise<Result>,
): Promise<Result> {
  const store = await opening;
  return use(store).finally(() => store.close());
}

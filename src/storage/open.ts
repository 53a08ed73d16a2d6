import { engineOf, type Store } from './store.ts';

/** Opens a PostgreSQL URL or a SQLite file, loading only the driver that it needs. */
export async function openStore(url: string): Promise<Store> {
  if (engineOf(url) === 'postgres') return (await import('./postgres.ts')).openPostgres(url);
  return (await import('./sqlite.ts')).openSqlite(url);
}

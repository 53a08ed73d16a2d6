import { startPostgres } from '../support/postgres.ts';

/** Tells `freshDatabase` which server to use: the one given, or else a throwaway one. */
export default async function setup() {
  const server = process.env.TEST_DATABASE_URL ? undefined : await startPostgres();
  process.env.BESACE_TEST_POSTGRES = server?.url ?? process.env.TEST_DATABASE_URL;
  return () => server?.remove();
}

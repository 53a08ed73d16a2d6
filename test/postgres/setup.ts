// The global set-up of `npm run test:postgres`.

import { openStore, withStore } from '../../src/core/db/open.ts';
import { migrate } from '../../src/migrations/index.ts';
import { freshDatabase } from '../support/database.ts';
import { startPostgres } from '../support/postgres.ts';

/** Tells `support/database.ts` which server to use, the one given or else a throwaway one, and what to copy there. */
export default async function setup() {
  const server = process.env.TEST_DATABASE_URL ? undefined : await startPostgres();
  process.env.BESACE_TEST_POSTGRES = server?.url ?? process.env.TEST_DATABASE_URL;
  const template = await freshDatabase();
  const teardown = () => template.remove().finally(() => server?.remove());
  await withStore(openStore(template.url), migrate).catch(async (error) => {
    await teardown();
    throw error;
  });
  process.env.BESACE_TEST_TEMPLATE = new URL(template.url).pathname.slice(1);
  return teardown;
}

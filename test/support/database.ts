// Gives each test a database of its own, on the engine that the suite runs on.

import { randomBytes } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';

async function runOnServer(serverUrl: string, statement: string) {
  const client = new pg.Client(serverUrl);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

/** An empty database, not yet migrated: a SQLite file, or under `npm run test:postgres` a PostgreSQL one. */
export const freshDatabase = () => createDatabase();

/** The same, for a test that starts the bot on it at once. On PostgreSQL, where migrating is slow, it comes migrated. */
export const readyDatabase = () => createDatabase(process.env.BESACE_TEST_TEMPLATE);

async function createDatabase(template?: string): Promise<{ url: string; remove: () => Promise<void> }> {
  const serverUrl = process.env.BESACE_TEST_POSTGRES;
  if (!serverUrl) {
    const folder = await mkdtemp(join(tmpdir(), 'besace-'));
    return { url: join(folder, 'besace.db'), remove: () => rm(folder, { recursive: true, force: true }) };
  }
  const name = `besace_test_${randomBytes(8).toString('hex')}`;
  await runOnServer(serverUrl, `create database ${name} template ${template ?? 'default'}`);
  const url = Object.assign(new URL(serverUrl), { pathname: name }).href;
  return { url, remove: () => runOnServer(serverUrl, `drop database ${name} with (force)`) };
}

import { onTestFinished } from 'vitest';
import { readConfig } from '../../src/core/config.ts';
import { createLogger } from '../../src/core/log.ts';
import { Calendar } from '../../src/core/time.ts';
import { openDatabase } from '../../src/operations/backups.ts';
import { readyDatabase } from './database.ts';

/** A real database and no Discord, for tests that call the services many times. */
export async function openServices() {
  const database = await readyDatabase();
  const store = await openDatabase(readConfig({ DATABASE_URL: database.url }), createLogger('silent'));
  onTestFinished(() => store.close().then(() => database.remove()));
  const calendar = new Calendar('Europe/Paris');
  return { store, db: store.reader, at: (now: number) => ({ db: store.reader, write: store.write, now, calendar }) };
}

import { readConfig } from '../../src/operations/config.ts';
import { openDatabase } from '../../src/operations/database.ts';
import { createLogger } from '../../src/operations/log.ts';
import { Calendar } from '../../src/time/calendar.ts';
import { onTestFinished } from 'vitest';
import { freshDatabase } from './database.ts';

/** A real database and no Discord, for tests that call the services many times. */
export async function openServices() {
  const database = await freshDatabase();
  const store = await openDatabase(readConfig({ DATABASE_URL: database.url }), createLogger('silent'));
  onTestFinished(() => store.close().then(() => database.remove()));
  const calendar = new Calendar('Europe/Paris');
  return { db: store.db, at: (now: number) => ({ db: store.db, write: store.write, now, calendar }) };
}

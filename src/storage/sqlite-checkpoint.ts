import { setTimeout as sleep } from 'node:timers/promises';
import { CompiledQuery } from 'kysely';
import type { Database } from './store.ts';

// A commit that fills SQLite's log also copies it into the database. After a long write, the copy holds the event loop
// for as long again as the commit, so it is put off until those who waited have been served.

const PAUSE_MS = 50;

const NOT_AT_COMMIT = CompiledQuery.raw('pragma wal_autocheckpoint = 0');
/** SQLite's default. */
const AT_COMMIT = CompiledQuery.raw('pragma wal_autocheckpoint = 1000');
const CHECKPOINT = CompiledQuery.raw('pragma wal_checkpoint(passive)');

async function checkpointSoon(db: Database): Promise<void> {
  // There is one connection, so this waits for the transaction to end.
  await db.connection().execute(() => Promise.resolve());
  await sleep(PAUSE_MS);
  await db.executeQuery(AT_COMMIT);
  await db.executeQuery(CHECKPOINT);
}

/** To call in the transaction, before it commits. */
export async function postponeCheckpoint(db: Database, tx: Database): Promise<void> {
  await tx.executeQuery(NOT_AT_COMMIT);
  // If it fails, the next commit does it, or the closing of the database has.
  void checkpointSoon(db).catch(() => {});
}

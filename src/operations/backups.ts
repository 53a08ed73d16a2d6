// Backups of a SQLite database: making and verifying one, and keeping one a day.

import { execFile } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { mkdir, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join, parse } from 'node:path';
import Database from 'better-sqlite3';
import { sql } from 'kysely';
import type { Config } from '../core/config.ts';
import { storageFaultOf } from '../core/db/faults.ts';
import { withStore } from '../core/db/open.ts';
import { newId } from '../core/db/queries.ts';
import { openSqliteAsIs } from '../core/db/sqlite.ts';
import { engineOf } from '../core/db/store.ts';
import { errorCodeOf, errorMessageOf, StartupError } from '../core/errors.ts';
import { periodicJob, type Job } from '../core/jobs/job.ts';
import type { Logger } from '../core/log.ts';
import { HOUR_MS } from '../core/time.ts';
import { damageIn } from './inspection.ts';

/** A moment in UTC, as a file name may hold it: 2026-03-01T083000. */
export function stampOf(time: number): string {
  return new Date(time).toISOString().slice(0, 19).replaceAll(':', '');
}

const DAILY = /^\d{4}-\d\d-\d\d\.daily\.db$/;
// Any backup that the bot makes by itself.
const AUTOMATIC = /^\d{4}-\d\d-\d\d(?:\.daily|T\d{6}\.before-upgrade)\.db$/;

/** The backups that the bot makes by itself. Their names sort by date, and no other file is ever touched. */
export class BackupFolder {
  readonly path: string;
  readonly #prefix: string;

  constructor({ DATABASE_URL, BACKUP_FOLDER }: Pick<Config, 'DATABASE_URL' | 'BACKUP_FOLDER'>) {
    this.path = BACKUP_FOLDER ?? join(dirname(DATABASE_URL), 'backups');
    this.#prefix = `${parse(DATABASE_URL).name}.`;
  }

  daily(time: number): string {
    return join(this.path, `${this.#prefix}${stampOf(time).slice(0, 10)}.daily.db`);
  }

  beforeUpgrade(time: number): string {
    return join(this.path, `${this.#prefix}${stampOf(time)}.before-upgrade.db`);
  }

  latestDaily(): string | undefined {
    return this.#files(DAILY).at(-1);
  }

  /** Keeps the latest daily backups and nothing older, so that what a member erased leaves the backups too. */
  async keepLatest(count: number): Promise<void> {
    const oldestKept = this.#files(DAILY).at(-count);
    if (!oldestKept) return;
    const expired = this.#files(AUTOMATIC).filter((file) => file < oldestKept);
    await Promise.all(expired.map((file) => rm(file, { force: true })));
  }

  #files(pattern: RegExp): string[] {
    return (existsSync(this.path) ? readdirSync(this.path) : [])
      .filter((name) => name.startsWith(this.#prefix) && pattern.test(name.slice(this.#prefix.length)))
      .toSorted()
      .map((name) => join(this.path, name));
  }
}

export function requireSqlite(url: string): void {
  if (engineOf(url) === 'postgres') {
    throw new StartupError(
      'DATABASE_URL names a PostgreSQL database. Use pg_dump and pg_restore for it, and "besace erase-again" after a restore.',
    );
  }
}

function damaged(source: string, cause: string): StartupError {
  return new StartupError(`${source} is damaged, or is not a database (${cause}). Use an earlier backup.`);
}

/** The files of an unfinished backup. The group is the name of its draft, which holds an id made by `newId`. */
const DRAFT_FILE = /^(.+\.0[\da-z]{15}\.partial)(?:-wal|-shm|-journal|-lock)?$/;

/**
 * Marks a draft as in use until the result is closed, and throws if it already is. The system frees SQLite's lock
 * however a process ends, whereas a process id would mean nothing in another container.
 */
function lockDraft(draft: string): Database.Database {
  const lock = new Database(`${draft}-lock`, { timeout: 0 });
  try {
    return lock.exec('pragma journal_mode = MEMORY; begin exclusive');
  } catch (error) {
    lock.close();
    throw error;
  }
}

async function removeDraft(draft: string): Promise<void> {
  for (const suffix of ['', '-wal', '-shm', '-journal', '-lock']) await rm(draft + suffix, { force: true });
}

/** Removes what killed backups left in a folder. */
async function removeAbandonedDrafts(folder: string): Promise<void> {
  const names = await readdir(folder).catch(() => []);
  for (const name of new Set(names.flatMap((each) => DRAFT_FILE.exec(each)?.[1] ?? []))) {
    try {
      lockDraft(join(folder, name)).close();
      await removeDraft(join(folder, name));
    } catch {
      // Its backup is still running, or it is another user's. Neither is a reason not to make this one.
    }
  }
}

/** Copies one committed state of a SQLite file, even while it is written to. `target` appears only once verified. */
export async function backUp(source: string, target: string): Promise<void> {
  requireSqlite(source);
  if (!existsSync(source)) throw new StartupError(`There is no database at ${source}. Check the path.`);
  if (statSync(source).isDirectory()) throw new StartupError(`${source} is a folder. Name one database file.`);
  if (existsSync(target)) throw new StartupError(`${target} already exists. Name a new file.`);
  const draft = `${target}.${newId()}.partial`;
  try {
    await mkdir(dirname(target), { recursive: true });
    // This comes first, because the new copy may need their room.
    await removeAbandonedDrafts(dirname(target));
    const lock = lockDraft(draft);
    try {
      // It holds members' texts, so only its owner may read it.
      await writeFile(draft, '', { mode: 0o600 });
      // SQLite's backup API would start over at each write of the running bot.
      await withStore(openSqliteAsIs(source), ({ db }) => sql`vacuum into ${draft}`.execute(db));
      const damage = await withStore(openSqliteAsIs(draft), ({ db }) => damageIn(db));
      if (damage) throw damaged(source, damage);
      await rename(draft, target);
    } finally {
      lock.close();
      await removeDraft(draft);
    }
  } catch (error) {
    if (error instanceof StartupError) throw error;
    if (storageFaultOf(error) === 'damaged') throw damaged(source, errorMessageOf(error));
    throw new StartupError(
      `${source} could not be copied to ${target} (${errorMessageOf(error)}). Check the free space, and this user's access to both.`,
    );
  }
}

type MakeBackup = (file: string) => Promise<void>;

export function hasDailyBackups({ BACKUPS_KEPT, DATABASE_URL }: Config): boolean {
  return BACKUPS_KEPT > 0 && engineOf(DATABASE_URL) === 'sqlite';
}

/** Makes the day's backup if it is missing. Old ones are deleted only afterwards, so a failure never costs a good one. */
export async function backUpToday(config: Config, makeBackup: MakeBackup, log: Logger, now: number): Promise<void> {
  const folder = new BackupFolder(config);
  const file = folder.daily(now);
  try {
    if (!existsSync(file)) {
      await makeBackup(file);
      log.info({ file }, 'backup made');
    }
    await folder.keepLatest(config.BACKUPS_KEPT);
  } catch (error) {
    // A backup interrupted because the bot is stopping is not an error: the next start makes it.
    if (errorCodeOf(error) !== 'ABORT_ERR') log.error({ file, cause: errorMessageOf(error) }, 'backup failed');
  }
}

/** Runs at each start and then every hour, so that a restart or a failure does not skip a day. */
export function backupJob(
  config: Config,
  makeBackup: (file: string, signal: AbortSignal) => Promise<void>,
  log: Logger,
): Job {
  return periodicJob('backup', HOUR_MS, ({ now, signal }) =>
    backUpToday(config, (file) => makeBackup(file, signal), log, now),
  );
}

/** Runs `besace backup` in a process of its own: copying and verifying a large database would freeze the bot. */
export function backUpInChild(database: string, file: string, signal: AbortSignal): Promise<void> {
  const command = [...process.execArgv, ...process.argv.slice(1, 2), 'backup', '--', file];
  // It needs neither the token nor the shards.
  const env = { ...process.env, DATABASE_URL: database, DISCORD_TOKEN: '', SHARD_COUNT: '', SHARD_IDS: '' };
  return new Promise((resolve, reject) => {
    execFile(process.execPath, command, { env, signal }, (error, _output, complaint) => {
      if (error) reject(signal.aborted ? error : new Error(complaint || `it ended with ${error.signal ?? error.code}`));
      else resolve();
    });
  });
}

import { existsSync } from 'node:fs';
import { periodic, type Job } from '../jobs/job.ts';
import type { Config } from '../runtime/config.ts';
import type { Logger } from '../runtime/log.ts';
import { causeOf, codeOf } from '../runtime/startup-error.ts';
import { engineOf } from '../storage/store.ts';
import { HOUR_MS } from '../time/calendar.ts';
import { BackupFolder } from './backup-folder.ts';

export type MakeBackup = (file: string) => Promise<void>;

export function hasDailyBackups({ BACKUPS_KEPT, DATABASE_URL }: Config): boolean {
  return BACKUPS_KEPT > 0 && engineOf(DATABASE_URL) === 'sqlite';
}

/** Makes the day's backup if it is missing. Old ones go only after that, so a damaged database never pushes them out. */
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
    // One that a stop cut short is made at the next start.
    if (codeOf(error) !== 'ABORT_ERR') log.error({ file, cause: causeOf(error) }, 'backup failed');
  }
}

/** Looks at each start and every hour, so that a restart or a failure costs no day. */
export function backupJob(
  config: Config,
  makeBackup: (file: string, signal: AbortSignal) => Promise<void>,
  log: Logger,
): Job {
  return periodic('backup', HOUR_MS, ({ now, signal }) =>
    backUpToday(config, (file) => makeBackup(file, signal), log, now),
  );
}

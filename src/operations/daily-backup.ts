import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { engineOf } from '../storage/store.ts';
import { HOUR_MS } from '../time/calendar.ts';
import { BackupFolder } from './backup-folder.ts';
import type { Config } from './config.ts';
import type { Logger } from './log.ts';
import { causeOf } from './startup-error.ts';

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
    log.error({ file, cause: causeOf(error) }, 'backup failed');
  }
}

/** Looks now and every hour, for as long as the process lives, so that a restart or a failure costs no day. */
export async function backUpDaily(config: Config, makeBackup: MakeBackup, log: Logger): Promise<never> {
  for (;;) {
    await backUpToday(config, makeBackup, log, Date.now());
    await sleep(HOUR_MS, undefined, { ref: false });
  }
}

import type { Config } from '../../runtime/config.ts';
import { causeOf } from '../../runtime/startup-error.ts';
import { DAY_MS } from '../../time/calendar.ts';
import { BackupFolder } from '../backup-folder.ts';
import { hasDailyBackups } from '../daily-backup.ts';
import { fault, sound, type Finding } from './finding.ts';

export function checkBackups(config: Config, now: number): Finding {
  if (!hasDailyBackups(config)) return sound('backups', 'The bot makes no daily backup: make your own.');
  const folder = new BackupFolder(config);
  try {
    const latest = folder.latestDaily();
    if (latest && latest >= folder.daily(now - DAY_MS)) return sound('backups', `The latest is ${latest}.`);
    const advice = 'The bot makes one when it starts. If it is running, look for "backup failed" in its log.';
    return fault('backups', `${folder.path} has none from today or yesterday. ${advice}`);
  } catch (error) {
    return fault('backups', `${folder.path} cannot be read (${causeOf(error)}). Check BACKUP_FOLDER.`);
  }
}

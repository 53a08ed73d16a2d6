// Checks the host's data: the database, each purse against its ledger, and the age of the latest backup.
import type { Config } from '../../runtime/config.ts';
import { causeOf } from '../../runtime/startup-error.ts';
import { withStore } from '../../storage/open.ts';
import type { Database, Store } from '../../storage/store.ts';
import { DAY_MS } from '../../time/calendar.ts';
import { BackupFolder } from '../backup-folder.ts';
import { hasDailyBackups } from '../daily-backup.ts';
import { databaseError, nameOfDatabase, RESTORE_ADVICE } from '../database-errors.ts';
import { damageIn, databaseExists, openAsIs, tryWriting, usableStateOf } from '../inspection.ts';
import { unbalancedPurses } from '../purses.ts';
import { fault, sound, type Finding } from './finding.ts';

const PURSES_SHOWN = 10;

/** With `readOnly`, it does not test that the database takes writes. */
export async function checkDatabase(url: string, { readOnly = false } = {}): Promise<Finding[]> {
  if (!databaseExists(url)) {
    const advice =
      'The first start creates it. If the bot has run before, check DATABASE_URL and the working directory.';
    return [fault('database', `There is no database at ${url}. ${advice}`)];
  }
  try {
    return await withStore(openAsIs(url), (store) => examine(store, url, readOnly));
  } catch (error) {
    return [fault('database', databaseError(url, error).message)];
  }
}

async function examine(store: Store, url: string, readOnly: boolean): Promise<Finding[]> {
  const name = nameOfDatabase(url);
  const state = await usableStateOf(store, url);
  const damage = store.engine === 'sqlite' && (await damageIn(store.db));
  if (damage) return [fault('database', `${name} is damaged (${damage}). ${RESTORE_ADVICE}`)];
  if (state !== 'current') return [fault('database', `${name} is not migrated to this release. Start the bot.`)];
  if (!readOnly) await tryWriting(store);
  const checked = store.engine === 'sqlite' ? 'is intact, up to date' : 'is up to date';
  return [
    sound('database', `${name} ${checked} and ${readOnly ? 'readable' : 'writable'}.`),
    await checkPurses(store.db),
  ];
}

async function checkPurses(db: Database): Promise<Finding> {
  const purses = await unbalancedPurses(db);
  if (purses.length === 0) return sound('ledger', 'Each purse matches its ledger.');
  const repairs = purses
    .slice(0, PURSES_SHOWN)
    .map(
      ({ realm_id, member_id, purse, ledger }) =>
        `update characters set purse = ${ledger} where realm_id = '${realm_id}' and member_id = '${member_id}'; -- now ${purse}`,
    );
  const advice = 'Restore a backup or, if they were edited by hand, put them back:';
  return fault('ledger', [`Purses that differ from their ledger: ${purses.length}. ${advice}`, ...repairs].join('\n'));
}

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

import type { Config } from '../runtime/config.ts';
import type { Logger } from '../runtime/log.ts';
import { causeOf, StartupError } from '../runtime/startup-error.ts';
import { storageFaultOf } from '../storage/faults.ts';
import { migrate } from '../storage/migrate.ts';
import { openStore, withStore } from '../storage/open.ts';
import type { Store } from '../storage/store.ts';
import { backUp } from './backup.ts';
import { BackupFolder } from './backup-folder.ts';
import { databaseError, nameOfDatabase } from './database-errors.ts';
import { databaseExists, openAsIs, tryWriting, usableStateOf } from './inspection.ts';

async function upgrade(store: Store, config: Config, log: Logger): Promise<string[]> {
  async function backUpFirst(): Promise<void> {
    const file = new BackupFolder(config).beforeUpgrade(Date.now());
    await backUp(config.DATABASE_URL, file);
    log.info({ file }, 'backup made');
  }
  return migrate(store, store.engine === 'sqlite' ? backUpFirst : undefined, config.TIME_ZONE).catch(
    (error: unknown) => {
      if (error instanceof StartupError || storageFaultOf(error)) throw error;
      throw new StartupError(
        `${nameOfDatabase(config.DATABASE_URL)} could not be migrated (${causeOf(error)}), and is as it was. Mend that, or run the previous release.`,
      );
    },
  );
}

/** The bot's database, checked, backed up if it needs migrating, migrated, and known to take writes. */
export async function openDatabase(config: Config, log: Logger): Promise<Store> {
  const url = config.DATABASE_URL;
  let store: Store | undefined;
  try {
    const state = databaseExists(url) ? await withStore(openAsIs(url), (found) => usableStateOf(found, url)) : 'empty';
    store = await openStore(url);
    const migrations = state === 'current' ? [] : await upgrade(store, config, log);
    if (state === 'older' && migrations.length > 0) log.info({ migrations }, 'database upgraded');
    await tryWriting(store);
    return store;
  } catch (error) {
    await store?.close();
    throw databaseError(url, error);
  }
}

// Opens the database at the bot's start: checks it, backs it up and migrates it if need be, and tries a write.

import type { Config } from '../core/config.ts';
import { storageFaultOf } from '../core/db/faults.ts';
import { openStore, withStore } from '../core/db/open.ts';
import type { Store } from '../core/db/store.ts';
import { errorMessageOf, StartupError } from '../core/errors.ts';
import type { Logger } from '../core/log.ts';
import { migrate } from '../migrations/index.ts';
import { backUp, BackupFolder } from './backups.ts';
import { databaseError, databaseExists, nameOfDatabase, openAsIs, tryWriting, usableStateOf } from './inspection.ts';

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
        `${nameOfDatabase(config.DATABASE_URL)} could not be migrated (${errorMessageOf(error)}), and is as it was. Mend that, or run the previous release.`,
      );
    },
  );
}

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

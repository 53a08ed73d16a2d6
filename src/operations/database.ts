import { migrate } from '../storage/migrate.ts';
import { openStore, withStore } from '../storage/open.ts';
import type { Store } from '../storage/store.ts';
import { backUp } from './backup.ts';
import { BackupFolder } from './backup-folder.ts';
import type { Config } from './config.ts';
import { databaseError } from './database-errors.ts';
import { databaseExists, openAsIs, tryWriting, usableStateOf } from './inspection.ts';
import type { Logger } from './log.ts';

async function upgrade(store: Store, config: Config, log: Logger): Promise<string[]> {
  if (store.engine === 'postgres') return migrate(store);
  return migrate(store, async () => {
    const file = new BackupFolder(config).beforeUpgrade(Date.now());
    await backUp(config.DATABASE_URL, file);
    log.info({ file }, 'backup made');
  });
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

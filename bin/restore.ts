// `besace restore` and `besace erase-again`. Erasing takes every feature's code, but no bot is started: what must reach
// Discord waits in the database for the next start.

import { createDependencies } from '../commands/feature.ts';
import { createFeatures } from '../commands/index.ts';
import { storedData } from '../commands/privacy/index.ts';
import { eraseAgain, readTraces, type Traces } from '../src/character/erase-again.ts';
import { ERASURE_DAYS } from '../src/character/rules.ts';
import type { Config } from '../src/core/config.ts';
import { withStore } from '../src/core/db/open.ts';
import type { Store } from '../src/core/db/store.ts';
import { errorMessageOf, StartupError } from '../src/core/errors.ts';
import { count } from '../src/core/i18n/en.ts';
import { lines } from '../src/core/i18n/language.ts';
import { createLogger } from '../src/core/log.ts';
import { isoDate } from '../src/core/time.ts';
import { openDatabase } from '../src/operations/database.ts';
import { databaseError, databaseExists, openAsIs } from '../src/operations/inspection.ts';
import { replaceDatabase } from '../src/operations/restore.ts';

const log = createLogger('silent');

/** The former database's traces, or else a sentence that says why there are none. */
async function tracesIn(url: string): Promise<Traces | string> {
  if (!databaseExists(url)) return `There is no former database at ${url}`;
  try {
    return await withStore(openAsIs(url), readTraces);
  } catch (error) {
    return `The former database cannot be read (${errorMessageOf(error)})`;
  }
}

async function eraseAndReport(config: Config, store: Store, former: Traces): Promise<string> {
  const domains = storedData(createFeatures(createDependencies(config, log)));
  const clock = { now: Date.now(), timeZone: config.TIME_ZONE };
  const { members, isUnrelated, forgottenBefore } = await eraseAgain(store, domains, former, clock);
  return lines(
    `Erased again ${count(members, 'member')} who had erased their data since the backup.`,
    isUnrelated &&
      'Warning: the backup was made from another database than the former one. Members who erased their data in that other database since the backup are back.',
    forgottenBefore !== undefined &&
      `Warning: the backup shows no activity in the last ${ERASURE_DAYS} days, which is how long an erasure is remembered. Members who erased their data between the backup and ${isoDate(forgottenBefore).slice(0, 10)} may be back.`,
  );
}

export async function restore(config: Config, backup: string): Promise<string> {
  const path = config.DATABASE_URL;
  const { kept, result } = await replaceDatabase(backup, path, async (copy) => {
    const former = await tracesIn(path);
    if (typeof former !== 'string') return eraseAndReport(config, copy, former);
    return `Warning: nobody was erased again. ${former}, so members who erased their data since the backup are back.`;
  });
  return lines(
    `Verified ${backup} and restored it as ${path}.`,
    kept !== undefined && `The former database is kept as ${kept}. Delete it once you no longer need it.`,
    result,
  );
}

export async function eraseAgainFrom(config: Config, formerUrl: string): Promise<string> {
  const former = await tracesIn(formerUrl);
  if (typeof former === 'string') throw new StartupError(`${former}. Nobody was erased again.`);
  const url = config.DATABASE_URL;
  if (!databaseExists(url)) throw new StartupError(`There is no database at ${url}. Restore the backup first.`);
  return withStore(openDatabase(config, log), (store) => eraseAndReport(config, store, former)).catch(
    (error: unknown) => Promise.reject(databaseError(url, error)),
  );
}

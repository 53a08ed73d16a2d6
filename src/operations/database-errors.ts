import { causeOf, StartupError } from '../runtime/startup-error.ts';
import { storageFaultOf, type StorageFault } from '../storage/faults.ts';
import { engineOf } from '../storage/store.ts';

export const RESTORE_ADVICE = 'Stop the bot and run "besace restore FILE" with the latest backup.';

const SQLITE_FAULTS: Readonly<Record<StorageFault, readonly [state: string, advice: string]>> = {
  locked: ['is locked', 'Close the program that is writing to it.'],
  full: ['is on a full disk', 'Free some space.'],
  readOnly: ['is read-only', 'Give this user write access to the file and its folder.'],
  damaged: ['is damaged, or is not a database', RESTORE_ADVICE],
  unreachable: ['cannot be opened', 'Check that it names a file, in a folder where this user may write.'],
};

/** A PostgreSQL address holds a password, so it is never shown. */
export function nameOfDatabase(url: string): string {
  return engineOf(url) === 'postgres' ? 'The PostgreSQL database' : `The database ${url}`;
}

/** Says what is wrong with a database and how to mend it. */
export function databaseError(url: string, error: unknown): StartupError {
  if (error instanceof StartupError) return error;
  const [state, advice] =
    engineOf(url) === 'postgres'
      ? ['cannot be used', 'Check that its server is running, and the user, password and name in its address.']
      : SQLITE_FAULTS[storageFaultOf(error) ?? 'unreachable'];
  return new StartupError(`${nameOfDatabase(url)} ${state} (${causeOf(error)}). ${advice}`);
}

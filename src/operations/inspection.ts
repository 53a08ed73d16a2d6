// Looks at a database without harming it, and turns what is wrong into advice that a host can follow.

import { existsSync } from 'node:fs';
import { sql } from 'kysely';
import { storageFaultOf, tlsFaultOf, type StorageFault, type TlsFault } from '../core/db/faults.ts';
import { openStore } from '../core/db/open.ts';
import { newId } from '../core/db/queries.ts';
import { openSqliteAsIs, openSqliteExclusively } from '../core/db/sqlite.ts';
import { engineOf, type Store, type WholeDatabase } from '../core/db/store.ts';
import { errorCodeOf, errorMessageOf, StartupError } from '../core/errors.ts';
import { schemaStateOf } from '../migrations/index.ts';

export const RESTORE_ADVICE = 'Stop the bot and run "besace restore FILE" with the latest backup.';

type Diagnosis = readonly [state: string, advice: string];

const SQLITE_FAULTS: Readonly<Record<StorageFault, Diagnosis>> = {
  locked: ['is locked', 'Close the program that is writing to it.'],
  full: ['is on a full disk', 'Free some space.'],
  readOnly: ['is read-only', 'Give this user write access to the file and its folder.'],
  damaged: ['is damaged, or is not a database', RESTORE_ADVICE],
  unreachable: ['cannot be opened', 'Check that it names a file, in a folder where this user may write.'],
};

const TLS_FAULTS: Readonly<Record<TlsFault, Diagnosis>> = {
  untrusted: [
    'has a certificate that is not trusted',
    'Get the certificate of its authority, or its own if it is self-signed, and end its address with ?sslmode=verify-full&sslrootcert=FILE.',
  ],
  expired: ['has a certificate that is out of date', "Renew it, or correct this machine's clock."],
  wrongName: ['has a certificate for another name', 'In its address, use a host name that the certificate lists.'],
  notOffered: [
    'does not offer TLS',
    'Turn ssl on in its server or, on a private network, end its address with ?sslmode=disable.',
  ],
  demanded: [
    'refuses this kind of connection',
    'If it demands TLS, end its address with ?sslmode=verify-full, and add sslcert and sslkey if it wants a client certificate. Otherwise, allow this machine in its pg_hba.conf.',
  ],
};

function diagnosePostgres(error: unknown): Diagnosis {
  const tlsFault = tlsFaultOf(error);
  if (tlsFault) return TLS_FAULTS[tlsFault];
  return /^E(?:NOENT|ACCES|ISDIR)$/.test(errorCodeOf(error) ?? '')
    ? ['cannot be used', 'Check the paths in its address, such as sslrootcert, and that this user may read them.']
    : ['cannot be used', 'Check that its server is running, and the user, password and name in its address.'];
}

/** A PostgreSQL address holds a password, so it is never shown. */
export function nameOfDatabase(url: string): string {
  return engineOf(url) === 'postgres' ? 'The PostgreSQL database' : `The database ${url}`;
}

/** Says what is wrong with a database and how to mend it. */
export function databaseError(url: string, error: unknown): StartupError {
  if (error instanceof StartupError) return error;
  const [state, advice] =
    engineOf(url) === 'postgres' ? diagnosePostgres(error) : SQLITE_FAULTS[storageFaultOf(error) ?? 'unreachable'];
  return new StartupError(`${nameOfDatabase(url)} ${state} (${errorMessageOf(error)}). ${advice}`);
}

export function databaseExists(url: string): boolean {
  return engineOf(url) === 'postgres' || existsSync(url);
}

/** Opens a database that exists, and changes nothing in it. */
export function openAsIs(url: string): Promise<Store> {
  return engineOf(url) === 'postgres' ? openStore(url) : openSqliteAsIs(url);
}

/** Refuses if the bot is running, since it would go on writing during a restore or a copy. */
export function openAlone(path: string): Promise<Store> {
  return openSqliteExclusively(path).catch((error: unknown) => {
    if (storageFaultOf(error) !== 'locked') throw error;
    throw new StartupError(`${nameOfDatabase(path)} is in use. Stop the bot first.`);
  });
}

/** Refuses a database that this release must not write to. */
export async function usableStateOf(store: Store, url: string): Promise<'empty' | 'older' | 'current'> {
  const state = await schemaStateOf(store);
  if (state === 'newer') {
    throw new StartupError(
      `${nameOfDatabase(url)} comes from a newer release of Besace, and was left untouched. Run that release, or restore a backup made before the upgrade.`,
    );
  }
  if (state !== 'foreign') return state;
  // Extensions and hosting services put tables of their own in a new PostgreSQL database.
  if (store.engine === 'postgres') return 'empty';
  throw new StartupError(`${nameOfDatabase(url)} belongs to another program, and was left untouched. Check the path.`);
}

/** Reads every page of a SQLite file, and gives the first fault found. */
export async function damageIn(db: WholeDatabase): Promise<string | undefined> {
  const { rows } = await sql<{ integrity_check: string }>`pragma integrity_check(1)`.execute(db);
  return rows.find((row) => row.integrity_check !== 'ok')?.integrity_check.replaceAll('\n', ' ');
}

/** Writes a row and deletes it, because a read would succeed even on a locked, read-only or full database. */
export async function tryWriting({ write }: Store): Promise<void> {
  const id = newId();
  await write([], async (tx) => {
    await tx.insertInto('handled_interactions').values({ id, at: 0 }).execute();
    await tx.deleteFrom('handled_interactions').where('id', '=', id).execute();
  });
}

interface Imbalance {
  readonly realm_id: string;
  readonly member_id: string;
  readonly purse: number;
  readonly ledger: number;
}

/** The purses that differ from the sum of their ledger. One statement, so it is right while the bot runs. */
export async function unbalancedPurses(db: WholeDatabase): Promise<Imbalance[]> {
  const { rows } = await sql<Imbalance>`
    select realm_id, member_id, sum(purse) as purse, sum(amount) as ledger
    from (
      select realm_id, member_id, purse, 0 as amount from characters
      union all
      select realm_id, member_id, 0, amount from ledger
    ) as gold
    group by realm_id, member_id
    having sum(purse) <> sum(amount)
    order by realm_id, member_id`.execute(db);
  return rows;
}

// Distinguishes database and machine failures from bugs, so that members and hosts are told what went wrong.
// It also tells whether storage has kept the bot waiting, which decides if a missed deadline is an outage.

import { setTimeout as sleep } from 'node:timers/promises';
import { errorCodeOf } from '../errors.ts';

export const LOCK_RETRY_MS = 25;

export type StorageFault = 'locked' | 'full' | 'readOnly' | 'damaged' | 'unreachable';

// SQLite's result codes, PostgreSQL's SQLSTATEs, and the errors of its socket.
const FAULT_CODES: readonly (readonly [RegExp, StorageFault])[] = [
  [/^(?:SQLITE_(?:BUSY|LOCKED)|55P03|40P01)/, 'locked'],
  [/^(?:SQLITE_FULL|SQLITE_IOERR_(?:WRITE|SHMSIZE)|53100)/, 'full'],
  [/^(?:SQLITE_(?:READONLY|PERM)|25006)/, 'readOnly'],
  [/^(?:SQLITE_(?:CORRUPT|NOTADB)|XX00[12])/, 'damaged'],
  [/^(?:SQLITE_(?:IOERR|CANTOPEN)|08\w{3}$|57P0|25P03|53300|55000|ERR_SSL_)/, 'unreachable'],
  [/^E(?:CONN(?:REFUSED|RESET|ABORTED)|PIPE|TIMEDOUT|NOTFOUND|AI_AGAIN|(?:HOST|NET)(?:UNREACH|DOWN))/, 'unreachable'],
];

// pg gives these no code.
const LOST_CONNECTION = /^(?:Connection terminated|timeout exceeded when trying to connect|Client has encountered)/;

export type TlsFault = 'untrusted' | 'expired' | 'wrongName' | 'notOffered' | 'demanded';

// Each is matched against an error's code, then its message. PostgreSQL translates its messages, but not "pg_hba".
const TLS_FAULTS: readonly (readonly [RegExp, TlsFault])[] = [
  [
    /^(?:DEPTH_ZERO_SELF_SIGNED_CERT|SELF_SIGNED_CERT|UNABLE_TO_(?:VERIFY_LEAF|GET_ISSUER)|CERT_SIGNATURE)/,
    'untrusted',
  ],
  [/^CERT_(?:HAS_EXPIRED|NOT_YET_VALID)/, 'expired'],
  [/^ERR_TLS_CERT_ALTNAME_INVALID/, 'wrongName'],
  [/^The server does not support SSL/, 'notOffered'],
  [/^28000.*(?:pg_hba|SSL|TLS|certificat)/, 'demanded'],
];

export function tlsFaultOf(error: unknown): TlsFault | undefined {
  if (!(error instanceof Error)) return undefined;
  return TLS_FAULTS.find(([pattern]) => pattern.test((errorCodeOf(error) ?? '') + error.message))?.[1];
}

/** The write waited too long, and was rolled back. Only `hasStalledSince` tells whether storage was the cause. */
export class DeadlinePassed extends Error {}

export function checkDeadline(deadline: { remainingMs(): number } | undefined): void {
  if (deadline && deadline.remainingMs() <= 0) throw new DeadlinePassed();
}

export function storageFaultOf(error: unknown): StorageFault | undefined {
  if (error instanceof DeadlinePassed) return 'locked';
  if (!(error instanceof Error)) return undefined;
  if (LOST_CONNECTION.test(error.message) || tlsFaultOf(error)) return 'unreachable';
  return FAULT_CODES.find(([pattern]) => pattern.test(errorCodeOf(error) ?? ''))?.[1];
}

/** For clean-up after a commit. If the database fails, the action stands and the hourly pruning cleans up later. */
export function ignoreStorageFault(error: unknown): void {
  if (!storageFaultOf(error)) throw error;
}

/** Waits for another process's lock without freezing the event loop. */
export async function retryWhileLocked<Result>(patienceMs: number, attempt: () => Promise<Result>): Promise<Result> {
  const giveUpAt = performance.now() + patienceMs;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (storageFaultOf(error) !== 'locked' || performance.now() > giveUpAt) throw error;
      await sleep(LOCK_RETRY_MS);
    }
  }
}

// Stalls. They are kept for the whole process, since a write can be held up by the one before it in its queue.

/** Storage has stalled when one read or one transaction has waited for it this long. */
export const STALL_MS = 1000;

const waits = new Set<() => boolean>();
let stalledAt = -Infinity;

export function noteStall(): void {
  stalledAt = performance.now();
}

/**
 * Watches a wait for storage until the function that it returns is called. Only the time that the event loop spends
 * idle counts, so that the bot's own work is never taken for a stall.
 */
export function watchForStall(): () => void {
  const idleBefore = performance.nodeTiming.idleTime;
  const isStalled = (): boolean => performance.nodeTiming.idleTime - idleBefore >= STALL_MS;
  waits.add(isStalled);
  return () => {
    waits.delete(isStalled);
    if (isStalled()) noteStall();
  };
}

/** Whether the database has been locked or slow since that time, which is on the clock of `performance.now()`. */
export function hasStalledSince(time: number): boolean {
  return stalledAt >= time || [...waits].some((isStalled) => isStalled());
}

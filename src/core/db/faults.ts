// Distinguishes database and machine failures from bugs, so that members and hosts are told what went wrong.

import { setTimeout as sleep } from 'node:timers/promises';
import { errorCodeOf } from '../errors.ts';
import type { Deadline } from './store.ts';

export const LOCK_RETRY_MS = 25;

export type StorageFault = 'locked' | 'full' | 'readOnly' | 'damaged' | 'unreachable';

// SQLite's result codes, PostgreSQL's SQLSTATEs, and the errors of its socket.
const FAULT_CODES: readonly (readonly [RegExp, StorageFault])[] = [
  [/^(?:SQLITE_(?:BUSY|LOCKED)|55P03|40P01)/, 'locked'],
  [/^(?:SQLITE_FULL|SQLITE_IOERR_(?:WRITE|SHMSIZE)|53100)/, 'full'],
  [/^(?:SQLITE_(?:READONLY|PERM)|25006)/, 'readOnly'],
  [/^(?:SQLITE_(?:CORRUPT|NOTADB)|XX00[12])/, 'damaged'],
  [/^(?:SQLITE_(?:IOERR|CANTOPEN)|08\w{3}$|57P0|25P03|53300|ECONNREFUSED|ECONNRESET|EPIPE|ETIMEDOUT)/, 'unreachable'],
];

// pg gives these no code.
const LOST_CONNECTION = /^(?:Connection terminated|timeout exceeded when trying to connect|Client has encountered)/;

/** The write waited too long, and was rolled back. */
export class DeadlinePassed extends Error {}

export function checkDeadline(deadline: Deadline | undefined): void {
  if (deadline && deadline.remainingMs() <= 0) throw new DeadlinePassed();
}

export function storageFaultOf(error: unknown): StorageFault | undefined {
  if (error instanceof DeadlinePassed) return 'locked';
  if (!(error instanceof Error)) return undefined;
  if (LOST_CONNECTION.test(error.message)) return 'unreachable';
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

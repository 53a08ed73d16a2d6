import { setTimeout as sleep } from 'node:timers/promises';
import type { Deadline } from './store.ts';

/** A failure of the machine or of the database, as opposed to a bug. */
export type StorageFault = 'locked' | 'full' | 'readOnly' | 'damaged' | 'unreachable';

// SQLite's result codes, PostgreSQL's SQLSTATEs, and the errors of its socket.
const CODES: readonly (readonly [RegExp, StorageFault])[] = [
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
  const code = 'code' in error ? String(error.code) : '';
  return CODES.find(([pattern]) => pattern.test(code))?.[1];
}

/** For freeing space after a commit. The member's action stands, and the hourly pruning finishes the rest. */
export function leaveToPruning(error: unknown): void {
  if (!storageFaultOf(error)) throw error;
}

export const LOCK_RETRY_MS = 25;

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

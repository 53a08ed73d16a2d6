import { setTimeout as sleep } from 'node:timers/promises';
import { storageFaultOf } from './faults.ts';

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

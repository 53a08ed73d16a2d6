import { readFileSync } from 'node:fs';

/** The processes that this one's main thread has started and that are still there. Linux only. */
export function childrenOf(pid: number): number[] {
  return readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean).map(Number);
}

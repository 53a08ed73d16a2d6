import { randomInt } from 'node:crypto';

const base36 = (value: number, width: number): string => value.toString(36).padStart(width, '0');

const PROCESS_MARK = base36(randomInt(36 ** 5), 5);
let lastTick = 0;

/** Sorts by creation, and is never reused: after a restore, an old button cannot land on a new record. */
export function newId(): string {
  lastTick = Math.max(lastTick + 1, Date.now() * 1000);
  return base36(lastTick, 11) + PROCESS_MARK;
}

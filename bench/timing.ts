// The two ways to send many interactions: as fast as they are answered, or on a schedule as members do.
import { setTimeout as sleep } from 'node:timers/promises';

/** Sends one interaction and checks its answer. Turns count up from 0. */
export type Action = (turn: number) => Promise<void>;

/** Keeps `atOnce` interactions waiting for their answer until `count` are done. */
export async function sendFlatOut(action: Action, count: number, atOnce: number, firstTurn = 0): Promise<void> {
  let sent = 0;
  async function sendInTurn(): Promise<void> {
    while (sent < count) await action(firstTurn + sent++);
  }
  await Promise.all(Array.from({ length: atOnce }, sendInTurn));
}

/**
 * Sends on schedule, answered or not, and gives each wait in milliseconds.
 * A wait counts from when the interaction was due, so that a stall cannot hide by slowing the sender.
 */
export async function sendOnSchedule(
  action: Action,
  perSecond: number,
  goesOn: (turn: number) => boolean,
): Promise<number[]> {
  const start = performance.now();
  const waits: Promise<number>[] = [];
  let hasFailed = false;
  for (let turn = 0; goesOn(turn) && !hasFailed; turn++) {
    const dueAt = start + (turn * 1000) / perSecond;
    if (dueAt > performance.now()) await sleep(dueAt - performance.now());
    // A timer can fire a little early.
    const since = Math.min(dueAt, performance.now());
    const wait = action(turn).then(() => performance.now() - since);
    wait.catch(() => (hasFailed = true));
    waits.push(wait);
  }
  return Promise.all(waits);
}

/** By the nearest rank. */
export function percentile(values: readonly number[], percent: number): number {
  const value = values.toSorted((a, b) => a - b)[Math.ceil((values.length * percent) / 100) - 1];
  if (value === undefined) throw new RangeError('Nothing was measured');
  return value;
}

/** Of one figure over several runs. */
export function median<Figure extends string>(runs: readonly Record<Figure, number>[], figure: Figure): number {
  const values = runs.map((run) => run[figure]);
  return percentile(values, 50);
}

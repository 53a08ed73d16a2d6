import { setImmediate as letOthersRun } from 'node:timers/promises';

const BATCH_SIZE = 500;

/** Keeps a statement under the engines' limit on parameters, and the event loop turning during a long job. */
export async function inBatches<Value>(
  values: readonly Value[],
  run: (batch: Value[]) => Promise<unknown>,
): Promise<void> {
  for (let start = 0; start < values.length; start += BATCH_SIZE) {
    if (start > 0) await letOthersRun();
    await run(values.slice(start, start + BATCH_SIZE));
  }
}

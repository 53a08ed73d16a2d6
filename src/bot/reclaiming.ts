import { Session } from 'node:inspector/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { getHeapStatistics } from 'node:v8';

const CHECK_EVERY_MS = 100;
/** A check often ends a long step of the work, and those who waited through that must not wait for this too. */
const SERVING_MS = 10;
const LEAST_GARBAGE = 48 * 2 ** 20;
/** Of what is in use, since the larger the heap, the longer a collection pauses the bot. */
const GARBAGE_SHARE = 0.3;

let inUse: number | undefined;

function heldBytes(): number {
  const { used_heap_size, external_memory } = getHeapStatistics();
  return used_heap_size + external_memory;
}

async function collectIfWorthIt(): Promise<void> {
  const held = heldBytes();
  inUse = Math.min(inUse ?? held, held);
  if (held - inUse < Math.max(LEAST_GARBAGE, inUse * GARBAGE_SHARE)) return;
  inUse = held;
  await sleep(SERVING_MS);
  const session = new Session();
  session.connect();
  await session.post('HeapProfiler.collectGarbage');
  session.disconnect();
  inUse = heldBytes();
}

/** V8 lets a heap reach four times what is in use, so the garbage of a few large imports would double the bot's memory. */
export async function reclaimingGarbage<Result>(work: () => Promise<Result>): Promise<Result> {
  const check = (): void => void collectIfWorthIt().catch(() => {});
  const timer = setInterval(check, CHECK_EVERY_MS);
  check();
  try {
    return await work();
  } finally {
    clearInterval(timer);
  }
}

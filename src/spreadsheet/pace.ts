import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 10;

/** Runs `visit` on every item, and lets other members' interactions through between short slices of work. */
export async function inSlices<Item>(items: Iterable<Item>, visit: (item: Item) => void): Promise<void> {
  let deadline = 0;
  for (const item of items) {
    visit(item);
    if (performance.now() < deadline) continue;
    await setImmediate();
    deadline = performance.now() + SLICE_MS;
  }
}

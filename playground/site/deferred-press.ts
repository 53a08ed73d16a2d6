import { setTimeout as sleep } from 'node:timers/promises';
import type { Exchange } from '../discord/exchange.ts';
import { Callback, InteractionType } from '../discord/model.ts';

/** A bot may defer a press and never say more. */
const PATIENCE_MS = 6000;
const LOOK_EVERY_MS = 25;

/** A deferred press shows nothing, so it counts as answered once its message is edited or followed by another. */
export async function deferredPressAnswered(exchange: Exchange, editedAt: string | null | undefined): Promise<void> {
  const { gesture, callback, followUps } = exchange;
  if (gesture.type !== InteractionType.component || callback !== Callback.deferredUpdate) return;
  while (gesture.source?.edited_timestamp === editedAt && followUps.length === 0 && exchange.age < PATIENCE_MS)
    await sleep(LOOK_EVERY_MS, undefined, { ref: false });
}

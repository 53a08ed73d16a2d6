import { z } from 'zod';
import type { Gesture } from './exchange.ts';
import { Callback, Flag, InteractionType } from './model.ts';
import { choice } from './shapes/commands.ts';

// The first answer to an interaction: its shapes, and which kind may answer which.

export const callback = z.object({ type: z.literal(Object.values(Callback)), data: z.unknown().optional() });
export const deferral = z.object({ flags: z.literal([0, Flag.ephemeral]).nullish() }).nullish();
export const suggestions = z.object({ choices: z.array(choice).max(25) });

export function allows({ type, source }: Gesture, answer: number): boolean {
  if (type === InteractionType.autocomplete || answer === Callback.choices) {
    return type === InteractionType.autocomplete && answer === Callback.choices;
  }
  if (answer === Callback.modal) return type !== InteractionType.modalSubmit;
  if (answer === Callback.update) return source !== undefined;
  return answer !== Callback.deferredUpdate || type !== InteractionType.command;
}

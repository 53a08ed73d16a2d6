import { z } from 'zod';
import type { Grade } from './schedule.ts';

/** How many other cards come before a missed one returns. */
const RETURN_AFTER = 3;
const MISSES_REMEMBERED = 10;

export const sittingSchema = z
  .object({
    format: z.literal(1),
    side: z.enum(['key', 'value']),
    /** Runs the whole dictionary in slot order, whatever is due. */
    everything: z.boolean(),
    nextSlot: z.int(),
    /** Counts the answers, so that a second click on one card is told from the first on the next. */
    step: z.int(),
    /** The entry being asked; none once the sitting is over. */
    current: z.string().optional(),
    returning: z.array(z.object({ id: z.string(), step: z.int() })).readonly(),
    seen: z.int(),
    missed: z.int(),
    /** The first few entries missed, for the summary. */
    misses: z.array(z.string()).readonly(),
  })
  .readonly();
export type Sitting = z.infer<typeof sittingSchema>;

export function newSitting(side: Sitting['side'], everything: boolean): Sitting {
  return { format: 1, side, everything, nextSlot: 0, step: 0, returning: [], seen: 0, missed: 0, misses: [] };
}

export function without(sitting: Sitting, entryId: string): Sitting {
  return { ...sitting, step: sitting.step + 1, returning: sitting.returning.filter(({ id }) => id !== entryId) };
}

/** Only a card's first showing counts in the summary. */
export function answered(sitting: Sitting, entryId: string, grade: Grade, returns: boolean): Sitting {
  const first = !sitting.returning.some(({ id }) => id === entryId);
  const missed = first && grade === 'again';
  const next = without(sitting, entryId);
  return {
    ...next,
    returning: returns ? [...next.returning, { id: entryId, step: next.step + RETURN_AFTER }] : next.returning,
    seen: sitting.seen + Number(first),
    missed: sitting.missed + Number(missed),
    misses: missed ? [...sitting.misses, entryId].slice(0, MISSES_REMEMBERED) : sitting.misses,
  };
}

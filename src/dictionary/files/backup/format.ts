import { State } from 'ts-fsrs';
import { z } from 'zod';
import { POWER_LIMIT } from '../../../limits/dictionary.ts';

// A backup as docs/files.md describes it. Whatever would be misread by an earlier release takes a new version.

export const MANIFEST_NAME = 'besace.json';
export const ENTRIES_NAME = 'entries.jsonl';
export const MANIFEST = { format: 'besace-dictionary', version: 1 } as const;

export const manifestSchema = z.object({ format: z.literal(MANIFEST.format), version: z.int().min(1) });

const time = z.int().min(0).max(Date.UTC(9999, 0));
const count = z.int().min(0).max(1e9);

/** Within what FSRS accepts: a card outside it would fail at each review. */
const memorySchema = z.object({
  due: time,
  last_review: time.optional(),
  stability: z.number().min(0.001).max(36_500),
  difficulty: z.number().min(1).max(10),
  scheduled_days: count,
  learning_steps: count,
  reps: count,
  lapses: count,
  state: z.literal([State.Learning, State.Review, State.Relearning]),
});

const cardSchema = z
  .object({ memory: memorySchema.optional(), suspended: z.boolean() })
  .refine(({ memory, suspended }) => memory !== undefined || suspended);

export const lineSchema = z.object({
  slot: z
    .int()
    .min(0)
    .lt(2 ** POWER_LIMIT),
  key: z.string(),
  value: z.string(),
  cards: z.object({ key: cardSchema.optional(), value: cardSchema.optional() }).optional(),
});

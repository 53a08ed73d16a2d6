import { createEmptyCard, fsrs, Rating, State, type Grade as FsrsGrade } from 'ts-fsrs';
import { z } from 'zod';

export const GRADES = ['again', 'hard', 'good', 'easy'] as const;
export type Grade = (typeof GRADES)[number];

/** What FSRS knows of one card. */
export const memorySchema = z.object({
  due: z.number(),
  last_review: z.number().optional(),
  stability: z.number(),
  difficulty: z.number(),
  scheduled_days: z.number(),
  learning_steps: z.number(),
  reps: z.number(),
  lapses: z.number(),
  state: z.enum(State),
});
export type Memory = z.infer<typeof memorySchema>;

const RATINGS: Readonly<Record<Grade, FsrsGrade>> = {
  again: Rating.Again,
  hard: Rating.Hard,
  good: Rating.Good,
  easy: Rating.Easy,
};

// One short step: a card comes back within the sitting or on another day, never in an hour when nobody is looking.
const scheduler = fsrs({ learning_steps: ['1m'], relearning_steps: ['1m'] });

/** Its last answer put it away for days. Until then it is being learnt. */
export function isKnown({ state }: Memory): boolean {
  return state === State.Review;
}

/** The card after this grade; `memory` is undefined for a new one. */
export function graded(memory: Memory | undefined, grade: Grade, now: number): Memory {
  const before = memory ? { ...memory, elapsed_days: 0 } : createEmptyCard(now);
  // FSRS refuses a review that comes before the last one, as when the host's clock is set back.
  const { card } = scheduler.next(before, Math.max(now, memory?.last_review ?? 0), RATINGS[grade]);
  return memorySchema.parse({ ...card, due: card.due.getTime(), last_review: card.last_review?.getTime() });
}

import type { WriteContext } from '../storage/context.ts';
import { newId } from '../storage/ids.ts';
import type { ReviewRow } from '../storage/schema.ts';
import { HOUR_MS } from '../time/calendar.ts';
import { clearAside } from './aside-store.ts';
import type { Mode } from './learner-store.ts';
import { findMemory, saveMemory } from './progress-store.ts';
import { addReview, amendReview, findReview, type ReviewKey } from './review-store.ts';
import { graded, isKnown, memorySchema, type Grade, type Memory } from './schedule-rules.ts';
import { answered, remembering, rewound, type Last, type Sitting } from './sitting-rules.ts';
import { deckOf, type Progress } from './turn-rules.ts';

// A grade changes the card, the review log and the sitting together. Each function gives the sitting that follows.

export interface Mark {
  readonly entryId: string;
  readonly mode: Mode;
  readonly grade: Grade;
  readonly outcome: Last['outcome'];
}

function keyOf({ day, list }: Progress, entryId: string, id: string): ReviewKey {
  return { learner_id: day.learner.id, dictionary_id: list.dictionary.id, entry_id: entryId, id };
}

function memoryBefore({ before }: ReviewRow): Memory | undefined {
  return before === null ? undefined : memorySchema.parse(JSON.parse(before));
}

export async function giveGrade({ tx, now }: WriteContext, progress: Progress, mark: Mark): Promise<Sitting> {
  const { day, list, sitting } = progress;
  const { entryId, mode, grade, outcome } = mark;
  const before = await findMemory(tx, deckOf(progress), entryId);
  const learnt = graded(before, grade, now);
  await saveMemory(tx, deckOf(progress), entryId, learnt, day.today);
  const reviewId = newId();
  await addReview(tx, {
    ...keyOf(progress, entryId, reviewId),
    side: sitting.side,
    at: now,
    day: day.today,
    mode,
    grade,
    known: Number(isKnown(learnt)),
    overruled: 0,
    undone: 0,
    is_open: Number(list.following === 'open'),
    before: before ? JSON.stringify(before) : null,
  });
  const returns = grade === 'again' || learnt.due - now < HOUR_MS;
  return remembering(answered(sitting, entryId, grade, returns), sitting, { entryId, reviewId, outcome });
}

/** Takes back the last grade, or the last setting aside. */
export async function takeBack({ tx }: WriteContext, progress: Progress, last: Last): Promise<Sitting> {
  const { entryId, reviewId } = last;
  const deck = deckOf(progress);
  const key = reviewId === undefined ? undefined : keyOf(progress, entryId, reviewId);
  const review = key && (await findReview(tx, key));
  if (!key) await clearAside(tx, { learnerId: deck.learnerId, entryId }, deck.side);
  else if (review) {
    await saveMemory(tx, deck, entryId, memoryBefore(review), review.day);
    await amendReview(tx, key, { undone: 1 });
  }
  return rewound(progress.sitting, last);
}

/** Grades the last answer good, as of when it was given. */
export async function overrule({ tx }: WriteContext, progress: Progress, last: Last): Promise<Sitting> {
  const { entryId, reviewId = '' } = last;
  const key = keyOf(progress, entryId, reviewId);
  const review = await findReview(tx, key);
  const before = rewound(progress.sitting, last);
  if (review) {
    const learnt = graded(memoryBefore(review), 'good', review.at);
    await saveMemory(tx, deckOf(progress), entryId, learnt, review.day);
    await amendReview(tx, key, { grade: 'good', known: Number(isKnown(learnt)), overruled: 1 });
  }
  return remembering(answered(before, entryId, 'good', false), before, { entryId, reviewId, outcome: 'overruled' });
}

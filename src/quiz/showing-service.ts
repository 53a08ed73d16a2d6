import { DRAWING_GRACE_MS, markChanged } from '../live/live-store.ts';
import { inBatches } from '../storage/batches.ts';
import type { Context } from '../storage/context.ts';
import type { Shards } from '../storage/shards.ts';
import { findQuestion } from './question-store.ts';
import { countOf, ended, isOver, mayRefresh, rewound, type Quiz } from './quiz-rules.ts';
import { findQuiz, liveKeyOf, openQuizzes, scopeOf, updateQuiz } from './quiz-store.ts';
import { saveStep, takeStep } from './step-service.ts';

// A quiz's clock runs only while its players can see it.

/** Discord shows times to the second. */
const SHOWN_PRECISION_MS = 1000;
/** No count is equal to it. */
const STALE = -1;

/** Starts the clock of a step that Discord has just shown for the first time, as closing at `closesAt`. */
export async function noteShown({ write, now }: Context, shown: Quiz, closesAt: number): Promise<void> {
  if (isOver(shown)) return;
  await write([{ shared: scopeOf(shown) }], async (tx) => {
    const quiz = await findQuiz(tx, shown.id);
    if (quiz?.step !== shown.step) return;
    const deadline = quiz.deadline ?? now + quiz.remaining_ms;
    const shown_count = deadline - closesAt > SHOWN_PRECISION_MS ? STALE : countOf(shown);
    await updateQuiz(tx, quiz, { deadline, shown_at: now, shown_count });
  });
}

/** Has the message drawn again within its step. False if that is too soon. The caller draws it. */
export function askRefresh({ write, now }: Context, { id, channel_id }: Quiz): Promise<boolean> {
  return write([{ shared: scopeOf({ channel_id }) }], async (tx) => {
    const quiz = await findQuiz(tx, id);
    if (!quiz || !mayRefresh(quiz, now)) return false;
    await updateQuiz(tx, quiz, { shown_at: now, shown_count: countOf(quiz) });
    await markChanged(tx, liveKeyOf(quiz), now + DRAWING_GRACE_MS);
    return true;
  });
}

/** An outage counts against nobody: each step that it cut is shown again, with all its time. */
export async function rewindQuizzes({ db, write, now }: Context, shards: Shards): Promise<void> {
  await inBatches(await openQuizzes(db, shards), (batch) =>
    write(batch.map(scopeOf), async (tx) => {
      for (const { id } of batch) {
        const quiz = await findQuiz(tx, id);
        const transition = quiz && rewound(quiz, now);
        if (transition) await saveStep(tx, transition, now);
      }
    }),
  );
}

/** Ends a quiz whose message Discord refuses for good, and keeps its results for the host. */
export async function loseQuiz(context: Context, id: string): Promise<void> {
  const { db, write, now } = context;
  const quiz = await findQuiz(db, id);
  if (!quiz) return;
  await takeStep(context, quiz, (current) => ended(current, 'lost', now));
  if (quiz.players === 0 || !(await findQuestion(db, id, 0))) return;
  await write([], (tx) => updateQuiz(tx, quiz, { results_owed: 1 }));
}

import type { Job, JobContext, Task } from '../../src/jobs/job.ts';
import { redrawNow } from '../../src/live/redraw.ts';
import { advanced, needsRefresh, type Quiz } from '../../src/quiz/quiz-rules.ts';
import { openQuizzes } from '../../src/quiz/quiz-store.ts';
import { rewindQuizzes } from '../../src/quiz/showing-service.ts';
import { takeStep } from '../../src/quiz/step-service.ts';
import { ticking } from '../../src/time/ticking.ts';
import type { Dependencies } from '../dependencies.ts';
import { liveQuiz, refresh } from './live-quiz.ts';

const EVERY_MS = 1000;

/** Moves each quiz on and keeps its count up to date, so that an answer has only its own row to write. */
export function quizJob(dependencies: Dependencies): Job {
  const kind = liveQuiz(dependencies);

  async function advance(context: JobContext, quiz: Quiz): Promise<void> {
    const later = ticking(context);
    const hasMoved = await takeStep(context, quiz, (current) => advanced(current, context.now), { drawsItself: true });
    if (hasMoved) await redrawNow(later(), dependencies.live, kind, quiz.id);
  }

  function tasksFor(quiz: Quiz, now: number): Task[] {
    const { id, deadline } = quiz;
    const run = (context: JobContext): Promise<void> => advance(context, quiz);
    if (advanced(quiz, now)) return [{ id, run }];
    if (deadline !== null && deadline - now <= EVERY_MS) return [{ id, run, notBefore: deadline }];
    return needsRefresh(quiz, now) ? [{ id, run: (context) => refresh(dependencies, context, quiz) }] : [];
  }

  return {
    name: 'quizzes',
    everyMs: EVERY_MS,
    // Most of a task's time is Discord's.
    atOnce: 100,
    afterOutage: (context) => rewindQuizzes(context, context.shards),
    due: async ({ db, now, shards }) => (await openQuizzes(db, shards)).flatMap((quiz) => tasksFor(quiz, now)),
  };
}

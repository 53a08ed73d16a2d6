// Keeps a quiz going when nobody presses: its message follows the stored quiz, and a job ticks its clock.

import type { Context } from '../../src/core/db/store.ts';
import { card, text } from '../../src/core/discord/view.ts';
import { LANGUAGES } from '../../src/core/i18n/language.ts';
import type { Job, JobContext, Task } from '../../src/core/jobs/job.ts';
import { redrawNow, type LiveKind } from '../../src/core/live/messages.ts';
import { withRunningClock } from '../../src/core/time.ts';
import { loadScene, type QuizScene } from '../../src/quiz/results.ts';
import { needsRefresh, nextStep, type Quiz } from '../../src/quiz/rules.ts';
import { claimRefresh, endLostQuiz, noteShown, rewindQuizzes, takeStep } from '../../src/quiz/service.ts';
import { listOpenQuizzes, QUIZ_KIND } from '../../src/quiz/store.ts';
import type { Dependencies } from '../feature.ts';
import { optionalPicture } from '../pictures.ts';
import { quizTexts } from './texts.ts';
import { podiumPicture, quizView } from './views.ts';

const TICK_MS = 1000;

export function liveQuiz(dependencies: Dependencies): LiveKind<QuizScene | undefined> {
  return {
    name: QUIZ_KIND,
    load: loadScene,
    async view(scene, withPictures) {
      if (!scene) return card('quiet', text(...LANGUAGES.map((language) => quizTexts[language].unreadable)));
      return quizView(scene, await optionalPicture(dependencies, withPictures ? podiumPicture(scene) : undefined));
    },
    onShown: async (context, scene) => scene && noteShown(context, scene.quiz, scene.closesAt),
    // Ending it again would offer its results again, after the host has taken them.
    onLost: async (context, id, _why, wasLost) => (wasLost ? undefined : endLostQuiz(context, id)),
  };
}

/** Advances each quiz and refreshes its displayed count, so that handling an answer only has to store that answer. */
export function quizJob(dependencies: Dependencies): Job {
  const kind = liveQuiz(dependencies);

  function tasksFor(quiz: Quiz, now: number): Task[] {
    const { id, deadline } = quiz;
    async function run(context: JobContext): Promise<void> {
      const later = withRunningClock(context);
      if (await takeStep(context, quiz, { kind: 'tick' })) await redrawNow(later(), dependencies.live, kind, id);
    }
    if (nextStep(quiz, { kind: 'tick' }, now)) return [{ id, run }];
    // If the deadline falls before the next tick, schedule the task for that exact time so that it is not late.
    if (deadline !== null && deadline - now <= TICK_MS) return [{ id, run, notBefore: deadline }];
    return needsRefresh(quiz, now) ? [{ id, run: (context) => refreshQuiz(dependencies, context, quiz) }] : [];
  }

  return {
    name: 'quizzes',
    everyMs: TICK_MS,
    atOnce: 100,
    callsDiscord: true,
    afterOutage: (context) => rewindQuizzes(context, context.shards),
    due: async ({ db, now, shards }) => (await listOpenQuizzes(db, shards)).flatMap((quiz) => tasksFor(quiz, now)),
  };
}

/** Redraws a quiz between two steps, unless it was just drawn. If Discord is unreachable, the step is restarted. */
export async function refreshQuiz(
  dependencies: Dependencies,
  context: Context & Pick<JobContext, 'api'>,
  quiz: Quiz,
): Promise<void> {
  const { live, log } = dependencies;
  if (!(await claimRefresh(context, quiz))) return;
  if (await redrawNow({ ...context, log }, live, liveQuiz(dependencies), quiz.id)) return;
  await takeStep(context, quiz, { kind: 'rewind', step: quiz.step }, context.now);
}

import type { Context } from '../../src/core/db/store.ts';
import { card, text, type View } from '../../src/core/discord/view.ts';
import { LANGUAGES } from '../../src/core/i18n/language.ts';
import type { Job, JobContext, Task } from '../../src/core/jobs/job.ts';
import { redrawNow, type LiveKind } from '../../src/core/live/messages.ts';
import { ticking } from '../../src/core/time.ts';
import { loadScene, type Scene } from '../../src/quiz/results.ts';
import { advanced, needsRefresh, rewound, type Quiz } from '../../src/quiz/rules.ts';
import { askRefresh, loseQuiz, noteShown, rewindQuizzes, takeStep } from '../../src/quiz/service.ts';
import { openQuizzes, QUIZ_KIND } from '../../src/quiz/store.ts';
import { optionalPicture, type Dependencies } from '../feature.ts';
import { quizTexts } from './texts.ts';
import { endView, lobbyView, podiumOf, questionView, revealView } from './views.ts';

/** A quiz's message, in its host's language. */
export function liveQuiz({ painter, log }: Dependencies): LiveKind<Scene | undefined> {
  async function view(scene: Scene | undefined, withPictures: boolean): Promise<View> {
    if (!scene) return card('quiet', text(...LANGUAGES.map((language) => quizTexts[language].unreadable)));
    const language = scene.quiz.language;
    if (scene.stage === 'lobby') return lobbyView(language, scene);
    if (scene.stage === 'question') return questionView(language, scene);
    if (scene.stage === 'reveal') return revealView(language, scene);
    const podium = withPictures ? podiumOf(language, scene) : undefined;
    return endView(language, scene, await optionalPicture({ painter, log }, podium));
  }

  return {
    name: QUIZ_KIND,
    load: loadScene,
    view,
    onShown: async (context, scene) => scene && noteShown(context, scene.quiz, scene.closesAt),
    onLost: loseQuiz,
  };
}

/** Draws a quiz again within its step, unless it just was. If Discord is away, the step's clock waits for it. */
export async function refresh(
  dependencies: Dependencies,
  context: Context & Pick<JobContext, 'api'>,
  quiz: Quiz,
): Promise<void> {
  const { live, log } = dependencies;
  if (!(await askRefresh(context, quiz))) return;
  if (await redrawNow({ ...context, log }, live, liveQuiz(dependencies), quiz.id)) return;
  await takeStep(context, quiz, (current) => (current.step === quiz.step ? rewound(current, context.now) : undefined));
}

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

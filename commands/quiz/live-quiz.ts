import { card, text, type View } from '../../src/discord/view.ts';
import { TEXTS } from '../../src/i18n/index.ts';
import type { JobContext } from '../../src/jobs/job.ts';
import type { LiveKind } from '../../src/live/live-kind.ts';
import { redrawNow } from '../../src/live/redraw.ts';
import { rewound, type Quiz } from '../../src/quiz/quiz-rules.ts';
import { QUIZ_KIND } from '../../src/quiz/quiz-store.ts';
import { loadScene, type Scene } from '../../src/quiz/scene-service.ts';
import { askRefresh, loseQuiz, noteShown } from '../../src/quiz/showing-service.ts';
import { takeStep } from '../../src/quiz/step-service.ts';
import type { Context } from '../../src/storage/context.ts';
import type { Dependencies } from '../dependencies.ts';
import { optionalPicture } from '../pictures.ts';
import { endView, podiumOf } from './views/end.ts';
import { lobbyView } from './views/lobby.ts';
import { questionView, revealView } from './views/question.ts';

/** A quiz's message, in its host's language. */
export function liveQuiz({ painter, log }: Dependencies): LiveKind<Scene | undefined> {
  async function view(scene: Scene | undefined, withPictures: boolean): Promise<View> {
    if (!scene) return card('quiet', text(...Object.values(TEXTS).map(({ quiz }) => quiz.unreadable)));
    const t = TEXTS[scene.quiz.language];
    if (scene.stage === 'lobby') return lobbyView(t, scene);
    if (scene.stage === 'question') return questionView(t, scene);
    if (scene.stage === 'reveal') return revealView(t, scene);
    const podium = withPictures ? podiumOf(t, scene) : undefined;
    return endView(t, scene, await optionalPicture({ painter, log }, podium));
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

import { managesServer } from '../../src/discord/people.ts';
import type { ClickRequest } from '../../src/discord/request.ts';
import type { Action } from '../../src/discord/route.ts';
import { currentSnapshot } from '../../src/live/live-kind.ts';
import { startQuiz } from '../../src/quiz/lobby-service.ts';
import { ended, paused, resumed, skipped, type Quiz } from '../../src/quiz/quiz-rules.ts';
import { findQuizIn } from '../../src/quiz/quiz-store.ts';
import { takeStep, type Rule } from '../../src/quiz/step-service.ts';
import { ticking } from '../../src/time/ticking.ts';
import type { Dependencies } from '../dependencies.ts';
import { liveQuiz } from './live-quiz.ts';
import type { Receipts } from './receipts.ts';
import type { Refusal } from './refusals.ts';
import { routes } from './routes.ts';

/** The host's buttons. One that no longer applies changes nothing, and shows the quiz as it stands. */
export function steeringActions(dependencies: Dependencies, receipts: Receipts): Action[] {
  const kind = liveQuiz(dependencies);

  async function steer(
    request: ClickRequest,
    id: string,
    act: (quiz: Quiz) => Promise<Refusal | undefined>,
  ): Promise<void> {
    const later = ticking(request.context);
    const quiz = await findQuizIn(request.context.db, { id, channel_id: request.interaction.channelId });
    const refusal = quiz ? await act(quiz) : 'over';
    if (refusal) return receipts.refuse(request, id, refusal);
    const context = later();
    return dependencies.live.update({ ...request, context }, await currentSnapshot(context, kind, id));
  }

  return [
    routes.start.onClick((request, { id }) =>
      steer(request, id, async (quiz) =>
        quiz.host_id === request.memberId
          ? (await startQuiz(request.context, quiz, request.memberId))?.kind
          : 'hostStarts',
      ),
    ),
    routes.steer.onClick((request, { id, position, order }) =>
      steer(request, id, async (quiz) => {
        const { context, memberId, interaction } = request;
        if (quiz.host_id !== memberId && !managesServer(interaction)) return 'hostSteers';
        const rules: Record<typeof order, Rule> = {
          pause: (current) => paused(current, context.now),
          resume: resumed,
          skip: (current) => skipped(current, position),
          stop: (current) => ended(current, 'stopped', context.now),
        };
        await takeStep(context, quiz, rules[order], { drawsItself: true });
        return undefined;
      }),
    ),
  ];
}

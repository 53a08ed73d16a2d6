import { guarded, inServers, type SlashCommand } from '../../src/core/discord/command.ts';
import { quizData } from '../../src/quiz/personal-data.ts';
import type { Dependencies, Feature } from '../feature.ts';
import { listChoices } from '../lists/picker.ts';
import {
  afterwardsActions,
  definition,
  listsFor,
  playingActions,
  Receipts,
  replay,
  runQuiz,
  steeringActions,
} from './handlers.ts';
import { liveQuiz, quizJob } from './live.ts';
import { quizTexts } from './texts.ts';
import { routes } from './views.ts';

function quizCommand(dependencies: Dependencies): SlashCommand {
  const receipts = new Receipts();
  return guarded(inServers, {
    definition,
    complete: async (request) => listChoices(request, await listsFor(request)),
    run: (request) => runQuiz(dependencies, request),
    actions: [
      ...playingActions(receipts),
      ...steeringActions(dependencies, receipts),
      ...afterwardsActions,
      routes.replay.onClick((request, { id }) => replay(dependencies, request, id)),
    ],
  });
}

export function quiz(dependencies: Dependencies): Feature {
  return {
    commands: [quizCommand(dependencies)],
    help: { study: ({ language, link }, settings) => settings.quiz && quizTexts[language].help(link) },
    jobs: [quizJob(dependencies)],
    liveMessages: [liveQuiz(dependencies)],
    data: [quizData],
  };
}

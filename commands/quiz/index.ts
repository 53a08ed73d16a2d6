import type { SlashCommand } from '../../src/discord/command.ts';
import { guarded } from '../../src/discord/guard.ts';
import { inServers } from '../character/place.ts';
import type { Dependencies } from '../dependencies.ts';
import { listChoices } from '../dico/list-option.ts';
import { afterwardsActions } from './afterwards.ts';
import { definition } from './definition.ts';
import { listsFor, replay, runQuiz } from './opening.ts';
import { playingActions } from './playing.ts';
import { Receipts } from './receipts.ts';
import { routes } from './routes.ts';
import { steeringActions } from './steering.ts';

export function quiz(dependencies: Dependencies): SlashCommand {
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

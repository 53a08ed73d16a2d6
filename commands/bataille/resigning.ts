import type { Request } from '../../src/discord/request.ts';
import type { Action } from '../../src/discord/route.ts';
import { redrawNow } from '../../src/live/redraw.ts';
import { resign, type Resignation } from '../../src/war/tables/click-service.ts';
import { isMatch } from '../../src/war/tournaments/tournament-rules.ts';
import { ask, askAgain, confirms, type Question } from '../confirmation.ts';
import type { Dependencies } from '../dependencies.ts';
import { drawnHere } from '../hints.ts';
import { clickOf } from './click.ts';
import { liveTable, snapshotOf } from './live-table.ts';
import { routes } from './routes.ts';
import { refusalView } from './views/refusal.ts';
import { resignedView, resignQuestion } from './views/resignation.ts';

function isFree({ table, isRated }: Resignation): boolean {
  return table.terms.stake === 0 && !isRated && !isMatch(table);
}

function questionOf(request: Request, { table, isRated }: Resignation): Question {
  return resignQuestion(request, table, request.memberId, isRated);
}

/** « Abandonner », which asks first when more than the game is lost, and its « Confirmer ». */
export function resignActions(dependencies: Dependencies): Action[] {
  const { games, live, log } = dependencies;
  const kind = liveTable(dependencies);
  return [
    routes.resign.onClick(async (request, { tableId }) => {
      const result = await resign({ ...request.context, games }, clickOf(request, tableId), isFree);
      if (result.kind === 'unconfirmed') return ask(request, questionOf(request, result));
      if (result.kind !== 'shown') return request.respond.privately(await drawnHere(request, refusalView, result));
      return live.update(request, snapshotOf(kind, result.table));
    }),
    routes.confirmResign.onClick(async (request, { tableId }) => {
      const { context, api, memberId, respond } = request;
      const click = { ...clickOf(request, tableId), messageId: null };
      const result = await resign({ ...context, games }, click, (asked) =>
        confirms(request, questionOf(request, asked)),
      );
      if (result.kind === 'unconfirmed') return askAgain(request, questionOf(request, result));
      if (result.kind !== 'shown') return respond.inPlace(await drawnHere(request, refusalView, result));
      await respond.inPlace(resignedView(request, result.table, memberId));
      await redrawNow({ ...context, api, log }, live, kind, tableId);
    }),
  ];
}

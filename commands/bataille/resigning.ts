import type { Request } from '../../src/discord/request.ts';
import type { Action } from '../../src/discord/route.ts';
import { card, text, type View } from '../../src/discord/view.ts';
import { redrawNow } from '../../src/live/redraw.ts';
import { otherSeat } from '../../src/war/rules/cards.ts';
import { resign, type Resignation } from '../../src/war/tables/click-service.ts';
import { seatOf, type Table } from '../../src/war/tables/table-rules.ts';
import { isMatch } from '../../src/war/tournaments/tournament-rules.ts';
import { confirmable } from '../confirmation.ts';
import type { Dependencies } from '../dependencies.ts';
import { drawnHere } from '../hints.ts';
import { clickOf } from './click.ts';
import { liveTable, snapshotOf } from './live-table.ts';
import { routes } from './routes.ts';
import { boldNames } from './views/names.ts';
import { refusalView } from './views/refusal.ts';

function isFree({ table, isRated }: Resignation): boolean {
  return table.terms.stake === 0 && !isRated && !isMatch(table);
}

function opponentName({ memberId, t }: Request, table: Table): string {
  return boldNames(t, table)[otherSeat(seatOf(table, memberId) ?? 0)];
}

/** The game may have ended some other way while the question waited. */
function resignedView(request: Request, table: Table): View {
  const { war } = request.t;
  const { outcome, terms } = table;
  const hasResigned = outcome?.resigned && outcome.winner !== seatOf(table, request.memberId);
  return card('good', text(hasResigned ? war.youResigned(opponentName(request, table), terms.stake) : war.alreadyOver));
}

/** « Abandonner », which asks first when more than the game is lost, and its « Confirmer ». */
export function resignActions(dependencies: Dependencies): Action[] {
  const { games, live, log } = dependencies;
  const kind = liveTable(dependencies);
  const resigning = confirmable({
    route: routes.confirmResign,
    question: (request, { table, isRated }: Resignation) => ({
      lines: [
        request.t.war.askResign(opponentName(request, table), table.terms.stake),
        isMatch(table) && request.t.tournament.resigningLosesMatch,
        isRated && request.t.war.resigningIsRated,
      ],
    }),
    async run(request, { tableId }, { isConfirmed, askAgain }) {
      const { context, api, respond } = request;
      const click = { ...clickOf(request, tableId), messageId: null };
      const result = await resign({ ...context, games }, click, isConfirmed);
      if (result.kind === 'unconfirmed') return askAgain(result);
      if (result.kind !== 'shown') return respond.inPlace(await drawnHere(request, refusalView, result));
      await respond.inPlace(resignedView(request, result.table));
      await redrawNow({ ...context, api, log }, live, kind, tableId);
    },
  });
  const resignAction = routes.resign.onClick(async (request, { tableId }) => {
    const result = await resign({ ...request.context, games }, clickOf(request, tableId), isFree);
    if (result.kind === 'unconfirmed') return resigning.ask(request, { tableId }, result);
    if (result.kind !== 'shown') return request.respond.privately(await drawnHere(request, refusalView, result));
    return live.update(request, snapshotOf(kind, result.table));
  });
  return [resignAction, resigning.action];
}

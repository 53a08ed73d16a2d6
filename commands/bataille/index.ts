import type { SlashCommand } from '../../src/discord/command.ts';
import { authorOf, personIn } from '../../src/discord/people.ts';
import type { Request, SlashRequest } from '../../src/discord/request.ts';
import type { Action, Route } from '../../src/discord/route.ts';
import type { Player } from '../../src/war/modes/stage-rules.ts';
import { answerChallenge } from '../../src/war/tables/challenge-service.ts';
import { agree } from '../../src/war/tables/classic-service.ts';
import type { Click, TableResult } from '../../src/war/tables/click-service.ts';
import { healFighter, playCard } from '../../src/war/tables/duel-service.ts';
import { openSequel, openTable } from '../../src/war/tables/opening-service.ts';
import type { TableContext } from '../../src/war/tables/table-context.ts';
import { isReadable, memberIdOf } from '../../src/war/tables/table-rules.ts';
import { findTable } from '../../src/war/tables/table-store.ts';
import { placeOf } from '../character/place.ts';
import type { Dependencies } from '../dependencies.ts';
import { drawnHere } from '../hints.ts';
import { refusedBySwitch } from '../switches.ts';
import { clickOf } from './click.ts';
import { definition, termsIn } from './definition.ts';
import { liveTable, snapshotOf } from './live-table.ts';
import { postingOf } from './posting.ts';
import { resignActions } from './resigning.ts';
import { routes } from './routes.ts';
import { dealView } from './views/classic.ts';
import { rulesView } from './views/duel.ts';
import { refusalView } from './views/refusal.ts';

/** Undefined for another bot. */
function opponentIn({ interaction }: SlashRequest): Player | undefined {
  const person = personIn(interaction, 'adversaire');
  if (!person) return { kind: 'anyone' };
  if (person.id === interaction.client.user.id) return { kind: 'bot' };
  return person.isBot ? undefined : { kind: 'member', id: person.id, name: person.name };
}

/** What each of a finished table's buttons changes in its terms. */
const SEQUELS = { rematch: {}, duel: { mode: 'duel', stake: 0 } } as const;

const dealAction = routes.deal.onClick(async (request, { tableId }) => {
  const table = await findTable(request.context.db, tableId);
  const isDealt = table && isReadable(table) && table.place.id === placeOf(request).id && table.outcome;
  // Before the end, the deal would give away the cards to come.
  return request.respond.privately(
    isDealt ? dealView(request.t, table) : await drawnHere(request, refusalView, { kind: 'noTable' }),
  );
});

const rulesAction = routes.rules.onClick((request) => request.respond.privately(rulesView(request)));

export function bataille(dependencies: Dependencies): SlashCommand {
  const { games, live } = dependencies;
  const kind = liveTable(dependencies);
  const contextOf = ({ context }: Request): TableContext => ({ games, ...context });

  async function post(request: Request, open: (context: TableContext) => Promise<TableResult>): Promise<void> {
    const announce = request.respond.reservePublic();
    if (await refusedBySwitch(request, 'games')) return;
    const result = await open(contextOf(request));
    if (result.kind !== 'shown') return request.respond.privately(await drawnHere(request, refusalView, result));
    const guestId = memberIdOf(result.table.players[1]);
    return live.post(announce, snapshotOf(kind, result.table), guestId ? [guestId] : []);
  }

  function onMove<Values extends { tableId: string }>(
    route: Route<Values>,
    move: (context: TableContext, click: Click, values: Values) => Promise<TableResult>,
  ): Action {
    return route.onClick(async (request, values) => {
      const result = await move(contextOf(request), clickOf(request, values.tableId), values);
      return result.kind === 'shown'
        ? live.update(request, snapshotOf(kind, result.table))
        : request.respond.privately(await drawnHere(request, refusalView, result));
    });
  }

  return {
    definition,
    run(request) {
      const opponent = opponentIn(request);
      if (!opponent) return request.respond.privately(refusalView(request, { kind: 'againstOtherBot' }));
      const challenge = { host: authorOf(request.interaction), opponent, terms: termsIn(request) };
      return post(request, (context) => openTable(context, placeOf(request), challenge, postingOf(request)));
    },
    actions: [
      onMove(routes.answer, (context, click, { answer }) => answerChallenge(context, click, answer)),
      onMove(routes.agree, (context, click, { shown, more }) => agree(context, click, shown, more)),
      onMove(routes.card, (context, click, { seat, round, index, mana }) =>
        playCard(context, click, seat, { round, index, mana: mana > 0 }),
      ),
      onMove(routes.heal, healFighter),
      ...resignActions(dependencies),
      routes.sequel.onClick((request, { tableId, kind }) =>
        post(request, (context) => openSequel(context, clickOf(request, tableId), SEQUELS[kind], postingOf(request))),
      ),
      dealAction,
      rulesAction,
    ],
  };
}

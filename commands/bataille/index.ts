import type { SlashCommand } from '../../src/discord/command.ts';
import { authorOf, canAttachFiles, personIn } from '../../src/discord/people.ts';
import type { ClickRequest, Request, SlashRequest } from '../../src/discord/request.ts';
import type { Action, Route } from '../../src/discord/route.ts';
import { card, text } from '../../src/discord/view.ts';
import { answerChallenge } from '../../src/war/tables/answering.ts';
import { agree, healFighter, playCard, resign } from '../../src/war/tables/moves.ts';
import { openSequel, openTable, type Posting } from '../../src/war/tables/opening.ts';
import { findTable } from '../../src/war/tables/store.ts';
import type { House, Player, TableContext } from '../../src/war/tables/table.ts';
import type { Click, Turn } from '../../src/war/tables/turn.ts';
import { placeOf } from '../character/place.ts';
import { definition, termsIn } from './definition.ts';
import type { Presenter } from './presenter.ts';
import { routes } from './routes.ts';
import { dealView } from './views/classic.ts';
import { refusalView } from './views/refusal.ts';

/** Undefined for another bot. */
function opponentIn({ interaction }: SlashRequest): Player | undefined {
  const person = personIn(interaction, 'adversaire');
  if (!person) return { kind: 'anyone' };
  if (person.id === interaction.client.user.id) return { kind: 'bot' };
  return person.isBot ? undefined : { kind: 'member', id: person.id, name: person.name };
}

function postingOf({ interaction, language }: SlashRequest | ClickRequest): Posting {
  return {
    language,
    mayAttach: canAttachFiles(interaction),
    channelId: interaction.channelId,
    token: interaction.token,
  };
}

function clickOf(request: ClickRequest, tableId: string): Click {
  const { interaction } = request;
  return { place: placeOf(request), member: authorOf(interaction), tableId, messageId: interaction.message.id };
}

const dealAction = routes.deal.onClick(async (request, { tableId }) => {
  const table = await findTable(request.context.db, placeOf(request).id, tableId);
  // Before the end, the deal would give away the cards to come.
  return request.respond.privately(
    table?.outcome ? dealView(request.t, table) : refusalView(request, { kind: 'noTable' }),
  );
});

const rulesAction = routes.rules.onClick(({ respond, t, link }) =>
  respond.privately(card('plain', text(t.duel.rules(link)))),
);

export function bataille(house: House, presenter: Presenter): SlashCommand {
  const contextOf = ({ context }: Request): TableContext => ({ ...context, ...house });

  function post(request: Request, turn: Turn): Promise<void> {
    return turn.kind === 'shown'
      ? presenter.post(request, turn.table)
      : request.respond.privately(refusalView(request, turn));
  }

  function onMove<Values extends { tableId: string }>(
    route: Route<Values>,
    move: (context: TableContext, click: Click, values: Values) => Promise<Turn>,
  ): Action {
    return route.onClick(async (request, values) => {
      const turn = await move(contextOf(request), clickOf(request, values.tableId), values);
      return turn.kind === 'shown'
        ? presenter.update(request, turn.table)
        : request.respond.privately(refusalView(request, turn));
    });
  }

  return {
    definition,
    async run(request) {
      const opponent = opponentIn(request);
      if (!opponent) return post(request, { kind: 'againstOtherBot' });
      const challenge = { host: authorOf(request.interaction), opponent, terms: termsIn(request) };
      return post(request, await openTable(contextOf(request), placeOf(request), challenge, postingOf(request)));
    },
    actions: [
      onMove(routes.answer, (context, click, { answer }) => answerChallenge(context, click, answer)),
      onMove(routes.agree, (context, click, { shown, more }) => agree(context, click, shown, more)),
      onMove(routes.card, (context, click, { seat, round, index, mana }) =>
        playCard(context, click, seat, { round, index, mana: mana > 0 }),
      ),
      onMove(routes.heal, healFighter),
      onMove(routes.resign, resign),
      routes.sequel.onClick(async (request, { tableId, kind }) =>
        post(request, await openSequel(contextOf(request), clickOf(request, tableId), kind, postingOf(request))),
      ),
      dealAction,
      rulesAction,
    ],
  };
}

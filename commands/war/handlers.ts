import type { SharedSlashCommand } from '@discordjs/builders';
import { choice, named, slash, type SlashCommand } from '../../src/core/discord/command.ts';
import { confirmable } from '../../src/core/discord/confirm.ts';
import {
  authorOf,
  economyOf,
  personIn,
  type ClickRequest,
  type Request,
  type SlashRequest,
} from '../../src/core/discord/request.ts';
import type { Action, Route } from '../../src/core/discord/route.ts';
import { card, text, type View } from '../../src/core/discord/view.ts';
import { redrawNow } from '../../src/core/live/messages.ts';
import { isMatch } from '../../src/tournaments/rules.ts';
import { otherSeat } from '../../src/war/cards.ts';
import { answerChallenge, openRematch, openTable, type TablePosting } from '../../src/war/challenges.ts';
import type { Player, Terms } from '../../src/war/modes.ts';
import {
  agree,
  healFighter,
  playCard,
  resign,
  type Click,
  type Resignation,
  type TableResult,
} from '../../src/war/moves.ts';
import { findTable } from '../../src/war/store.ts';
import { isReadable, memberIdOf, seatOf, type Table, type TableContext } from '../../src/war/table.ts';
import type { Dependencies } from '../feature.ts';
import { drawnHere, refusedBySwitch } from '../settings/switches.ts';
import { tournamentTexts } from '../tournaments/texts.ts';
import { rulesView } from './duel-views.ts';
import { liveTable, snapshotOf } from './live.ts';
import { warTexts } from './texts.ts';
import { boldNames, dealView, refusalView, routes } from './views.ts';

export function clickOf(request: ClickRequest, tableId: string): Click {
  const { interaction } = request;
  return { economy: economyOf(request), member: authorOf(interaction), tableId, messageId: interaction.message.id };
}

export function postingOf({ interaction: { channelId, token }, language }: SlashRequest | ClickRequest): TablePosting {
  return { language, channelId, token };
}

const definition: SharedSlashCommand = slash(
  'withTheBot',
  ['bataille', 'Joue à la bataille, contre un membre ou contre moi'],
  ['war', 'Play the card game War, against a member or me'],
)
  .addUserOption((option) =>
    named(
      option,
      ['adversaire', 'Un membre, ou moi ; sans adversaire, la table est ouverte à tous'],
      ['opponent', 'A member, or me; with no opponent, anyone can join'],
    ),
  )
  .addStringOption((option) =>
    named(
      option,
      ['mode', 'Classique par défaut ; en duel, tes choix et ton équipement comptent'],
      ['mode', 'Classic by default; in a duel, your choices and your gear count'],
    ).addChoices(
      choice('classique', 'classique', 'classic'),
      choice('duel', 'duel', 'duel'),
      choice('simulation', 'simulation', 'simulation'),
    ),
  )
  .addIntegerOption((option) =>
    named(option, ['paquet', '52 cartes par défaut, ou 32'], ['deck', '52 cards by default, or 32']).addChoices(
      choice(52, '52 cartes', '52 cards'),
      choice(32, '32 cartes', '32 cards'),
    ),
  )
  .addStringOption((option) =>
    named(
      option,
      ['ordre', "La plus forte figure sous l'As ; la Dame par défaut"],
      ['order', 'The highest face under the Ace; the Queen by default'],
    ).addChoices(
      choice('dame', 'la Dame bat le Roi', 'Queen beats King'),
      choice('roi', 'le Roi bat la Dame', 'King beats Queen'),
    ),
  )
  .addIntegerOption((option) =>
    named(
      option,
      ['mise', "L'or que chacun met en jeu, entre membres"],
      ['stake', 'The gold that each puts in, between members'],
    ).setMinValue(0),
  );

function termsIn({ interaction: { options } }: SlashRequest): Terms {
  const mode = options.getString('mode');
  return {
    mode: mode === 'duel' || mode === 'simulation' ? mode : 'classic',
    size: options.getInteger('paquet') === 32 ? 32 : 52,
    order: options.getString('ordre') === 'roi' ? 'king' : 'queen',
    stake: options.getInteger('mise') ?? 0,
  };
}

function isFree({ table, isRated }: Resignation): boolean {
  return table.terms.stake === 0 && !isRated && !isMatch(table);
}

function opponentName({ memberId, language }: Request, table: Table): string {
  return boldNames(language, table)[otherSeat(seatOf(table, memberId) ?? 0)];
}

/** The game may have ended some other way while the question waited. */
function resignedView(request: Request, table: Table): View {
  const war = warTexts[request.language];
  const { outcome, terms } = table;
  const hasResigned = outcome?.resigned && outcome.winner !== seatOf(table, request.memberId);
  return card('good', text(hasResigned ? war.youResigned(opponentName(request, table), terms.stake) : war.alreadyOver));
}

/** « Abandonner », which asks first when more than the game is lost, and its « Confirmer ». */
function resignActions(dependencies: Dependencies): Action[] {
  const { games, live, log } = dependencies;
  const kind = liveTable(dependencies);
  const resigning = confirmable({
    route: routes.confirmResign,
    question: (request, { table, isRated }: Resignation) => ({
      lines: [
        warTexts[request.language].askResign(opponentName(request, table), table.terms.stake),
        isMatch(table) && tournamentTexts[request.language].resigningLosesMatch,
        isRated && warTexts[request.language].resigningIsRated,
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

/** Undefined for another bot. */
function opponentIn({ interaction }: SlashRequest): Player | undefined {
  const person = personIn(interaction, 'adversaire');
  if (!person) return { kind: 'anyone' };
  if (person.id === interaction.client.user.id) return { kind: 'bot' };
  return person.isBot ? undefined : { kind: 'member', id: person.id, name: person.name };
}

/** What each of a finished table's buttons changes in its terms. */
const REMATCHS = { rematch: {}, duel: { mode: 'duel', stake: 0 } } as const;

const dealAction = routes.deal.onClick(async (request, { tableId }) => {
  const table = await findTable(request.context.db, tableId);
  const isDealt = table && isReadable(table) && table.economy.id === economyOf(request).id && table.outcome;
  // Before the end, the deal would give away the cards to come.
  return request.respond.privately(
    isDealt ? dealView(request.language, table) : await drawnHere(request, refusalView, { kind: 'noTable' }),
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
      return post(request, (context) => openTable(context, economyOf(request), challenge, postingOf(request)));
    },
    actions: [
      onMove(routes.answer, (context, click, { answer }) => answerChallenge(context, click, answer)),
      onMove(routes.agree, (context, click, { shown, more }) => agree(context, click, shown, more)),
      onMove(routes.card, (context, click, { seat, round, index, mana }) =>
        playCard(context, click, seat, { round, index, mana: mana > 0 }),
      ),
      onMove(routes.heal, healFighter),
      ...resignActions(dependencies),
      routes.rematch.onClick((request, { tableId, kind }) =>
        post(request, (context) => openRematch(context, clickOf(request, tableId), REMATCHS[kind], postingOf(request))),
      ),
      dealAction,
      rulesAction,
    ],
  };
}

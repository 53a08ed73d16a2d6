// /bataille and the buttons of a table. Each handler calls one service, then draws the table or explains the refusal.
// A duel's move goes from `warRoutes.card` below to `playCard` in src/war/moves.ts, and on to src/war/duel.ts.

import type { SharedSlashCommand } from '@discordjs/builders';
import { choice, named, slash, type SlashCommand } from '../../src/core/discord/command.ts';
import { confirmable } from '../../src/core/discord/confirm.ts';
import {
  authorOf,
  economyOf,
  personOption,
  type ClickRequest,
  type Request,
  type SlashRequest,
} from '../../src/core/discord/request.ts';
import type { Action } from '../../src/core/discord/route.ts';
import { card, text } from '../../src/core/discord/view.ts';
import { redrawNow } from '../../src/core/live/messages.ts';
import { isTournamentMatch } from '../../src/tournaments/rules.ts';
import { otherSeat } from '../../src/war/cards.ts';
import { answerChallenge, openRematch, openTable, type TablePosting } from '../../src/war/challenges.ts';
import { isFloorId } from '../../src/war/descents.ts';
import type { Player, TableTerms } from '../../src/war/modes.ts';
import {
  agreeToTricks,
  healFighter,
  playCard,
  resign,
  type Resignation,
  type TableClick,
  type TableRefusal,
  type TableResult,
} from '../../src/war/moves.ts';
import { findTable } from '../../src/war/store.ts';
import { isReadableTable, memberIdOf, seatOf, type Table, type TableContext } from '../../src/war/table.ts';
import type { Dependencies } from '../feature.ts';
import { refusedBySwitch, settingsIn } from '../settings/switches.ts';
import { tournamentTexts } from '../tournaments/texts.ts';
import { playFloor } from './dungeon.ts';
import { liveTable, tableSnapshot } from './live.ts';
import { duelTexts, warTexts } from './texts.ts';
import { boldNames, dealView, tableRefusalView, warRoutes } from './views.ts';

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

export function bataille(dependencies: Dependencies): SlashCommand {
  return {
    definition,
    run(request) {
      const opponent = chosenOpponent(request);
      if (!opponent) return refuseAtTable(request, { kind: 'againstOtherBot' });
      const challenge = { host: authorOf(request.interaction), opponent, terms: chosenTerms(request) };
      return postTable(dependencies, request, (context, posting) =>
        openTable(context, economyOf(request), challenge, posting),
      );
    },
    actions: [
      warRoutes.answer.onClick((request, { tableId, answer }) =>
        moveAt(dependencies, request, tableId, (context, click) => answerChallenge(context, click, answer)),
      ),
      warRoutes.agree.onClick((request, { tableId, shown, more }) =>
        moveAt(dependencies, request, tableId, (context, click) => agreeToTricks(context, click, shown, more)),
      ),
      warRoutes.card.onClick((request, { tableId, seat, round, index, mana }) => {
        const move = { round, index, mana: mana > 0 };
        if (isFloorId(tableId)) return playFloor(dependencies, request, tableId, move);
        return moveAt(dependencies, request, tableId, (context, click) => playCard(context, click, seat, move));
      }),
      warRoutes.heal.onClick((request, { tableId }) =>
        isFloorId(tableId)
          ? playFloor(dependencies, request, tableId, 'heal')
          : moveAt(dependencies, request, tableId, healFighter),
      ),
      ...resignActions(dependencies),
      warRoutes.rematch.onClick((request, { tableId, kind }) =>
        postTable(dependencies, request, (context, posting) =>
          openRematch(
            context,
            tableClickOf(request, tableId),
            kind === 'duel' ? { mode: 'duel', stake: 0 } : {},
            posting,
          ),
        ),
      ),
      warRoutes.deal.onClick((request, { tableId }) => showDeal(request, tableId)),
      warRoutes.rules.onClick(({ respond, language, link }) =>
        respond.privately(card('plain', text(duelTexts[language].rules(link)))),
      ),
    ],
  };
}

/** Returns undefined if the member chose another bot. */
function chosenOpponent({ interaction }: SlashRequest): Player | undefined {
  const person = personOption(interaction, 'adversaire');
  if (!person) return { kind: 'anyone' };
  if (person.id === interaction.client.user.id) return { kind: 'bot' };
  return person.isBot ? undefined : { kind: 'member', id: person.id, name: person.name };
}

function chosenTerms({ interaction: { options } }: SlashRequest): TableTerms {
  const mode = options.getString('mode');
  return {
    mode: mode === 'duel' || mode === 'simulation' ? mode : 'classic',
    size: options.getInteger('paquet') === 32 ? 32 : 52,
    order: options.getString('ordre') === 'roi' ? 'king' : 'queen',
    stake: options.getInteger('mise') ?? 0,
  };
}

/** Plays a move, and redraws the table in place. */
export async function moveAt(
  dependencies: Dependencies,
  request: ClickRequest,
  tableId: string,
  move: (context: TableContext, click: TableClick) => Promise<TableResult>,
): Promise<void> {
  const result = await move({ games: dependencies.games, ...request.context }, tableClickOf(request, tableId));
  if (result.kind !== 'shown') return refuseAtTable(request, result);
  return dependencies.live.update(request, tableSnapshot(liveTable(dependencies), result.table));
}

/** Opens a table if the server allows games here, and posts it in a new message that notifies its guest. */
export async function postTable(
  dependencies: Dependencies,
  request: SlashRequest | ClickRequest,
  open: (context: TableContext, posting: TablePosting) => Promise<TableResult>,
): Promise<void> {
  const announce = request.respond.reservePublic();
  if (await refusedBySwitch(request, 'games')) return;
  const result = await open({ ...request.context, games: dependencies.games }, tablePostingOf(request));
  if (result.kind !== 'shown') return refuseAtTable(request, result);
  const guestId = memberIdOf(result.table.players[1]);
  return dependencies.live.post(
    announce,
    tableSnapshot(liveTable(dependencies), result.table),
    guestId ? [guestId] : [],
  );
}

export function tablePostingOf({
  interaction: { channelId, token },
  language,
}: SlashRequest | ClickRequest): TablePosting {
  return { language, channelId, token };
}

function tableClickOf(request: ClickRequest, tableId: string): TableClick {
  const { interaction } = request;
  return { economy: economyOf(request), member: authorOf(interaction), tableId, messageId: interaction.message.id };
}

async function refuseAtTable(request: Request, refused: TableRefusal): Promise<void> {
  return request.respond.privately(tableRefusalView(request, await settingsIn(request), refused));
}

/** « Abandonner » and its « Confirmer ». It asks first only if a stake, a rating or a tournament match would be lost. */
function resignActions(dependencies: Dependencies): Action[] {
  const { games, live, log } = dependencies;
  const kind = liveTable(dependencies);
  const isFree = ({ table, isRated }: Resignation): boolean =>
    table.terms.stake === 0 && !isRated && !isTournamentMatch(table);
  const opponentName = ({ memberId, language }: Request, table: Table): string =>
    boldNames(table, language)[otherSeat(seatOf(table, memberId) ?? 0)];

  const confirmation = confirmable({
    route: warRoutes.confirmResign,
    question: (request, { table, isRated }: Resignation) => ({
      lines: [
        warTexts[request.language].askResign(opponentName(request, table), table.terms.stake),
        isTournamentMatch(table) && tournamentTexts[request.language].resigningLosesMatch,
        isRated && warTexts[request.language].resigningIsRated,
      ],
    }),
    async run(request, { tableId }, { isConfirmed, askAgain }) {
      const { context, api, respond, language, memberId } = request;
      const t = warTexts[language];
      const click = { ...tableClickOf(request, tableId), messageId: null };
      const result = await resign({ ...context, games }, click, isConfirmed);
      if (result.kind === 'unconfirmed') return askAgain(result);
      if (result.kind !== 'shown') return respond.inPlace(tableRefusalView(request, await settingsIn(request), result));
      const { table } = result;
      // The game may have ended some other way while the question waited.
      const hasResigned = table.outcome?.resigned && table.outcome.winner !== seatOf(table, memberId);
      const answer = hasResigned ? t.youResigned(opponentName(request, table), table.terms.stake) : t.alreadyOver;
      await respond.inPlace(card('good', text(answer)));
      await redrawNow({ ...context, api, log }, live, kind, tableId);
    },
  });
  const resignAction = warRoutes.resign.onClick(async (request, { tableId }) => {
    const result = await resign({ ...request.context, games }, tableClickOf(request, tableId), isFree);
    if (result.kind === 'unconfirmed') return confirmation.ask(request, { tableId }, result);
    return result.kind === 'shown'
      ? live.update(request, tableSnapshot(kind, result.table))
      : refuseAtTable(request, result);
  });
  return [resignAction, confirmation.action];
}

/** The deal is shown only after the game, or it would give away the cards to come. */
async function showDeal(request: Request, tableId: string): Promise<void> {
  const table = await findTable(request.context.db, tableId);
  const isFinished = table && isReadableTable(table) && table.economy.id === economyOf(request).id && table.outcome;
  if (!isFinished) return refuseAtTable(request, { kind: 'noTable' });
  return request.respond.privately(dealView(request.language, table));
}

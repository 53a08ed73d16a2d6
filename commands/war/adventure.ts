import { messageLink } from 'discord.js';
import { z } from 'zod';
import { slash, type SlashCommand } from '../../src/core/discord/command.ts';
import { small, timestamp } from '../../src/core/discord/markdown.ts';
import { authorOf, economyOf, type ClickRequest, type Request } from '../../src/core/discord/request.ts';
import { route } from '../../src/core/discord/route.ts';
import { button, card, divider, refusal, row, text, type View } from '../../src/core/discord/view.ts';
import type { I18n } from '../../src/core/i18n/language.ts';
import { fight, fightAgain, ladderOf, type FightResult, type Ladder } from '../../src/war/adventure.ts';
import type { TablePosting } from '../../src/war/challenges.ts';
import { OPPONENT_IDS, OPPONENTS } from '../../src/war/duel-bots.ts';
import type { Shown } from '../../src/war/moves.ts';
import type { TableContext } from '../../src/war/table.ts';
import type { Dependencies } from '../feature.ts';
import { drawnHere, refusedBySwitch } from '../settings/switches.ts';
import { clickOf } from './handlers.ts';
import { liveTable, snapshotOf } from './live.ts';
import { adventureTexts } from './texts.ts';
import { adventureRoutes, gearText, refusalView } from './views.ts';

const fightRoute = route('adventure-fight', { opponent: z.enum(OPPONENT_IDS) });

/** At the top of the ladder, the last opponent stays. */
function ladderView({ language }: I18n, { wins, unpaidUntil }: Ladder): View {
  const adventure = adventureTexts[language];
  const next = OPPONENT_IDS[wins];
  const opponent = next ?? 'queen';
  const { name, role, line } = adventure.opponents[opponent];
  const { gear, prize } = OPPONENTS[opponent];
  const pay = unpaidUntil === undefined ? adventure.prize(prize) : adventure.unpaid(timestamp(unpaidUntil, 'd'));
  return card(
    next ? 'plain' : 'good',
    text(adventure.heading, adventure.wins(wins), !next && adventure.finished),
    divider(),
    text(`**${name}**, ${role}`, `*${line}*`, `🎒 ${gearText(language, gear)}`),
    text(next ? pay : adventure.forGlory, small(adventure.costsNothing)),
    row(button(adventure.fight, fightRoute.id({ opponent }), 'primary')),
  );
}

function fightRefusalView(i18n: I18n, refused: Exclude<FightResult, Shown>): View {
  const { refusals } = adventureTexts[i18n.language];
  if (refused.kind === 'fighting') {
    const { economy, channelId, messageId } = refused.table;
    const url = messageId && messageLink(channelId, messageId, economy.isServer ? economy.id : '@me');
    return refusal(refusals.fighting, url !== null && `[${refusals.toTheDuel}](${url})`);
  }
  if (refused.kind === 'notReached' || refused.kind === 'noTable' || refused.kind === 'outsider') {
    return refusal(refusals[refused.kind](i18n.link));
  }
  return refusalView(i18n, refused);
}

async function showLadder(request: Request): Promise<void> {
  if (await refusedBySwitch(request, 'games')) return;
  const ladder = await ladderOf(request.context, economyOf(request), authorOf(request.interaction));
  return request.respond.privately(ladderView(request, ladder));
}

export function aventure(dependencies: Dependencies): SlashCommand {
  const { games, live } = dependencies;
  const kind = liveTable(dependencies);

  async function post(
    request: ClickRequest,
    open: (context: TableContext, posting: TablePosting) => Promise<FightResult>,
  ): Promise<void> {
    const { context, interaction, language, respond } = request;
    const announce = respond.reservePublic();
    if (await refusedBySwitch(request, 'games')) return;
    const { channelId, token } = interaction;
    const result = await open({ ...context, games }, { language, channelId, token });
    return result.kind === 'shown'
      ? live.post(announce, snapshotOf(kind, result.table))
      : respond.privately(await drawnHere(request, fightRefusalView, result));
  }

  return {
    definition: slash(
      'withTheBot',
      ['aventure', "Douze adversaires à battre en duel, l'un après l'autre"],
      ['adventure', 'Twelve opponents to beat in a duel, one after another'],
    ),
    run: showLadder,
    actions: [
      fightRoute.onClick((request, { opponent }) =>
        post(request, (context, posting) =>
          fight(context, economyOf(request), authorOf(request.interaction), opponent, posting),
        ),
      ),
      adventureRoutes.again.onClick((request, { tableId }) =>
        post(request, (context, posting) => fightAgain(context, clickOf(request, tableId), posting)),
      ),
      adventureRoutes.next.onClick(showLadder),
    ],
  };
}

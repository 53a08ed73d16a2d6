// /aventure: the private card that shows a member's next opponent, and the buttons that open a duel against them.
// The duel itself is an ordinary table, which handlers.ts plays.

import { slash, type SlashCommand } from '../../src/core/discord/command.ts';
import { small, timestamp } from '../../src/core/discord/markdown.ts';
import { authorOf, economyOf, type Request } from '../../src/core/discord/request.ts';
import { button, card, divider, row, text, type View } from '../../src/core/discord/view.ts';
import type { Language } from '../../src/core/i18n/language.ts';
import { readLadder, retryFight, startFight, type Ladder } from '../../src/war/adventure.ts';
import { OPPONENT_IDS, OPPONENTS } from '../../src/war/duel-bots.ts';
import type { Dependencies } from '../feature.ts';
import { refusedBySwitch } from '../settings/switches.ts';
import { postTable, tableClickOf } from './handlers.ts';
import { adventureTexts } from './texts.ts';
import { gearText, warRoutes } from './views.ts';

export function aventure(dependencies: Dependencies): SlashCommand {
  return {
    definition: slash(
      'withTheBot',
      ['aventure', "Douze adversaires à battre en duel, l'un après l'autre"],
      ['adventure', 'Twelve opponents to beat in a duel, one after another'],
    ),
    run: showLadder,
    actions: [
      warRoutes.fight.onClick((request, { opponent }) =>
        postTable(dependencies, request, (context, posting) =>
          startFight(context, economyOf(request), authorOf(request.interaction), opponent, posting),
        ),
      ),
      warRoutes.fightAgain.onClick((request, { tableId }) =>
        postTable(dependencies, request, (context, posting) =>
          retryFight(context, tableClickOf(request, tableId), posting),
        ),
      ),
      warRoutes.nextOpponent.onClick(showLadder),
    ],
  };
}

async function showLadder(request: Request): Promise<void> {
  if (await refusedBySwitch(request, 'games')) return;
  const ladder = await readLadder(request.context, economyOf(request), authorOf(request.interaction));
  return request.respond.privately(ladderView(request.language, ladder));
}

/** Once the ladder is finished, the last opponent can still be fought. */
function ladderView(language: Language, { wins, unpaidUntil }: Ladder): View {
  const t = adventureTexts[language];
  const next = OPPONENT_IDS[wins];
  const opponent = next ?? 'queen';
  const { name, role, line } = t.opponents[opponent];
  const { gear, prize } = OPPONENTS[opponent];
  const pay = unpaidUntil === undefined ? t.prize(prize) : t.unpaid(timestamp(unpaidUntil, 'd'));
  return card(
    next ? 'plain' : 'good',
    text(t.heading, t.wins(wins), !next && t.finished),
    divider(),
    text(`**${name}**, ${role}`, `*${line}*`, `🎒 ${gearText(language, gear)}`),
    text(next ? pay : t.forGlory, small(t.costsNothing)),
    row(button(t.fight, warRoutes.fight.id({ opponent }), 'primary')),
  );
}

// /aventure: the private card that shows a member's next opponent and the day's dungeon, and the buttons that open a
// duel of the ladder. That duel is an ordinary table, which handlers.ts plays. The dungeon is in dungeon.ts.

import { slash, type SlashCommand } from '../../src/core/discord/command.ts';
import { small, timestamp } from '../../src/core/discord/markdown.ts';
import { authorOf, economyOf, type Request } from '../../src/core/discord/request.ts';
import { button, card, divider, row, text, type Part } from '../../src/core/discord/view.ts';
import type { Language } from '../../src/core/i18n/language.ts';
import { fightOn, nextOpponent, readLadder, startFight, type Ladder } from '../../src/war/adventure.ts';
import { OPPONENT_IDS, OPPONENTS } from '../../src/war/duel-bots.ts';
import { totalsText } from '../character/powers.ts';
import type { Dependencies } from '../feature.ts';
import { refusedBySwitch } from '../settings/switches.ts';
import { dungeonActions, entranceOf, entranceParts } from './dungeon.ts';
import { moveAt, postTable } from './handlers.ts';
import { adventureTexts } from './texts.ts';
import { warRoutes } from './views.ts';

export function aventure(dependencies: Dependencies): SlashCommand {
  return {
    definition: slash(
      'withTheBot',
      ['aventure', 'Douze adversaires à battre en duel, et le donjon du jour'],
      ['adventure', 'Twelve opponents to beat in a duel, and the daily dungeon'],
    ),
    run: showAdventure,
    actions: [
      warRoutes.fight.onClick((request, { opponent }) =>
        postTable(dependencies, request, (context, posting) =>
          startFight(context, economyOf(request), authorOf(request.interaction), opponent, posting),
        ),
      ),
      warRoutes.fightOn.onClick(async (request, { tableId }) => {
        if (!(await refusedBySwitch(request, 'games'))) await moveAt(dependencies, request, tableId, fightOn);
      }),
      ...dungeonActions(dependencies),
    ],
  };
}

async function showAdventure(request: Request): Promise<void> {
  const entrance = await entranceOf(request);
  // What is under way may always finish, and this card is the only way back to a descent.
  if (!entrance.underWay && (await refusedBySwitch(request, 'games'))) return;
  const ladder = await readLadder(request.context, economyOf(request), authorOf(request.interaction));
  const parts = [...ladderParts(request.language, ladder), divider(), ...(await entranceParts(request, entrance))];
  return request.respond.privately(card('plain', ...parts));
}

function ladderParts(language: Language, { wins, unpaidUntil }: Ladder): Part[] {
  const t = adventureTexts[language];
  const opponent = nextOpponent(wins);
  const { name, role, line } = t.opponents[opponent];
  const { prize } = OPPONENTS[opponent];
  const pay = unpaidUntil === undefined ? t.prize(prize) : t.unpaid(timestamp(unpaidUntil, 'd'));
  const isFinished = wins >= OPPONENT_IDS.length;
  return [
    text(
      t.heading,
      isFinished ? `${t.wins(wins)} · ${t.title}` : t.wins(wins),
      `**${name}**, ${role}`,
      small(line),
      small(totalsText(language, OPPONENTS[opponent])),
      small(isFinished ? t.forGlory : `${pay} ${t.costsNothing}`),
    ),
    row(button(t.fight, warRoutes.fight.id({ opponent }), 'primary')),
  ];
}

import { slash, type SlashCommand } from '../../src/discord/command.ts';
import { authorOf } from '../../src/discord/people.ts';
import type { ClickRequest, Request } from '../../src/discord/request.ts';
import { fight, fightAgain, type FightResult } from '../../src/war/adventure/fight-service.ts';
import { ladderOf } from '../../src/war/adventure/ladder-service.ts';
import type { TablePosting } from '../../src/war/tables/opening-service.ts';
import type { TableContext } from '../../src/war/tables/table-context.ts';
import { clickOf } from '../bataille/click.ts';
import { liveTable, snapshotOf } from '../bataille/live-table.ts';
import { adventureRoutes } from '../bataille/views/adventure.ts';
import { placeOf } from '../character/place.ts';
import type { Dependencies } from '../dependencies.ts';
import { drawnHere } from '../hints.ts';
import { refusedBySwitch } from '../switches.ts';
import { fightRefusalView, fightRoute, ladderView } from './view.ts';

async function showLadder(request: Request): Promise<void> {
  if (await refusedBySwitch(request, 'games')) return;
  const ladder = await ladderOf(request.context, placeOf(request), authorOf(request.interaction));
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
          fight(context, placeOf(request), authorOf(request.interaction), opponent, posting),
        ),
      ),
      adventureRoutes.again.onClick((request, { tableId }) =>
        post(request, (context, posting) => fightAgain(context, clickOf(request, tableId), posting)),
      ),
      adventureRoutes.next.onClick(showLadder),
    ],
  };
}

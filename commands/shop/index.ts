import { ownCharacter, previewCharacter } from '../../src/character/character-service.ts';
import { LABEL_LIMIT } from '../../src/discord/choice.ts';
import { named, slash, type SlashCommand } from '../../src/discord/command.ts';
import { escape } from '../../src/discord/markdown.ts';
import { authorOf, managesServer } from '../../src/discord/people.ts';
import type { Request } from '../../src/discord/request.ts';
import { card, text } from '../../src/discord/view.ts';
import { placeOf } from '../character/place.ts';
import { wareChoices, waresIn } from '../rewards/picking.ts';
import { refusedBySwitch, settingsIn } from '../switches.ts';
import { buyPressed, buyTyped } from './buying.ts';
import { routes, shopView } from './view.ts';

async function browse(request: Request, page: number): Promise<void> {
  const { interaction, context, respond } = request;
  if (await refusedBySwitch(request, 'shop')) return;
  const character = await ownCharacter(context, placeOf(request), authorOf(interaction));
  const visit = { ...(await waresIn(request)), character, isManager: managesServer(interaction) };
  return respond.inPlace(shopView(request, visit, { page }));
}

export const shop: SlashCommand = {
  definition: slash(
    'withTheBot',
    ['shop', 'La boutique : équipe ton personnage'],
    ['shop', 'The shop: equip your character'],
  ).addStringOption((option) =>
    named(
      option,
      ['objet', 'À acheter tout de suite : son nom, un bout de son nom ou son numéro'],
      ['item', 'To buy at once: its name, part of it, or its number'],
    )
      .setMaxLength(LABEL_LIMIT)
      .setAutocomplete(true),
  ),
  complete: async (request) => ((await settingsIn(request)).shop ? wareChoices(request) : []),
  run(request) {
    const typed = request.interaction.options.getString('objet');
    return typed === null ? browse(request, 0) : buyTyped(request, typed);
  },
  actions: [
    routes.page.onClick((request, { page }) => browse(request, page)),
    routes.buy.onClick((request, { itemId, page, bag }) => buyPressed(request, itemId, bag, { page })),
    routes.buyAmong.onClick((request, { itemId, places, bag }) =>
      buyPressed(request, itemId, bag, { places: [...new Set(places.split('-').map(Number))] }),
    ),
    routes.leave.onClick(async (request) => {
      const { interaction, context, respond, t } = request;
      const { name, purse } = await previewCharacter(context, placeOf(request), authorOf(interaction));
      return respond.inPlace(card('quiet', text(t.character.shop.farewell(escape(name)), t.character.purse(purse))));
    }),
  ],
};

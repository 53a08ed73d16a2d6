import { ownCharacter, previewCharacter } from '../../src/character/access.ts';
import type { Item } from '../../src/character/items.ts';
import { loadRealm } from '../../src/character/realm.ts';
import { buy, type NoItem } from '../../src/character/shopping.ts';
import { named, slash, type SlashCommand } from '../../src/discord/command.ts';
import { escape } from '../../src/discord/markdown.ts';
import { authorOf } from '../../src/discord/people.ts';
import type { Request } from '../../src/discord/request.ts';
import { card, text } from '../../src/discord/view.ts';
import { itemChoices, pickItem } from '../character/picking.ts';
import { placeOf } from '../character/place.ts';
import { ITEMS_PER_PAGE, routes, shopView } from './view.ts';

async function browse(request: Request, page: number): Promise<void> {
  const { interaction, context, respond } = request;
  const character = await ownCharacter(context, placeOf(request), authorOf(interaction));
  const { catalogue } = await loadRealm(context.db, placeOf(request));
  return respond.inPlace(shopView(request, { character, catalogue }, page));
}

async function purchase(
  request: Request,
  pick: (catalogue: readonly Item[]) => Item | NoItem,
  page = 0,
): Promise<void> {
  const result = await buy(request.context, placeOf(request), authorOf(request.interaction), pick);
  const { catalogue, outcome } = result;
  const itemPage = 'item' in outcome ? Math.floor(catalogue.indexOf(outcome.item) / ITEMS_PER_PAGE) : page;
  return request.respond.inPlace(shopView(request, result, itemPage));
}

export const shop: SlashCommand = {
  definition: slash(
    'withTheBot',
    ['shop', 'La boutique : équipe ton personnage'],
    ['shop', 'The shop: equip your character'],
  ).addStringOption((option) =>
    named(
      option,
      ['objet', 'À acheter tout de suite : son nom ou son numéro'],
      ['item', 'To buy at once: its name or its number'],
    )
      .setMaxLength(100)
      .setAutocomplete(true),
  ),
  async complete(request) {
    const { catalogue } = await loadRealm(request.context.db, placeOf(request));
    return itemChoices(request.t, catalogue, request.interaction.options.getFocused());
  },
  run(request) {
    const typed = request.interaction.options.getString('objet');
    return typed === null ? browse(request, 0) : purchase(request, (catalogue) => pickItem(catalogue, typed));
  },
  actions: [
    routes.page.onClick((request, { page }) => browse(request, page)),
    routes.buy.onClick((request, { itemId, page }) =>
      purchase(request, (catalogue) => catalogue.find(({ id }) => id === itemId) ?? { kind: 'withdrawn' }, page),
    ),
    routes.leave.onClick(async (request) => {
      const { interaction, context, respond, t } = request;
      const { name, purse } = await previewCharacter(context, placeOf(request), authorOf(interaction));
      return respond.inPlace(card('quiet', text(t.character.shop.farewell(escape(name)), t.character.purse(purse))));
    }),
  ],
};

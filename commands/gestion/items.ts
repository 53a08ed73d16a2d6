import { putItem, removeItem, type CatalogueRefusal } from '../../src/character/catalogue.ts';
import { CAPTION_LIMIT, ITEM_NAME_LIMIT, PRICE_LIMIT } from '../../src/character/item-draft.ts';
import type { Item } from '../../src/character/items.ts';
import { loadRealm } from '../../src/character/realm.ts';
import { named, subcommand, typedFirst, type Subcommand } from '../../src/discord/command.ts';
import type { Request } from '../../src/discord/request.ts';
import { card, text } from '../../src/discord/view.ts';
import { itemName, priceTag, translated } from '../character/item-text.ts';
import { itemChoices, itemNamed, itemsMatching, pickItem } from '../character/picking.ts';
import { placeOf } from '../character/place.ts';
import { decorationLines, faultText } from './item-notes.ts';

function refuse({ respond, t, link }: Request, refusal: CatalogueRefusal): Promise<void> {
  if (refusal.kind === 'fault') return respond.refuse(t.managing.itemRefused(faultText(t, refusal)));
  return respond.refuse(refusal.kind === 'catalogueFull' ? t.managing.catalogueFull(link) : t.managing.noSuchItem);
}

function confirm({ respond, t }: Request, notice: string, item: Item, ...notes: string[]): Promise<void> {
  return respond.privately(card('good', text(notice), text(`**${itemName(t, item)}**`, priceTag(t, item), ...notes)));
}

export const put: Subcommand = {
  definition: subcommand(
    ['objet', 'Ajoute un item à la boutique, ou en modifie un'],
    ['item', 'Add an item to the shop, or change one'],
  )
    .addStringOption((option) =>
      named(option, ['nom', 'Son nom, avec son emoji si tu veux'], ['name', 'Its name, with an emoji if you like'])
        .setRequired(true)
        .setMaxLength(ITEM_NAME_LIMIT)
        .setAutocomplete(true),
    )
    .addIntegerOption((option) =>
      named(option, ['prix', "En pièces d'or"], ['price', 'In gold pieces']).setMinValue(0).setMaxValue(PRICE_LIMIT),
    )
    .addStringOption((option) =>
      named(option, ['poids', 'En kg, comme 6,5'], ['weight', 'In kg, such as 6.5']).setMaxLength(20),
    )
    .addStringOption((option) =>
      named(
        option,
        ['effet', 'Comme Attaque +4 ou Esquive 10 % ; un tiret pour aucun'],
        ['effect', 'Such as Attack +4 or Dodge 10%; a dash for none'],
      ).setMaxLength(CAPTION_LIMIT),
    ),
  async complete(request) {
    const { catalogue } = await loadRealm(request.context.db, placeOf(request));
    const typed = request.interaction.options.getFocused();
    const names = itemsMatching(catalogue, typed).map((item) => translated(request.t, item).name);
    return typedFirst(
      typed,
      names.map((name) => ({ name, value: name })),
    );
  },
  async run(request) {
    const { interaction, context, t } = request;
    const { options } = interaction;
    const name = options.getString('nom', true);
    // A built-in item that is changed becomes the server's own, in the words that its manager saw.
    const pick = (catalogue: readonly Item[]): Item | undefined => {
      const known = itemNamed(catalogue, name);
      return known && translated(t, known);
    };
    const result = await putItem(context, placeOf(request), pick, {
      name,
      price: options.getInteger('prix')?.toString(),
      weight: options.getString('poids') ?? undefined,
      effect: options.getString('effet') ?? undefined,
    });
    if (result.kind !== 'restocked') return refuse(request, result);
    const notice = result.after.length > result.before.length ? t.managing.itemAdded : t.managing.itemChanged;
    return confirm(request, notice, result.item, ...decorationLines(t, [result.item]));
  },
};

export const withdraw: Subcommand = {
  definition: subcommand(
    ['retirer', 'Retire un item de la boutique'],
    ['remove', 'Remove an item from the shop'],
  ).addStringOption((option) =>
    named(option, ['objet', 'Son nom ou son numéro'], ['item', 'Its name or its number'])
      .setRequired(true)
      .setMaxLength(100)
      .setAutocomplete(true),
  ),
  async complete(request) {
    const { catalogue } = await loadRealm(request.context.db, placeOf(request));
    return itemChoices(request.t, catalogue, request.interaction.options.getFocused());
  },
  async run(request) {
    const result = await removeItem(request.context, placeOf(request), (catalogue) => {
      const picked = pickItem(catalogue, request.interaction.options.getString('objet', true));
      return 'kind' in picked ? undefined : picked;
    });
    return result.kind === 'restocked'
      ? confirm(request, request.t.managing.itemRemoved, result.item)
      : refuse(request, result);
  },
};

import { putItem, removeItem, type CatalogueRefusal } from '../../src/character/catalogue-service.ts';
import { loadCatalogue } from '../../src/character/catalogue-store.ts';
import type { Item } from '../../src/character/item-rules.ts';
import { LABEL_LIMIT } from '../../src/discord/choice.ts';
import { named, subcommand, typedFirst, type Subcommand } from '../../src/discord/command.ts';
import type { Request } from '../../src/discord/request.ts';
import { card, text } from '../../src/discord/view.ts';
import { CAPTION_LIMIT, ITEM_NAME_LIMIT, PRICE_LIMIT } from '../../src/limits/character.ts';
import { isReward } from '../../src/rewards/reward-rules.ts';
import { removeReward } from '../../src/rewards/reward-service.ts';
import { itemName, priceTag, translated } from '../character/item-text.ts';
import { itemNamed, itemsMatching } from '../character/picking.ts';
import { placeOf } from '../character/place.ts';
import { pickWare, rewardsIn, wareChoices, waresIn } from '../rewards/picking.ts';
import { decorationLines, faultText } from './item-notes.ts';
import { rewardView } from './rewards.ts';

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
    const catalogue = await loadCatalogue(request.context.db, placeOf(request));
    const typed = request.interaction.options.getFocused();
    const names = itemsMatching(request.t, catalogue, typed).map((item) => translated(request.t, item).name);
    return typedFirst(
      typed,
      names.map((name) => ({ name, value: name })),
    );
  },
  async run(request) {
    const { interaction, context, t } = request;
    const { options } = interaction;
    const name = options.getString('nom', true);
    const isRewardOnly =
      itemNamed(await rewardsIn(request), name) && !itemNamed(await loadCatalogue(context.db, placeOf(request)), name);
    if (isRewardOnly) return request.respond.refuse(t.rewardManaging.nameOfReward(request.link));
    const result = await putItem(context, placeOf(request), (catalogue) => itemNamed(catalogue, name), {
      name,
      price: options.getInteger('prix')?.toString(),
      weight: options.getString('poids') ?? undefined,
      effect: options.getString('effet') ?? undefined,
    });
    if (result.kind !== 'catalogueChanged') return refuse(request, result);
    const notice = result.after.length > result.before.length ? t.managing.itemAdded : t.managing.itemChanged;
    return confirm(request, notice, result.item, ...decorationLines(t, [result.item]));
  },
};

export const withdraw: Subcommand = {
  definition: subcommand(
    ['retirer', 'Retire un item ou une récompense de la boutique'],
    ['remove', 'Remove an item or a reward from the shop'],
  ).addStringOption((option) =>
    named(option, ['objet', 'Son nom ou son numéro'], ['item', 'Its name or its number'])
      .setRequired(true)
      .setMaxLength(LABEL_LIMIT)
      .setAutocomplete(true),
  ),
  complete: wareChoices,
  async run(request) {
    const typed = request.interaction.options.getString('objet', true);
    const ware = pickWare(await waresIn(request), typed);
    if (!('kind' in ware) && isReward(ware)) {
      await removeReward(request.context, placeOf(request), ware);
      return request.respond.privately(rewardView(request, request.t.rewardManaging.removed, ware));
    }
    const result = await removeItem(request.context, placeOf(request), (catalogue) => {
      const picked = pickWare({ catalogue, rewards: [] }, typed);
      return 'kind' in picked ? undefined : picked;
    });
    return result.kind === 'catalogueChanged'
      ? confirm(request, request.t.managing.itemRemoved, result.item)
      : refuse(request, result);
  },
};

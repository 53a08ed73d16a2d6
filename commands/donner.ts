import { gearOf, type Member, type Possession } from '../src/character/character-rules.ts';
import { previewCharacter } from '../src/character/character-service.ts';
import { give, type GiftRefusal, type Given } from '../src/character/gift-service.ts';
import type { Item } from '../src/character/item-rules.ts';
import { LABEL_LIMIT } from '../src/discord/choice.ts';
import { named, slash, type SlashCommand } from '../src/discord/command.ts';
import { guarded } from '../src/discord/guard.ts';
import { bold, nameAndMention } from '../src/discord/markdown.ts';
import { authorOf, requiredPersonIn } from '../src/discord/people.ts';
import { card, refusal, text, type View } from '../src/discord/view.ts';
import type { I18n } from '../src/i18n/index.ts';
import { noteLostItem } from '../src/war/tables/gear-service.ts';
import { itemName } from './character/item-text.ts';
import { itemChoices, pickItem } from './character/picking.ts';
import { inServers, placeOf } from './character/place.ts';
import { drawnHere } from './hints.ts';

/** A number is a slot, as `/sac` shows them. */
function inSlot(bag: readonly Possession[], position: number): Item | undefined {
  return bag.find(({ slot }) => slot + 1 === position)?.item;
}

function pickPossession(bag: readonly Possession[], typed: string): Possession | undefined {
  const items = bag.map(({ item }) => item);
  const picked = pickItem(items, typed, (position) => inSlot(bag, position));
  return bag.find(({ item }) => item === picked);
}

function causeOf({ t, link }: I18n, refused: GiftRefusal, receiver: string): string {
  const { gift } = t.character;
  if (refused.kind === 'tooPoor') return t.character.tooPoor(link, refused.missing);
  if (refused.kind === 'emptyGift') return gift.emptyGift(link);
  if (refused.kind === 'tooHeavy') return gift.tooHeavy(receiver, refused.excessGrams);
  return refused.kind === 'bagFull' ? gift.bagFull(receiver) : gift.refusals[refused.kind];
}

export function giftView({ t }: I18n, giver: Member, receiver: Member, { gold, item }: Given): View {
  const presents = [gold > 0 && t.common.gold(gold), item && itemName(t, item)];
  const what = t.common.list(presents.flatMap((present) => (present ? `**${present}**` : [])));
  const said = text(t.character.gift.given(bold(giver.name), what, nameAndMention(receiver)));
  return { ...card('good', said), notifies: [receiver.id] };
}

export const donner: SlashCommand = guarded(inServers, {
  definition: slash(
    'servers',
    ['donner', "Donne de l'or ou un item à un membre"],
    ['give', 'Give gold or an item to a member'],
  )
    .addUserOption((option) => named(option, ['membre', 'À qui'], ['member', 'To whom']).setRequired(true))
    .addIntegerOption((option) =>
      named(option, ['or', "Combien de pièces d'or"], ['gold', 'How many gold pieces']).setMinValue(1),
    )
    .addStringOption((option) =>
      named(option, ['objet', 'Un item de ton sac'], ['item', 'An item from your bag'])
        .setMaxLength(LABEL_LIMIT)
        .setAutocomplete(true),
    ),
  async complete(request) {
    const { interaction, context, t } = request;
    const character = await previewCharacter(context, placeOf(request), authorOf(interaction));
    return itemChoices(t, gearOf(character), interaction.options.getFocused(), (position) =>
      inSlot(character.bag, position),
    );
  },
  async run(request) {
    const { interaction, context, respond } = request;
    const announce = respond.reservePublic();
    const giver = authorOf(interaction);
    const receiver = requiredPersonIn(interaction, 'membre');
    const typed = interaction.options.getString('objet');
    const result = await give(context, placeOf(request), giver, receiver, {
      gold: interaction.options.getInteger('or') ?? undefined,
      pick: typed === null ? undefined : (bag) => pickPossession(bag, typed),
    });
    if (result.kind !== 'given')
      return respond.privately(
        await drawnHere(request, (i18n, refused) => refusal(causeOf(i18n, refused, bold(receiver.name))), result),
      );
    await announce(giftView(request, giver, receiver, result));
    if (result.item) await noteLostItem(context, placeOf(request), giver.id);
  },
});

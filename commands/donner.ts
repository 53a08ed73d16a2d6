import { previewCharacter } from '../src/character/access.ts';
import { gearOf, type Possession } from '../src/character/character.ts';
import { give, type GiftRefusal } from '../src/character/giving.ts';
import { named, slash, type SlashCommand } from '../src/discord/command.ts';
import { guarded } from '../src/discord/guard.ts';
import { mention } from '../src/discord/markdown.ts';
import { authorOf, requiredPersonIn } from '../src/discord/people.ts';
import { card, text } from '../src/discord/view.ts';
import type { Voice } from '../src/i18n/index.ts';
import { itemName } from './character/item-text.ts';
import { itemChoices, pickItem } from './character/picking.ts';
import { inServers, placeOf } from './character/place.ts';

/** A number is a slot, as `/sac` shows them. */
function pickPossession(bag: readonly Possession[], typed: string): Possession | undefined {
  if (/^\s*\d\s*$/.test(typed)) return bag.find(({ slot }) => slot + 1 === Number(typed));
  const picked = pickItem(
    bag.map(({ item }) => item),
    typed,
  );
  return bag.find(({ item }) => item === picked);
}

function causeOf({ t, link }: Voice, refusal: GiftRefusal, receiver: string): string {
  const { gift } = t.character;
  if (refusal.kind === 'tooPoor') return t.character.tooPoor(link, refusal.missing);
  if (refusal.kind === 'tooHeavy') return gift.tooHeavy(receiver, refusal.excessGrams);
  return refusal.kind === 'bagFull' ? gift.bagFull(receiver) : gift.refusals[refusal.kind];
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
        .setMaxLength(100)
        .setAutocomplete(true),
    ),
  async complete(request) {
    const { interaction, context, t } = request;
    const character = await previewCharacter(context, placeOf(request), authorOf(interaction));
    return itemChoices(t, gearOf(character), interaction.options.getFocused());
  },
  async run(request) {
    const { interaction, context, memberId, respond, t } = request;
    const receiver = requiredPersonIn(interaction, 'membre');
    const typed = interaction.options.getString('objet');
    const result = await give(context, placeOf(request), authorOf(interaction), receiver, {
      gold: interaction.options.getInteger('or') ?? undefined,
      pick: typed === null ? undefined : (bag) => pickPossession(bag, typed),
    });
    if (result.kind !== 'given') return respond.refuse(causeOf(request, result, mention(receiver.id)));
    const presents = [result.gold > 0 && t.common.gold(result.gold), result.item && itemName(t, result.item)];
    const what = t.common.list(presents.flatMap((present) => (present ? `**${present}**` : [])));
    await respond.publicly(card('good', text(t.character.gift.given(mention(memberId), what, mention(receiver.id)))));
  },
});

import type { SlashCommandUserOption } from '@discordjs/builders';
import { findCharacter } from '../../src/character/character-store.ts';
import { GOLD_LIMIT, grantGold } from '../../src/character/managing.ts';
import { named, subcommand, type Subcommand } from '../../src/discord/command.ts';
import { mention } from '../../src/discord/markdown.ts';
import { requiredPersonIn } from '../../src/discord/people.ts';
import { ID, route } from '../../src/discord/route.ts';
import { card, text } from '../../src/discord/view.ts';
import { findText, keepText } from '../../src/storage/snippets.ts';
import { resetPlayer } from '../../src/war/tables/departure.ts';
import { placeOf } from '../character/place.ts';
import { confirmation } from '../confirmation.ts';

/** `nameId` finds the member's display name again, which a click does not bring. */
const resetRoute = route('gestion-reset', { memberId: ID, nameId: ID });

export function memberOption(option: SlashCommandUserOption): SlashCommandUserOption {
  return named(option, ['membre', 'Le membre concerné'], ['member', 'The member in question']).setRequired(true);
}

export const gold: Subcommand = {
  definition: subcommand(
    ['or', "Donne ou retire de l'or à un membre"],
    ['gold', 'Grant gold to a member, or take some'],
  )
    .addUserOption(memberOption)
    .addIntegerOption((option) =>
      named(option, ['montant', 'Négatif pour en retirer'], ['amount', 'Negative to take some'])
        .setRequired(true)
        .setMinValue(-GOLD_LIMIT)
        .setMaxValue(GOLD_LIMIT),
    ),
  async run(request) {
    const { interaction, context, memberId, respond, t } = request;
    const person = requiredPersonIn(interaction, 'membre');
    if (person.isBot) return respond.refuse(t.character.noBots);
    const amount = interaction.options.getInteger('montant', true);
    const grant = await grantGold(context, placeOf(request), memberId, person, amount);
    if (grant.kind === 'badAmount') return respond.refuse(t.managing.badAmount);
    const { purse } = grant.character;
    if (grant.kind === 'tooPoor') return respond.refuse(t.managing.cannotTake(mention(person.id), purse));
    return respond.privately(
      card('good', text(t.managing.granted(mention(person.id), amount), t.character.purse(purse))),
    );
  },
};

export const reset: Subcommand = {
  definition: subcommand(
    ['effacer', "Remet à zéro le personnage d'un membre, après confirmation"],
    ['reset', "Reset a member's character, once you confirm"],
  ).addUserOption(memberOption),
  async run(request) {
    const { interaction, context, respond, t } = request;
    const { id: memberId, name } = requiredPersonIn(interaction, 'membre');
    const character = await findCharacter(context.db, placeOf(request).id, memberId);
    if (!character) return respond.refuse(t.managing.noCharacter(mention(memberId)));
    const id = resetRoute.id({ memberId, nameId: await keepText(context, memberId, name) });
    return respond.privately(confirmation(request, id, t.managing.confirmReset(mention(memberId))));
  },
  actions: [
    resetRoute.onClick(async (request, { memberId, nameId }) => {
      const { context, respond, t, link } = request;
      const name = await findText(context, memberId, nameId);
      if (name === undefined) return respond.refuse(t.managing.confirmationGone(link));
      const character = await resetPlayer(context, placeOf(request), request.memberId, { id: memberId, name });
      if (!character) return respond.refuse(t.managing.noCharacter(mention(memberId)));
      return respond.inPlace(
        card('good', text(t.managing.reset(mention(memberId)), t.character.purse(character.purse))),
      );
    }),
  ],
};

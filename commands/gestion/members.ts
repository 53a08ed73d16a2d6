import type { SlashCommandUserOption } from '@discordjs/builders';
import type { Character } from '../../src/character/character-rules.ts';
import { findCharacter } from '../../src/character/character-store.ts';
import { grantGold } from '../../src/character/manager-service.ts';
import { named, subcommand, type Subcommand } from '../../src/discord/command.ts';
import { bold, nameAndMention } from '../../src/discord/markdown.ts';
import { requiredPersonIn } from '../../src/discord/people.ts';
import { ID, route } from '../../src/discord/route.ts';
import { card, text } from '../../src/discord/view.ts';
import { GOLD_LIMIT } from '../../src/limits/servers.ts';
import { findText, keepText } from '../../src/saved-text/saved-text-service.ts';
import { resetPlayer } from '../../src/war/tables/departure-service.ts';
import type { GameOptions } from '../../src/war/tables/table-context.ts';
import { placeOf } from '../character/place.ts';
import { confirmable } from '../confirmation.ts';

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
    if (grant.kind === 'tooPoor') return respond.refuse(t.managing.cannotTake(bold(person.name), purse));
    return respond.privately(
      card('good', text(t.managing.granted(bold(person.name), amount), t.character.purse(purse))),
    );
  },
};

export function reset(games: GameOptions): Subcommand {
  const resetting = confirmable({
    route: resetRoute,
    question: ({ t }, { name, character }: { name: string; character: Character }) => ({
      lines: [
        t.managing.confirmReset(nameAndMention({ id: character.memberId, name })),
        t.managing.holdings(character.purse, character.bag.length),
      ],
      facts: [character.name, character.force, ...character.bag.map(({ id }) => id)],
    }),
    async run(request, { memberId, nameId }, { isConfirmed, askAgain }) {
      const { context, respond, t, link } = request;
      const name = await findText(context, memberId, nameId);
      if (name === undefined) return respond.refuse(t.managing.confirmationGone(link));
      const member = { id: memberId, name };
      const result = await resetPlayer({ ...context, games }, placeOf(request), request.memberId, member, (character) =>
        isConfirmed({ name, character }),
      );
      if (result.kind === 'noCharacter') return respond.refuse(t.managing.noCharacter(link, bold(name)));
      const { kind, character } = result;
      if (kind === 'unconfirmed') return askAgain({ name, character });
      return respond.inPlace(card('good', text(t.managing.reset(bold(name)), t.character.purse(character.purse))));
    },
  });
  return {
    definition: subcommand(
      ['effacer', "Remet à zéro le personnage d'un membre, après confirmation"],
      ['reset', "Reset a member's character, once you confirm"],
    ).addUserOption(memberOption),
    async run(request) {
      const { interaction, context, respond, t } = request;
      const { id: memberId, name } = requiredPersonIn(interaction, 'membre');
      const character = await findCharacter(context.db, placeOf(request).id, memberId);
      if (!character) return respond.refuse(t.managing.noCharacter(request.link, bold(name)));
      const nameId = await keepText(context, memberId, name);
      return resetting.ask(request, { memberId, nameId }, { name, character });
    },
    actions: [resetting.action],
  };
}

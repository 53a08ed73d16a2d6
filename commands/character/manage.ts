// The subcommands of /gestion about one member: grant or take gold, read their ledger, and reset their character.

import type { SlashCommandUserOption } from '@discordjs/builders';
import { DEFAULT_CATALOGUE } from '../../src/character/items.ts';
import { grantGold, ledgerPage } from '../../src/character/purse.ts';
import type { Character, Movement } from '../../src/character/rules.ts';
import { characterNames, findCharacter } from '../../src/character/store.ts';
import { named, subcommand, type Subcommand } from '../../src/core/discord/command.ts';
import { confirmable } from '../../src/core/discord/confirm.ts';
import { bold, escape, nameAndMention, timestamp, withServerEmoji } from '../../src/core/discord/markdown.ts';
import { economyOf, fetchPerson, requiredPersonOption, type Request } from '../../src/core/discord/request.ts';
import { ID, NUMBER, route } from '../../src/core/discord/route.ts';
import { card, pager, text } from '../../src/core/discord/view.ts';
import { findPrivateText, savePrivateText } from '../../src/core/saved-text.ts';
import { GOLD_LIMIT } from '../../src/settings/settings.ts';
import { resetPlayer } from '../../src/war/moves.ts';
import type { GameOptions } from '../../src/war/table.ts';
import { itemName } from './items.ts';
import { characterTexts, managerTexts } from './texts.ts';

function memberOption(option: SlashCommandUserOption): SlashCommandUserOption {
  return named(option, ['membre', 'Le membre concerné'], ['member', 'The member in question']).setRequired(true);
}

// /gestion or

export const manageGold: Subcommand = {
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
    const { interaction, context, memberId, respond, language } = request;
    const t = managerTexts[language];
    const person = requiredPersonOption(interaction, 'membre');
    if (person.isBot) return respond.refuse(characterTexts[language].noBots);
    const amount = interaction.options.getInteger('montant', true);
    const result = await grantGold(context, economyOf(request), memberId, person, amount);
    if (result.kind === 'badAmount') return respond.refuse(t.badAmount);
    if (result.kind === 'tooPoor') return respond.refuse(t.cannotTake(bold(person.name), result.purse));
    const purse = characterTexts[language].purse(result.purse);
    return respond.privately(card('good', text(t.granted(bold(person.name), amount), purse)));
  },
};

// /gestion journal

const ledgerRoute = route('gestion-journal', { memberId: ID, page: NUMBER });

/** The names of the other members in these movements, by id. Discord is asked about those who have no character. */
async function otherNames(request: Request, movements: readonly Movement[]): Promise<Map<string, string>> {
  const ids = [...new Set(movements.flatMap(({ otherMemberId }) => otherMemberId ?? []))];
  const names = await characterNames(request.context.db, economyOf(request).id, ids);
  const lookups = ids.filter((id) => !names.has(id)).map((id) => fetchPerson(request.interaction, id));
  for (const person of await Promise.all(lookups)) if (person) names.set(person.id, person.name);
  return names;
}

/** `name` comes with the command, but not with a click on the pager. */
async function showLedgerPage(request: Request, memberId: string, page: number, name?: string): Promise<void> {
  const { interaction, context, respond, language, link } = request;
  const t = managerTexts[language];
  const { shortGold, purse } = characterTexts[language];
  const character = await findCharacter(context.db, economyOf(request).id, memberId);
  if (!character) {
    const known = name ?? (await fetchPerson(interaction, memberId))?.name;
    return respond.refuse(t.noCharacter(link, bold(known ?? t.someone)));
  }
  const ledger = await ledgerPage(context.db, character, page);
  const names = await otherNames(request, ledger.movements);
  const lines = ledger.movements.map(({ at, amount, reason, item, otherMemberId: id }) => {
    const builtIn = DEFAULT_CATALOGUE.find(({ name }) => name === item);
    const parts = [
      `${timestamp(at, 'd')} **${amount > 0 ? '+' : ''}${shortGold(amount)}**`,
      t.reasons[reason],
      builtIn ? itemName(language, builtIn) : item && withServerEmoji(escape(item)),
      id && nameAndMention({ id, name: names.get(id) ?? t.someone }),
    ];
    return parts.filter(Boolean).join(' · ');
  });
  const heading = text(t.journal(nameAndMention({ id: memberId, name: character.name })), purse(character.purse));
  const pages = pager(ledger, (page) => ledgerRoute.id({ memberId, page }));
  return respond.inPlace(card('plain', heading, text(...lines), pages));
}

export const showLedger: Subcommand = {
  definition: subcommand(
    ['journal', "Tous les mouvements de la bourse d'un membre"],
    ['ledger', "Every movement of a member's purse"],
  ).addUserOption(memberOption),
  run(request) {
    const { id, name } = requiredPersonOption(request.interaction, 'membre');
    return showLedgerPage(request, id, 0, name);
  },
  actions: [ledgerRoute.onClick((request, { memberId, page }) => showLedgerPage(request, memberId, page))],
};

// /gestion effacer

export function resetMember(games: GameOptions): Subcommand {
  const resetting = confirmable({
    // A button click lacks the target member's display name, so the name is saved and the button carries its id.
    route: route('gestion-reset', { memberId: ID, nameId: ID }),
    question: ({ language }, { name, character }: { name: string; character: Character }) => ({
      lines: [
        managerTexts[language].confirmReset(nameAndMention({ id: character.memberId, name })),
        managerTexts[language].holdings(character.purse, character.bag.length),
      ],
      facts: [character.name, character.force, ...character.bag.map(({ id }) => id)],
    }),
    async run(request, { memberId: id, nameId }, { isConfirmed, askAgain }) {
      const { context, memberId: managerId, respond, language, link } = request;
      const t = managerTexts[language];
      const name = await findPrivateText(context, id, nameId);
      if (name === undefined) return respond.refuse(t.confirmationGone(link));
      const result = await resetPlayer(
        { ...context, games },
        economyOf(request),
        managerId,
        { id, name },
        (character) => isConfirmed({ name, character }),
      );
      if (result.kind === 'noCharacter') return respond.refuse(t.noCharacter(link, bold(name)));
      const { kind, character } = result;
      if (kind === 'unconfirmed') return askAgain({ name, character });
      return respond.inPlace(card('good', text(t.reset(bold(name)), characterTexts[language].purse(character.purse))));
    },
  });
  return {
    definition: subcommand(
      ['effacer', "Remet à zéro le personnage d'un membre, après confirmation"],
      ['reset', "Reset a member's character, once you confirm"],
    ).addUserOption(memberOption),
    async run(request) {
      const { interaction, context, respond, language, link } = request;
      const { id: memberId, name } = requiredPersonOption(interaction, 'membre');
      const character = await findCharacter(context.db, economyOf(request).id, memberId);
      if (!character) return respond.refuse(managerTexts[language].noCharacter(link, bold(name)));
      const nameId = await savePrivateText(context, memberId, name);
      return resetting.ask(request, { memberId, nameId }, { name, character });
    },
    actions: [resetting.action],
  };
}

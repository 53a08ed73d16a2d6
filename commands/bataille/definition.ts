import type { SharedSlashCommand } from '@discordjs/builders';
import { choice, named, slash } from '../../src/discord/command.ts';
import type { SlashRequest } from '../../src/discord/request.ts';
import type { Terms } from '../../src/war/modes/stage-rules.ts';

export const definition: SharedSlashCommand = slash(
  'withTheBot',
  ['bataille', 'Joue à la bataille, contre un membre ou contre moi'],
  ['war', 'Play the card game War, against a member or me'],
)
  .addUserOption((option) =>
    named(
      option,
      ['adversaire', 'Un membre, ou moi ; sans adversaire, la table est ouverte à tous'],
      ['opponent', 'A member, or me; with no opponent, anyone can join'],
    ),
  )
  .addStringOption((option) =>
    named(
      option,
      ['mode', 'Classique par défaut ; en duel, tes choix et ton équipement comptent'],
      ['mode', 'Classic by default; in a duel, your choices and your gear count'],
    ).addChoices(
      choice('classique', 'classique', 'classic'),
      choice('duel', 'duel', 'duel'),
      choice('simulation', 'simulation', 'simulation'),
    ),
  )
  .addIntegerOption((option) =>
    named(option, ['paquet', '52 cartes par défaut, ou 32'], ['deck', '52 cards by default, or 32']).addChoices(
      choice(52, '52 cartes', '52 cards'),
      choice(32, '32 cartes', '32 cards'),
    ),
  )
  .addStringOption((option) =>
    named(
      option,
      ['ordre', "La plus forte figure sous l'As ; la Dame par défaut"],
      ['order', 'The highest face under the Ace; the Queen by default'],
    ).addChoices(
      choice('dame', 'la Dame bat le Roi', 'Queen beats King'),
      choice('roi', 'le Roi bat la Dame', 'King beats Queen'),
    ),
  )
  .addIntegerOption((option) =>
    named(
      option,
      ['mise', "L'or que chacun met en jeu, entre membres"],
      ['stake', 'The gold that each puts in, between members'],
    ).setMinValue(0),
  );

export function termsIn({ interaction: { options } }: SlashRequest): Terms {
  const mode = options.getString('mode');
  return {
    mode: mode === 'duel' || mode === 'simulation' ? mode : 'classic',
    size: options.getInteger('paquet') === 32 ? 32 : 52,
    order: options.getString('ordre') === 'roi' ? 'king' : 'queen',
    stake: options.getInteger('mise') ?? 0,
  };
}

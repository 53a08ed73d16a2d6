import type { SlashCommandStringOption } from '@discordjs/builders';
import { choice, named } from '../../src/discord/command.ts';
import type { SlashRequest } from '../../src/discord/request.ts';
import type { Direction } from '../../src/learning/progress-store.ts';

export function sideOption(option: SlashCommandStringOption): SlashCommandStringOption {
  return named(option, ['sens', 'Le côté que je te montre'], ['direction', 'The side that I show you']).addChoices(
    choice('cle', 'clé → valeur', 'key → value'),
    choice('valeur', 'valeur → clé', 'value → key'),
  );
}

export function sideIn({ interaction }: SlashRequest): Direction {
  return interaction.options.getString('sens') === 'valeur' ? 'value' : 'key';
}

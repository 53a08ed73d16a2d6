import type { SlashCommandStringOption } from '@discordjs/builders';
import { loadDictionaries } from '../../src/dictionary/dictionary-store.ts';
import { completeKey } from '../../src/dictionary/search-service.ts';
import type { Choice } from '../../src/discord/choice.ts';
import { named } from '../../src/discord/command.ts';
import type { CompleteRequest, SlashRequest } from '../../src/discord/request.ts';
import { KEY_LIMIT } from '../../src/limits/dictionary.ts';

export function keyOption(option: SlashCommandStringOption): SlashCommandStringOption {
  return named(option, ['cle', "Le mot ou l'expression"], ['key', 'The word or phrase'])
    .setRequired(true)
    .setMaxLength(KEY_LIMIT)
    .setAutocomplete(true);
}

export function keyIn({ interaction }: SlashRequest): string {
  return interaction.options.getString('cle', true);
}

export async function completeKeys({ interaction, context: { db }, memberId }: CompleteRequest): Promise<Choice[]> {
  const [open] = await loadDictionaries(db, memberId);
  const keys = await completeKey(db, open, interaction.options.getFocused());
  return keys.map((key) => ({ name: key, value: key }));
}

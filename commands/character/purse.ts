import { gramsOf } from '../../src/character/bag-rules.ts';
import { gearOf, type Character } from '../../src/character/character-rules.ts';
import { gauge } from '../../src/discord/markdown.ts';
import type { I18n } from '../../src/i18n/index.ts';

export function purseLines({ t }: I18n, character: Character): string[] {
  const grams = gramsOf(gearOf(character));
  return [
    t.character.purse(character.purse),
    t.character.load(grams, character.force),
    gauge(grams, character.force * 1000),
  ];
}

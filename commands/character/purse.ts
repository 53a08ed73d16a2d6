import { gramsOf } from '../../src/character/bag.ts';
import { gearOf, type Character } from '../../src/character/character.ts';
import { gauge } from '../../src/discord/markdown.ts';
import type { Voice } from '../../src/i18n/index.ts';

export function purseLines({ t }: Voice, character: Character): string[] {
  const grams = gramsOf(gearOf(character));
  return [
    t.character.purse(character.purse),
    t.character.load(grams, character.force),
    gauge(grams, character.force * 1000),
  ];
}

import { expect, test } from 'vitest';
import { mayImport } from '../../scripts/check-imports.ts';

test.for([
  ['commands/quiz/views.ts', 'discord.js', true],
  ['commands/quiz/views.ts', 'src/study/judge.ts', true],
  ['src/quiz/service.ts', 'src/study/judge.ts', true],
  ['src/quiz/service.ts', 'kysely', true],
  ['src/new/store.ts', 'src/character/purse.ts', true],
  ['bin/playground.ts', 'playground/index.ts', true],
  ['src/core/bot.ts', 'src/settings/settings.ts', false],
  ['src/core/bot.ts', 'src/new/store.ts', false],
  ['src/study/judge.ts', 'src/quiz/rules.ts', false],
  ['src/quiz/service.ts', 'commands/quiz/fr.ts', false],
  ['src/quiz/service.ts', '@discordjs/builders', false],
  ['src/new/store.ts', 'src/core/i18n/fr.ts', false],
  ['commands/quiz/views.ts', 'playground/index.ts', false],
  ['playground/index.ts', 'src/core/time.ts', false],
] as const)('%s importing %s is allowed: %s', ([file, imported, isAllowed]) => {
  expect(mayImport(file, imported)).toBe(isAllowed);
});

import { expect, test } from 'vitest';
import { createCommands } from '../../commands/index.ts';
import { runnables } from '../../playground/discord/index.ts';
import { linksTo } from '../../src/discord/links.ts';
import { TEXTS } from '../../src/i18n/index.ts';
import { readConfig } from '../../src/runtime/config.ts';
import { buttons } from '../support/member.ts';
import { startWorld } from '../support/world.ts';

test.each([
  ['en-US', ''],
  ['en-GB', 'fr'],
  ['fr', 'en'],
  ['de', ''],
])(
  'a reader in %s, with BOT_LANGUAGE=%s, reads in /aide the names that their picker offers',
  async (locale, forced) => {
    const world = await startWorld({ settings: { BOT_LANGUAGE: forced } });
    const alice = world.member('Alice', { locale });
    const { message, text } = await alice.run('aide');
    let pages = text;
    for (const { label } of buttons(message)) pages += `\n${(await alice.press(message, label)).text}`;

    const offered = world.discord.commands
      .filter(({ type, name }) => type === 1 && name !== 'aide')
      .flatMap((command) => runnables(command))
      .map(({ command, branch }) => [command, ...branch].map((part) => part.name_localizations?.[locale] ?? part.name))
      .map((names) => `/${names.join(' ')}`);
    const named = new RegExp(`(?:${offered.join('|')})\\b`, 'g');
    expect(new Set(pages.match(named))).toEqual(new Set(offered));
    expect(pages.replace(named, '')).not.toMatch(/\/[a-z]/);
    expect(pages).toMatch(locale.startsWith('en') ? /Add to dictionary[^]*\bdeck\b/ : /Ajouter au dico[^]*\bpaquet\b/);
  },
);

test('in English a hint has English options, and a mention only where the name is the registered one', async () => {
  const alice = (await startWorld()).member('Alice', { locale: 'en-GB' });
  await alice.run('dico capacite', { puissance: 0 });
  await alice.run('dico ajouter', { cle: 'a', valeur: 'b' });
  expect((await alice.run('dico ajouter', { cle: 'c', valeur: 'd' })).raw).toContain(
    '`/dictionary capacity` `power:1`',
  );
  const { raw } = await alice.run('aide');
  expect(raw.match(/(?<=<)\/[^:]+/g)).toEqual(['/quiz', '/shop']);
});

test('every text names only commands and options that exist, and never spells an option out', () => {
  const commands = createCommands(readConfig({}));
  const { en: link } = linksTo(commands, new Map());
  const sourceOf = (text: object | string | (() => string)): string =>
    typeof text === 'object' ? Object.values(text).map(sourceOf).join('\n') : String(text);
  const source = sourceOf(TEXTS);
  const uses = [...source.matchAll(/\blink(?:\.(option|menu))?\(["']([^"']+)["']/g)];
  expect(uses.length).toBeGreaterThan(100);
  for (const [, kind, path] of uses)
    expect((kind === 'option' || kind === 'menu' ? link[kind] : link)(path!)).toBeTruthy();
  expect(source).not.toMatch(/`\w+:(?:True|False|\$)/);
});

test('a hint names a choice as the picker does', () => {
  const links = linksTo(createCommands(readConfig({})), new Map());
  expect(TEXTS.en.lists.now.modes(links.en)).toContain('`mode:choice` or `mode:typed`');
  expect(TEXTS.en.lists.now.modes(links.fr)).toContain('`mode:choix` or `mode:écrit`');
  expect(TEXTS.fr.help.pages.dico(links.en)).toContain('`format:backup`');
});

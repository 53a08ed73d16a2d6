/// <reference types="vite/client" />
import { expect, test } from 'vitest';
import { dicoTexts } from '../../commands/dictionary/texts.ts';
import { commandsOf } from '../../commands/feature.ts';
import { listTexts } from '../../commands/lists/texts.ts';
import { runnables } from '../../playground/discord/index.ts';
import { linksTo } from '../../src/core/discord/registration.ts';
import { buttons } from '../support/member.ts';
import { allFeatures, startWorld } from '../support/world.ts';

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
  const commands = commandsOf(allFeatures());
  const { en: link } = linksTo(commands, new Map());
  const sourceOf = (text: object | string | (() => string)): string =>
    typeof text === 'object' ? Object.values(text).map(sourceOf).join('\n') : String(text);
  const source = sourceOf(import.meta.glob('../../{commands,src}/**/texts.ts', { eager: true }));
  const uses = [...source.matchAll(/\blink(?:\.(option|menu))?\(["']([^"']+)["']/g)];
  expect(uses.length).toBeGreaterThan(100);
  for (const [, kind, path] of uses)
    expect((kind === 'option' || kind === 'menu' ? link[kind] : link)(path!)).toBeTruthy();
  expect(source).not.toMatch(/`\w+:(?:True|False|\$)/);
});

test('a hint names a choice as the picker does', () => {
  const links = linksTo(commandsOf(allFeatures()), new Map());
  expect(listTexts.en.now.modes(links.en)).toContain('`mode:choice` or `mode:typed`');
  expect(listTexts.en.now.modes(links.fr)).toContain('`mode:choix` or `mode:écrit`');
  expect(dicoTexts.fr.help(links.en)).toContain('`format:backup`');
});

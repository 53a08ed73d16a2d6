// Rules that the code must keep: who may import what, an owner for every table, and texts that name real commands.

import { expect, test } from 'vitest';
import { commandsOf } from '../../commands/feature.ts';
import { quizTexts } from '../../commands/quiz/texts.ts';
import { storedData } from '../../commands/privacy/index.ts';
import { runnables } from '../../playground/discord/index.ts';
import { mayImport } from '../../scripts/check-imports.ts';
import { linksTo } from '../../src/core/discord/registration.ts';
import { buttons } from '../support/member.ts';
import { allFeatures, openServices, startWorld } from '../support/world.ts';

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

// Every table has an owner

function claims() {
  const domains = storedData(allFeatures());
  return domains.flatMap(({ personalTables = [], impersonalTables = [] }) => [...personalTables, ...impersonalTables]);
}

test('every table of the schema is claimed by exactly one domain, as personal or not', async () => {
  const { store } = await openServices();
  const tables = (await store.db.introspection.getTables()).map(({ name }) => name);
  expect(claims().toSorted()).toEqual(tables.toSorted());
});

test('no table that is declared impersonal has a column for a member', async () => {
  const { store } = await openServices();
  const domains = storedData(allFeatures());
  const impersonal: string[] = domains.flatMap(({ impersonalTables = [] }) => impersonalTables);
  const columns = (await store.db.introspection.getTables())
    .filter(({ name }) => impersonal.includes(name))
    .flatMap(({ name, columns }) => columns.map((column) => `${name}.${column.name}`));
  expect(columns.length).toBeGreaterThan(0);
  expect(columns.filter((column) => /(member|owner|learner|host|guest|user)_id$/.test(column))).toEqual([]);
});

// Commands named in texts

test.each([
  ['en-US', ''],
  ['en-GB', 'fr'],
  ['fr', 'en'],
  ['de', ''],
])(
  'a reader in %s, with BOT_LANGUAGE=%s, reads in /aide the names that their picker offers',
  async (locale, forced) => {
    const world = await startWorld({ settings: { BOT_LANGUAGE: forced } });
    const alice = world.member('Alice', { locale, manager: true });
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
    expect(pages).toMatch(locale.startsWith('en') ? /Add to dictionary[^]*\bstake\b/ : /Ajouter au dico[^]*\bmise\b/);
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
  expect(quizTexts.en.hints.tooFewAnswers(links.en)).toContain('`mode:typed`');
  expect(quizTexts.en.hints.tooFewAnswers(links.fr)).toContain('`mode:écrit`');
});

// The message box, against a bot that answers with the options that reached it.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Interaction } from 'discord.js';
import { expect, test } from 'vitest';
import { command, option } from '../playground/bare-bot.ts';
import { useBrowser } from './browser.ts';
import { textOf, type Tab } from './tab.ts';

const KEYS = ['avis public: à lire', 'chat', 'ordre public'];
const shown = option('public', { type: 5 });
const COMMANDS = [
  command('voir', { options: [option('cle', { required: true, autocomplete: true }), shown] }),
  command('donner', { options: [option('membre', { type: 6, required: true }), option('or', { type: 4 })] }),
  command('sac', { options: [option('membre', { type: 6 }), shown] }),
  command('quotidien', { name_localizations: { 'en-US': 'daily' } }),
];

async function answer(interaction: Interaction) {
  if (interaction.isAutocomplete()) {
    const typed = interaction.options.getFocused();
    // Slower than the next key.
    if (typed.startsWith('ordre')) await sleep(200);
    await interaction.respond(KEYS.filter((key) => key.startsWith(typed)).map((key) => ({ name: key, value: key })));
  } else if (interaction.isChatInputCommand()) {
    const given = interaction.options.data.map(({ name, user, value }) => `${name}=${user?.displayName ?? value}`);
    await interaction.reply([interaction.commandName, ...given].join(' '));
  }
}

const { openWith, visit } = useBrowser();
const open = () => openWith(COMMANDS, answer);
const received = async (tab: Tab, send: () => Promise<unknown>) => textOf((await tab.reply(send)).locator('.body'));
const notice = (tab: Tab) => textOf(tab.page.locator('#notice'));

test('a line means what was typed', async () => {
  const tab = await open();
  for (const [line, meaning] of [
    ['/donner membre:@Bruno or:1,000', 'donner membre=Bruno or=1000'],
    ['/donner membre:@Bruno or:1 000', 'donner membre=Bruno or=1000'],
    ['/donner @Alice 1', 'donner membre=Alice or=1'],
    ['/sac public', 'sac public=true'],
    [' /quotidien', 'quotidien'],
  ] as const)
    expect(await received(tab, () => tab.enter(line))).toBe(meaning);

  for (const [line, problem] of [
    ['/donner @Alice 1,5', '« or » attend une valeur de type « entier ».'],
    ['/donner @Alise 1', 'Pour « membre », choisis dans la liste.'],
    ['/sac tout', "« tout » n'est pas compris. Écris chaque valeur après le nom de son option : membre:…, public:…"],
    ['/quotidien vite', '« vite » est en trop.'],
    [' /absente', 'Aucune commande ne porte ce nom.'],
  ] as const) {
    await tab.enter(line);
    await expect.poll(() => notice(tab)).toBe(problem);
    expect(await tab.box.inputValue()).toBe(line);
  }
});

test("Tab completes a key before an option, and a picked key may hold an option's name", async () => {
  const tab = await open();
  const complete = async (typed: string, line: string) => {
    await tab.box.fill(typed);
    await tab.box.press('Tab');
    await expect.poll(() => tab.box.inputValue()).toBe(line);
  };
  await complete('/voir cle:ordre p', '/voir cle:ordre public ');
  await complete('/voir cle:chat p', '/voir cle:chat public:');
  await complete('/voir av', '/voir cle:avis public: à lire ');
  await tab.page.keyboard.type('public:non');
  expect(await received(tab, () => tab.box.press('Enter'))).toBe('voir cle=avis public: à lire public=false');
});

test('a notice goes when it is no longer true', async () => {
  const tab = await open();
  const { page } = tab;
  for (const moveOn of [
    () => tab.box.press('a'),
    () => page.locator('#slash').click(),
    () => page.getByRole('option', { name: 'public' }).click(),
    () => tab.switchTo('Bruno'),
    () => tab.switchTo('English'),
  ]) {
    await tab.enter('/sac tout');
    await expect.poll(() => notice(tab)).not.toBe('');
    await moveOn();
    await expect.poll(() => notice(tab)).toBe('');
  }
});

test("the page starts in the browser's language, and keeps the one chosen", async () => {
  const url = new URL((await open()).page.url()).origin;
  for (const [locale, language] of [
    ['fr-CA', 'fr'],
    ['de-DE', 'en'],
  ]) {
    const { page } = await visit({ url }, { locale });
    expect(await page.locator('html').getAttribute('lang')).toBe(language);
  }
  const tab = await visit({ url }, { locale: 'en-US' });
  expect(await textOf(tab.page.locator('#welcome'))).toMatch(/Welcome![^]*\/daily/);
  await tab.switchTo('Français');
  await tab.page.reload();
  await tab.page.getByText('Bienvenue').waitFor();
});

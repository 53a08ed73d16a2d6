// The page against a bot that is not Besace, and that uses every kind of component.
import { EventEmitter, on } from 'node:events';
import { readFileSync } from 'node:fs';
import { createCanvas } from '@napi-rs/canvas';
import type { ButtonInteraction, ChatInputCommandInteraction, Interaction, ModalSubmitInteraction } from 'discord.js';
import { describe, expect, test } from 'vitest';
import { button, command, option, row, text, v2, V2 } from '../playground/bare-bot.ts';
import { useBrowser } from './browser.ts';
import { buttonOf, DESKTOP, PHONE, textOf } from './tab.ts';

const COMMANDS = [
  command('écho', {
    name_localizations: { 'en-US': 'echo' },
    options: [
      option('mot', { required: true, autocomplete: true, name_localizations: { 'en-US': 'word' } }),
      option('nombre', { type: 4, max_value: 9 }),
      option('couleur', {
        choices: [
          { name: 'Rouge vif', value: 'red' },
          { name: 'Bleu', value: 'blue' },
        ],
      }),
      option('qui', { type: 6 }),
      option('fichier', { type: 11 }),
    ],
  }),
  command('tout'),
  command('gérer', { default_member_permissions: '32' }),
  { type: 3, name: 'Citer' },
];

const showcase = (commandId: string) => ({
  ...v2(
    Object.assign(
      { type: 17, accent_color: 0xff0000 },
      {
        components: [
          text(
            `## Title\n**bold** \\*plain\\* <@300000000000000002> </écho:${commandId}>\n> quote\n-# <t:${Math.floor(Date.now() / 1000) + 7200}:R>`,
          ),
          text('<img src=x onerror=alert(1)> [trap](javascript:alert(1))'),
          { type: 9, components: [text('- one\n- `two`')], accessory: button('Form') },
          { type: 14 },
          {
            type: 12,
            items: [
              { media: { url: 'attachment://a.png' }, description: 'A square' },
              { media: { url: 'https://site.invalid/a.png' } },
            ],
          },
          { type: 13, file: { url: 'attachment://a.csv' } },
          row({
            type: 3,
            custom_id: 'menu',
            placeholder: 'Pick',
            options: ['One', 'Two'].map((label) => ({ label, value: label })),
          }),
        ],
      },
    ),
  ),
  files: [
    { name: 'a.png', attachment: createCanvas(40, 40).toBuffer('image/png') },
    { name: 'a.csv', attachment: Buffer.from('a;b') },
  ],
});

const label = (name: string, component: object) => ({
  type: 18,
  label: name,
  component: { custom_id: name, ...component },
});
const FORM = {
  custom_id: 'form',
  title: 'A form',
  components: [label('Words', { type: 4, style: 2, value: 'prefilled' }), label('Sheet', { type: 19 })],
};

const download = async (url = '') => (await fetch(url)).text();

async function answer(interaction: Interaction) {
  if (interaction.isAutocomplete())
    return interaction.respond([{ name: `${interaction.options.getFocused()}… suggested`, value: 'hidden' }]);
  if (interaction.isStringSelectMenu()) return interaction.update(v2(text(`Picked ${interaction.values.join()}`)));
  if (interaction.isButton()) return interaction.showModal(FORM);
  if (interaction.isMessageContextMenuCommand())
    return interaction.reply(`Quoted ${interaction.targetMessage.content}`);
  if (interaction.isModalSubmit()) {
    const sheet = await download(interaction.fields.getUploadedFiles('Sheet')?.first()?.url);
    return interaction.reply({
      ...v2(text(`${interaction.fields.getTextInputValue('Words')} ${sheet}`)),
      flags: V2 | 64,
    });
  }
  if (!interaction.isChatInputCommand()) throw new Error('Unexpected interaction');
  if (interaction.commandName === 'tout') return interaction.reply(showcase(interaction.commandId));
  const values = interaction.options.data.map(async ({ attachment, user, value }) =>
    attachment ? download(attachment.url) : (user?.displayName ?? JSON.stringify(value)),
  );
  return interaction.reply(`${interaction.locale} ${(await Promise.all(values)).join(' ')}`);
}

const { openWith } = useBrowser();
const open = (screen = DESKTOP) => openWith(COMMANDS, answer, screen);

const SHEET = { name: 'my sheet.csv', mimeType: 'text/csv', buffer: Buffer.from('x;y') };

test('the picker fills every kind of option by keyboard alone', async () => {
  const tab = await open();
  const { keyboard } = tab.page;
  tab.page.on('filechooser', (chooser) => void chooser.setFiles(SHEET));
  await keyboard.type('/ech');
  await keyboard.press('Enter');
  await keyboard.type('ab');
  await tab.page.getByRole('option', { name: 'ab… suggested' }).waitFor();
  await keyboard.press('ArrowDown');
  await keyboard.press('Enter');
  await keyboard.press('Tab');
  await keyboard.type('7 cou');
  for (const key of ['Tab', 'ArrowDown', 'ArrowUp', 'Enter', 'Tab', 'b', 'r', 'Enter', 'Tab'])
    await keyboard.press(key);
  expect(await tab.box.inputValue()).toMatch(/ fichier:$/);
  await keyboard.press('Enter');
  await expect
    .poll(() => tab.box.inputValue())
    .toBe('/écho mot:ab… suggested nombre:7 couleur:Rouge vif qui:@Bruno fichier:my sheet.csv ');

  expect(await textOf(await tab.reply(() => keyboard.press('Enter')))).toContain('fr "hidden" 7 "red" Bruno x;y');
});

test('a wrong value is named, and the line stays to be mended', async () => {
  const tab = await open();
  for (const [line, problem] of [
    ['/écho mot:a nombre:10', '« nombre » vaut au plus 9.'],
    ['/écho mot:a nombre:dix', '« nombre » attend une valeur de type « entier ».'],
    ['/écho mot:a couleur:vert', 'Pour « couleur », choisis dans la liste.'],
    ['/absente', 'Aucune commande ne porte ce nom.'],
  ] as const) {
    await tab.enter(line);
    await expect.poll(() => textOf(tab.page.getByRole('alert'))).toBe(problem);
    expect(await tab.box.inputValue()).toBe(line);
  }
  expect(await tab.posts.count()).toBe(0);
});

test('the commands follow the member and the language', async () => {
  const tab = await open();
  const listed = async () => {
    await tab.box.fill('/');
    return tab.page.locator('#hints b').allInnerTexts();
  };
  expect(await listed()).toEqual(['/écho', '/tout', '/gérer']);
  await tab.switchTo('Bruno');
  await tab.switchTo('English');
  expect(await listed()).toEqual(['/echo', '/tout']);
  expect(await textOf(await tab.run('/echo word:a b'))).toMatch(/Bruno used \/echo[^]*en-GB "a b"/);

  // As on Discord, a mention shows the name that the bot wrote. A click fills in the reader's own.
  await (await tab.run('/tout')).locator('.body').getByRole('button', { name: '/écho' }).click();
  expect(await tab.box.inputValue()).toBe('/echo word:');
});

test.each([
  ['a desktop', DESKTOP],
  ['a phone', PHONE],
])('every component is drawn and works on %s', async (_, screen) => {
  const tab = await open(screen);
  const { page } = tab;
  const post = await tab.reply(() => page.locator('#welcome').getByRole('button', { name: '/tout' }).click());
  const shown = await textOf(post);
  expect(shown).toMatch(/Title\s+bold \*plain\* @Bruno \/écho\s+quote\s+dans 2 heures/);
  expect(shown).toContain('<img src=x onerror=alert(1)>');
  expect(await post.getByRole('link', { name: 'trap' }).count()).toBe(0);
  await expect.poll(() => page.evaluate('document.querySelector(".gallery img").naturalWidth')).toBe(40);
  expect(await page.evaluate('scroller.scrollWidth - scroller.clientWidth')).toBe(0);

  const [file] = await Promise.all([page.waitForEvent('download'), post.getByRole('link', { name: 'a.csv' }).click()]);
  expect([file.suggestedFilename(), readFileSync(await file.path(), 'utf8')]).toEqual(['a.csv', 'a;b']);

  await post.locator('.body').getByRole('button', { name: '/écho' }).click();
  expect(await tab.box.inputValue()).toBe('/écho mot:');
  await tab.box.fill('');

  await post.getByRole('button', { name: 'Form' }).click();
  await page.getByLabel('Sheet').setInputFiles(SHEET);
  const secret = await tab.reply(() => page.getByRole('dialog').getByRole('button', { name: 'Envoyer' }).click());
  expect(await textOf(secret)).toMatch(/prefilled x;y\s+Visible par toi uniquement/);
  await secret.getByRole('button', { name: 'Rejeter le message' }).click();
  await expect.poll(() => tab.posts.count()).toBe(1);

  await post.getByLabel('Pick').selectOption('Two');
  await expect.poll(() => textOf(post)).toContain('Picked Two');
});

test("a message command acts on a member's message", async () => {
  const tab = await open();
  const said = await tab.run('<b>Bonjour</b>');
  await said.getByLabel('Applications').click();
  expect(await textOf(await tab.reply(() => said.getByRole('button', { name: 'Citer' }).click()))).toContain(
    'Quoted <b>Bonjour</b>',
  );
});

describe('with a bot that each test answers by hand', () => {
  const form = (title: string) => ({
    custom_id: 'form',
    title,
    components: [{ type: 18, label: 'Words', component: { type: 4, style: 1, custom_id: 'words', value: 'a' } }],
  });

  async function openByHand(screen: typeof DESKTOP = PHONE) {
    const bot = new EventEmitter();
    const arrivals = on(bot, 'interaction');
    const tab = await openWith([command('go')], (interaction) => bot.emit('interaction', interaction), screen);
    const next = async <Kind = ButtonInteraction>(): Promise<Kind> => (await arrivals.next()).value[0];
    async function run() {
      await tab.enter('/go');
      return next<ChatInputCommandInteraction>();
    }
    const show = (...components: { type: number }[]) => tab.reply(async () => (await run()).reply(v2(...components)));
    const focused = () => textOf(tab.page.locator(':focus'));
    return { tab, page: tab.page, next, run, show, focused };
  }

  test('a deferred answer and its status take one place, and a press pulses until it is acknowledged', async () => {
    const { tab, page, next, run } = await openByHand();
    const asked = await run();
    await asked.deferReply({ flags: 64 });
    const post = tab.posts.first();
    await expect.poll(() => textOf(post)).toMatch(/réfléchit…\s+Visible par toi/);
    await asked.editReply(v2(text('⏳ Working')));
    await expect.poll(() => textOf(post.locator('.body'))).toBe('⏳ Working');
    await asked.editReply(v2(row(button('again'))));

    for (const end of ['editReply', 'followUp'] as const) {
      await buttonOf(post, 'again').tap();
      const press = await next();
      expect(await page.locator('.pressed').count()).toBe(1);
      await press.deferUpdate();
      await tab.settled();
      const before = await post.elementHandle();
      await press[end](v2(row(button('again'))));
      if (end === 'editReply') await before?.waitForElementState('hidden');
    }
    await expect.poll(() => tab.posts.count()).toBe(2);
    expect(await textOf(page.locator('#notice'))).toBe('');
  });

  test('the focus stays on the same control, disabled or not, and never passes to another', async () => {
    const { tab, page, next, show, focused } = await openByHand(DESKTOP);
    const shop = (version: number, names: string[], disabled = false) =>
      names.map((name) => ({
        type: 9,
        components: [text(name)],
        accessory: { ...button(`${name} ${version}`), label: 'Buy', disabled },
      }));
    const post = await show(...shop(0, ['bow', 'cape', 'torch']));
    async function enter(...redrawn: { type: number }[]) {
      await tab.settled();
      const before = await post.elementHandle();
      await page.keyboard.press('Enter');
      const press = await next();
      await press.update(v2(...redrawn));
      await before?.waitForElementState('hidden');
      return press;
    }
    await post.locator('.button').nth(1).focus();
    expect((await enter(...shop(1, ['axe', 'bow', 'cape', 'torch']))).customId).toBe('cape 0');
    const press = await enter(...shop(2, ['cape', 'torch'], true));
    expect(press.customId).toBe('cape 1');

    expect([await focused(), await page.locator(':focus').isDisabled()]).toEqual(['Buy', true]);
    await tab.settled();
    await page.keyboard.press('Enter');
    await press.editReply(v2(...shop(3, ['bow', 'cape', 'torch'])));
    await post.getByText('bow').waitFor();
    expect((await enter(...shop(4, ['bow', 'torch']))).customId).toBe('cape 3');

    expect(await page.evaluate('document.activeElement.tagName')).toBe('ARTICLE');
    await page.keyboard.press('Tab');
    expect(await focused()).toBe('/go');
    expect(tab.sent).toEqual(['run', 'use', 'use', 'use']);
  });

  test('a link to a message shows it in the page, or says that it is not there', async () => {
    const { tab, page, run, show } = await openByHand();
    const asked = await run();
    await asked.reply(v2(text('target')));
    const { url } = await asked.fetchReply();
    const target = tab.posts.first();
    await target.waitFor();
    await show(text('filler\n'.repeat(80)));
    const links = await show(
      text(`[masked](${url}) ${url} [lost](${url}0)`),
      row({ type: 2, style: 5, label: 'button', url }),
    );
    const isHighlighted = () => target.evaluate((post) => post.classList.contains('linked'));
    const isInView = async () => (await target.boundingBox())!.y > 0;

    for (const name of ['masked', url, 'button']) {
      const link = links.getByRole('link', { name, exact: true });
      // This comes before the click, so that a failure opens no other site.
      expect(await link.getAttribute('href')).toMatch(/^#/);
      await links.getByRole('link', { name: 'lost' }).click();
      expect(await textOf(page.locator('#notice'))).toContain("n'est pas dans");
      expect([await isInView(), await isHighlighted()]).toEqual([false, false]);
      await link.click();
      expect([await isInView(), await isHighlighted()]).toEqual([true, true]);
      expect(await textOf(page.locator('#notice'))).toBe('');
    }
    await asked.editReply(v2(text('redrawn')));
    await target.getByText('redrawn').waitFor();
    expect(await isHighlighted()).toBe(true);
  });

  test('one form opens at a time, keeps its problems, and gives the focus back', async () => {
    const { tab, page, next, run, show, focused } = await openByHand(DESKTOP);
    const post = await show(row(button('edit')));
    const late = await run();
    const dialog = page.getByRole('dialog');
    await buttonOf(post, 'edit').click();
    await (await next()).showModal(form('First'));
    await dialog.waitFor();
    const answered = page.waitForResponse(/actions/, { timeout: 4000 });
    await late.showModal(form('Second'));
    await (await answered).finished();

    await page.route(/actions/, (route) => route.abort(), { times: 1 });
    await buttonOf(dialog, 'Envoyer').click();
    await expect.poll(() => textOf(dialog)).toMatch(/^First[^]*ne répond pas/);
    await buttonOf(dialog, 'Envoyer').dblclick();
    const sent = await next<ModalSubmitInteraction>();
    if (sent.isFromMessage()) await sent.update(v2(text('edited'), row(button('edit'))));
    await dialog.waitFor({ state: 'detached' });
    await post.getByText('edited').waitFor();
    expect([await page.locator('dialog').count(), await textOf(page.locator('#notice'))]).toEqual([0, '']);
    expect(tab.sent).toEqual(['run', 'run', 'use', 'submit', 'submit']);
    expect(await focused()).toBe('edit');
  });
});

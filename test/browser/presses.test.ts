// What the page does with a press, against a bot that each test answers by hand.
import { EventEmitter, on } from 'node:events';
import type { ButtonInteraction, ChatInputCommandInteraction, ModalSubmitInteraction } from 'discord.js';
import { expect, test } from 'vitest';
import { button, command, row, text, v2, V2 } from '../playground/bare-bot.ts';
import { useBrowser } from './browser.ts';
import { buttonOf, DESKTOP, PHONE, textOf } from './tab.ts';

const { openWith } = useBrowser();

const form = (title: string) => ({
  custom_id: 'form',
  title,
  components: [{ type: 18, label: 'Words', component: { type: 4, style: 1, custom_id: 'words', value: 'a' } }],
});

async function open(screen: typeof DESKTOP = PHONE) {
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

test('a message takes no press while it is busy or has just been redrawn, and then takes one again', async () => {
  const { tab, next, show } = await open();
  const post = await show(row(button('one'), button('two')));
  const two = await tab.pointOf(buttonOf(post, 'two'));
  await buttonOf(post, 'one').tap();
  const first = await next();
  await tab.page.waitForTimeout(500);
  await tab.page.touchscreen.tap(two.x, two.y);
  await buttonOf(post, 'two').press('Enter');
  await first.update(v2(row(button('three'))));

  await tab.doubleTap(buttonOf(post, 'three'), async () => {
    await (await next()).update(v2(row(button('four'))));
    await buttonOf(post, 'four').waitFor();
  });
  expect(tab.sent).toEqual(['run', 'use', 'use']);
  await buttonOf(post, 'four').tap();
  await (await next()).update(v2(row(button('five'))));
  // Here the pause runs its course.
  await buttonOf(post, 'five').tap();
  expect((await next()).customId).toBe('five');
});

test('a message that another has moved takes no press', async () => {
  const { tab, run, show } = await open();
  await show(text('line\n'.repeat(30)), row(button('first')));
  const secret = async () => (await run()).reply({ ...v2(text('secret')), flags: V2 | 64 });
  await tab.reply(secret);
  const last = await tab.reply(secret);
  await tab.doubleTap(last.getByRole('button', { name: 'Rejeter' }), () => last.waitFor({ state: 'detached' }));
  expect(await tab.posts.count()).toBe(2);
});

test('a deferred answer and its status take one place, and a deferred press stays busy until its answer', async () => {
  const { tab, page, next, run } = await open();
  const asked = await run();
  await asked.deferReply({ flags: 64 });
  const post = tab.posts.first();
  await expect.poll(() => textOf(post)).toMatch(/réfléchit…\s+Visible par toi/);
  await asked.editReply(v2(text('⏳ Working')));
  await expect.poll(() => textOf(post.locator('.body'))).toBe('⏳ Working');
  await asked.editReply(v2(row(button('again'))));

  for (const end of ['editReply', 'followUp'] as const) {
    await tab.settled();
    await buttonOf(post, 'again').tap();
    const press = await next();
    await press.deferUpdate();
    await page.waitForTimeout(600);
    expect(await page.locator('[aria-busy] .pressed').count()).toBe(1);
    await press[end](v2(row(button('again'))));
    await expect.poll(() => page.locator('.pressed').count(), { timeout: 4000 }).toBe(0);
  }
  expect([await tab.posts.count(), await textOf(page.locator('#notice'))]).toEqual([2, '']);
});

test('the focus stays on the same control, disabled or not, and never passes to another', async () => {
  const { tab, page, next, show, focused } = await open(DESKTOP);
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

test('a key held down presses once', async () => {
  const { tab, page, next, show } = await open(DESKTOP);
  await buttonOf(await show(row(button('buy'))), 'buy').focus();
  await tab.settled();
  await page.keyboard.down('Enter');
  await (await next()).update(v2(row(button('buy'))));
  await tab.settled();
  await page.keyboard.down('Enter');
  await tab.settled();
  expect(tab.sent).toEqual(['run', 'use']);
});

test('one form opens at a time, keeps its problems, and gives the focus back', async () => {
  const { tab, page, next, run, show, focused } = await open(DESKTOP);
  const post = await show(row(button('edit')));
  const late = await run();
  const dialog = page.getByRole('dialog');
  await tab.doubleTap(buttonOf(post, 'edit'), async () => {
    await (await next()).showModal(form('First'));
    await dialog.waitFor();
  });
  const answered = page.waitForResponse(/actions/, { timeout: 4000 });
  await late.showModal(form('Second'));
  await (await answered).finished();

  await page.route(/actions/, (route) => route.abort(), { times: 1 });
  await buttonOf(dialog, 'Envoyer').click();
  await expect.poll(() => textOf(dialog)).toMatch(/^First[^]*ne répond pas/);
  await tab.doubleTap(buttonOf(dialog, 'Envoyer'), async () => {
    const sent = await next<ModalSubmitInteraction>();
    if (sent.isFromMessage()) await sent.update(v2(text('edited'), row(button('edit'))));
    await dialog.waitFor({ state: 'detached' });
  });
  await post.getByText('edited').waitFor();
  expect([await page.locator('dialog').count(), await textOf(page.locator('#notice'))]).toEqual([0, '']);
  expect(tab.sent).toEqual(['run', 'run', 'use', 'submit', 'submit']);
  expect(await focused()).toBe('edit');
});

// The real bot, in its own process, used through the page. It runs with DOUBLE_TAP_MS=0, so a test can press at once.
import { expect, test } from 'vitest';
import { startBesace as start, useBrowser } from './browser.ts';
import { buttonOf, PHONE, textOf } from './tab.ts';

const { visit } = useBrowser();

test('a word is added, completed and read back, by its owner alone', async () => {
  const tab = await visit(await start());
  const { page } = tab;
  const added = await tab.reply(() => page.locator('#welcome').getByRole('button', { name: '/dico ajouter' }).click());
  expect(await textOf(added)).toMatch(/Mot ajouté\.\s+chat\s+cat/);

  await tab.enter('/dico ajouter cle:Cœur');
  await page.getByRole('dialog').getByLabel('Traduction').fill('**heart**\n<b>core</b>');
  await tab.reply(() => buttonOf(page.getByRole('dialog'), 'Envoyer').click());

  await tab.box.fill('/dico voir cle:coe');
  await page.getByRole('option', { name: 'Cœur' }).click();
  expect(await textOf(await tab.reply(() => tab.box.press('Enter')))).toContain('Cœur\n**heart**\n<b>core</b>');

  await tab.switchTo('Bruno');
  await tab.switchTo('English');
  expect(await tab.posts.count()).toBe(0);
  const missed = await tab.run('/dico voir cle:chat');
  expect(await textOf(missed)).toContain('chat is not in your dictionary');
  const link = missed.getByRole('link', { name: 'Wiktionary' });
  expect(await link.getAttribute('href')).toBe('https://en.wiktionary.org/w/index.php?search=chat');
});

test('on a phone, the shop sells until it refuses, and a refusal costs nothing', async () => {
  const tab = await visit(await start(), PHONE);
  const shop = await tab.run('/shop');
  const buy = async (item: string) => {
    await tab.pick(shop, item);
    return textOf(shop);
  };
  expect(await textOf(shop)).toMatch(/Bonjour Alice ![^]*Aucun item[^]*Bourse : 20 po/);
  expect(await buy('Épée')).toMatch(/Bourse : 15 po[^]*6,5 \/ 10 kg[^]*Item ajouté au sac/);
  expect(await buy('Bouclier')).toMatch(/Bourse : 15 po[^]*6,5 \/ 10 kg[^]*Item trop lourd/);
  expect(await buy('Arc court')).toContain('Bourse : 8 po');
  expect(await buy('Potion')).toContain('Bourse : 4 po');
  expect(await buy('Épée')).toMatch(/Bourse : 4 po[^]*Pas assez de pièces d'or/);
  await buy('Torche');
  await buy('Torche');
  expect(await buy('Torche')).toMatch(/Bourse : 2 po[^]*Sac plein/);
  expect(await tab.page.evaluate('scroller.scrollWidth - scroller.clientWidth')).toBe(0);
});

test('two members, a tab each, play a game to its end and are paid', async () => {
  const playground = await start();
  const [alice, bruno] = [await visit(playground), await visit(playground, PHONE)];
  await bruno.switchTo('Bruno');
  const hers = await alice.run('/bataille adversaire:@Bruno');
  const his = bruno.posts.first();
  await bruno.press(his, 'Accepter');
  await alice.press(hers, 'Jouer');
  await expect.poll(() => textOf(his)).toContain('On attend Bruno.');
  await bruno.press(his, 'Jouer');
  await expect.poll(() => textOf(hers)).toContain('Pli 1\n');

  await alice.press(hers, /Jusqu.au bout/);
  await bruno.press(his, /Jusqu.au bout/);
  await expect.poll(() => textOf(hers)).toMatch(/(gagne|Match nul) en \d+ plis/);
  await hers.getByRole('img', { name: /^Courbe des deux tas/ }).waitFor();
  expect(await alice.page.evaluate('document.querySelector(".gallery img").naturalWidth')).toBeGreaterThan(0);

  const winner = /(\w+) gagne en/.exec(await textOf(hers))?.[1];
  expect(await textOf(await alice.run('/sac'))).toContain(`Bourse : ${winner === 'Alice' ? 23 : 21} po`);
  expect(await textOf(await bruno.run('/sac'))).toContain(`Bourse : ${winner === 'Bruno' ? 23 : 21} po`);
});

test('after a restart the open page comes back, with the word, the bag and the game', async () => {
  const playground = await start();
  const tab = await visit(playground);
  await tab.run('/dico ajouter cle:chat valeur:cat');
  await tab.run('/shop objet:epee');
  const table = await tab.run('/bataille adversaire:@Besace');
  await tab.press(table, 'Jouer');

  await playground.stop();
  await tab.page.getByText('Hors ligne').waitFor();
  await buttonOf(table, 'Jouer').click();
  await tab.page.getByText('Le bac à sable ne répond pas').waitFor();
  await playground.start();
  await tab.page.getByText('En ligne').waitFor();
  expect(await textOf(tab.page.locator('#notice'))).toBe('');

  await expect.poll(() => tab.page.evaluate('document.querySelector(".gallery img").naturalWidth')).toBeGreaterThan(0);
  await tab.press(table, 'Jouer');
  await expect.poll(() => textOf(table)).toContain('Pli 2\n');
  expect(await textOf(await tab.run('/dico voir cle:chat'))).toContain('chat\ncat');
  expect(await textOf(await tab.run('/sac'))).toMatch(/Épée[^]*Bourse : 15 po/);
});

test('a form that is open during a restart keeps its text, and is sent once the playground is back', async () => {
  const playground = await start();
  const tab = await visit(playground);
  const dialog = tab.page.getByRole('dialog');
  await tab.enter('/dico ajouter cle:chat');
  await dialog.locator('textarea').first().fill('tomcat');

  await playground.stop();
  await tab.page.getByText('Hors ligne').waitFor();
  await playground.start();
  await tab.page.getByText('En ligne').waitFor();

  expect(await textOf(await tab.reply(() => buttonOf(dialog, 'Envoyer').click()))).toContain('tomcat');
});

test('a day on, the bot and the page agree on the time, even after a restart', async () => {
  const playground = await start();
  const tab = await visit(playground, PHONE);
  const first = await tab.run('/quotidien');
  const sentAt = async (post = first) => Date.parse((await post.locator('header time').getAttribute('datetime'))!);

  await tab.page.getByRole('button', { name: 'Outils' }).click();
  // A day lasts 25 hours when the clocks go back.
  for (const name of ['+1 jour', '+1 heure']) {
    await tab.page.getByRole('button', { name }).click();
    await tab.settled();
  }
  await first.locator('time.relative', { hasText: 'il y a' }).waitFor();
  await playground.stop();
  await playground.start();
  await tab.page.reload();
  await first.waitFor();

  const second = await tab.run('/quotidien');
  expect(await textOf(second)).toContain('Voici ton or du jour');
  expect((await sentAt(second)) - (await sentAt())).toBeGreaterThan(25 * 3_600_000);
});

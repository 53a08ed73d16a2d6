// Redraws the README's pictures by using the real bot in the playground.
import { mkdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Locator } from 'playwright-core';
import { RealPlayground } from '../test/browser/real-playground.ts';
import { buttonOf, launchChromium, Tab } from '../test/browser/tab.ts';

const FOLDER = fileURLToPath(new URL('../docs/images/', import.meta.url));
/** Tall enough for a whole message, and the same for all, so that they sit side by side. */
const SCREEN = { viewport: { width: 460, height: 1120 } };

const WORDS = `flâner;to stroll with no goal
retrouvailles;meeting again after a long time
chez;at the home of
chouette;an owl, or: great!
chuchoter;to whisper`;

async function dico(tab: Tab): Promise<void> {
  const form = tab.page.getByRole('dialog');
  await tab.run('/dico ajouter cle:dépaysement valeur:the feeling of being far from home');
  await tab.enter('/dico importer');
  await form.getByRole('textbox').fill(WORDS);
  await tab.reply(() => buttonOf(form, 'Envoyer').click());
  await tab.press(await tab.run('/dico reviser'), 'Voir la réponse');
  await tab.box.fill('/dico voir cle:flaner');
  await tab.box.press('Escape');
}

async function shop(tab: Tab): Promise<void> {
  const menu = await tab.run('/shop');
  for (const item of ['Torche', 'Épée'])
    await tab.press(menu, menu.locator('.section', { hasText: item }).locator('.button'));
}

async function playRound(tab: Tab, table: Locator): Promise<void> {
  const cards = table.locator('.button.primary');
  const faces = cards.filter({ hasText: /[ADRV]/ });
  await tab.press(table, ((await faces.count()) > 0 ? faces : cards).first());
}

async function duel(tab: Tab): Promise<void> {
  for (const item of ['Épée', 'Potion de vie', 'Anneau cabossé']) {
    const receipt = await tab.run(`/shop objet:${item}`);
    await tab.press(receipt, receipt.getByRole('button', { name: 'Rejeter le message' }));
  }
  const table = await tab.run('/bataille adversaire:@Besace mode:duel');
  await playRound(tab, table);
  await playRound(tab, table);
}

mkdirSync(FOLDER, { recursive: true });
const browser = await launchChromium();
for (const [name, stage] of Object.entries({ dico, shop, duel })) {
  const playground = new RealPlayground();
  try {
    const tab = await Tab.open(browser, (await playground.start()).url, SCREEN);
    await stage(tab);
    await tab.page.mouse.move(0, 0);
    await tab.page.evaluate('welcome.style.visibility = "hidden"; scroller.scrollTop = 0');
    await tab.page.screenshot({
      path: `${FOLDER}${name}.png`,
      animations: 'disabled',
    });
    await tab.page.close();
    console.log(`docs/images/${name}.png`);
  } finally {
    await playground.remove();
  }
}
await browser.close();

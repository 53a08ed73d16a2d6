// Redraws the README's pictures by using the real bot in the playground.
import { mkdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Locator } from 'playwright-core';
import { buttonOf, launchChromium, RealPlayground, Tab } from '../test/browser/tab.ts';

const FOLDER = fileURLToPath(new URL('../docs/images/', import.meta.url));
/** A phone's screen, the same for all, so that they sit side by side. */
const SCREEN = { viewport: { width: 400, height: 810 }, deviceScaleFactor: 1.5 };

function dismiss(tab: Tab, post: Locator): Promise<void> {
  return tab.press(post, post.getByRole('button', { name: 'Rejeter le message' }));
}

async function dico(tab: Tab): Promise<void> {
  const shelf = await tab.run('/listes');
  const first = await tab.reply(() => shelf.locator('.button', { hasText: 'Suivre' }).nth(1).click());
  await dismiss(tab, first);
  await dismiss(tab, shelf);
  await tab.run('/dico ajouter cle:le loyer valeur:rent note:The rent is due on Monday. chapitre:La maison');
  await tab.press(await tab.run('/dico reviser dico:quotidien mode:choix'), /hello/);
}

async function quiz(tab: Tab): Promise<void> {
  const lobby = await tab.run('/quiz dico:Verbes irréguliers anglais secondes:6');
  await tab.page.evaluate('document.getElementById("fill-quiz").click()');
  await lobby.getByText('20 joueurs').waitFor();
  await tab.press(lobby, 'Lancer');
  await buttonOf(lobby, 'Rejouer').waitFor({ timeout: 180_000 });
}

async function playRound(tab: Tab, table: Locator): Promise<void> {
  const cards = table.locator('.button.primary:enabled', { hasText: /[♠♦♥♣]/ });
  const faces = cards.filter({ hasText: /[ADRV]/ });
  await tab.press(table, ((await faces.count()) > 0 ? faces : cards).first());
}

async function duel(tab: Tab): Promise<void> {
  for (const item of ['Épée', 'Potion de vie', 'Anneau cabossé'])
    await dismiss(tab, await tab.run(`/shop objet:${item}`));
  const table = await tab.run('/bataille adversaire:@Besace mode:duel');
  await playRound(tab, table);
  await playRound(tab, table);
}

mkdirSync(FOLDER, { recursive: true });
const browser = await launchChromium();
for (const [name, stage] of Object.entries({ dico, quiz, duel })) {
  const playground = new RealPlayground();
  try {
    const tab = await Tab.open(browser, (await playground.start()).url, SCREEN);
    await stage(tab);
    await tab.page.mouse.move(0, 0);
    await tab.page.evaluate('welcome.style.visibility = "hidden"; scroller.scrollTop = scroller.scrollHeight');
    await tab.page.locator('#scroller').screenshot({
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

// Each screen, double-tapped on a phone. `tapTwice` checks that the page drops the second tap, and gives what it hit.
import type { Locator } from 'playwright-core';
import { expect, test } from 'vitest';
import { MINUTE_MS } from '../../src/time/calendar.ts';
import { useBrowser } from './browser.ts';
import { tapTwice } from './finger.ts';
import { buttonOf, textOf, type Tab } from './tab.ts';

const { openBesace } = useBrowser();

async function start() {
  const { visit, world } = await openBesace();
  return { alice: await visit('Alice'), visit, world };
}

async function paste(tab: Tab, lines: string[]) {
  const form = tab.page.getByRole('dialog');
  await tab.enter('/dico importer');
  await form.getByRole('textbox').fill(lines.join('\n'));
  return tab.reply(() => buttonOf(form, 'Envoyer').click());
}

/** Double-taps these buttons in turn, and finds nothing under the finger after any. */
async function meetsNothing(tab: Tab, post: Locator, ...buttons: (string | RegExp | Locator)[]) {
  for (const button of buttons) expect.soft(await tapTwice(tab, post, button), String(button)).toEqual([]);
}

const beside = (post: Locator, item: string) => post.locator('.section', { hasText: item }).locator('.button').first();

test('a revision grades no card unseen, and does not end by itself', async () => {
  const { alice } = await start();
  await paste(alice, ['chat;cat', 'chien;dog', `flâner;${'to stroll '.repeat(20)}`, 'or;gold', 'sac;bag', 'roi;king']);
  const sitting = await alice.run('/dico reviser');
  for (const grade of [0, 1, 2, 3])
    await meetsNothing(alice, sitting, 'Voir la réponse', sitting.locator('.button').nth(grade));
  await meetsNothing(alice, sitting, 'Terminer');
  expect(await textOf(sitting)).toContain('4 cartes');
  await meetsNothing(alice, sitting, 'Continuer');
  while ((await buttonOf(sitting, 'Voir la réponse').count()) > 0)
    await meetsNothing(alice, sitting, 'Voir la réponse', 'Facile');
});

const WORDS = ['chat;cat', 'chien;dog', 'or;gold', 'sac;bag', 'roi;king'];

test('a second tap on a choice meets only a choice, which « Revenir » can take back', async () => {
  const { alice } = await start();
  await alice.run('/dico reglages nouvelles:2');
  await paste(alice, WORDS);
  const sitting = await alice.run('/dico reviser mode:choix');
  for (const met of await tapTwice(alice, sitting, /^cat$/)) expect(met).toMatch(/^(cat|dog|gold|bag|king)$/);
  await meetsNothing(alice, sitting, /^dog$/, 'Revenir', /^dog$/, 'Encore 10');
  expect(await textOf(sitting)).toContain('Carte 1 / 3');
  for (const label of ['Je ne sais pas', 'Mettre de côté'])
    expect(await tapTwice(alice, sitting, label)).toEqual([label]);
  await meetsNothing(alice, sitting, 'Revenir', 'Terminer', 'Continuer');
  await meetsNothing(alice, await alice.run('/dico progres'), 'Réviser ces mots');
});

test('a typed answer is judged once, overruled once and taken back once', async () => {
  const { alice } = await start();
  const form = alice.page.getByRole('dialog');
  await paste(alice, WORDS);
  const sitting = await alice.run('/dico reviser mode:écrit');
  expect(await tapTwice(alice, sitting, 'Répondre')).toEqual(['Répondre']);
  await form.getByRole('textbox').fill('kitten');
  await tapTwice(alice, form, 'Envoyer');
  await sitting.getByText('kitten').waitFor();
  await meetsNothing(alice, sitting, /J.avais raison/);
  expect(await textOf(sitting)).toMatch(/Juste[^]*Carte 2 \/ 5/);
  await meetsNothing(alice, sitting, 'Revenir');
  expect(await textOf(sitting)).toContain('Carte 1 / 5');
});

test('an edit, a deletion and their undoing are each done once', async () => {
  const { alice } = await start();
  const form = alice.page.getByRole('dialog');
  const entry = await alice.run('/dico ajouter cle:chat valeur:cat');
  const { x, y } = await alice.pointOf(buttonOf(entry, 'Modifier'));
  expect(await tapTwice(alice, entry, 'Modifier')).toEqual(['Modifier']);
  await form.getByLabel('Valeur').fill('tomcat');
  await tapTwice(alice, form, 'Envoyer');
  await entry.getByText('tomcat').waitFor();
  expect(await alice.pointOf(buttonOf(entry, 'Modifier'))).toEqual({ x, y });
  await meetsNothing(alice, entry, /^Annuler$/, /annulation/);

  const card = await alice.run('/dico voir cle:chat');
  expect(await textOf(card)).toContain('tomcat');
  await meetsNothing(alice, card, 'Supprimer', /^Annuler$/, /annulation/);
  expect(await textOf(await alice.run('/dico liste'))).toMatch(/DEBUT\s+FIN/);
});

test('a confirmation is answered once, and is not undone or given unread', async () => {
  const { alice, world } = await start();
  await meetsNothing(alice, await paste(alice, ['chat;cat', 'chien;dog']), /^Annuler$/, /annulation/);
  await meetsNothing(alice, await alice.run('/dico vider'), 'Non, garder');

  const emptying = await alice.run('/dico vider');
  world.now += 16 * MINUTE_MS;
  await meetsNothing(alice, emptying, 'Confirmer', 'Confirmer');
  expect(await textOf(emptying)).toContain('2 entrées');
  await meetsNothing(alice, emptying, /^Annuler$/);

  await meetsNothing(alice, await alice.run('/dico ouvrir nom:Anglais'), 'Supprimer', 'Confirmer', /^Annuler$/);
  await alice.run('/quotidien');
  for (const line of ['/gestion effacer @Alice', '/donnees supprimer'])
    await meetsNothing(alice, await alice.run(line), 'Confirmer');
});

test('a copy replaces no value unread', async () => {
  const { alice, visit } = await start();
  const bruno = await visit('Bruno');
  await bruno.run('/dico ajouter cle:chat valeur:tomcat');
  await alice.run('/dico ajouter cle:chat valeur:cat');
  const shared = await bruno.reply(() => alice.run('/dico voir cle:chat public:oui'));
  expect(await tapTwice(bruno, shared, 'Copier')).not.toContain('Confirmer');
  await meetsNothing(bruno, bruno.posts.last(), 'Confirmer');
});

test('the shop and the bag keep each row under the finger', async () => {
  const { alice } = await start();
  const shop = await alice.run('/shop');
  const outcomes = [];
  for (const item of ['Épée', 'Bouclier', 'Arc court', 'Potion', 'Épée', 'Torche', 'Torche', 'Torche']) {
    expect.soft(await tapTwice(alice, shop, beside(shop, item))).toEqual([expect.stringContaining(item)]);
    outcomes.push(await textOf(shop));
  }
  expect(outcomes.join()).toMatch(/ajouté[^]*trop lourd[^]*Pas assez[^]*Sac plein[^]*Bourse : 2 po/);
  await meetsNothing(alice, shop, 'Quitter');

  const bag = await alice.run('/sac');
  await meetsNothing(alice, bag, ...['3 · ', '1 · ', '5 · '].map((slot) => beside(bag, slot)));
  expect(await bag.locator('.section .button:enabled').count()).toBe(2);

  await alice.run('/gestion or @Alice 200');
  await alice.run('/gestion objet nom:Rubis prix:40 poids:0');
  await alice.run('/shop objet:Rubis');
  const richer = await alice.run('/sac');
  expect(await tapTwice(alice, richer, richer.locator('.row .button').first())).toEqual([
    expect.stringContaining('entraîner'),
  ]);
  await meetsNothing(alice, richer, beside(richer, 'Rubis'));
  await meetsNothing(alice, alice.posts.last(), 'Confirmer');
});

test('a pager turns one page, and stays under the finger', async () => {
  const { alice } = await start();
  await paste(
    alice,
    Array.from({ length: 55 }, (_, rank) => `mot ${rank};word ${'long '.repeat(rank % 7)}`),
  );
  for (const line of ['/dico liste', '/dico chercher mot']) {
    const pages = await alice.run(line);
    expect(await tapTwice(alice, pages, /^▶$/)).toEqual(['▶']);
    expect(await textOf(pages)).toMatch(/\b2 \/ \d/);
    await meetsNothing(alice, pages, '▶▶', '◀◀');
  }
  await meetsNothing(alice, await alice.run('/shop'), /^▶$/, /^◀$/);
  await meetsNothing(alice, await alice.run('/classement'), 'Par or');
  const help = await alice.run('/aide');
  await meetsNothing(alice, help, ...[0, 4].map((rank) => help.locator('.button').nth(rank)));
});

test('a challenge and a classic table lose no stake, and open no other game', async () => {
  const { alice, visit } = await start();
  const bruno = await visit('Bruno');
  await meetsNothing(alice, await alice.run('/bataille @Bruno 2'), 'Annuler');
  await alice.run('/bataille @Bruno 2');
  await meetsNothing(bruno, bruno.posts.nth(1), 'Refuser');

  const [hers, his] = [await alice.run('/bataille @Bruno 2'), bruno.posts.nth(2)];
  await meetsNothing(bruno, his, 'Accepter');
  expect(await tapTwice(bruno, his, /^Jouer$/)).toEqual(['Jouer']);
  expect(await tapTwice(bruno, his, 'Abandonner')).not.toContain('Confirmer');
  await meetsNothing(bruno, bruno.posts.last(), 'Confirmer');
  await expect.poll(() => textOf(hers)).toContain('Bruno abandonne');

  const solo = await alice.run('/bataille @Besace');
  expect(await tapTwice(alice, solo, /^Jouer$/)).toEqual(['Jouer']);
  expect(await textOf(solo)).toContain('Pli 1\n');
  await meetsNothing(alice, solo, /Jusqu.au bout/, 'Revanche');
});

test('a duel plays one card a round, to its end', async () => {
  const { alice } = await start();
  await alice.run('/shop objet:Potion de vie');
  const duel = await alice.run('/bataille @Besace duel');
  const cards = duel.locator('.button.primary:enabled', { hasText: /[♠♦♥♣]/ });
  const heal = duel.locator('.button:enabled', { hasText: 'Se soigner' });
  let hasHealed = false;
  for (let round = 1; (await cards.count()) > 0; round++) {
    const shown = await textOf(duel);
    expect(shown).toContain(`Manche ${round} : un coup`);
    if (!hasHealed && !/Alice\s+❤️ 40/.test(shown)) {
      await meetsNothing(alice, duel, heal);
      hasHealed = true;
    }
    await meetsNothing(alice, duel, cards.nth(round % (await cards.count())));
  }
  expect(hasHealed).toBe(true);
  await meetsNothing(alice, duel, 'Revanche');
  await meetsNothing(alice, alice.posts.last(), 'Règles');
});

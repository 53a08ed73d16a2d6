// The revision card on a phone: every state fits in 450 px, for a short entry with a note.
import type { Locator } from 'playwright-core';
import { expect, test } from 'vitest';
import { useBrowser } from './browser.ts';
import { buttonOf, textOf } from './tab.ts';

const { openBesace } = useBrowser();

const WORDS = [
  ['railway', 'le chemin de fer'],
  ['potato', 'la pomme de terre'],
  ['rainbow', "l'arc-en-ciel"],
  ['bathroom', 'la salle de bains'],
  ['breakfast', 'le petit déjeuner'],
  ['glasses', 'les lunettes'],
];

test('every state of a session fits in 450 px', async () => {
  const { visit } = await openBesace(390, 'fr');
  const tab = await visit('Alice');
  for (const [key, value] of WORDS)
    await tab.run(`/dico ajouter cle:${key} valeur:${value} note:Where is the ${key}? chapitre:Leçon 3`);
  const heights: Record<string, number> = {};
  async function measure(state: string, post: Locator, expected: string) {
    expect(await textOf(post)).toContain(expected);
    heights[state] = (await post.boundingBox())!.height;
  }
  async function type(post: Locator, answer: string) {
    await buttonOf(post, 'Répondre').click();
    await tab.page.getByRole('dialog').getByRole('textbox').fill(answer);
    await tab.press(post, buttonOf(tab.page.getByRole('dialog'), 'Envoyer'));
  }

  const cards = await tab.run('/dico reviser mode:cartes chapitre:Leçon 3');
  await measure('unturned', cards, 'Voir la réponse');
  await tab.press(cards, 'Voir la réponse');
  await measure('turned', cards, 'Facile');
  await tab.pick(cards, 'Mettre de côté');
  await measure('set aside', cards, 'mis de côté');
  await tab.pick(cards, 'Revenir');

  const choices = await tab.run('/dico reviser mode:choix');
  await tab.press(choices, 'le chemin de fer');
  await measure('choices after a right one', choices, 'Juste');
  await tab.press(choices, choices.locator('.button', { hasNotText: 'pomme' }).first());
  await measure('choices after a miss', choices, 'Faux');
  for (const _word of WORDS.slice(2)) await tab.pick(choices, 'Je ne sais pas');

  const typed = await tab.run('/dico reviser mode:écrit');
  await type(typed, 'pomme de tere');
  await measure('typed after a slip', typed, 'Presque');
  for (const _word of WORDS.slice(1)) await type(typed, 'non');
  await tab.pick(typed, 'Terminer');
  await measure('summary', typed, 'Séance terminée');
  expect(Object.entries(heights).filter(([, height]) => height > 450)).toEqual([]);
});

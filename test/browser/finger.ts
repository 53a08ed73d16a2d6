import type { Locator } from 'playwright-core';
import { expect } from 'vitest';
import { buttonOf, type Tab } from './tab.ts';

/** How far a second tap may stray from the first. */
const SLIP = 8;

/** Resolves once the chat or a form has changed, the bot has answered, and the pictures are in. */
const WATCH = `{
  const state = () => [...document.querySelectorAll('article, dialog')];
  const before = state();
  window.changed = async () => {
    const isSame = () => state().length === before.length && state().every((each, rank) => each === before[rank]);
    while (isSame() || document.querySelector('.pressed, .thinking')) await new Promise(requestAnimationFrame);
    await Promise.allSettled([...document.images].map((image) => image.decode()));
  };
  // Only the end of the chat holds still, which is the worst that a client does.
  scroller.style.overflowAnchor = 'none';
}`;

const controlsAt = (x: number, y: number) => `
  [...log.querySelectorAll('.button:enabled, select:enabled, footer button')]
    .filter((control) => {
      const { left, right, top, bottom } = control.getBoundingClientRect();
      return left < ${x + SLIP} && right > ${x - SLIP} && top < ${y + SLIP} && bottom > ${y - SLIP};
    })
    .map((control) => [control.closest('.section')?.querySelector('strong')?.textContent, control.ariaLabel ?? control.textContent])
    .map((names) => names.filter(Boolean).join(' → ').replace(/\\s/g, ' ').replaceAll('’', "'"))`;

/**
 * Taps a button twice, and checks that the page sent one press. Gives the enabled controls that the second tap would
 * have met in Discord, which lets it through.
 */
export async function tapTwice(tab: Tab, post: Locator, button: string | RegExp | Locator): Promise<string[]> {
  const target = typeof button === 'string' || button instanceof RegExp ? buttonOf(post, button) : button;
  const { x, y } = await tab.pointOf(target);
  const sentBefore = tab.sent.length;
  let met: string[] = [];
  await tab.page.evaluate(WATCH);
  await tab.doubleTap(target, async () => {
    await tab.page.evaluate('changed()');
    met = await tab.page.evaluate(controlsAt(x, y));
  });
  expect(tab.sent.slice(sentBefore)).toHaveLength(1);
  return met;
}

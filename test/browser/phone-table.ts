import type { Locator } from 'playwright-core';
import { isReadable, type Table } from '../../src/war/tables/table-rules.ts';
import { tableOf, tableRows } from '../../src/war/tables/table-store.ts';
import { save } from '../../src/war/tables/transition-service.ts';
import type { World } from '../support/world.ts';
import type { Tab } from './tab.ts';

/** Rewrites the one open table, and waits until that post shows it. */
export async function stage(world: World, post: Locator, change: (table: Table) => Table) {
  const before = await post.elementHandle();
  const row = await tableRows(world.store.reader).where('deadline', 'is not', null).executeTakeFirstOrThrow();
  const table = tableOf(row);
  if (!isReadable(table)) throw new Error('The staged table cannot be read');
  await world.store.write([], (tx) => save({ tx, now: world.now }, change(table)));
  await world.pass(0);
  await before!.waitForElementState('hidden');
}

/** A neighbour's label, such as 10 for 9, may push a button this far sideways. */
const EDGE = 4;

/** The enabled buttons that lie, once `act` is done, where this one was. */
export async function landingOn(tab: Tab, button: Locator, act: () => Promise<unknown>) {
  const toTheEnd = () => tab.page.evaluate('scroller.scrollTop = 0');
  await toTheEnd();
  await tab.settled();
  const spot = (await button.boundingBox())!;
  await act();
  await tab.page.evaluate('Promise.allSettled([...document.images].map((image) => image.decode()))');
  await toTheEnd();
  const boxes = await tab.page.evaluate<(typeof spot & { label: string })[]>(
    `[...document.querySelectorAll('#log .button:enabled')].map((each) =>
      ({ label: each.textContent, ...each.getBoundingClientRect().toJSON() }))`,
  );
  return boxes
    .filter(({ x, width }) => x < spot.x + spot.width - EDGE && spot.x + EDGE < x + width)
    .filter(({ y, height }) => y < spot.y + spot.height && spot.y < y + height)
    .map(({ label }) => label);
}

import { expect, test } from 'vitest';
import { startBesace, useBrowser } from './browser.ts';
import { PHONE, textOf } from './tab.ts';

const { visit } = useBrowser();

test('a day on, the bot and the page agree on the time, even after a restart', async () => {
  const playground = await startBesace();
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

// What the browser tests start from: the page with a bot that the test writes, or with Besace itself.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Events, type Interaction } from 'discord.js';
import type { Browser, BrowserContextOptions } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { LoopbackDiscord } from '../../playground/discord/index.ts';
import { startPlayground } from '../../playground/index.ts';
import type { Language } from '../../src/core/i18n/language.ts';
import { connect } from '../playground/bare-bot.ts';
import { World } from '../support/world.ts';
import { DESKTOP, launchChromium, PHONE, RealPlayground, Tab } from './tab.ts';

const BUILT_PAGE = new URL('../../dist/playground/page/', import.meta.url);

/** The built page and its Discord, with no bot yet. */
async function startPage() {
  const folder = mkdtempSync(join(tmpdir(), 'playground-'));
  const playground = await startPlayground({ port: 0, pageFolder: BUILT_PAGE, stateFile: join(folder, 'chat.json') });
  onTestFinished(async () => {
    await playground.close();
    rmSync(folder, { recursive: true });
  });
  return { ...playground, folder };
}

/** Besace in a process of its own, for the length of a test. */
export function startBesace() {
  const playground = new RealPlayground();
  onTestFinished(async () => {
    await playground.remove();
    expect(playground.complaints).toEqual([]);
  });
  return playground.start();
}

/** One Chromium for a file of tests, whose tabs last for one test. */
export function useBrowser() {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser.close());

  async function visit({ url }: { url: string }, screen: BrowserContextOptions = DESKTOP) {
    const tab = await Tab.open(browser, url, screen);
    onTestFinished(async () => {
      await tab.page.close();
      expect(tab.faults).toEqual([]);
    });
    return tab;
  }

  /** The page, with a bot that the test writes. */
  async function openWith(
    commands: object[],
    answer: (interaction: Interaction) => unknown,
    screen?: BrowserContextOptions,
  ) {
    const playground = await startPage();
    const client = await connect(playground);
    client.on(Events.InteractionCreate, (interaction) => void answer(interaction));
    await client.rest.put(`/applications/${client.application!.id}/commands`, { body: commands });
    return visit(playground, screen);
  }

  /** The page on phones, with Besace in this process: its deals are seeded, and its clock moves only when told. */
  async function openBesace(width = PHONE.viewport.width, language: Language = 'fr', moreSettings = {}) {
    const { url, apiUrl, token, folder } = await startPage();
    const settings = { DATABASE_URL: join(folder, 'besace.db'), BOT_LANGUAGE: language, DISCORD_API_URL: apiUrl };
    // A world takes its token from a Discord of its own, but this one's bot connects to the playground's.
    const world = new World(await LoopbackDiscord.start({ token }), { ...settings, ...moreSettings });
    world.now = Date.now();
    await world.start();
    onTestFinished(async () => {
      await world.stop();
      await world.discord.close();
    });
    async function visitAs(name: string) {
      const tab = await visit({ url }, { ...PHONE, viewport: { ...PHONE.viewport, width } });
      if (name !== 'Alice') await tab.switchTo(name);
      return tab;
    }
    return { world, visit: visitAs };
  }

  return { visit, openWith, openBesace };
}

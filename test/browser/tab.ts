// Drives the playground in Chromium. It imports nothing from vitest, since scripts/screenshots.ts uses it too.
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { chromium, type Browser, type BrowserContextOptions, type Locator, type Page } from 'playwright-core';
import { BesaceProcess, FROM_BUILD } from '../support/process.ts';

export const DESKTOP = { viewport: { width: 1200, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 780 }, isMobile: true, hasTouch: true };

/** The browser named by CHROMIUM, else one on the PATH, else the one that `playwright-core install` fetched. */
export function launchChromium(): Promise<Browser> {
  const onPath = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)));
  return chromium.launch({ executablePath: process.env.CHROMIUM || onPath.find((path) => existsSync(path)) });
}

/** The playground, open in a browser tab. */
export class Tab {
  readonly page: Page;
  readonly box: Locator;
  readonly posts: Locator;
  /** Script errors, and requests for anything but the playground. */
  readonly faults: string[] = [];
  /** The kind of each action sent to the playground, autocompletes apart. */
  readonly sent: string[] = [];

  static async open(browser: Browser, url: string, options: BrowserContextOptions = DESKTOP): Promise<Tab> {
    const tab = new Tab(await browser.newPage({ locale: 'fr-FR', ...options }), url);
    await tab.page.goto(url);
    await tab.page.locator('.status.online').waitFor();
    await tab.page.locator('#welcome .suggestion').first().waitFor();
    return tab;
  }

  private constructor(page: Page, url: string) {
    this.page = page;
    this.box = page.locator('#box textarea');
    this.posts = page.getByRole('article');
    page.setDefaultTimeout(15_000);
    page.on('pageerror', (error) => this.faults.push(error.message));
    page.on('request', (request) => {
      if (!request.url().startsWith(url)) this.faults.push(request.url());
      const kind = request.url().includes('/actions?') && request.postDataJSON().kind;
      if (kind && kind !== 'complete') this.sent.push(kind);
    });
  }

  /** Does something, and returns the new message that it causes. */
  async reply(action: () => Promise<unknown>): Promise<Locator> {
    await this.settled();
    const post = this.posts.nth(await this.posts.count());
    await action();
    await post.locator('.body > :not(.thinking)').first().waitFor();
    return post;
  }

  /** Pastes a line and sends it. */
  async enter(line: string): Promise<void> {
    await this.box.fill(line);
    await this.box.press('Enter');
  }

  run(line: string): Promise<Locator> {
    return this.reply(() => this.enter(line));
  }

  /** Presses a button of a message, and waits until the message is redrawn. */
  async press(post: Locator, button: string | RegExp | Locator): Promise<void> {
    await this.settled();
    const before = await post.elementHandle();
    const named = typeof button === 'string' || button instanceof RegExp;
    await (named ? buttonOf(post, button) : button).click();
    await before?.waitForElementState('hidden');
  }

  /** Picks an option in a message's menu, and waits until the message is redrawn. */
  async pick(post: Locator, label: string): Promise<void> {
    await this.settled();
    const before = await post.elementHandle();
    const value = await post.locator('option:enabled', { hasText: label }).last().getAttribute('value');
    await post.locator('select').selectOption(value);
    await before?.waitForElementState('hidden');
  }

  /** Waits until the bot has acknowledged every press. */
  async settled(): Promise<void> {
    await this.page.locator('.pressed').first().waitFor({ state: 'detached' });
  }

  /** Switches to a member or a language. */
  async switchTo(name: string): Promise<void> {
    const options = { name: new RegExp(`^${name}`) };
    await this.page.locator('aside').getByRole('button', options).click();
    await this.page
      .locator('aside')
      .getByRole('button', { ...options, pressed: true })
      .waitFor();
  }
}

export function buttonOf(within: Locator, name: string | RegExp): Locator {
  return within.locator('.button').filter({ hasText: name }).first();
}

/** What an element shows, with every kind of space and apostrophe made plain. */
export async function textOf(locator: Locator): Promise<string> {
  return (await locator.innerText())
    .replace(/[\u00A0\u202F]/g, ' ')
    .replaceAll('’', "'")
    .replaceAll('\u200B', '');
}

/** What `npm start` gives with no token: the built bot and its page, in a folder of their own. */
export class RealPlayground {
  url = '';
  readonly #folder = mkdtempSync(join(tmpdir(), 'besace-playground-'));
  readonly #runs: BesaceProcess[] = [];

  /** After the first time, on the same port, so that an open tab finds it again. */
  async start(): Promise<this> {
    const env = {
      PORT: this.url ? new URL(this.url).port : '0',
      USER_ACTIONS_PER_MINUTE: '100000',
      DOUBLE_TAP_MS: '0',
    };
    const run = new BesaceProcess({ command: FROM_BUILD, cwd: this.#folder, env });
    this.#runs.push(run);
    [this.url] = await run.printed(/(?<=open at )\S+(?= )/);
    return this;
  }

  /** Whatever it printed besides its greeting: the bot's warnings, and requests that Discord would refuse. */
  get complaints(): string[] {
    const lines = this.#runs.flatMap(({ output }) => output.split('\n'));
    return lines.filter((line) => line.startsWith('{') || line.startsWith('Discord would refuse'));
  }

  async stop(): Promise<void> {
    await this.#runs.at(-1)?.stop();
  }

  async remove(): Promise<void> {
    await this.stop();
    rmSync(this.#folder, { recursive: true });
  }
}

import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type Browser, type BrowserContextOptions, type Locator, type Page } from 'playwright-core';

export const DESKTOP = { viewport: { width: 1200, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 780 }, isMobile: true, hasTouch: true };

/** The page's timers end its pauses after a press. A test can run them early, or keep them from running. */
const TIMERS = `{
  const { setTimeout: start } = window;
  const waiting = new Set();
  const fire = (timer) => !window.timersStopped && waiting.delete(timer) && timer();
  window.setTimeout = (callback, delay) => {
    const timer = () => callback();
    waiting.add(timer);
    return start(fire, delay, timer);
  };
  window.settle = async () => {
    window.timersStopped = false;
    do {
      waiting.forEach(fire);
      await new Promise(requestAnimationFrame);
    } while (document.querySelector('[aria-busy]'));
  };
}`;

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
    await tab.page.addInitScript(TIMERS);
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

  /** Waits until no message is busy, and skips the pause that follows. */
  async settled(): Promise<void> {
    await this.page.evaluate('settle()');
  }

  /** Two quick taps, or clicks, at one point of the screen. `between` lets the first take effect. */
  async doubleTap(target: Locator, between: () => Promise<unknown> = async () => {}): Promise<void> {
    const { x, y } = await this.pointOf(target);
    const isPhone = await this.page.evaluate('navigator.maxTouchPoints > 0');
    const tap = () => (isPhone ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
    // The page's timers stand still, so that the second tap is a quick one on the slowest machine.
    await this.page.evaluate('timersStopped = true');
    await tap();
    await between();
    await tap();
    await this.settled();
  }

  /** Brings something into view, and gives its middle. */
  async pointOf(target: Locator): Promise<{ x: number; y: number }> {
    await target.scrollIntoViewIfNeeded();
    await this.settled();
    const { x, y, width, height } = (await target.boundingBox())!;
    return { x: x + width / 2, y: y + height / 2 };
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

import { expect, onTestFinished } from 'vitest';
import { createBot, type Bot } from '../../commands/index.ts';
import { LoopbackDiscord, type LoopbackOptions, type Message } from '../../playground/discord/index.ts';
import { readConfig } from '../../src/operations/config.ts';
import { openDatabase } from '../../src/operations/database.ts';
import { createLogger } from '../../src/operations/log.ts';
import { unbalancedPurses } from '../../src/operations/purses.ts';
import type { Store } from '../../src/storage/store.ts';
import { freshDatabase } from './database.ts';
import { Member, type MemberOptions } from './member.ts';

export interface WorldOptions extends LoopbackOptions {
  settings?: Record<string, string>;
  /** A database of the test's own, in place of an empty one. */
  databaseUrl?: string;
  /** What the channels already show when the bot starts. */
  messages?: Message[];
  /** The test causes faults, so refused requests and logged errors are expected. */
  faulty?: boolean;
}

/** The real bot in this process, with a real database, on a Discord of its own. Its clock moves only when told. */
export class World {
  /** Noon in Paris, on a Monday. */
  now = Date.parse('2026-03-02T11:00:00Z');
  readonly logs: Record<string, unknown>[] = [];
  readonly discord: LoopbackDiscord;
  readonly settings: Record<string, string>;
  store!: Store;
  bot!: Bot;
  #games = 0;

  constructor(discord: LoopbackDiscord, settings: Record<string, string>) {
    this.discord = discord;
    this.settings = { DISCORD_API_URL: discord.apiUrl, USER_ACTIONS_PER_MINUTE: '1000000', ...settings };
  }

  member(name: string, options: MemberOptions = {}) {
    return new Member(this.discord, name, { settle: () => this.bot.idle(), ...options });
  }

  /** Alice manages the server. */
  get trio() {
    return { alice: this.member('Alice', { manager: true }), bob: this.member('Bob'), eve: this.member('Eve') };
  }

  /** Lets time go by with the bot watching. */
  async pass(milliseconds: number) {
    this.now += milliseconds;
    await this.bot.sweep();
  }

  async start() {
    const config = readConfig(this.settings);
    const log = createLogger('info', { write: (line) => this.logs.push(JSON.parse(line)) });
    this.store = await openDatabase(config, log);
    const random = () => `game ${this.#games++}`;
    this.bot = createBot({ config, token: this.discord.token, store: this.store, log, clock: () => this.now, random });
    await this.bot.start();
  }

  async stop() {
    await this.bot.stop();
    await this.store.close();
  }

  async restart(downMs = 0) {
    await this.stop();
    this.now += downMs;
    await this.start();
  }
}

/** When the test ends, every purse must match its ledger, and Discord must have refused nothing. */
export async function startWorld({ settings, databaseUrl, messages = [], faulty, ...options }: WorldOptions = {}) {
  const database = databaseUrl ? undefined : await freshDatabase();
  const discord = await LoopbackDiscord.start(options);
  for (const message of messages) discord.messages.set(message.id, message);
  const world = new World(discord, { DATABASE_URL: databaseUrl ?? database!.url, ...settings });
  await world.start();
  onTestFinished(async () => {
    await world.bot.stop();
    const unbalanced = await unbalancedPurses(world.store.db).finally(async () => {
      await world.store.close();
      await discord.close();
      await database?.remove();
    });
    expect(unbalanced).toEqual([]);
    if (faulty) return;
    expect(discord.refusals).toEqual([]);
    expect(world.logs.filter(({ level }) => level === 'error')).toEqual([]);
  });
  return world;
}

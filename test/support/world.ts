// Where most tests start: the real bot with a database and a loopback Discord, or the database alone.

import { expect, onTestFinished } from 'vitest';
import { combine, createDependencies, type Dependencies } from '../../commands/feature.ts';
import { createFeatures } from '../../commands/index.ts';
import { LoopbackDiscord, type LoopbackOptions, type Message } from '../../playground/discord/index.ts';
import { Bot, type BotParts } from '../../src/core/bot.ts';
import { readConfig } from '../../src/core/config.ts';
import type { Store } from '../../src/core/db/store.ts';
import { createLogger } from '../../src/core/log.ts';
import { Calendar, HOUR_MS } from '../../src/core/time.ts';
import { openDatabase } from '../../src/operations/database.ts';
import { unbalancedPurses } from '../../src/operations/inspection.ts';
import { readyDatabase } from './database.ts';
import { Member, type MemberOptions } from './member.ts';

export interface WorldOptions extends LoopbackOptions {
  settings?: Record<string, string>;
  /** A database of the test's own, in place of an empty one. */
  databaseUrl?: string;
  /** What the channels already show when the bot starts. */
  messages?: Message[];
  /** The test causes faults, so refused requests and logged errors are expected. */
  faulty?: boolean;
  /** With Discord's Date headers, a bot that has just started cuts up to a second from each deadline, by chance. */
  sendsDate?: boolean;
  /** Adds commands and jobs of the test's own. */
  extend?: (features: BotParts, dependencies: Dependencies) => BotParts;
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
  extend: WorldOptions['extend'];
  #games = 0;

  constructor(discord: LoopbackDiscord, settings: Record<string, string>) {
    this.discord = discord;
    this.settings = {
      DISCORD_API_URL: discord.apiUrl,
      USER_ACTIONS_PER_MINUTE: '1000000',
      DOUBLE_TAP_MS: '0',
      ...settings,
    };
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
    await this.bot.runJobs(({ everyMs }) => everyMs <= 1000);
  }

  /** Does what the bot does every hour. */
  housekeep() {
    return this.bot.runJobs(({ everyMs }) => everyMs === HOUR_MS);
  }

  async start() {
    const config = readConfig(this.settings);
    const log = createLogger('info', { write: (line) => this.logs.push(JSON.parse(line)) });
    this.store = await openDatabase(config, log);
    const random = () => `game ${this.#games++}`;
    const dependencies = createDependencies(config, log, random);
    const features = combine(createFeatures(dependencies), dependencies);
    const options = { config, token: this.discord.token, store: this.store, log, clock: () => this.now };
    this.bot = new Bot(options, this.extend?.(features, dependencies) ?? features);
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
export async function startWorld({
  settings,
  databaseUrl,
  messages = [],
  faulty,
  sendsDate = false,
  extend,
  ...options
}: WorldOptions = {}) {
  const database = databaseUrl ? undefined : await readyDatabase();
  const discord = await LoopbackDiscord.start(options);
  discord.sendsDate = sendsDate;
  for (const message of messages) discord.messages.set(message.id, message);
  const world = new World(discord, { DATABASE_URL: databaseUrl ?? database!.url, ...settings });
  world.extend = extend;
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

export const allFeatures = (config = readConfig({})) =>
  createFeatures(createDependencies(config, createLogger('silent')));

/** A real database and no Discord, for tests that call the services many times. */
export async function openServices() {
  const database = await readyDatabase();
  const store = await openDatabase(readConfig({ DATABASE_URL: database.url }), createLogger('silent'));
  onTestFinished(() => store.close().then(() => database.remove()));
  const calendar = new Calendar('Europe/Paris');
  return { store, db: store.reader, at: (now: number) => ({ db: store.reader, write: store.write, now, calendar }) };
}

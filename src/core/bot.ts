// The bot's life: it registers its commands, connects, serves, and stops cleanly. Interactions go to discord/router.ts
// and timed work to jobs/scheduler.ts. commands/feature.ts gathers the features into the BotParts that it runs.

import { once } from 'node:events';
import { Events, type Client, type Interaction, type REST } from 'discord.js';
import type { Config } from './config.ts';
import { storageFaultOf } from './db/faults.ts';
import { newId } from './db/queries.ts';
import type { Context, Store } from './db/store.ts';
import { deliverWithin, DiscordApi } from './discord/api.ts';
import { BanGuard } from './discord/ban-guard.ts';
import { BulkRunner } from './discord/bulk.ts';
import { connectedShards, createClient, createTokenRest, fatalCloseOf, startupErrorOf } from './discord/client.ts';
import type { Command } from './discord/command.ts';
import { DiscordClock } from './discord/deadline.ts';
import { fetchRegistry, inviteUrlFor, registerCommands } from './discord/registration.ts';
import { Router, type Observer } from './discord/router.ts';
import type { StartupError } from './errors.ts';
import type { I18n, Links } from './i18n/language.ts';
import { periodicJob, type Job } from './jobs/job.ts';
import { Scheduler } from './jobs/scheduler.ts';
import type { Logger } from './log.ts';
import { Calendar, MINUTE_MS } from './time.ts';

const CALIBRATE_EVERY_MS = 10 * MINUTE_MS;
/** It takes about a second, unless it waits for a rate limit, which a stop must not wait for. */
const CALIBRATION_MS = 10_000;
/** How long a stop waits for background calls. What they were sending stays due, for the next start. */
const HANG_UP_MS = 3000;

interface BotOptions {
  readonly config: Config;
  readonly token: string;
  readonly store: Store;
  readonly log: Logger;
  /** Tests pass a clock that they can move. */
  readonly clock?: () => number;
  readonly observe?: Observer;
}

/** Hooks into Discord's events. Work given to `run` is logged if it fails, and finished before the bot stops. */
export type Listener = (client: Client, run: (work: (context: Context) => Promise<void>) => void) => void;

/** All that the bot does: commands when asked, jobs on a timer, and listeners on Discord's other events. */
export interface BotParts {
  readonly commands: readonly Command[];
  readonly jobs: readonly Job[];
  readonly listeners: readonly Listener[];
  /** Tells a member where to look when the database has not confirmed their action in time. */
  readonly whereToCheck: (i18n: I18n) => string;
}

export class Bot {
  /** Resolves if Discord closes the gateway for good. */
  readonly fatal: Promise<StartupError>;
  readonly #options: BotOptions;
  readonly #parts: BotParts;
  readonly #client: Client;
  readonly #tokenRest: REST;
  readonly #banGuard: BanGuard;
  readonly #hangUp = new AbortController();
  readonly #contextNow: () => Context;
  /** Distinguishes this run of the bot from earlier runs and from other processes. */
  readonly #runId = newId();
  readonly #bulk: BulkRunner;
  readonly #discordClock = new DiscordClock();
  readonly #inFlight = new Set<Promise<void>>();
  #scheduler: Scheduler | undefined;
  #stopping: Promise<void> | undefined;

  constructor(options: BotOptions, parts: BotParts) {
    const { config, store, log, clock = Date.now } = options;
    const calendar = new Calendar(config.TIME_ZONE);
    this.#options = options;
    this.#parts = parts;
    this.#client = createClient(config, log);
    this.#tokenRest = createTokenRest(config);
    this.#banGuard = new BanGuard(this.#client.rest, this.#tokenRest, clock);
    this.#contextNow = () => ({ db: store.reader, write: store.write, now: clock(), calendar });
    this.#bulk = new BulkRunner(this.#contextNow, this.#runId);
    this.fatal = fatalCloseOf(this.#client);
  }

  /** Resolves once the bot is serving, or rejects with a StartupError. */
  async start(): Promise<{ name: string; invitation: string }> {
    const { config, token } = this.#options;
    const rest = this.#client.rest.setToken(token);
    let invitation = '';
    try {
      const registry = await fetchRegistry(rest, config.DISCORD_GUILD_ID);
      invitation = inviteUrlFor(registry.applicationId);
      const links = await registerCommands(rest, registry, this.#parts.commands);
      await this.#discordClock.read(rest);
      const api = new DiscordApi({
        asBot: rest,
        byToken: this.#tokenRest,
        applicationId: registry.applicationId,
        botId: () => this.#client.user?.id ?? '',
        banGuard: this.#banGuard,
        hangUp: this.#hangUp.signal,
      });
      this.#listen(api, links);
      await this.#connect();
      if (!this.#stopping) this.#scheduler = this.#createScheduler(api);
      await this.#scheduler?.start();
    } catch (error) {
      throw startupErrorOf(error, config, invitation);
    }
    return { name: this.#client.user?.username ?? '', invitation };
  }

  isConnected(): boolean {
    const { size } = this.#client.ws.shards;
    return size > 0 && connectedShards(this.#client).ids.length === size;
  }

  /** Whether timers have stopped running, as when the database leaves their queries unanswered. */
  isStalled(): boolean {
    return this.#scheduler?.isStalled() ?? false;
  }

  /** Resolves once no interaction or other event is being handled. */
  async idle(): Promise<void> {
    while (this.#inFlight.size > 0) await Promise.all(this.#inFlight);
  }

  /** Runs the chosen jobs now and waits for their tasks, instead of waiting for their timers. */
  async runJobs(isChosen: (job: Job) => boolean): Promise<void> {
    await this.#scheduler?.runNow(isChosen);
  }

  /** Takes no more interactions, finishes those under way, and disconnects. The store stays open. */
  stop(): Promise<void> {
    return (this.#stopping ??= this.#drain());
  }

  #listen(api: DiscordApi, links: Links): void {
    const router = new Router({
      ...this.#options,
      ...this.#parts,
      api,
      links,
      contextNow: this.#contextNow,
      discordClock: this.#discordClock,
      bulk: this.#bulk,
      onOutage: () => this.#scheduler?.noteOutage(),
    });
    this.#client.on(Events.InteractionCreate, (interaction: Interaction) => {
      if (!this.#stopping) this.#track(router.handle(interaction));
    });
    for (const listen of this.#parts.listeners) listen(this.#client, (work) => this.#track(work(this.#contextNow())));
  }

  /** Logs the work's failure, and makes `idle` and `stop` wait for it. */
  #track(work: Promise<void>): void {
    const tracked = work
      .catch((error: unknown) => this.#options.log.error({ error, fault: storageFaultOf(error) }, 'event not handled'))
      .finally(() => this.#inFlight.delete(tracked));
    this.#inFlight.add(tracked);
  }

  #createScheduler(api: DiscordApi): Scheduler {
    const client = this.#client;
    const calibration = periodicJob('discord-clock', CALIBRATE_EVERY_MS, ({ signal }) =>
      deliverWithin(CALIBRATION_MS, this.#discordClock.calibrate(client.rest, signal)),
    );
    const hasBot = (serverId: string): boolean => client.guilds.cache.has(serverId);
    return new Scheduler(
      [...this.#parts.jobs, calibration],
      () => ({
        ...this.#contextNow(),
        shards: connectedShards(client),
        api: api.inBackground(),
        hasBot,
        runId: this.#runId,
      }),
      this.#options.log,
    );
  }

  async #connect(): Promise<void> {
    if (this.#stopping) return;
    const ready = Promise.all([once(this.#client, Events.ClientReady), this.#client.login(this.#options.token)]);
    const closed = await Promise.race([this.fatal, ready.then(() => undefined)]);
    if (closed) throw closed;
  }

  async #drain(): Promise<void> {
    this.#bulk.close();
    this.#scheduler?.close();
    const hangingUp = setTimeout(() => this.#hangUp.abort(), HANG_UP_MS);
    await this.idle();
    await this.#scheduler?.stop();
    clearTimeout(hangingUp);
    this.#tokenRest.clearHandlerSweeper();
    this.#tokenRest.clearHashSweeper();
    // This comes last because it forgets the bot's token, which the jobs need until they stop.
    await this.#client.destroy();
  }
}

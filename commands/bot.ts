import { once } from 'node:events';
import { Events, type Client, type Interaction, type REST } from 'discord.js';
import { connectedShards, createClient, createTokenRest } from '../src/discord/client.ts';
import type { Command } from '../src/discord/command.ts';
import { fatalCloseOf, startupErrorOf } from '../src/discord/gateway.ts';
import { fetchRegistry, invitationFor, register } from '../src/discord/registration.ts';
import { Router, type Observer } from '../src/discord/router.ts';
import { Wire } from '../src/discord/wire.ts';
import type { Link } from '../src/i18n/words.ts';
import type { Config } from '../src/operations/config.ts';
import type { Logger } from '../src/operations/log.ts';
import type { StartupError } from '../src/operations/startup-error.ts';
import type { Store } from '../src/storage/store.ts';
import { Calendar } from '../src/time/calendar.ts';
import type { House, TableContext } from '../src/war/tables/table.ts';
import type { Presenter } from './bataille/presenter.ts';
import { Chores } from './chores.ts';

export interface BotOptions {
  readonly config: Config;
  readonly token: string;
  readonly store: Store;
  readonly log: Logger;
  readonly clock?: () => number;
  /** Gives each game its seed. */
  readonly random?: House['random'];
  readonly observe?: Observer;
}

interface Repertoire {
  readonly commands: readonly Command[];
  readonly house: House;
  readonly presenter: Presenter;
}

/** The bot's life: registering its commands, connecting, serving, and stopping cleanly. */
export class Bot {
  /** Resolves if Discord closes the gateway for good. */
  readonly fatal: Promise<StartupError>;
  readonly #options: BotOptions;
  readonly #repertoire: Repertoire;
  readonly #client: Client;
  readonly #tokenRest: REST;
  readonly #inFlight = new Set<Promise<void>>();
  #chores: Chores | undefined;
  #stopping: Promise<void> | undefined;

  constructor(options: BotOptions, repertoire: Repertoire) {
    this.#options = options;
    this.#repertoire = repertoire;
    this.#client = createClient(options.config);
    this.#tokenRest = createTokenRest(options.config);
    this.fatal = fatalCloseOf(this.#client);
    this.#client.on(Events.Error, (error) => options.log.error({ error }, 'client error'));
    this.#client.on(Events.ShardError, (error, shard) => options.log.warn({ error, shard }, 'gateway error'));
  }

  /** Rejects with a StartupError. */
  async start(): Promise<{ name: string; invitation: string }> {
    const { config, token } = this.#options;
    const rest = this.#client.rest.setToken(token);
    let invitation = '';
    try {
      const registry = await fetchRegistry(rest, config.DISCORD_GUILD_ID);
      invitation = invitationFor(registry.applicationId);
      const link = await register(rest, registry, this.#repertoire.commands);
      const chores = this.#serve(new Wire(rest, this.#tokenRest, registry.applicationId), link);
      await this.#connect();
      if (!this.#stopping) await chores.start();
    } catch (error) {
      throw startupErrorOf(error, config, invitation);
    }
    return { name: this.#client.user?.username ?? '', invitation };
  }

  isConnected(): boolean {
    const { size } = this.#client.ws.shards;
    return size > 0 && connectedShards(this.#client).ids.length === size;
  }

  /** Resolves once no interaction is being handled. */
  async idle(): Promise<void> {
    while (this.#inFlight.size > 0) await Promise.all(this.#inFlight);
  }

  /** Does now what a timer does every second. */
  async sweep(): Promise<void> {
    await this.#chores?.sweep();
  }

  /** Does now what a timer does every hour. */
  async housekeep(): Promise<void> {
    await this.#chores?.housekeep();
  }

  /** Finishes what is in flight. The store stays open. */
  stop(): Promise<void> {
    return (this.#stopping ??= this.#drain());
  }

  #serve(wire: Wire, link: Link): Chores {
    const { config, store, log, observe, clock = Date.now } = this.#options;
    const { commands, house, presenter } = this.#repertoire;
    const calendar = new Calendar(config.TIME_ZONE);
    const router = new Router({ commands, config, store, wire, link, calendar, clock, log, observe });
    this.#client.on(Events.InteractionCreate, (interaction: Interaction) => {
      if (this.#stopping) return;
      const handling = router.handle(interaction).finally(() => this.#inFlight.delete(handling));
      this.#inFlight.add(handling);
    });
    const contextNow = (): TableContext => ({ db: store.reader, write: store.write, now: clock(), calendar, ...house });
    this.#chores = new Chores({ client: this.#client, wire, presenter, log, contextNow });
    return this.#chores;
  }

  async #connect(): Promise<void> {
    if (this.#stopping) return;
    const ready = Promise.all([once(this.#client, Events.ClientReady), this.#client.login(this.#options.token)]);
    const closed = await Promise.race([this.fatal, ready.then(() => undefined)]);
    if (closed) throw closed;
  }

  async #drain(): Promise<void> {
    await this.idle();
    await this.#chores?.stop();
    this.#repertoire.presenter.close();
    this.#tokenRest.clearHandlerSweeper();
    this.#tokenRest.clearHashSweeper();
    // Last, because it forgets the token that redraws need.
    await this.#client.destroy();
  }
}

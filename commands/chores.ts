import { Events, type Client } from 'discord.js';
import { connectedShards } from '../src/discord/client.ts';
import type { Wire } from '../src/discord/wire.ts';
import type { Logger } from '../src/operations/log.ts';
import { housekeep } from '../src/privacy/housekeeping.ts';
import { markServers } from '../src/privacy/servers.ts';
import { storageFaultOf } from '../src/storage/faults.ts';
import { HOUR_MS } from '../src/time/calendar.ts';
import { Chore } from '../src/time/chore.ts';
import type { TableContext } from '../src/war/tables/table.ts';
import type { Presenter } from './bataille/presenter.ts';
import { Redrawer } from './bataille/redrawer.ts';
import { Timekeeper } from './bataille/timekeeper.ts';

const SWEEP_MS = 1000;

interface ChoresParts {
  readonly client: Client;
  readonly wire: Wire;
  readonly presenter: Presenter;
  readonly log: Logger;
  readonly contextNow: () => TableContext;
}

/** What the bot does with nobody asking: deadlines, redraws and retention. */
export class Chores {
  readonly #parts: ChoresParts;
  readonly #redrawer: Redrawer;
  readonly #timekeeper: Timekeeper;
  readonly #sweeping: Chore;
  readonly #housekeeping: Chore;

  constructor(parts: ChoresParts) {
    const { client, wire, presenter, log, contextNow } = parts;
    this.#parts = parts;
    this.#redrawer = new Redrawer(presenter, wire, log);
    this.#timekeeper = new Timekeeper(log);
    this.#sweeping = new Chore(() => this.#sweep(), this.#reporter('sweep failed'));
    this.#housekeeping = new Chore(
      () => housekeep(contextNow(), connectedShards(client), (id) => client.guilds.cache.has(id)),
      this.#reporter('housekeeping failed'),
    );
  }

  async start(): Promise<void> {
    const { client, contextNow } = this.#parts;
    const mark = (id: string, state: 'left' | 'present'): void =>
      void markServers(contextNow(), [id], state).catch(this.#reporter('server not marked'));
    // An outage is another event, guildUnavailable.
    client.on(Events.GuildDelete, ({ id }) => mark(id, 'left'));
    client.on(Events.GuildCreate, ({ id }) => mark(id, 'present'));
    this.#sweeping.repeatEvery(SWEEP_MS);
    this.#housekeeping.repeatEvery(HOUR_MS);
    await this.#sweeping.run();
    void this.#housekeeping.run();
  }

  /** One sweep, to the end of its redraws. */
  async sweep(): Promise<void> {
    await this.#sweeping.run();
    await this.#redrawer.idle();
  }

  housekeep(): Promise<void> {
    return this.#housekeeping.run();
  }

  async stop(): Promise<void> {
    const { presenter, contextNow } = this.#parts;
    await Promise.all([this.#sweeping.stop(), this.#housekeeping.stop()]);
    await this.#redrawer.idle();
    await presenter.save(contextNow()).catch(this.#reporter('drawings not saved'));
  }

  async #sweep(): Promise<void> {
    const { client, presenter, contextNow } = this.#parts;
    const shards = connectedShards(client);
    await this.#timekeeper.sweep(contextNow(), shards);
    await presenter.save(contextNow());
    if (shards.ids.length > 0) await this.#redrawer.start(contextNow(), shards);
  }

  #reporter(message: string): (error: unknown) => void {
    return (error) => this.#parts.log.error({ error, fault: storageFaultOf(error) }, message);
  }
}

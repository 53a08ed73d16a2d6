import { RESTJSONErrorCodes } from 'discord.js';
import type { View } from '../../src/discord/view.ts';
import { discordCodeOf, type Wire } from '../../src/discord/wire.ts';
import type { Logger } from '../../src/operations/log.ts';
import type { Shards } from '../../src/storage/shards.ts';
import { MINUTE_MS } from '../../src/time/calendar.ts';
import { cancelUnposted } from '../../src/war/tables/deadlines.ts';
import { tablesBehind, type Behind, type Drawing } from '../../src/war/tables/display.ts';
import type { TableContext } from '../../src/war/tables/table.ts';
import type { Presenter } from './presenter.ts';

const AT_ONCE = 25;
const ATTEMPTS = 6;
const FIRST_RETRY_MS = 2000;
const LONGEST_RETRY_MS = 5 * MINUTE_MS;
/** A token lasts 15 minutes, and Discord bans a bot that keeps using dead ones. */
const TOKEN_LIFE_MS = 14 * MINUTE_MS;

const { UnknownMessage, UnknownChannel, UnknownWebhook, InvalidWebhookToken } = RESTJSONErrorCodes;
const GONE: readonly (number | undefined)[] = [UnknownMessage, UnknownChannel, UnknownWebhook, InvalidWebhookToken];

/** Brings up to date the messages that no click will: after a deadline, a crash or a failed edit. */
export class Redrawer {
  readonly #presenter: Presenter;
  readonly #wire: Wire;
  readonly #log: Logger;
  readonly #underWay = new Set<Promise<void>>();

  constructor(presenter: Presenter, wire: Wire, log: Logger) {
    this.#presenter = presenter;
    this.#wire = wire;
    this.#log = log;
  }

  /** Does not wait for the edits: one slow channel must not hold up the deadlines. */
  async start(context: TableContext, shards: Shards): Promise<void> {
    for (const behind of await tablesBehind(context.db, context.now, shards, 4 * AT_ONCE)) {
      if (this.#underWay.size >= AT_ONCE) return;
      if (this.#presenter.isBusy(behind.table)) continue;
      const redrawing = this.#presenter
        .inTurn(behind.table, () => this.#redraw(context, behind))
        .catch((error: unknown) => this.#log.error({ error }, 'redraw failed'))
        .finally(() => this.#underWay.delete(redrawing));
      this.#underWay.add(redrawing);
    }
  }

  async idle(): Promise<void> {
    await Promise.all(this.#underWay);
  }

  async #redraw(context: TableContext, { table, token, attempts }: Behind): Promise<Drawing> {
    // A retry goes without its picture, in case that is what Discord refused.
    const view = await this.#presenter.render(table, table.mayAttach && attempts === 0);
    const liveToken = token && context.now - token.issuedAt < TOKEN_LIFE_MS ? token.value : undefined;
    try {
      const messageId = await this.#edit(table, liveToken, view);
      if (messageId) return { table, messageId };
    } catch (error) {
      this.#log.warn({ error, attempts }, 'table not redrawn');
      const code = discordCodeOf(error);
      // With no code it is an outage, which ends however long it lasts. A refusal may never.
      const mayPass = code === undefined || (!GONE.includes(code) && attempts + 1 < ATTEMPTS);
      if (mayPass) return { table, retryAt: context.now + Math.min(FIRST_RETRY_MS * 2 ** attempts, LONGEST_RETRY_MS) };
    }
    if (table.messageId === null) await cancelUnposted(context, table);
    return { table };
  }

  /** Gives the message's id, or nothing if there is no way to reach it. */
  async #edit(
    { channelId, messageId }: Behind['table'],
    token: string | undefined,
    view: View,
  ): Promise<string | undefined> {
    if (messageId === null) return token && this.#wire.editByToken(token, view);
    try {
      await this.#wire.editInChannel(channelId, messageId, view);
      return messageId;
    } catch (error) {
      // A token also works in a channel that the bot cannot see.
      if (!token || GONE.includes(discordCodeOf(error))) throw error;
      return this.#wire.editByToken(token, view);
    }
  }
}

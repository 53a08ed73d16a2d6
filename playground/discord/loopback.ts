import { randomUUID } from 'node:crypto';
import { createServer, type Server } from 'node:http';
import { Chat } from './chat.ts';
import { TOKEN_LIFETIME_MS, type Exchange, type Gesture } from './exchange.ts';
import { Gateway } from './gateway.ts';
import { closeServer, listenOnLoopback } from './http.ts';
import { channelOf } from './ids.ts';
import { Interactions } from './interactions.ts';
import type { Attachment, Command, Message, User } from './model.ts';
import { guildPayload, interactionPayload } from './payloads.ts';
import { createUser } from './people.ts';
import { Registry } from './registry.ts';
import { serve } from './rest.ts';

const BOT_ID = '100000000000000001';
/** With two shards, the first server is on shard 0 and the second on shard 1. */
const GUILDS = ['209715200000000000', '209715200004194304'];

export interface LoopbackOptions {
  port?: number;
  token?: string;
  botName?: string;
  guilds?: readonly string[];
  /** The number of shards that `/gateway/bot` recommends. */
  shards?: number;
  /** Whether the application may be installed on a user account. */
  userInstall?: boolean;
}

/** What goes wrong with one request. With no status, it is only slow. */
export interface Fault {
  status?: number;
  body?: unknown;
  headers?: Record<string, string>;
  delayMs?: number;
  /** The request takes effect, and only its answer is late or wrong. */
  afterApplying?: boolean;
}

/** A Discord on 127.0.0.1, gateway and REST, that refuses what Discord refuses. */
export class LoopbackDiscord {
  readonly apiUrl: string;
  readonly gatewayUrl: string;
  readonly token: string;
  readonly bot: User;
  readonly guilds: string[];
  readonly shards: number;
  readonly chat: Chat;
  readonly registry: Registry;
  readonly interactions: Interactions;
  /** The bot's rights in each channel, as the latest interaction there gave them. */
  readonly channelPermissions = new Map<string, bigint>();
  /** Every request refused, with its cause. Sabotaged ones are not. */
  readonly refusals: string[] = [];
  sabotage: ((method: string, path: string) => Fault | undefined) | undefined;
  latencyMs = 0;
  readonly #server: Server;
  readonly #gateway: Gateway;

  static async start(options: LoopbackOptions = {}): Promise<LoopbackDiscord> {
    const server = createServer({ keepAliveTimeout: 120_000 });
    return new LoopbackDiscord(server, await listenOnLoopback(server, options.port ?? 0), options);
  }

  private constructor(server: Server, port: number, options: LoopbackOptions) {
    const { botName = 'Besace' } = options;
    this.apiUrl = `http://127.0.0.1:${port}/api`;
    this.gatewayUrl = `ws://127.0.0.1:${port}`;
    this.token = options.token ?? `${btoa(BOT_ID)}.loopback.${randomUUID()}`;
    this.bot = { ...createUser(botName, BOT_ID), username: botName, bot: true };
    this.guilds = [...(options.guilds ?? GUILDS)];
    this.shards = options.shards ?? 1;
    this.chat = new Chat(`http://127.0.0.1:${port}`);
    this.registry = new Registry(BOT_ID, options.userInstall ?? true);
    this.interactions = new Interactions(this.chat, this.bot);
    this.#gateway = new Gateway(server, this);
    this.#server = server.on('request', (request, response) => void serve(this, request, response));
  }

  get commands(): Command[] {
    return this.registry.commands;
  }

  get registrations(): number {
    return this.registry.registrations;
  }

  get messages(): Map<string, Message> {
    return this.chat.messages;
  }

  get pings(): string[] {
    return this.chat.pings;
  }

  get readyShards(): number {
    return this.#gateway.readyShards;
  }

  /** Sends a member's gesture to the shard of their server. */
  send(gesture: Gesture): Exchange {
    const { guildId, appPermissions, userInstallOnly } = gesture.actor;
    if (guildId && !userInstallOnly) this.channelPermissions.set(channelOf(guildId), appPermissions);
    const exchange = this.interactions.open(gesture);
    exchange.event = JSON.stringify(interactionPayload(exchange, this.bot.id));
    this.redeliver(exchange);
    return exchange;
  }

  redeliver(sent: Exchange | { exchange: Exchange }): void {
    const { gesture, event } = 'exchange' in sent ? sent.exchange : sent;
    this.#gateway.dispatch(gesture.actor.guildId, 'INTERACTION_CREATE', event);
  }

  /** Frees an exchange: its token dies and, unless they are kept, so do the messages that it created. */
  forget(exchange: Exchange, { keepMessages = false } = {}): void {
    this.interactions.byToken.delete(exchange.token);
    if (keepMessages) return;
    for (const message of [exchange.message, ...exchange.followUps]) {
      if (message?.interaction_metadata?.id === exchange.id) this.chat.delete(message.id);
    }
  }

  /** A file for a member to attach to a command or a form. */
  upload(filename: string, content: Uint8Array | string, declaredSize?: number): Attachment {
    const bytes = typeof content === 'string' ? Buffer.from(content) : content;
    return { ...this.chat.store({ filename, bytes }, 'ephemeral-attachments'), size: declaredSize ?? bytes.length };
  }

  deleteMessage(id: string): void {
    this.chat.delete(id);
  }

  /** Makes every token given so far older than 15 minutes. */
  expireTokens(): void {
    for (const exchange of this.interactions.byToken.values()) exchange.sentAt -= TOKEN_LIFETIME_MS;
  }

  /** Cuts every connection. Shards resume, and receive what was sent meanwhile. */
  dropGateway(): void {
    this.#gateway.disconnect();
  }

  closeGateway(code: number): void {
    this.#gateway.disconnect(code);
  }

  /** The bot joins a server, or a server's outage ends. */
  addGuild(id: string): void {
    if (!this.guilds.includes(id)) this.guilds.push(id);
    this.#gateway.dispatch(id, 'GUILD_CREATE', JSON.stringify(guildPayload(id, this.bot)));
  }

  removeGuild(id: string): void {
    if (this.guilds.includes(id)) this.guilds.splice(this.guilds.indexOf(id), 1);
    this.#gateway.dispatch(id, 'GUILD_DELETE', JSON.stringify({ id }));
  }

  guildOutage(id: string): void {
    this.#gateway.dispatch(id, 'GUILD_DELETE', JSON.stringify({ id, unavailable: true }));
  }

  async close(): Promise<void> {
    const closed = closeServer(this.#server);
    this.#gateway.disconnect();
    await closed;
  }
}

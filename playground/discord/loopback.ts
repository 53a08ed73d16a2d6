import { createServer, type Server } from 'node:http';
import { TOKEN_LIFETIME_MS, type Exchange, type Gesture } from './exchange.ts';
import { Gateway } from './gateway.ts';
import { closeServer, listenOnLoopback } from './http.ts';
import { channelOf } from './ids.ts';
import type { Attachment } from './model.ts';
import { guildPayload, interactionPayload } from './payloads.ts';
import { serve } from './rest.ts';
import { DiscordState, type LoopbackOptions } from './state.ts';

/** A Discord on 127.0.0.1, gateway and REST, that refuses what Discord refuses. */
export class LoopbackDiscord extends DiscordState {
  readonly #server: Server;
  readonly #gateway: Gateway;

  static async start(options: LoopbackOptions = {}): Promise<LoopbackDiscord> {
    const server = createServer({ keepAliveTimeout: 120_000 });
    return new LoopbackDiscord(server, await listenOnLoopback(server, options.port ?? 0), options);
  }

  private constructor(server: Server, port: number, options: LoopbackOptions) {
    super(port, options);
    this.#gateway = new Gateway(server, this);
    this.#server = server.on('request', (request, response) => void serve(this, request, response));
  }

  get readyShards(): number {
    return this.#gateway.readyShards;
  }

  /** Sends a member's gesture to the shard of their server. */
  send(gesture: Gesture): Exchange {
    const { guildId, appPermissions, userInstallOnly } = gesture.actor;
    if (guildId && !userInstallOnly) this.channelPermissions.set(channelOf(guildId), appPermissions);
    this.users.set(gesture.actor.user.id, gesture.actor.user);
    const roles = guildId === null ? undefined : this.rolesIn(guildId);
    roles?.departed.delete(gesture.actor.user.id);
    const exchange = this.interactions.open(gesture);
    exchange.event = JSON.stringify(interactionPayload(exchange, this.bot.id, roles?.held.get(gesture.actor.user.id)));
    this.redeliver(exchange);
    return exchange;
  }

  redeliver(sent: Exchange | { exchange: Exchange }): void {
    const { gesture, event } = 'exchange' in sent ? sent.exchange : sent;
    if (!this.interactionsEndpointUrl) this.#gateway.dispatch(gesture.actor.guildId, 'INTERACTION_CREATE', event);
  }

  /** Sends any packet, well formed or not, to the shard of a server. */
  dispatch(guildId: string | null, event: string, data: unknown): void {
    this.#gateway.dispatch(guildId, event, JSON.stringify(data));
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
    this.unavailableGuilds.delete(id);
    this.#gateway.dispatch(id, 'GUILD_CREATE', JSON.stringify(guildPayload(id, this.bot, this.rolesIn(id))));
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

// A Discord on 127.0.0.1, gateway and REST, that refuses what Discord refuses. The real bot connects to it through
// discord.js. Tests, the benchmark and the playground's site import all that they need from this file.
// Where Discord's documentation leaves a doubt, it takes the stricter reading. It has no rate limits, posts in no
// thread, does not look inside embeds, and accepts no menu but the string select.
import { createServer, type Server } from 'node:http';
import { Gateway, guildPayload } from './gateway.ts';
import { interactionPayload, TOKEN_LIFETIME_MS, type Exchange, type Gesture } from './interactions.ts';
import { channelOf, type Attachment } from './model.ts';
import { closeServer, listenOnLoopback, serve } from './rest.ts';
import { DiscordState, type LoopbackOptions } from './state.ts';

export { blankMessage, textsOf, type Chat } from './chat.ts';
export {
  completeOption,
  existsFor,
  findRunnable,
  objectionTo,
  parseMarkdown,
  permitted,
  runCommand,
  runnables,
  runOnMessage,
  submitModal,
  useComponent,
  withoutMarkdown,
  type FieldValue,
  type OptionValue,
  type OptionValues,
  type Runnable,
} from './client.ts';
export { CommandType, OptionType, type Choice, type Command, type Named, type Option } from './commands.ts';
export { flatten, topLevel, type Button, type Component, type Modal, type TopLevel } from './components.ts';
export { Exchange, type Gesture } from './interactions.ts';
export {
  APP_PERMISSIONS,
  Callback,
  channelOf,
  createActor,
  createUser,
  Flag,
  isPrivate,
  Permission,
  type Actor,
  type ActorOptions,
  type Attachment,
  type Channel,
  type Message,
  type Role,
  type User,
} from './model.ts';
export { lengthOf, parseBody, parseJson, Refusal } from './refusal.ts';
export { closeServer, listenOnLoopback, readBytes, send } from './rest.ts';
export { BOT_POSITION, type Fault, type LoopbackOptions } from './state.ts';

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

  /**
   * Sends what a member did to the bot, and returns the exchange that will hold the bot's answers. A load test calls
   * this without a `Member`, waits with `answered`, and then calls `forget`.
   */
  send(gesture: Gesture): Exchange {
    const { user, guildId, appPermissions, userInstallOnly, channel } = gesture.actor;
    if (guildId && !userInstallOnly) this.channelPermissions.set(channelOf(guildId), appPermissions);
    if (guildId && channel?.parent_id) this.threads.set(channel.id, { ...channel, guild_id: guildId });
    this.users.set(user.id, user);
    const roles = guildId === null ? undefined : this.rolesIn(guildId);
    if (roles?.departed.has(user.id)) roles.join(user.id);
    const exchange = this.interactions.open(gesture);
    exchange.event = JSON.stringify(interactionPayload(exchange, this.applicationId, roles?.membershipOf(user.id)));
    this.redeliver(exchange);
    return exchange;
  }

  /** Sends an interaction's event to the bot again, as Discord sometimes does. */
  redeliver(sent: Exchange | { exchange: Exchange }): void {
    const { gesture, event } = 'exchange' in sent ? sent.exchange : sent;
    if (!this.interactionsEndpointUrl) this.#gateway.dispatch(gesture.actor.guildId, 'INTERACTION_CREATE', event);
  }

  /** Sends any packet, well formed or not, to the shard of a server. */
  dispatch(guildId: string | null, event: string, data: unknown): void {
    this.#gateway.dispatch(guildId, event, JSON.stringify(data));
  }

  /** Frees the memory of an exchange: its token expires, and its messages are deleted unless `keepMessages` is set. */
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
    this.#gateway.dispatch(id, 'GUILD_CREATE', JSON.stringify(guildPayload(id, this)));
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

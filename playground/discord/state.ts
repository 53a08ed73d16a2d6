import { randomUUID } from 'node:crypto';
import { Chat } from './chat.ts';
import { DirectMessages } from './direct-messages.ts';
import { channelOf } from './ids.ts';
import { Interactions } from './interactions.ts';
import type { Command, Message, User } from './model.ts';
import { createUser } from './people.ts';
import { Registry } from './registry.ts';
import { ServerRoles } from './roles.ts';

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
  /** The request is held until this resolves. */
  until?: Promise<unknown>;
  /** The request takes effect, and only its answer is late or wrong. */
  afterApplying?: boolean;
}

/** All that the loopback Discord knows, which its routes read and change. */
export abstract class DiscordState {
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
  /** Servers in an outage, which a shard that identifies hears of but does not receive. */
  readonly unavailableGuilds = new Set<string>();
  /** Everyone who has used the bot. */
  readonly users = new Map<string, User>();
  readonly directMessages = new DirectMessages(this.users);
  /** Every request refused, with its cause. Sabotaged ones are not. */
  readonly refusals: string[] = [];
  sabotage: ((method: string, path: string) => Fault | undefined) | undefined;
  latencyMs = 0;
  /** The Date header gives whole seconds: until the bot has read several, an interaction looks up to a second older. */
  sendsDate = true;
  /** Discord lets a call made with an interaction's token attach files anywhere, but does not promise it. */
  repliesNeedAttachFiles = false;
  /** While it is set, no interaction comes by the gateway. Nothing is sent to it either. */
  interactionsEndpointUrl: string | null = null;
  readonly #roles = new Map<string, ServerRoles>();

  constructor(port: number, options: LoopbackOptions) {
    const { botName = 'Besace' } = options;
    this.apiUrl = `http://127.0.0.1:${port}/api`;
    this.gatewayUrl = `ws://127.0.0.1:${port}`;
    this.token = options.token ?? `${btoa(BOT_ID)}.loopback.${randomUUID()}`;
    this.bot = { ...createUser(botName, BOT_ID), username: botName, bot: true };
    this.guilds = [...(options.guilds ?? GUILDS)];
    this.shards = options.shards ?? 1;
    this.chat = new Chat(`http://127.0.0.1:${port}`);
    this.registry = new Registry(BOT_ID, options.userInstall ?? true);
    this.interactions = new Interactions(this.chat, this);
  }

  abstract dispatch(guildId: string | null, event: string, data: unknown): void;

  rolesIn(guildId: string): ServerRoles {
    const tell = (event: string, data: object): void => this.dispatch(guildId, event, data);
    const roles = this.#roles.get(guildId) ?? new ServerRoles(guildId, this.bot, tell);
    this.#roles.set(guildId, roles);
    return roles;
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

  /** What the bot wrote to a user with no interaction, the oldest first. */
  directMessagesTo(userId: string): Message[] {
    return this.chat.in(channelOf(userId)).filter(({ author, webhook_id }) => author.bot && !webhook_id);
  }
}

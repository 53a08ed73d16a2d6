// All that the loopback Discord knows, with the switches by which a test makes it misbehave.
// The REST routes read and change it. Each server's roles and the rules of direct messages are here too.
import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { Chat } from './chat.ts';
import { Registry, type Command } from './commands.ts';
import { Interactions } from './interactions.ts';
import {
  APP_PERMISSIONS,
  channelOf,
  createUser,
  JOINED_AT,
  maskedChannel,
  ownerOfChannel,
  Permission,
  snowflake,
  textChannel,
  type Channel,
  type Membership,
  type Message,
  type Role,
  type User,
} from './model.ts';
import { parseBody, Refusal } from './refusal.ts';

const BOT_ID = '100000000000000001';
/** Not the bot's id, as with an old application, so that a bot that confuses the two is refused. */
const APPLICATION_ID = '100000000000000002';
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

/** What goes wrong with one request. Without a `status` it succeeds, and is only delayed. */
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

export abstract class DiscordState {
  readonly apiUrl: string;
  readonly gatewayUrl: string;
  readonly token: string;
  readonly bot: User;
  readonly applicationId: string = APPLICATION_ID;
  readonly guilds: string[];
  readonly shards: number;
  readonly chat: Chat;
  readonly registry: Registry;
  readonly interactions: Interactions;
  /** The bot's rights in each channel, as the latest interaction there gave them. */
  readonly channelPermissions = new Map<string, bigint>();
  /** The threads that interactions came from, by id. The gateway announces none, so the bot caches none. */
  readonly threads = new Map<string, Channel & { guild_id: string }>();
  /** The ids of the private threads that the bot has been added to. */
  readonly joinedThreads = new Set<string>();
  /** Servers in an outage: READY lists them, but no GUILD_CREATE follows. */
  readonly unavailableGuilds = new Set<string>();
  /** Everyone who has used the bot. */
  readonly users = new Map<string, User>();
  readonly directMessages = new DirectMessages(this.users);
  /** Every request refused, with its cause. Requests failed by `sabotage` are not listed. */
  readonly refusals: string[] = [];
  /** Called for each request, to make it fail or wait. */
  sabotage: ((method: string, path: string) => Fault | undefined) | undefined;
  latencyMs = 0;
  /**
   * Whether answers carry a Date header. It counts whole seconds, so until the bot has read several, it may think an
   * interaction a second older than it is.
   */
  sendsDate = true;
  /** Makes replies need Attach Files. Discord lets them attach files without it today, but does not promise to. */
  repliesNeedAttachFiles = false;
  /** While this is set, interactions no longer come by the gateway. Nothing is sent to the URL either. */
  interactionsEndpointUrl: string | null = null;
  readonly #roles = new Map<string, ServerRoles>();
  readonly #hiddenChannels = new Map<string, Channel[]>();

  constructor(port: number, options: LoopbackOptions) {
    const { botName = 'Besace' } = options;
    this.apiUrl = `http://127.0.0.1:${port}/api`;
    this.gatewayUrl = `ws://127.0.0.1:${port}`;
    this.token = options.token ?? `${btoa(BOT_ID)}.loopback.${randomUUID()}`;
    this.bot = { ...createUser(botName, BOT_ID), username: botName, bot: true };
    this.guilds = [...(options.guilds ?? GUILDS)];
    this.shards = options.shards ?? 1;
    this.chat = new Chat(`http://127.0.0.1:${port}`);
    this.registry = new Registry(APPLICATION_ID, options.userInstall ?? true);
    this.interactions = new Interactions(this.chat, this);
  }

  abstract dispatch(guildId: string | null, event: string, data: unknown): void;

  rolesIn(guildId: string): ServerRoles {
    const emit = (event: string, data: object): void => this.dispatch(guildId, event, data);
    const roles = this.#roles.get(guildId) ?? new ServerRoles(guildId, this.bot, emit);
    this.#roles.set(guildId, roles);
    return roles;
  }

  /** Adds a channel that the bot cannot view, and returns it as members see it. */
  addHiddenChannel(guildId: string, name: string): Channel {
    const channel = { id: snowflake(), name, type: 0 };
    this.#hiddenChannels.set(guildId, [...(this.#hiddenChannels.get(guildId) ?? []), channel]);
    this.dispatch(guildId, 'CHANNEL_CREATE', maskedChannel(guildId, channel));
    return channel;
  }

  /** A server's channels, as the gateway sends them. */
  channelsIn(guildId: string): object[] {
    const hidden = this.#hiddenChannels.get(guildId) ?? [];
    return [textChannel(guildId), ...hidden.map((channel) => maskedChannel(guildId, channel))];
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

// Roles

const ADMINISTRATOR = 1n << 3n;
/** A role at a lower position is below the bot's. */
export const BOT_POSITION = 10;

/**
 * One server's roles, and who holds them. The bot gets an event when a role changes, but none when a member's roles do.
 */
export class ServerRoles {
  /** The role that came with the bot. It starts without Manage Roles, as the bot's invitation does not ask for it. */
  readonly botRole: Role;
  /** The ids of the roles that each user holds, by user id. */
  readonly held = new Map<string, Set<string>>();
  /** Those who have left the server. Using a command there brings them back. */
  readonly departed = new Set<string>();
  readonly #joinDates = new Map<string, string>();
  readonly #roles: Map<string, Role>;
  readonly #id: string;
  readonly #botId: string;
  readonly #emit: (event: string, data: object) => void;

  constructor(id: string, bot: User, emit: (event: string, data: object) => void) {
    this.botRole = createRole({
      id: String(BigInt(id) + 1n),
      name: bot.username,
      position: BOT_POSITION,
      managed: true,
    });
    const everyone = createRole({ id, name: '@everyone', position: 0, permissions: String(APP_PERMISSIONS) });
    this.#roles = new Map([everyone, this.botRole].map((role) => [role.id, role]));
    this.#id = id;
    this.#botId = bot.id;
    this.#emit = emit;
    this.heldBy(bot.id).add(this.botRole.id);
  }

  get all(): Role[] {
    return [...this.#roles.values()];
  }

  heldBy(userId: string): Set<string> {
    const held = this.held.get(userId) ?? new Set<string>();
    this.held.set(userId, held);
    return held;
  }

  create(name: string, fields: Partial<Role> = {}): Role {
    const role = createRole({ id: snowflake(), name, ...fields });
    this.#roles.set(role.id, role);
    this.#emit('GUILD_ROLE_CREATE', { guild_id: this.#id, role });
    return role;
  }

  change(role: Role, fields: Partial<Role>): void {
    this.#emit('GUILD_ROLE_UPDATE', { guild_id: this.#id, role: Object.assign(role, fields) });
  }

  delete({ id }: Role): void {
    this.#roles.delete(id);
    for (const held of this.held.values()) held.delete(id);
    this.#emit('GUILD_ROLE_DELETE', { guild_id: this.#id, role_id: id });
  }

  letBotManage(isAllowed = true): void {
    this.change(this.botRole, { permissions: String(isAllowed ? Permission.manageRoles : 0n) });
  }

  /** A member who leaves loses every role. */
  leave(userId: string): void {
    this.held.delete(userId);
    this.departed.add(userId);
  }

  /** A member joins or comes back. Without this, they have been there since `JOINED_AT`. */
  join(userId: string, at = Date.now()): void {
    this.departed.delete(userId);
    this.#joinDates.set(userId, new Date(at).toISOString());
  }

  membershipOf(userId: string): Membership {
    return { roles: [...(this.held.get(userId) ?? [])], joined_at: this.#joinDates.get(userId) ?? JOINED_AT };
  }

  /** The bot gives a role or takes it. Doing either twice is no error. */
  assign(userId: string, roleId: string, change: 'add' | 'delete'): void {
    const role = this.#roles.get(roleId);
    if (!role) throw new Refusal('unknownRole');
    if (role.id === this.#id) throw new Refusal('invalidRole');
    const own = this.all.filter(({ id }) => id === this.#id || this.heldBy(this.#botId).has(id));
    const mayManage = own.some(({ permissions }) => BigInt(permissions) & (Permission.manageRoles | ADMINISTRATOR));
    if (!mayManage || role.managed || !own.some((each) => isAbove(each, role))) throw new Refusal('missingPermissions');
    this.heldBy(userId)[change](roleId);
  }
}

function createRole(fields: Pick<Role, 'id' | 'name'> & Partial<Role>): Role {
  return { position: 1, permissions: '0', managed: false, flags: 0, ...fields };
}

/** Of two roles at one position, the older is the higher. */
function isAbove(one: Role, other: Role): boolean {
  return one.position === other.position ? BigInt(one.id) < BigInt(other.id) : one.position > other.position;
}

// Direct messages

const opening = z.object({ recipient_id: z.string() });

/**
 * Whom the bot may write to. As on Discord, a user's channel always opens: only a post finds out that they refuse it.
 */
class DirectMessages {
  /** By user id: those whom a post does not reach, and why. */
  readonly unreachable = new Map<string, 'closedDirectMessages' | 'noSharedServer'>();
  /** While it is set, no channel opens. */
  openedTooFast = false;
  readonly #users: ReadonlyMap<string, User>;

  constructor(users: ReadonlyMap<string, User>) {
    this.#users = users;
  }

  /** Handles a request to open a direct channel, and returns its user. */
  open(body: unknown): User {
    const user = this.#users.get(parseBody(opening, body).recipient_id);
    if (!user) throw new Refusal('unknownUser');
    if (this.openedTooFast) throw new Refusal('openedTooFast');
    return user;
  }

  recipientOf(channelId: string): User | undefined {
    return this.#users.get(ownerOfChannel(channelId));
  }

  assertReachable({ id }: User): void {
    const obstacle = this.unreachable.get(id);
    if (obstacle) throw new Refusal(obstacle);
  }
}

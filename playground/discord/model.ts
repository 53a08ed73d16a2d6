// The plain data of the loopback Discord: ids, users, channels, roles and messages, and the JSON that Discord sends
// for a member or a channel.
import type { TopLevel } from './components.ts';

export const Flag = { ephemeral: 1 << 6, loading: 1 << 7, componentsV2: 1 << 15 } as const;
export const InteractionType = { command: 2, component: 3, autocomplete: 4, modalSubmit: 5 } as const;
export const Callback = { reply: 4, deferredReply: 5, deferredUpdate: 6, update: 7, choices: 8, modal: 9 } as const;

export const Permission = {
  manageGuild: 1n << 5n,
  viewChannel: 1n << 10n,
  sendMessages: 1n << 11n,
  embedLinks: 1n << 14n,
  attachFiles: 1n << 15n,
  readHistory: 1n << 16n,
  manageRoles: 1n << 28n,
  useCommands: 1n << 31n,
  manageThreads: 1n << 34n,
  sendInThreads: 1n << 38n,
} as const;

// Ids

const DISCORD_EPOCH = 1_420_070_400_000;
const CHANNEL_OFFSET = 4_000_000_000_000_000_000n;
let lastId = 0n;

/** A fresh id. It carries the present time, from which discord.js reads the age of an interaction. */
export function snowflake(): string {
  const now = BigInt(Date.now() - DISCORD_EPOCH) << 22n;
  lastId = now > lastId ? now : lastId + 1n;
  return String(lastId);
}

export function shardOf(guildId: string | null, shardCount: number): number {
  return guildId === null ? 0 : Number((BigInt(guildId) >> 22n) % BigInt(shardCount));
}

/** Each server has one channel, and each user one DM with the bot. */
export function channelOf(guildOrUserId: string): string {
  return String(BigInt(guildOrUserId) + CHANNEL_OFFSET);
}

export function ownerOfChannel(channelId: string): string {
  return String(BigInt(channelId) - CHANNEL_OFFSET);
}

// Users, and where they act from

export interface User {
  id: string;
  username: string;
  global_name: string | null;
  discriminator: string;
  avatar: null;
  bot?: boolean;
}

/** A user, with the place that they act from and the permissions that apply there. */
export interface Actor {
  user: User;
  /** Null in the DM with the bot. */
  guildId: string | null;
  /**
   * The channel that their interactions name, if it is not the server's one channel. Replies still go to the server's
   * channel.
   */
  channel?: Channel;
  locale: string;
  permissions: bigint;
  appPermissions: bigint;
  attachmentSizeLimit: number;
  /** The app is on the member's account, and not in the server. */
  userInstallOnly: boolean;
  /** They are in a group chat between members, outside any server, which the bot is not in. */
  groupChat: boolean;
  /** They use a phone, which caches a form by its id and shows that first version again. */
  phone: boolean;
}

const { viewChannel, sendMessages, embedLinks, attachFiles, readHistory, useCommands, manageGuild } = Permission;

export const APP_PERMISSIONS = viewChannel | sendMessages | embedLinks | attachFiles | readHistory;
export const MEMBER_PERMISSIONS = APP_PERMISSIONS | useCommands;
export const ATTACHMENT_SIZE_LIMIT = 10 * 1024 * 1024;

export interface ActorOptions {
  guildId: string | null;
  channel?: Channel;
  manager?: boolean;
  locale?: string;
  appPermissions?: bigint | string;
  attachmentSizeLimit?: number;
  userInstallOnly?: boolean;
  groupChat?: boolean;
  phone?: boolean;
}

export function createUser(name: string, id = snowflake()): User {
  return { id, username: name.toLowerCase(), global_name: name, discriminator: '0', avatar: null };
}

export function createActor(user: User, options: ActorOptions): Actor {
  return {
    user,
    guildId: options.guildId,
    channel: options.channel,
    locale: options.locale ?? 'fr',
    permissions: MEMBER_PERMISSIONS | (options.manager ? manageGuild | Permission.manageRoles : 0n),
    appPermissions: BigInt(options.appPermissions ?? APP_PERMISSIONS),
    attachmentSizeLimit: options.attachmentSizeLimit ?? ATTACHMENT_SIZE_LIMIT,
    userInstallOnly: options.userInstallOnly ?? options.groupChat ?? false,
    groupChat: options.groupChat ?? false,
    phone: options.phone ?? false,
  };
}

// Channels and roles

export interface Channel {
  id: string;
  name: string;
  type: number;
  /** A thread's parent channel. */
  parent_id?: string;
}

export interface Role {
  id: string;
  name: string;
  position: number;
  permissions: string;
  managed: boolean;
  flags: number;
}

export function textChannel(guildId: string): object {
  return { id: channelOf(guildId), type: 0, guild_id: guildId, name: 'general', permission_overwrites: [] };
}

/** All that the gateway tells of a channel that the bot cannot view: neither its name nor its real overwrites. */
export function maskedChannel(guildId: string, { id, type }: Channel): object {
  const overwrite = { id: guildId, type: 0, allow: '0', deny: String(viewChannel) };
  return { id, type, guild_id: guildId, name: '___hidden___', flags: 1 << 17, permission_overwrites: [overwrite] };
}

export function directChannel(user: User): object {
  return { id: channelOf(user.id), type: 1, recipients: [user] };
}

export const JOINED_AT = '2024-01-01T00:00:00.000Z';

export interface Membership {
  roles: string[];
  joined_at: string;
}

export function memberPayload(permissions: bigint, membership?: Membership): object {
  return { roles: [], joined_at: JOINED_AT, ...membership, nick: null, flags: 0, permissions: String(permissions) };
}

// Messages

export interface Message {
  id: string;
  type: number;
  channel_id: string;
  guild_id?: string;
  author: User;
  content: string;
  embeds: object[];
  components: TopLevel[];
  attachments: Attachment[];
  poll?: { question: { text: string }; answers: { answer_id: number; poll_media: object }[] };
  flags: number;
  timestamp: string;
  edited_timestamp: string | null;
  webhook_id?: string;
  application_id?: string;
  /** Its reader has dismissed it. Only their app knows that, so the bot can still edit or delete it. */
  dismissed?: boolean;
  /** The interaction that this message answers. Its user is the only reader of an ephemeral message. */
  interaction_metadata?: {
    id: string;
    type: number;
    user: User;
    name?: string;
    authorizing_integration_owners: Record<string, string>;
  };
}

export function isPrivate(message: Message): boolean {
  return (message.flags & Flag.ephemeral) !== 0;
}

export interface Attachment {
  id: string;
  filename: string;
  size: number;
  url: string;
  proxy_url: string;
}

export interface NamedBytes {
  filename: string;
  bytes: Uint8Array;
}

import type { Named, Option } from './shapes/commands.ts';
import type { TopLevel } from './shapes/components.ts';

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
} as const;

export interface User {
  id: string;
  username: string;
  global_name: string | null;
  discriminator: string;
  avatar: null;
  bot?: boolean;
}

export interface Channel {
  id: string;
  name: string;
  type: number;
  /** Of a thread, its channel. */
  parent_id?: string;
}

/** Someone using Discord, and where from. */
export interface Actor {
  user: User;
  /** Null in the DM with the bot. */
  guildId: string | null;
  /** Where their interactions say that they come from, if not the server's one channel. Answers still land there. */
  channel?: Channel;
  locale: string;
  permissions: bigint;
  appPermissions: bigint;
  attachmentSizeLimit: number;
  /** The app is on the member's account, and not in the server. */
  userInstallOnly: boolean;
  /** With no server: a chat between members, which the bot is not in. */
  groupChat: boolean;
  /** A phone shows a form as it first saw it under that id. */
  phone: boolean;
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

export interface Command extends Named {
  id: string;
  application_id: string;
  version: string;
  type: number;
  guild_id?: string;
  options?: Option[];
  default_member_permissions: string | null;
  dm_permission?: boolean;
  contexts?: number[] | null;
  integration_types?: number[];
  nsfw: boolean;
  /** Who launches the Activity of an Entry Point command. */
  handler?: number;
}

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
  /** Its reader has put it away. Only their client knows, so the bot can still edit or delete it. */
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

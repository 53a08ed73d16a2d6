import { snowflake } from './ids.ts';
import { Permission, type Actor, type Channel, type User } from './model.ts';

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
